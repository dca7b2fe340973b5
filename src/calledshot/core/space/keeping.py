"""Keeping an answer with the map that it is about."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from calledshot.core.state import State

F = TypeVar("F", bound=Callable[..., Any])

_UNKNOWN: Any = object()


def kept_with_the_map(function: F) -> F:
    """For a function of a state and some values, which reads only the walls, holes and smoke.

    No one may change what it gives.
    """

    @wraps(function)
    def answer(state: State, *values: Any) -> Any:
        terrain, site = state.terrain, state.site
        key = function, values, terrain.openings(site), site.smoke
        if (found := terrain.memory.get(key, _UNKNOWN)) is _UNKNOWN:
            terrain.remember(key, found := function(state, *values))
        return found

    return cast(F, answer)
