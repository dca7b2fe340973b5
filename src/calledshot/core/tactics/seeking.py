"""Finding an enemy whom the terrain hides: going where one was last seen, or searching."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from math import ceil, dist, inf, sqrt

from calledshot.core import beliefs, movement, sides
from calledshot.core.combatant import Combatant
from calledshot.core.perform import perform
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.space import Point, body, routes, viewing
from calledshot.core.space.keeping import kept_with_the_map
from calledshot.core.space.terrain import Terrain
from calledshot.core.state import State
from calledshot.core.tactics import deeds
from calledshot.core.tactics.targets import in_view
from calledshot.core.verbs import doors
from calledshot.text.names import the
from calledshot.text.units import METER

SEEKING = SHARED.ours(
    "seeking",
    "Tactics and terrain",
    "Tactics know the plan of the building, but only the enemies whom their side has seen or heard "
    "attack. One who sees no enemy goes to where the nearest was last, working at any timed lock "
    "on the way. A side that knows of none searches the map.",
)

_THERE = METER
_LOOKS_EVERY = 2 * METER
_MOST_LOOKS = 6
_FOES_LOOKED_FOR = 3
_SPOTS_APART = 4 * METER
_MOST_SPOTS = 200
_TRIES_A_TURN = 40

Errand = Callable[[], None]


def errand(scene: Scene[State], c: Combatant, searches: bool = True) -> Errand | None:
    """What one who sees no enemy does about it. None if there is nowhere left to look."""
    lies_down = scene.rules.posture(c) < body.STANDING and not c.rides
    if not (movement.pace(scene, c) or (lies_down and scene.rules.tactics.travel)):
        return None
    return _follow_up(scene, c) or (_search(scene, c) if searches else None)


def head_for(
    scene: Scene[State],
    c: Combatant,
    to: Point,
    manner: str,
    to_see: bool = False,
    wary: bool = False,
    within: float = inf,
) -> Errand | None:
    """This turn's part of the way to a place, or with `to_see`, to where it shows `within` so far.

    One who is `wary` stops short where an enemy first shows.
    """
    state = scene.state
    way = routes.route(state, c, *to, picks=True)
    if not way.found:
        return None
    if way.lock:
        door, spot = way.lock
        if door.name in doors.within_reach(state, c):
            if doors.has_worked(state, door) and sides.fights(state, c) and in_view(scene, c):
                return None  # The lock takes no more this round, and there is someone to shoot.
            able = deeds.is_legal(state, deeds.shared(state, doors.OPEN, c, door=door.name))
            return partial(_work_at, scene, c, door.name) if able else None
        way = routes.route(state, c, *spot)
    points = way.points
    if to_see and state.terrain.matters:
        points = _until_seen(state, viewing.eyes_of(c), points, to, within)
    return partial(_travel, scene, c, points, manner, wary)


def _work_at(scene: Scene[State], c: Combatant, door: str) -> None:
    state = scene.state
    if door not in state.site.opened and not doors.has_worked(state, state.terrain.walls[door]):
        perform(scene, deeds.shared(state, doors.OPEN, c, door=door))
    elif scene.why:
        scene.why.tell(f"{c.name} waits at {the(door)}.", c, public=True)


def _travel(
    scene: Scene[State], c: Combatant, points: tuple[Point, ...], manner: str, wary: bool
) -> None:
    def step(length: int) -> Point:
        if wary and scene.state.terrain.matters:
            length = _until_a_foe_shows(scene, c, points, length)
        return routes.follow(scene.state, c, points, length)

    if c.status != "active" or (c.x, c.y) != points[0]:
        return
    if travel := scene.rules.tactics.travel:
        travel(scene, c, step, manner)
    elif (to := step(movement.pace(scene, c))) != (c.x, c.y):
        deeds.move(scene, c, to, manner)


@kept_with_the_map
def _until_seen(
    state: State, eyes: viewing.Eyes, points: tuple[Point, ...], goal: Point, within: float
) -> tuple[Point, ...]:
    if dist(points[0], goal) <= within and viewing.shows_from(state, eyes, points[0], goal):
        return points
    for count, (a, b) in enumerate(pairwise(points), 1):
        looks = min(ceil(dist(a, b) / _LOOKS_EVERY), 20)
        for look in range(1, looks + 1):
            at = a[0] + (b[0] - a[0]) * look // looks, a[1] + (b[1] - a[1]) * look // looks
            if dist(at, goal) <= within and viewing.shows_from(state, eyes, at, goal):
                return *points[:count], at
    return points


def _until_a_foe_shows(
    scene: Scene[State], c: Combatant, points: tuple[Point, ...], length: int
) -> int:
    state = scene.state
    places = [(foe.x, foe.y) for foe in scene.foes(c) if sides.fights(state, foe)]
    nearest = sorted(places, key=partial(dist, points[0]))[:_FOES_LOOKED_FOR]
    return _until_any_shows(state, viewing.eyes_of(c), points, length, tuple(nearest))


@kept_with_the_map
def _until_any_shows(
    state: State,
    eyes: viewing.Eyes,
    points: tuple[Point, ...],
    length: int,
    places: tuple[Point, ...],
) -> int:
    """How far along a way one of some places first shows that did not at its start."""
    unseen = [at for at in places if not viewing.shows_from(state, eyes, points[0], at)]
    apart = max(_LOOKS_EVERY, length // _MOST_LOOKS)
    look, walked = apart, 0.0
    for a, b in pairwise(points) if unseen else ():
        leg = dist(a, b)
        while look < min(walked + leg, length):
            share = (look - walked) / leg
            at = round(a[0] + (b[0] - a[0]) * share), round(a[1] + (b[1] - a[1]) * share)
            if any(viewing.shows_from(state, eyes, at, place) for place in unseen):
                return look
            look += apart
        walked += leg
    return length


def _follow_up(scene: Scene[State], c: Combatant) -> Errand | None:
    state, here = scene.state, (c.x, c.y)
    belief, found = beliefs.of(state, c.side), None
    leads = sorted(belief.last_seen, key=lambda lead: dist(here, lead[1:]))
    while leads and not found:
        name, x, y = leads[0]
        foe = state.combatants.get(name)
        # One who is down is not looked for. It is no great secret, once the shooting stops.
        if foe and sides.is_foe(state, c, foe) and dist(here, (x, y)) > _THERE:
            # A glimpse through a window is no reason to stop, with nothing to shoot.
            within = inf if scene.rules.attacks_from_afar(c) else scene.rules.reach + _LOOKS_EVERY
            found = head_for(scene, c, (x, y), f"goes after {name},", to_see=True, within=within)
        leads = leads if found else leads[1:]
    if len(leads) < len(belief.last_seen):
        beliefs.keep(state, belief._replace(last_seen=tuple(sorted(leads))))
    return found


def _search(scene: Scene[State], c: Combatant) -> Errand | None:
    state, here = scene.state, (c.x, c.y)
    belief, spots = beliefs.of(state, c.side), _spots(state.terrain)
    searched, bound, found = set(belief.searched), dict(belief.bound_for), None
    own, taken = bound.pop(c.name, None), set(bound.values())
    left = [n for n in range(len(spots)) if n not in searched]
    left.sort(key=lambda n: (n != own, n in taken, dist(here, spots[n])))
    tries = _TRIES_A_TURN
    for n in left:
        if not viewing.sees_place(state, c, *spots[n]) and dist(here, spots[n]) > _THERE / 2:
            if found := head_for(scene, c, spots[n], "searches,", to_see=True):
                bound[c.name] = n
                break
            if not (tries := tries - 1):
                found = partial(_look_around, scene, c)
                break
        searched.add(n)
    belief = belief._replace(searched=tuple(sorted(searched)), bound_for=tuple(bound.items()))
    beliefs.keep(state, belief)
    return found


def _look_around(scene: Scene[State], c: Combatant) -> None:
    if scene.why:
        scene.why.tell(f"{c.name} looks for a way.", c, public=True)


def _spots(terrain: Terrain) -> list[Point]:
    """Where a search looks: all over the map, and on both sides of each door."""
    spots: list[Point] | None = terrain.memory.get("spots")
    if spots is None:
        terrain.remember("spots", spots := list(_lay_spots(terrain)))
    return spots


def _lay_spots(terrain: Terrain) -> Iterator[Point]:
    left, bottom, right, top = terrain.layout.extent or (0, 0, 0, 0)
    width, height = right - left, top - bottom
    apart = max(_SPOTS_APART, sqrt(width * height / _MOST_SPOTS), max(width, height) / _MOST_SPOTS)
    columns, rows = ceil(width / apart) + 1, ceil(height / apart) + 1
    for column in range(columns):
        for row in range(rows):
            # Off the round numbers, on which walls are drawn.
            x = left + width * (column + 0.4937) / columns
            yield round(x), round(bottom + height * (row + 0.4937) / rows)
    for door in [wall for wall in terrain.layout.walls if wall.kind == "door"][:_MOST_SPOTS]:
        (x1, y1), (x2, y2) = door.through[:2]
        scale = 0.7 * METER / dist((x1, y1), (x2, y2))
        for side in (scale, -scale):
            yield round((x1 + x2) / 2 - (y2 - y1) * side), round((y1 + y2) / 2 + (x2 - x1) * side)
