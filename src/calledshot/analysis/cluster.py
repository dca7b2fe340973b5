"""A Dask cluster as an executor. Dask itself plays again the batches of a worker that dies."""

from __future__ import annotations

import logging
import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module, metadata
from threading import Event, Thread
from typing import Any, TypeVar

from calledshot.errors import Refused
from calledshot.text.names import quoted

T = TypeVar("T")

CONNECT_SECONDS = 5
LOOK_SECONDS = 2
"""How often we look whether the scheduler and its workers are still there."""


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster's executor, and how many batches it can play at once."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise Refused('--scheduler needs Dask: pip install "calledshot[cluster]"') from None
    advice = "Give the address that `dask scheduler` printed, such as tcp://HOST:8786."
    if not address.strip():
        raise Refused(f"The scheduler's address is empty. {advice}")
    with _silenced("distributed"), _silenced("distributed.client"):
        try:
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            threads = _count_threads(client)
        except (OSError, ValueError, RuntimeError) as error:
            raise Refused(f"No Dask scheduler answers at {quoted(address)}. {advice}") from error
        with _Cluster(client, address) as cluster:
            yield cluster, max(threads, 2)


def _count_threads(client: Any) -> int:
    return sum(client.nthreads().values())


@contextmanager
def _silenced(logger: str) -> Iterator[None]:
    """Dask logs tracebacks of what we tell in a sentence."""
    log = logging.getLogger(logger)
    before = log.level
    log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        log.setLevel(before)


class _Cluster(Executor):
    """Every job ends in its result or a refusal, which Dask's own executor does not promise.

    Dask has many errors for a lost scheduler, and asyncio's among them is not an `Exception`.
    """

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._out: set[Future[Any]] = set()
        self._closed = Event()
        Thread(target=self._watch, daemon=True).start()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        job: Future[T] = Future()
        self._out.add(job)
        job.add_done_callback(self._out.discard)
        sealed = pickle.dumps(_Call(partial(fn, *args, **kwargs)))
        Thread(target=self._follow, args=(job, sealed), daemon=True).start()
        return job

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        with suppress(OSError):  # A scheduler that hangs does not answer a goodbye.
            self._client.close(timeout=LOOK_SECONDS)

    def _follow(self, job: Future[T], sealed: bytes) -> None:
        try:
            task = self._client.submit(pickle.loads, sealed, pure=False)
            if (failure := task.exception()) is None:
                job.set_result(task.result())
            else:
                job.set_exception(_unfit(failure))
        except BaseException:
            self._give_up(job)

    def _watch(self) -> None:
        was_empty = False
        while not self._closed.is_set():
            try:
                is_empty = not _count_threads(self._client)
            except BaseException:
                self._give_up(*self._out.copy())
            else:
                if is_empty and not was_empty:
                    warnings.warn("The cluster has no workers. Waiting for one.", stacklevel=1)
                was_empty = is_empty
            self._closed.wait(LOOK_SECONDS)

    def _give_up(self, *jobs: Future[Any]) -> None:
        lost = f"The Dask scheduler at {quoted(self._address)} has stopped answering."
        for job in jobs:
            with suppress(InvalidStateError):  # It has ended, or was canceled.
                job.set_exception(Refused(f"{lost} Check that it is running, then try again."))


def _unfit(failure: object) -> Refused:
    return Refused(
        f"A worker of the cluster could not play a batch ({type(failure).__name__}: {failure}). "
        f"Install calledshot {_version()} and the rule set on every worker."
    )


class _Call:
    """Work that is done by unpickling it.

    Dask sees only bytes. So the scheduler needs none of our code, and a worker that lacks it fails
    one task, where it would otherwise leave the cluster without a word.
    """

    def __init__(self, work: Callable[[], object]) -> None:
        self._work = work

    def __reduce__(self) -> tuple[Any, ...]:
        return _work_as, (_version(), self._work)


def _work_as(version: str, work: Callable[[], T]) -> T:
    if version != _version():
        raise ImportError(f"it has version {_version()}")
    return work()


@cache
def _version() -> str:
    return metadata.version("calledshot")
