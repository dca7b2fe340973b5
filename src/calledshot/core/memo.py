"""Keeping the answers that a simulation asks for again and again."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def remembered(most: int) -> Callable[[F], F]:
    """As `lru_cache`, but it forgets all at once when full, so a hit has no order to keep up."""

    def decorate(function: F) -> F:
        @cache
        @wraps(function, updated=())
        def answer(*args: Any) -> Any:
            if answer.cache_info().currsize >= most:
                answer.cache_clear()
            return function(*args)

        return cast(F, answer)

    return decorate
