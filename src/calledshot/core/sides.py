"""Who is whose enemy, and whose friend. Nothing else compares two combatants' sides for that."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar, cast

from calledshot.core.combatant import Combatant
from calledshot.core.memo import remembered
from calledshot.core.missions.records import Goal, Side
from calledshot.core.state import State
from calledshot.text.names import fold

C = TypeVar("C", bound=Combatant)

FEWEST_IN_A_ROW = 4
"""A smaller group is clearer with a row for each."""


def hostile(state: State, one: str, other: str) -> bool:
    """Whether two sides fight each other."""
    if one == other or state.mission is None:
        return one != other
    for each in state.mission.sides:
        if each.name == one:
            if each.neutral or other in each.allies:
                return False
        elif each.neutral and each.name == other:
            return False
    return True


def friendly(state: State, one: str, other: str) -> bool:
    """Whether two sides look after each other."""
    return one == other or (state.mission is not None and other in camp_of(state, one))


def camp_of(state: State, side: str) -> tuple[str, ...]:
    """A side and its allies."""
    return (side, *record(state, side).allies) if state.mission else (side,)


def camps(state: State, present: Iterable[str]) -> list[tuple[str, ...]]:
    """Sides in their order, with allies together."""
    names = dict.fromkeys(present)
    allied = (tuple(ally for ally in names if friendly(state, side, ally)) for side in names)
    return list(dict.fromkeys(allied))


def record(state: State, side: str) -> Side:
    for each in state.mission.sides if state.mission else ():
        if each.name == side:
            return each
    return _unrecorded(side)


_unrecorded = remembered(1024)(Side)


def is_neutral(state: State, c: Combatant) -> bool:
    return state.mission is not None and record(state, c.side).neutral


def fights(state: State, c: Combatant) -> bool:
    """Whether a combatant, while standing, keeps a side in the fight."""
    return c.sheet.fights and state.setup.rules.fights(c) and not is_neutral(state, c)


def is_foe(state: State, c: Combatant, other: Combatant) -> bool:
    """Whether the other is an enemy who is here, standing, and not in hiding."""
    if other.status != "active" or other.hidden or other.arrives or other.side == c.side:
        return False
    return state.mission is None or hostile(state, c.side, other.side)


def foes(state: State, c: Combatant) -> list[Any]:
    """All of whom `is_foe` holds, in file order."""
    return [o for o in state.combatants.values() if o.side != c.side and is_foe(state, c, o)]


def named(state: State, word: str) -> list[Combatant]:
    """Those whom a word means: one by name, a numbered group, a side, or a list of such."""
    everyone = state.combatants.values()
    if word in state.combatants:
        return [state.combatants[word]]
    folded = fold(word)
    return (
        [c for c in everyone if _names(c.name)[0] == folded]
        or [c for c in everyone if _names(c.name)[1] == folded]
        or [c for c in everyone if fold(c.side) == folded]
        or [
            c
            for c in everyone
            if _names(c.name)[0] != _names(c.name)[1] == folded[:-1] and folded[-1] == "s"
        ]
        or (_in_a_list(state, word.split(",")) if "," in word else [])
    )


def _in_a_list(state: State, parts: list[str]) -> list[Combatant]:
    """All whom words between commas mean; no one, if any is unknown. A name may have a comma."""
    found: dict[Combatant, None] = {}
    commas = max(name.count(",") for name in (*state.combatants, ""))
    while parts:
        spans = range(min(commas + 1, len(parts)), 1, -1)
        length = next((n for n in spans if ",".join(parts[:n]).strip() in state.combatants), 1)
        word, parts = ",".join(parts[:length]).strip(), parts[length:]
        if not (word and (meant := named(state, word))):
            return []
        found |= dict.fromkeys(meant)
    return [c for c in state.combatants.values() if c in found]


def meant_by(state: State, goal: Goal) -> list[Combatant]:
    """Those whom a goal is about. A mount or a parked vehicle counts only if it is named."""
    if goal.who:
        return named(state, goal.who)
    own = [c for c in state.combatants.values() if c.side == goal.side]
    mounts = {c.rides for c in own}
    return [c for c in own if c.name not in mounts and state.setup.rules.fights(c)] or own


def group_of(c: Combatant) -> str:
    """Its name less any number: `Bandit` for `Bandit 7`."""
    return c.name.rstrip("0123456789").rstrip() or c.name


def in_rows(combatants: Iterable[Combatant]) -> dict[str, list[Combatant]]:
    """The rows of a board or report, by label: one for a numbered group, such as `Bandit ×20`."""
    groups: dict[tuple[str, str], list[Combatant]] = {}
    for c in (everyone := list(combatants)):
        groups.setdefault((group_of(c), c.side), []).append(c)
    rows: dict[str, list[Combatant]] = {}
    for c in everyone:
        group = groups[group_of(c), c.side]
        if len(group) < FEWEST_IN_A_ROW:
            rows[c.name] = [c]
        elif c is group[0]:
            label = f"{group_of(c)} ×{len(group)}"
            rows[f"{label} ({c.side})" if label in rows else label] = group
    return rows


def friends(state: State, c: C) -> list[C]:
    """All others who are on a combatant's side, in whatever condition, in file order."""
    ours, everyone = camp_of(state, c.side), cast("Iterable[C]", state.combatants.values())
    return [o for o in everyone if o.side in ours and o is not c]


def is_the_last(state: State, c: Combatant) -> bool:
    """Whether one has friends, and none of them is standing."""
    others = friends(state, c)
    return bool(others) and all(o.status != "active" for o in others)


def answers_to(c: Combatant, typed: str) -> bool:
    """Whether a name means this combatant, or the numbered group that it belongs to."""
    return fold(typed) in _names(c.name)


@lru_cache(maxsize=4096)
def _names(name: str) -> tuple[str, str]:
    return fold(name), fold(name).rstrip("0123456789").rstrip()
