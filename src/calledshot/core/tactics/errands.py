"""Where to stand: the moves that the core makes for a shooter, in every rule set."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import hypot

from calledshot.core import movement, sides
from calledshot.core.combatant import Combatant
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.space import Point, crowd, distance, routes, sight, span, toward
from calledshot.core.state import PlacedCover, State
from calledshot.core.tactics import deeds
from calledshot.core.tactics.policy import can_fire, shoots
from calledshot.core.tactics.targets import candidates
from calledshot.text.units import METER

USING_COVER = SHARED.ours(
    "tactics-and-cover",
    "Tactics and cover",
    "A careful shooter makes for cover on the map that faces the nearest enemy who shoots, and "
    "ducks there to reload. It may be two turns away, or 10 m where a step costs no attack. One in "
    "the open works around the cover of a target: at half pace if it is a long way and moving "
    "costs attacks. Neither happens with an enemy within reach.",
)

Errand = Callable[[], None]
"""A move that the core makes for a combatant before the rule set's own action."""


class Flanking(partial[None]):
    """A step around an enemy's cover. It is for one who attacks meanwhile, or can do no better."""


ROOM_BEHIND_COVER = 2
TURNS_TO_COVER = 2
WALK_TO_COVER = 10 * METER
FLANKING_BERTH = 4 * METER


def errand(scene: Scene[State], c: Combatant) -> Errand | None:
    """A shooter's move to cover on the map, or around an enemy's, if one is worth making."""
    state = scene.state
    if c.cover or c.rides or c.hidden or (c.behind and _is_well_placed(scene, c)):
        return None
    if not (can_fire(c) and (foes := candidates(scene, c, crowd.FEWEST - 1))):
        return None
    foe = foes[0]
    if len(foes) == crowd.FEWEST - 1 and not any(map(shoots, foes)):
        foes = candidates(scene, c, len(state.combatants))
    threat = next(filter(shoots, foes), None)
    if (c.behind or state.terrain.matters) and sight.cover(state, threat or foe, c):
        return None
    if not foe.ducked and distance(c, foe) <= scene.rules.reach:
        return None
    if not (pace := movement.pace(scene, c)):
        return None
    free = (menu := scene.rules.tactics.menu) and menu.free_step
    near = max(pace * TURNS_TO_COVER, WALK_TO_COVER if free else 0)
    if (careful := not c.sheet.weights.bold) and threat:
        # After round 1 no one gives ground for cover, or an advance would go back and forth.
        slack = near if state.round <= 1 else 0
        farthest = min(distance(c, threat) + slack, c.gear[c.in_hand].weapon.reach // 2)
        if found := _nearest_cover(state, c, threat, near, farthest):
            return partial(_make_for, scene, c, *found, pace)
    spot = sight.placed(state, foe.behind) if foe.behind else None
    if spot and sight.faces(spot, foe, c) and (spot.x, spot.y) != (foe.x, foe.y):
        x, y = _flank(spot, c, foe)
        if careful and not (foe.ducked or free) and span(x - c.x, y - c.y) > pace * TURNS_TO_COVER:
            pace //= 2
        to = routes.along(state, c, x, y, pace)
        return Flanking(deeds.move, scene, c, to, f"works around the {spot.cover.name},")
    return None


def _is_well_placed(scene: Scene[State], c: Combatant) -> bool:
    """Whether the cover in use faces each of a few enemies, so that no matter who is nearest."""
    spot, foes = sight.placed(scene.state, c.behind), scene.foes(c)
    if spot is None or len(foes) >= crowd.FEWEST:
        return False
    for foe in foes:  # noqa: SIM110 (a generator costs more than all else here)
        if not sight.faces(spot, c, foe):
            return False
    return True


def _nearest_cover(
    state: State, c: Combatant, foe: Combatant, within: int, farthest: int
) -> tuple[PlacedCover, Point] | None:
    """The nearest free place behind cover that is at most `farthest` from the foe."""
    nearest, reach = None, state.setup.rules.reach
    for spot in state.covers:
        if (away := hypot(spot.x - c.x, spot.y - c.y)) > within + METER + reach:
            continue  # No way there is shorter than the straight one.
        if hypot(spot.x - foe.x, spot.y - foe.y) > farthest + reach + METER:
            continue
        if not _has_room(state, c, spot.cover.name):
            continue
        if away < reach + METER and distance(c, spot) <= reach and sight.faces(spot, c, foe):
            x, y = c.x, c.y
        else:
            x, y = toward(spot, foe.x, foe.y, -METER)
        if span(x - foe.x, y - foe.y) > farthest:
            continue
        way = routes.route(state, c, x, y)
        if way.found and way.length <= within:
            nearest, within = (spot, (x, y)), way.length - 1
    return nearest


def _has_room(state: State, c: Combatant, name: str) -> bool:
    room = ROOM_BEHIND_COVER
    for o in state.combatants.values():
        if o.behind == name and o is not c and o.status == "active" and not o.arrives:
            room -= 1 if sides.friendly(state, c.side, o.side) else ROOM_BEHIND_COVER
    return room > 0


def _make_for(scene: Scene[State], c: Combatant, spot: PlacedCover, to: Point, pace: int) -> None:
    if (c.x, c.y) != to:
        step = routes.along(scene.state, c, *to, pace)
        deeds.move(scene, c, step, f"makes for the {spot.cover.name},")
    if distance(c, spot) <= scene.rules.reach and (c.x, c.y) == to:
        deeds.take_cover(scene, c, spot.cover.name)
    if scene.why:
        scene.why.note(USING_COVER, f"the {spot.cover.name} is the nearest cover", c)


def _flank(spot: PlacedCover, c: Combatant, foe: Combatant) -> Point:
    """The nearest point level with the foe, and so past the cover, but not at arm's length."""
    dx, dy = foe.x - spot.x, foe.y - spot.y
    depth = span(dx, dy)
    across = ((c.y - spot.y) * dx - (c.x - spot.x) * dy) / depth
    across = max(across, FLANKING_BERTH) if across >= 0 else min(across, -FLANKING_BERTH)
    return foe.x - int(dy * across / depth), foe.y + int(dx * across / depth)
