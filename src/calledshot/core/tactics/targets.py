"""Whom tactics consider."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from calledshot.core import beliefs
from calledshot.core.combatant import Combatant
from calledshot.core.missions import goals, items
from calledshot.core.scene import Scene
from calledshot.core.sides import answers_to, friendly, is_foe, named
from calledshot.core.space import crowd, distance, sight
from calledshot.core.state import State

C = TypeVar("C", bound=Combatant)

_OUT_OF_SIGHT = 10**40
"""More than the square of any distance on a map."""


def in_view(scene: Scene[State], c: C) -> list[C]:
    """The enemies whom tactics may deal with: on terrain, only those whom this one can see."""
    if scene.seen and scene.seen[0] is c:
        return scene.seen[1]
    state, foes = scene.state, scene.foes(c)
    return sight.noticed(state, c, foes) if state.terrain.matters else foes


def is_in_view(scene: Scene[State], c: Combatant, other: Combatant) -> bool:
    if scene.seen and scene.seen[0] is c:
        return other in scene.seen[1]
    return is_foe(scene.state, c, other) and sight.notices(scene.state, c, other)


def known_to(scene: Scene[State], c: C) -> list[C]:
    """The standing enemies of whom this one's side knows, in view or not."""
    if not scene.state.terrain.matters:
        return scene.foes(c)
    known = {name for name, _, _ in beliefs.of(scene.state, c.side).last_seen}
    return [foe for foe in scene.foes(c) if foe.name in known]


def candidates(scene: Scene[State], c: C, most: int = 3) -> list[C]:
    """The enemies worth weighing: the preferred target if it stands, or else the nearest few.

    Those in full cover come last; check `sight.line` before shooting.
    """
    foes = in_view(scene, c) if scene.state.terrain.matters else scene.foes(c)
    if prefers := c.sheet.prefers:
        foes = [foe for foe in foes if answers_to(foe, prefers) and not foe.ducked] or foes
    if len(foes) < 2:
        return foes
    wanted = marks(scene.state, c, foes) if scene.state.mission else ()
    if wanted:
        foes = [foe for foe in foes if foe in wanted or distance(c, foe) <= scene.rules.reach]
    if most < crowd.FEWEST <= len(foes) and not (prefers or wanted or scene.state.terrain.matters):
        return scene.crowd(c).nearest(c, most, lambda foe: _remoteness(c, (foe,))[foe])
    remoteness = _remoteness(c, foes)
    return sorted(remoteness, key=remoteness.__getitem__)[:most]


def _remoteness(c: Combatant, foes: Iterable[C]) -> dict[C, int]:
    x, y, found = c.x, c.y, {}
    for foe in foes:
        dx, dy = foe.x - x, foe.y - y
        found[foe] = dx * dx + dy * dy + _OUT_OF_SIGHT if foe.ducked else dx * dx + dy * dy
    return found


def marks(state: State, c: Combatant, foes: list[C]) -> list[C]:
    """Those of some enemies on whom a goal turns, if that is not all of them."""
    for goal in state.goals if len(foes) > 1 and not c.sheet.prefers else ():
        wanted: list[Combatant] = []
        if goal.status != "open":
            continue
        if goal.kind == "bring":
            wanted = [holder] if (holder := items.holder_of(state, goal.item)) else []
        elif goal.kind == "hold":
            wanted = [foe for foe in foes if goals.is_in(state, foe, goal.zone)]
        elif goal.who and goal.kind == (
            "defeat" if friendly(state, c.side, goal.side) else "reach"
        ):
            wanted = named(state, goal.who)
        found = [foe for foe in foes if foe in wanted and not foe.ducked] if wanted else []
        if 0 < len(found) < len(foes):
            return found
    return []


def can_see_a_foe(scene: Scene[State], c: Combatant) -> bool:
    return any(sight.sees(scene.state, c, foe) for foe in scene.foes(c))
