"""Processes for slow sums, so that the server's own is always free for a command."""

from __future__ import annotations

import asyncio
import gc
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from calledshot.analysis.workers import process_pool

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

UNHURRIED = 10
"""The niceness of work that gives way to every other program."""
_MOST_UNSEARCHED, _JOBS_A_FULL_SEARCH = 500_000, 100
_SESSIONS_NICENESS = Path("/proc/self/autogroup")


class Background:
    """One worker process. It starts when first wanted, and again if it dies."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = count(1)

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            return await asyncio.wrap_future(self._submit(work, *arguments))
        except BrokenExecutor:
            self.close()
            return await asyncio.wrap_future(self._submit(work, *arguments))

    def warm(self, work: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        """Start the process now, with some work that loads what it will need."""
        if self._pool is None:
            self._submit(work, *arguments)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    def _submit(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> Future[T]:
        """The search for cycles is put off until the answer has gone."""
        if self._pool is None:
            self._pool = process_pool(1)
            self._pool.submit(_give_way, self._niceness)
            self._pool.submit(gc.set_threshold, _MOST_UNSEARCHED)
        answer = self._pool.submit(work, *arguments)
        self._pool.submit(gc.collect, 1 if next(self._jobs) % _JOBS_A_FULL_SEARCH else 2)
        return answer


def _give_way(niceness: int) -> None:
    """Linux shares the cores among sessions first, so `nice` alone yields nothing to a browser."""
    if nice := getattr(os, "nice", None):
        nice(niceness)
    if niceness >= UNHURRIED and os.access(_SESSIONS_NICENESS, os.W_OK):
        with suppress(OSError):
            os.setsid()
            _SESSIONS_NICENESS.write_text(str(niceness))
