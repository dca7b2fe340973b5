"""What a map is made of, and what has happened to it in play. These are what a game saves."""

from __future__ import annotations

from functools import lru_cache
from math import cos, pi, sin, tau
from typing import Final, Literal, NamedTuple

from calledshot.core.space.geometry import Point, area, encloses
from calledshot.text.units import CENTIMETER, METER

WallKind = Literal["wall", "door", "window", "fence", "curtain"]
WALL_KINDS: Final = ("wall", "door", "window", "fence", "curtain")
Light = Literal["bright", "dim", "dark"]
LIGHTS: Final = ("bright", "dim", "dark")

SILL = METER
CLIMBABLE = 120 * CENTIMETER
FOR_GOOD = -1
"""As `locked`: it yields only to the GM or to damage."""
_SIDES_OF_A_CIRCLE = 32


class Wall(NamedTuple):
    """A run of wall. Its name is no other wall's."""

    name: str
    through: tuple[Point, ...]
    kind: WallKind = "wall"
    height: int | None = None
    """Above the higher floor beside it. Nothing passes over one that has none."""
    material: str = ""
    dp: int = 0
    """Of each meter when whole; 0 if it never wears."""
    rf: int = 0
    locked: int = 0
    """The rounds of work that its lock takes, or `FOR_GOOD`."""
    secret: bool = False
    obstacle: bool = False
    """It is the outline of a thing, such as a pillar, and no part of the building."""

    @property
    def is_blank(self) -> bool:
        """Whether no look or shot passes it at any height, unless it is a door that is open."""
        return self.height is None and not self.dp and self.kind in ("wall", "door")

    @property
    def noun(self) -> str:
        """What the log calls it, after "the"."""
        stem, _, number = self.name.rpartition(" ")
        numbered = number.isdecimal() and stem in (self.kind, "obstacle") and self.kind != "door"
        return "wall" if self.secret else stem if numbered else self.name


class Zone(NamedTuple):
    """A named area: a polygon, or with a radius, a circle about its one corner."""

    name: str
    corners: tuple[Point, ...]
    radius: int = 0
    floor: int | None = None
    stairs: bool = False
    slow: bool = False
    light: Light | None = None
    smoke: bool = False
    ends: int | None = None
    """When on the clock its smoke clears."""

    @property
    def is_ground(self) -> bool:
        """Whether it changes the floor or the light, and so is more than a name or smoke."""
        return self.floor is not None or self.stairs or self.slow or self.light is not None

    def holds(self, x: float, y: float) -> bool:
        if not self.radius:
            return encloses(self.corners, x, y)
        if self.floor is not None or self.slow or self.stairs:
            return encloses(self.polygon(), x, y)  # As its edges are drawn.
        dx, dy = x - self.corners[0][0], y - self.corners[0][1]
        return dx * dx + dy * dy <= self.radius * self.radius

    def polygon(self) -> tuple[Point, ...]:
        return _circle(*self.corners[0], self.radius) if self.radius else self.corners

    def size(self) -> float:
        return pi * self.radius**2 if self.radius else area(self.corners)


@lru_cache(maxsize=1024)
def _circle(x: int, y: int, radius: int) -> tuple[Point, ...]:
    turns = (tau * n / _SIDES_OF_A_CIRCLE for n in range(_SIDES_OF_A_CIRCLE))
    return tuple((x + round(radius * cos(t)), y + round(radius * sin(t))) for t in turns)


Box = tuple[int, int, int, int]
"""The least x and y, then the greatest."""


class Layout(NamedTuple):
    """All of a map that only the GM changes."""

    walls: tuple[Wall, ...] = ()
    zones: tuple[Zone, ...] = ()
    light: Light = "bright"
    solid: bool = True
    """If not, it is only drawn, and a shot across a wall is flagged."""
    extent: Box | None = None
    """The ground that tactics search. None for an open field."""
    fog: bool = False


Stretch = tuple[str, int]
"""A wall's name, and which meter along it, from 0."""


class Site(NamedTuple):
    """What play has done to a map. Each tuple but the last is sorted, so that equal is equal."""

    opened: tuple[str, ...] = ()
    """Doors that stand open, and windows that are broken."""
    gaps: tuple[Stretch, ...] = ()
    unlocked: tuple[str, ...] = ()
    found: tuple[str, ...] = ()
    """Secret doors that have been opened."""
    worn: tuple[tuple[Stretch, int], ...] = ()
    """The DP that are left, where some have been lost and not all."""
    picked: tuple[tuple[str, int, int], ...] = ()
    """A lock, the rounds of work done on it, and the last round that counted."""
    smoke: tuple[Zone, ...] = ()


def zone_named(layout: Layout, site: Site, name: str) -> Zone | None:
    for zone in layout.zones + site.smoke:
        if zone.name == name:
            return zone
    return None
