"""A map with all that is worked out from it once. It never changes, so states share it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from math import hypot
from typing import Any

from pydantic import GetCoreSchemaHandler, TypeAdapter
from pydantic_core import core_schema

from calledshot.core.collector import collector_paused
from calledshot.core.space import cracks
from calledshot.core.space.features import Box, Layout, Light, Site, Wall, Zone
from calledshot.core.space.geometry import Placed, Point, outline
from calledshot.core.space.grid import Grid, Piece, crossing
from calledshot.text.units import CENTIMETER

_BESIDE = 5 * CENTIMETER
_MOST_REMEMBERED = 100_000


class Openings:
    """The part of a site that lines and routes depend on. Equal ones are one object, so it is a
    key that costs nothing to hash, however many doors stand open."""

    __slots__ = ("gaps", "opened", "passages", "site")

    def __init__(self, site: Site) -> None:
        self.site = site
        """The latest that it was found for."""
        self.opened, self.gaps = frozenset(site.opened), frozenset(site.gaps)
        self.passages: dict[tuple[bool, bool], Any] = {}
        """The `walking.Passage` of each kind of walker."""


class Terrain:
    """Get one with `of`, so that equal layouts share what has been found.

    Only the latest few are kept, so two that are equal need not be the same object.
    """

    def __init__(self, layout: Layout, text: str) -> None:
        self.layout = layout
        self.text = text
        """The layout as JSON, which is how it is saved."""
        self.matters = layout.solid and layout.extent is not None
        """Whether sight and routes need look at it at all."""
        self.walls = {wall.name: wall for wall in layout.walls}
        self.has_secrets = any(wall.secret for wall in layout.walls)
        self.has_locks = any(wall.locked for wall in layout.walls)
        zones = sorted(layout.zones, key=Zone.size)
        self.floors = [zone for zone in zones if zone.floor is not None]
        self.stairs = [zone for zone in zones if zone.stairs]
        self.slow = [zone for zone in zones if zone.slow]
        self.lit = [_boxed(zone) for zone in zones if zone.light]
        self._raised = [_boxed(zone) for zone in self.floors]
        self._by_floors = _around([at for zone in self.floors for at in zone.polygon()])
        self.memory: dict[Any, Any] = {}
        """Answers about this map, each under all the arguments that gave it."""
        self.graphs: dict[bool, Any] = {}
        """Each `corners.Graph` that a route has needed."""
        self.screens: dict[int, Any] = {}
        """The `tracing.Trace` of one who is behind each blank piece."""
        self.latest = Openings(Site())
        """The last answer of `openings`. The commonest questions try it first, to save the call."""

    @staticmethod
    def of(layout: Layout) -> Terrain:
        return _from_text(_adapter().dump_json(layout).decode())

    def changed(self, **parts: Any) -> Terrain:
        return Terrain.of(self.layout._replace(**parts))

    def remember(self, key: Any, answer: Any) -> None:
        if len(self.memory) > _MOST_REMEMBERED:
            self.memory.clear()
        self.memory[key] = answer

    def openings(self, site: Site) -> Openings:
        if (latest := self.latest).site is site:
            return latest
        key = site.opened, site.gaps, site.unlocked, site.found
        found: Openings | None = self.memory.get(key)
        if found is None:
            self.remember(key, found := Openings(site))
        self.latest, found.site = found, site
        return found

    @cached_property
    @collector_paused()
    def grid(self) -> Grid:
        return Grid(list(self._pieces()))

    @cached_property
    def blank(self) -> list[bool]:
        """For each piece of the grid, whether it is of a wall that `is_blank`."""
        return [wall is not None and wall.is_blank for _, _, _, _, wall, _, _ in self.grid.pieces]

    @cached_property
    @collector_paused()
    def footing(self) -> Grid:
        """The grid as a body meets it: with a piece across each crack that is too narrow."""
        plugs = cracks.plugs(self.grid)
        return self.grid.plus(plugs) if plugs else self.grid

    def _pieces(self) -> Iterator[Piece]:
        for wall in self.layout.walls:
            yield from pieces_of(wall)
        for zone in dict.fromkeys((*self.floors, *self.stairs, *self.slow)):
            for (x1, y1), (x2, y2) in outline(zone.polygon()):
                yield Piece(float(x1), float(y1), float(x2), float(y2), None, zone, 0.0)

    def floor_at(self, x: float, y: float) -> int:
        """Where zones overlap, the smallest counts."""
        for left, bottom, right, top, zone in self._raised:
            if left <= x <= right and bottom <= y <= top and zone.holds(x, y):
                return zone.floor or 0
        return 0

    def light_at(self, x: float, y: float) -> Light:
        for left, bottom, right, top, zone in self.lit:
            if left <= x <= right and bottom <= y <= top and zone.holds(x, y):
                return zone.light or "bright"
        return self.layout.light

    def base(self, piece: Piece, x: float, y: float) -> int:
        """The higher of the floors on the two sides of a piece, at a point on it."""
        left, bottom, right, top = self._by_floors
        if not (left <= x <= right and bottom <= y <= top):
            return 0
        dx, dy = piece.x2 - piece.x1, piece.y2 - piece.y1
        scale = _BESIDE / hypot(dx, dy)
        dx, dy = dx * scale, dy * scale
        return max(self.floor_at(x - dy, y + dx), self.floor_at(x + dy, y - dx))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terrain) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_text, (self.text,)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            _from_text,
            serialization=core_schema.plain_serializer_function_ser_schema(lambda t: t.text),
        )


def _boxed(zone: Zone) -> tuple[int, int, int, int, Zone]:
    xs, ys = zip(*zone.polygon(), strict=True)
    return min(xs), min(ys), max(xs), max(ys), zone


def _around(points: list[Point]) -> Box:
    """A box that holds all that is beside any of them."""
    xs, ys, spare = [x for x, _ in points] or [0], [y for _, y in points] or [0], 2 * _BESIDE
    return min(xs) - spare, min(ys) - spare, max(xs) + spare, max(ys) + spare


def pieces_of(wall: Wall) -> Iterator[Piece]:
    offset = 0.0
    for (x1, y1), (x2, y2) in pairwise(wall.through):
        if length := hypot(x2 - x1, y2 - y1):
            yield Piece(float(x1), float(y1), float(x2), float(y2), wall, None, offset)
            offset += length


def point_along(wall: Wall, along: float) -> Point:
    """The point so far from a wall's start, or else its end."""
    x1, y1, x2, y2, _, _, offset = [p for p in pieces_of(wall) if p.offset <= along][-1]
    share = min((along - offset) / hypot(x2 - x1, y2 - y1), 1)
    return round(x1 + (x2 - x1) * share), round(y1 + (y2 - y1) * share)


