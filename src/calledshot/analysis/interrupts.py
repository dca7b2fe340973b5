"""Putting off Ctrl-C until it is safe."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def held() -> Iterator[None]:
    """Ctrl-C takes effect as this ends, so what is in here must not wait for long.

    `concurrent.futures` cannot be interrupted: a KeyboardInterrupt can leave a future locked, or a
    pool half shut down, and either is then waited for without end.
    """
    with _handler_put_off(), _masked():
        yield


@contextmanager
def _handler_put_off() -> Iterator[None]:
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    presses: list[int] = []
    signal.signal(signal.SIGINT, lambda number, frame: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if presses:
            handler(signal.SIGINT, None)


@contextmanager
def _masked() -> Iterator[None]:
    """A process started in here inherits the mask, so Ctrl-C cannot catch it while it loads."""
    mask = getattr(signal, "pthread_sigmask", None)
    before = mask(signal.SIG_BLOCK, {signal.SIGINT}) if mask else ()
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, before)
