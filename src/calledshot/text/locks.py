"""Keeping this process's own reading from breaking the locks on a saved game.

Under POSIX, closing any descriptor of a file drops every lock that the process has on it. SQLite
allows for that among its own connections, so nothing else may open a file that it holds.
"""

from __future__ import annotations

import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from calledshot.errors import Refused

Identity = tuple[int, int]

_held: Counter[Identity] = Counter()
_still = threading.RLock()


class Held(Refused):
    """The file is a saved game that this process has open."""


def identity(path: Path) -> Identity | None:
    """What a file is known by under any name. None if it is no file, or where that is no matter."""
    try:
        status = path.stat() if os.name == "posix" and path.is_file() else None
    except (OSError, ValueError):
        return None
    return status and (status.st_dev, status.st_ino)


def hold(path: Path) -> Identity | None:
    """Call before SQLite opens a file, and `release` what this gives once it is closed."""
    with _still:
        if file := identity(path):
            _held[file] += 1
        return file


def release(file: Identity | None) -> None:
    with _still:
        if file:
            _held[file] -= 1
            if not _held[file]:
                del _held[file]


@contextmanager
def unheld(path: Path) -> Iterator[None]:
    """Open and close a user's file inside this. It raises `Held` if that would drop locks."""
    if (file := identity(path)) is None:
        yield  # A pipe may keep its reader waiting, and must keep no one else.
        return
    with _still:
        if file in _held:
            raise Held("This is a saved game, and it is open. Name another file.", str(path))
        yield
