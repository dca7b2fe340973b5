"""All the ground that a walk of some length leads to, found at once.

A route to each of a thousand places would take seconds. This spreads from square to square, and
each tries a straight walk from where its neighbors last turned. So every way that it finds is a
true one, and it is the shortest or a little longer.
"""

from __future__ import annotations

from collections import defaultdict
from heapq import heappop, heappush
from math import dist
from typing import NamedTuple

from calledshot.core.combatant import Combatant
from calledshot.core.space import walking
from calledshot.core.space.areas import AROUND, Lattice, Square
from calledshot.core.space.corners import graph_of
from calledshot.core.space.features import Wall
from calledshot.core.space.geometry import Point, span
from calledshot.core.state import State


class Arrival(NamedTuple):
    weight: int
    """What routes are chosen by."""
    length: int
    doors: tuple[Wall, ...]
    """Those opened on the way."""
    turned: Point
    """Where its last straight walk began."""


class Flood:
    def __init__(self, state: State, c: Combatant, length: int, lattice: Lattice) -> None:
        self._terrain, self._length, self._lattice = state.terrain, length, lattice
        self._passage = walking.passage_of(
            state.terrain, state.site, c.side != state.players, False
        )
        self._holes = state.terrain.openings(state.site)
        self._flies, self._start = c.z if c.flying else 0, (c.x, c.y)
        self._reached = {self._start: Arrival(0, 0, (), self._start)}
        self._corners: dict[Square, list[Point]] = defaultdict(list)
        if state.terrain.matters:
            for corner in sorted(graph_of(state.terrain).around(self._start, length)):
                self._corners[lattice.square(corner)].append(corner)
        self._near: dict[Square, list[Point]] = {}
        self._spread()
        self.squares = {
            square: arrival
            for point, arrival in self._reached.items()
            if lattice.middle(square := lattice.square(point)) == point
        }
        """Those whose middles it reaches."""

    def to(self, x: int, y: int) -> Arrival | None:
        """The way to any place, if it is within reach."""
        reached, goal = self._reached, (x, y)
        near = [point for point in self._beside(goal) if point in reached]
        starts = {self._start, *near, *(reached[point].turned for point in near)}
        for _, start in sorted((reached[s].length + dist(s, goal), s) for s in starts):
            if arrival := self._walk(start, goal):
                return arrival
        return None

    def _spread(self) -> None:
        reached, start = self._reached, self._start
        tried: dict[Point, set[Point]] = defaultdict(set)
        heap: list[tuple[float, Point, Point, Arrival | tuple[()]]] = []

        def offer(point: Point) -> None:
            goals = [goal for goal in self._beside(point) if goal not in reached]
            # Of two in line, the farther back is tried first.
            for origin, late in ((reached[point].turned, 0), (point, 2)):
                (weight, length, _, _), old = reached[origin], tried[origin]
                for goal in goals:
                    if goal not in old and length + (far := dist(origin, goal)) <= self._length:
                        heappush(heap, (weight + far + late, goal, origin, ()))
                old.update(goals)

        offer(start)
        while heap:
            least, goal, origin, known = heappop(heap)
            if goal in reached or not (arrival := known or self._walk(origin, goal)):
                continue
            if arrival.weight > least + 1:
                heappush(heap, (arrival.weight, goal, origin, arrival))
            else:
                reached[goal] = arrival
                offer(goal)

    def _beside(self, point: Point) -> list[Point]:
        """The middles and the corners in its own square and those around."""
        column, row = own = self._lattice.square(point)
        if (found := self._near.get(own)) is None:
            squares = [(column + dx, row + dy) for dx, dy in AROUND]
            found = self._near[own] = [self._lattice.middle(square) for square in squares]
            found += [corner for square in squares for corner in self._corners.get(square, ())]
        return found

    def _walk(self, start: Point, goal: Point) -> Arrival | None:
        before, passage = self._reached[start], self._passage
        cost = span(goal[0] - start[0], goal[1] - start[1])
        if before.length + cost > self._length:
            return None
        doors, dislike = before.doors, 0
        if self._terrain.matters:
            leg = walking.pace_out(self._terrain, start, goal, passage.gaps, self._flies)
            toll = leg and passage.toll(leg.gates)
            if leg is None or toll is None or before.length + leg.cost + toll > self._length:
                return None
            cost, dislike = leg.cost + toll, leg.dislike
            doors += tuple([gate.wall for gate in leg.gates if not gate.is_hole(self._holes)])
        return Arrival(before.weight + cost + dislike, before.length + cost, doors, start)