def is_open(site: Site | Openings, piece: Piece, share: float) -> bool:
    """Whether there is a hole in a wall at some point: a door, a broken pane or a gap."""
    wall = piece.wall
    assert wall is not None
    if wall.kind != "wall" and wall.name in site.opened:
        return True
    return bool(site.gaps and wall.dp) and (wall.name, piece.meter_at(share)) in site.gaps


def closed_along(
    grid: Grid, site: Site, a: Placed, dx: float, dy: float
) -> Iterator[tuple[float, Wall]]:
    """The walls that a line crosses where they have no hole, each with how far along that is."""
    for index in grid.along(a.x, a.y, a.x + dx, a.y + dy):
        piece = grid.pieces[index]
        met = crossing(piece, a.x, a.y, dx, dy)
        if piece.wall and met and 0 < met[0] < 1 and not is_open(site, piece, met[1]):
            yield met[0], piece.wall


@lru_cache(maxsize=1)
def _adapter() -> TypeAdapter[Layout]:
    return TypeAdapter(Layout)


@lru_cache(maxsize=16)
def _from_text(text: str) -> Terrain:
    return OPEN_FIELD if text == OPEN_FIELD.text else Terrain(_adapter().validate_json(text), text)


OPEN_FIELD = Terrain(Layout(), '[[],[],"bright",true,null,false]')
