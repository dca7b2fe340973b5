"""The way from a combatant to a place. Commands and tactics all ask here."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from calledshot.core.combatant import Combatant
from calledshot.core.space import search, walking
from calledshot.core.space.features import SILL, Wall
from calledshot.core.space.geometry import Placed, Point, Spot, span, toward
from calledshot.core.space.grid import crossing
from calledshot.core.space.terrain import is_open
from calledshot.core.space.walking import CLEARANCE, CLIMB, Passage
from calledshot.core.state import State
from calledshot.text.units import CENTIMETER, METER

_NEAR_ENOUGH = CENTIMETER
_AT_THE_DOOR = 60 * CENTIMETER


class Route(NamedTuple):
    points: tuple[Point, ...]
    """From the start to the end, with each corner between."""
    length: int
    """What it costs to walk."""
    found: bool = True
    """If not, there is no way, and this is the straight line."""
    doors: tuple[Wall, ...] = ()
    """Those that are closed, and have to be opened."""
    lock: tuple[Wall, Point] | None = None
    """For one who picks locks: the first on the way, and where to stand to work at it."""


def route(state: State, c: Combatant, x: int, y: int, picks: bool = False) -> Route:
    """The shortest way. One that `picks` may lead through doors whose locks yield to work."""
    terrain = state.terrain
    if not terrain.matters:
        straight = ((c.x, c.y), (x, y)), span(x - c.x, y - c.y), True, (), None
        return tuple.__new__(Route, straight)  # For speed.
    if state.fog and (way := state.fog.way) and way[0] == (c.x, c.y) and way[-1] == (x, y):
        return through(state, c, way) or Route((way[0], way[-1]), 0, found=False)
    if (holes := terrain.latest).site is not state.site:
        holes = terrain.openings(state.site)
    flies, knows = c.z if c.flying else 0, not terrain.has_secrets or c.side != state.players
    key = "route", c.x, c.y, x, y, flies, knows, picks, holes
    found: Route | None = terrain.memory.get(key)
    if found is None:
        start, goal = (c.x, c.y), (x, y)
        passage = _passage(state, c, picks)
        if flies and _cost(state, passage, start, goal, flies) is not None:
            found = _measured(state, passage, [start, goal], flies)
        else:
            found = _searched(state, passage, start, goal)
        terrain.remember(key, found)
    return found


def through(state: State, c: Combatant, points: tuple[Point, ...]) -> Route | None:
    """The way by just these points, unless something bars it."""
    if not state.terrain.matters:
        return Route(points, sum(span(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(points)))
    passage = _passage(state, c, False)
    for flies in (c.z, 0) if c.flying else (0,):
        if all(_cost(state, passage, a, b, flies) is not None for a, b in pairwise(points)):
            return _measured(state, passage, list(points), flies)
    return None


def between(state: State, start: Point, goal: Point) -> Route:
    """The shortest way on terrain, for one on foot who knows every door."""
    return _searched(state, walking.passage_of(state.terrain, state.site, True, False), start, goal)


def _searched(state: State, passage: Passage, start: Point, goal: Point) -> Route:
    if points := search.shortest(state.terrain, passage, start, goal):
        return _measured(state, passage, points, 0)
    return Route((start, goal), span(goal[0] - start[0], goal[1] - start[1]), found=False)


def along(state: State, c: Combatant, x: int, y: int, length: int) -> Point:
    """How far toward (x, y) a walk of `length` leads. A negative one backs away.

    There is a route to that point which costs no more. With none to (x, y), it stops at a wall.
    """
    if not state.terrain.matters:
        return toward(c, x, y, length)
    if length < 0:
        return follow(state, c, ((c.x, c.y), toward(c, x, y, length)), -length)
    return follow(state, c, route(state, c, x, y).points, length)


def follow(state: State, c: Combatant, points: tuple[Point, ...], length: int) -> Point:
    """As `along`, for a way that is known."""
    if not state.terrain.matters:
        return toward(c, *points[-1], length)
    terrain, flies, knows = state.terrain, c.z if c.flying else 0, c.side != state.players
    key = "follow", c.x, c.y, points, length, flies, knows, terrain.openings(state.site)
    stop: Point | None = terrain.memory.get(key)
    if stop is None:
        terrain.remember(key, stop := _followed(state, c, points, length))
    return stop


def _followed(state: State, c: Combatant, points: tuple[Point, ...], length: int) -> Point:
    allowed = length
    for _ in range(4):
        stop = _walked(state, c, points, allowed)
        way = route(state, c, *stop)
        if way.found and way.length <= length:
            return stop
        allowed -= max(way.length - length, _NEAR_ENOUGH)
    return c.x, c.y


def _walked(state: State, c: Combatant, points: tuple[Point, ...], length: int) -> Point:
    passage, flies = _passage(state, c, False), c.z if c.flying else 0
    for start, end in pairwise(points):
        cost = _cost(state, passage, start, end, flies)
        if cost is not None and cost <= length:
            length -= cost
            continue
        here = Spot(*start)
        low, high = 0, min(max(length, 0), span(end[0] - here.x, end[1] - here.y))
        far, barred = high, False
        while True:
            cost = _cost(state, passage, start, toward(here, *end, far), flies)
            if cost is not None and cost <= length:
                low = far
            else:
                high, barred = far, cost is None or cost > length + METER
            if high - low <= _NEAR_ENOUGH:
                return toward(here, *end, max(low - CLEARANCE, 0) if barred else low)
            far = (low + high) // 2
    return points[-1]


def flight(state: State, start: Placed, x: int, y: int, height: int | None = None) -> Point:
    """Where something stops that goes straight to (x, y): there, or short of a wall.

    At a `height` above the ground it is stopped by all that is higher. Without one it is lobbed,
    and clears whatever has a top.
    """
    terrain = state.terrain
    if not terrain.matters:
        return x, y
    key = "flight", start.x, start.y, x, y, height, terrain.openings(state.site)
    stop: Point | None = terrain.memory.get(key)
    if stop is None:
        terrain.remember(key, stop := _flown(state, start, x, y, height))
    return stop


def _flown(state: State, start: Placed, x: int, y: int, height: int | None) -> Point:
    terrain, dx, dy, first = state.terrain, x - start.x, y - start.y, 2.0
    for index in terrain.footing.along(start.x, start.y, x, y):
        piece = terrain.footing.pieces[index]
        met, wall = crossing(piece, start.x, start.y, dx, dy), piece.wall
        if met is None or not 0 < met[0] <= 1 or (wall and wall.kind == "curtain"):
            continue
        top = wall.height if wall else 0
        if wall and wall.kind == "window" and (not wall.dp or is_open(state.site, piece, met[1])):
            top = SILL
        elif wall and (
            is_open(state.site, piece, met[1]) or (wall.kind == "fence" and height is None)
        ):
            continue
        base = terrain.base(piece, start.x + met[0] * dx, start.y + met[0] * dy)
        if top is None or (height is not None and base + top > height):
            first = min(first, met[0])
    if first > 1:
        return x, y
    return toward(start, x, y, max(round(span(dx, dy) * first) - CLEARANCE, 0))


def _passage(state: State, c: Combatant, picks: bool) -> Passage:
    return walking.passage_of(state.terrain, state.site, c.side != state.players, picks)


def _cost(state: State, passage: Passage, a: Point, b: Point, flies: int) -> int | None:
    leg = walking.leg(state.terrain, a, b, passage.gaps, flies)
    toll = leg and passage.toll(leg.gates)
    return None if leg is None or toll is None else leg.cost + toll


def _measured(state: State, passage: Passage, points: list[Point], flies: int) -> Route:
    length, doors, lock, holes = 0, {}, None, state.terrain.openings(state.site)
    for start, end in pairwise(points):
        leg = walking.leg(state.terrain, start, end, passage.gaps, flies)
        assert leg is not None
        length += leg.cost
        for gate in leg.gates:
            length += CLIMB if gate.wall.kind == "window" else 0
            if gate.is_hole(holes):
                continue
            doors[gate.wall.name] = gate.wall
            if gate.wall.locked and lock is None and passage.is_locked(gate):
                far = round(span(end[0] - start[0], end[1] - start[1]) * gate.share)
                lock = gate.wall, toward(Spot(*start), *end, max(far - _AT_THE_DOOR, 0))
    return tuple.__new__(Route, (tuple(points), length, True, tuple(doors.values()), lock))
