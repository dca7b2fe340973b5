"""How one spelled-out entry differs from another, in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from calledshot.core import gear
from calledshot.text.names import in_words, key
from calledshot.web.prep.checking import gear_name

_SPOKEN = {"current": "starts with", "at": "place"}


def differences(old: Any, new: Any, *where: str) -> Iterator[str]:
    """Such as `skills firearms 49 → 60` and `weapons + dagger`."""
    given = [value for value in (old, new) if value]
    if given and all(isinstance(value, Mapping) for value in given):
        before, after = ({key(k): v for k, v in (one or {}).items()} for one in (old, new))
        for name in before | after:
            spoken = _SPOKEN.get(name, name.replace("_", " "))
            yield from differences(before.get(name), after.get(name), *where, spoken)
    elif given and all(map(are_pieces, given)):
        before, after = _by_name(old or []), _by_name(new or [])
        for name in before | after:
            if name in before and name in after:
                yield from differences(before[name], after[name], name)
            else:
                yield " ".join((*where, "+" if name in after else "−", name))
    elif (was := _said(old)) != (now := _said(new)):
        yield " ".join((*where, was, "→", now))


def are_pieces(value: object) -> bool:
    """Whether this is a list of entries, such as weapons."""
    return isinstance(value, list) and all(isinstance(piece, Mapping) for piece in value)


def _by_name(pieces: list[Mapping[str, Any]]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for piece in pieces:
        named[gear.unused_name(gear_name(piece), list(named))] = piece
    return named


def _said(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else in_words(value)
    return "none" if value in (None, "", [], {}) else text
