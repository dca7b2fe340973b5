"""How one combatant looks to another across terrain: by walls, leaning, smoke and light."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from math import dist
from typing import Any, NamedTuple, TypeVar

from calledshot.core.combatant import DROPPED, Combatant, Cover, Layer
from calledshot.core.space import body, leaning
from calledshot.core.space.features import Light, Wall
from calledshot.core.space.geometry import Placed, Point, distance, gap
from calledshot.core.space.keeping import kept_with_the_map
from calledshot.core.space.terrain import Openings
from calledshot.core.space.tracing import Trace, follow, through_smoke, trace
from calledshot.core.state import State
from calledshot.text.units import CENTIMETER, METER

THICK_SMOKE = 3 * METER
SEEN_IN_THE_DARK = 10 * METER
_UNDER_THE_TOP = 40 * CENTIMETER
_OFF_THE_FLOOR = 10 * CENTIMETER
_HAIR = 10
_UNKNOWN: Any = object()
_HEAD, _ABDOMEN = body.mask("head"), body.mask("abdomen")
_ABOVE_THE_WAIST = _HEAD | body.mask("shoulders") | body.mask("chest")

_TARGETED = tuple(part for part in body.PARTS if part != "abdomen")


class View(NamedTuple):
    cover: Cover | None = None
    stopped: bool = False
    """Whether every part is behind something that no shot gets through."""
    light: str = ""
    blind: bool = False
    lean: Point | None = None
    panes: tuple[str, ...] = ()


class Burst(NamedTuple):
    """Where fragments fly from: just off the floor, and so behind the lowest wall."""

    x: int
    y: int
    height: float


C = TypeVar("C", bound=Combatant)


class Glance:
    """What the best lines meet, where the watcher leans to for them, and the light on the target.

    It holds for any two who stand just so, whatever the smoke and the wear of the walls.
    """

    __slots__ = ("found", "hidden", "lean", "lines", "lit", "wears")

    def __init__(self, found: Trace, lean: Point | None, lit: Light) -> None:
        self.found, self.lean, self.lit = found, lean, lit
        self.hidden = found.unseen == body.ALL
        self.wears = not found.screen and found.covered > 0
        """Whether the wear of walls may make a difference."""
        self.lines: dict[object, Any] | None = None
        """The answers of `sight.line`, by all else that they depend on."""


def view(state: State, a: Placed, b: Combatant, direct: bool = True, risen: bool = False) -> View:
    """A `direct` shot may lean out, and hit what has shown itself. `risen` ignores ducking."""
    return view_of(state, a, b, direct, look_at(state, a, b, direct, risen))


def view_of(state: State, a: Placed, b: Combatant, direct: bool, look: Glance) -> View:
    found, clear = look.found, look.lit == "bright" and not state.site.smoke
    light, blind = ("", False) if clear else gloom(state, a, b)
    if direct and b.attacked and (parts := shown(state, a, b)):
        found, blind = _less(found, parts), False
    unseen, layers, panes, _, stopped, _ = found
    if unseen == body.ALL and not _sees_through_walls(a):
        blind = True
    shelter = cover_of(state, layers) if layers else None
    seen = shelter, stopped == body.ALL, "dark" if blind else light, blind, look.lean, panes
    return tuple.__new__(View, seen)  # For speed.


def showing(state: State, a: Placed, others: Iterable[C], risen: bool = False) -> list[C]:
    """Those whose `view` is not blind, and quicker."""
    if not isinstance(a, Combatant):
        return [b for b in others if not view(state, a, b, True, risen).blind]
    terrain, site, posture_of, seen = state.terrain, state.site, state.setup.rules.posture, []
    if (holes := terrain.latest).site is not site:
        holes = terrain.openings(site)
    x, y, z, upright, name, known = a.x, a.y, a.z, posture_of(a), a.name, terrain.memory
    for b in others:
        if name not in b.attacked or b.ducked:
            look: Glance
            if b.ducked or b.leaning or b.status != "active":
                look = look_at(state, a, b, True, risen)
            else:
                key = x, y, z, upright, b.x, b.y, b.z, posture_of(b), True, holes  # Of `look_at`.
                look = known.get(key) or look_at(state, a, b, True)
            if look.hidden and "x-ray" not in a.sheet.vision:
                continue
            if (site.smoke or look.lit == "dark") and gloom(state, a, b)[1]:
                continue
        seen.append(b)
    return seen


def shown(state: State, a: Placed, b: Combatant) -> int:
    """The parts that `b` has shown by firing at `a`."""
    if isinstance(a, Combatant) and a.name in b.attacked and not b.ducked:
        return _shown_in_firing(state.setup.rules.weapon_side(b))
    return 0


def _sees_through_walls(a: Placed) -> bool:
    return isinstance(a, Combatant) and "x-ray" in a.sheet.vision


@cache
def _shown_in_firing(side: int) -> int:
    return _HEAD | body.mask("arms", side)


def look_at(state: State, a: Placed, b: Combatant, direct: bool, risen: bool = False) -> Glance:
    terrain, posture_of = state.terrain, state.setup.rules.posture
    if (holes := terrain.latest).site is not state.site:
        holes = terrain.openings(state.site)
    posture = body.PRONE if b.status in DROPPED else posture_of(b)
    if b.ducked and not risen:
        posture = min(posture, _ducked(state, b))
    out = (b.leaning, posture_of(b)) if b.leaning and direct else direct
    known: dict[object, Glance] = terrain.memory
    if isinstance(a, Combatant):
        upright = posture_of(a)
        key: object = a.x, a.y, a.z, upright, b.x, b.y, b.z, posture, out, holes
        if (look := known.get(key)) is not None:
            return look
        eye, feet = (a.x, a.y, a.z + body.HEAD_HEIGHT * upright), a.z if direct else None
    else:
        eye, feet = (a.x, a.y, eye_height(state, a)), None
        key = eye, b.x, b.y, b.z, posture, out, holes
        if (look := known.get(key)) is not None:
            return look
    terrain.remember(key, look := _look(state, holes, eye, feet, b, posture, direct))
    return look


def _look(
    state: State,
    holes: Openings,
    eye: tuple[int, int, float],
    feet: int | None,
    b: Combatant,
    posture: float,
    direct: bool,
) -> Glance:
    """One who may lean out has the height of their `feet`."""
    terrain, out, lean, (x, y, height) = state.terrain, direct and b.leaning, None, eye
    found = follow(terrain, holes, eye, b.x, b.y, b.z, posture)
    if out:
        found = _less(found, _leaning_out(state, eye, b))
    if feet is not None and found.unseen & _ABOVE_THE_WAIST:
        for spot in leaning.places(terrain, holes, x, y, b, None if out else found.screen):
            eye = spot[0], spot[1], height
            other = follow(terrain, holes, eye, b.x, b.y, b.z, posture)
            if out:
                other = _less(other, _leaning_out(state, eye, b))
            better = not other.screen and _hidden(other) < _hidden(found)
            if better and leaning.reaches(terrain, holes, (x, y), feet, spot):
                found, lean = other, spot
    light = terrain.light_at(b.x, b.y) if terrain.lit else terrain.layout.light
    return Glance(found, lean, light)


Eyes = tuple[frozenset[str], int | None]
"""A watcher's kinds of vision, and the height of the feet if they are off the ground."""


def eyes_of(c: Combatant) -> Eyes:
    return c.sheet.vision, c.z if c.flying else None


def sees_place(state: State, c: Combatant, x: int, y: int) -> bool:
    """Whether a combatant would see someone who stood there."""
    return shows_from(state, eyes_of(c), (c.x, c.y), (x, y))


@kept_with_the_map
def shows_from(state: State, eyes: Eyes, at: Point, place: Point) -> bool:
    """`sees_place`, for a watcher who is `at` any point."""
    terrain, site, (vision, flies) = state.terrain, state.site, eyes
    if not vision and terrain.light_at(*place) == "dark" and dist(at, place) > SEEN_IN_THE_DARK:
        return False
    if "x-ray" in vision:
        return True
    if "infrared" not in vision and through_smoke(site.smoke, *at, *place) > THICK_SMOKE:
        return False
    eye = *at, (terrain.floor_at(*at) if flies is None else flies) + body.HEAD_HEIGHT
    found = follow(terrain, terrain.openings(site), eye, *place, terrain.floor_at(*place), 1.0)
    return not found.unseen & _HEAD


def eye_height(state: State, a: Placed) -> float:
    """One who has ducked rises to look. What is no combatant is as high as a standing head."""
    if isinstance(a, Combatant):
        return a.z + body.HEAD_HEIGHT * state.setup.rules.posture(a)
    if isinstance(a, Burst):
        return a.height
    floor: int = getattr(a, "z", None) or state.terrain.floor_at(a.x, a.y)
    return floor + body.HEAD_HEIGHT


def burst_of(state: State, charge: Placed) -> Burst:
    return Burst(charge.x, charge.y, eye_height(state, charge) - body.HEAD_HEIGHT + _OFF_THE_FLOOR)


def low_wall(state: State, c: Combatant) -> Wall | None:
    """The nearest wall within reach that one can get down behind, and look over."""
    found = _low_wall(state, c)
    return found and found[1]


def _low_wall(state: State, c: Combatant) -> tuple[float, Wall, float] | None:
    key = "low wall", c.x, c.y, c.z, state.setup.rules.reach
    found: tuple[float, Wall, float] | None = state.terrain.memory.get(key, _UNKNOWN)
    if found is _UNKNOWN:
        state.terrain.remember(key, found := _find_low_wall(state, c))
    return found


def _find_low_wall(state: State, c: Combatant) -> tuple[float, Wall, float] | None:
    reach, terrain, found = state.setup.rules.reach, state.terrain, []
    for piece in terrain.grid.around(c.x, c.y, reach) if terrain.matters else ():
        wall = piece.wall
        if wall is None or wall.kind in ("fence", "curtain"):
            continue
        height = METER if wall.kind == "window" else wall.height
        far = gap((c.x, c.y), piece[:2], piece[2:4])
        if height is not None and far <= reach:
            middle = (piece.x1 + piece.x2) / 2, (piece.y1 + piece.y2) / 2
            top = terrain.base(piece, *middle) + height - c.z
            if body.PRONE * body.HEAD_HEIGHT < top < body.HEAD_HEIGHT:
                found.append((far, wall, top))
    return min(found, default=None, key=lambda each: each[0])


def _ducked(state: State, c: Combatant) -> float:
    """A posture well under the top of the wall, or it would show to anyone who stood taller."""
    wall = _low_wall(state, c)
    return max((wall[2] - _UNDER_THE_TOP) / body.HEAD_HEIGHT, body.PRONE) if wall else body.STANDING


def gloom(state: State, a: Placed, b: Combatant) -> tuple[str, bool]:
    """The light as it counts for this watcher, and whether it or smoke hides the target."""
    vision = a.sheet.vision if isinstance(a, Combatant) else ()
    light = "bright" if vision else state.terrain.light_at(b.x, b.y)
    hidden = light == "dark" and not b.attacked and distance(a, b) > SEEN_IN_THE_DARK
    if state.site.smoke and not {"infrared", "x-ray"}.intersection(vision):
        smoke = through_smoke(state.site.smoke, a.x, a.y, b.x, b.y)
        if smoke > THICK_SMOKE + _HAIR:
            return "dark", True
        if smoke > _HAIR and light == "bright":
            light = "dim"
    return "" if light == "bright" else light, hidden


def _leaning_out(state: State, eye: tuple[float, float, float], b: Combatant) -> int:
    """The parts that show, from this eye, of one who has leaned out."""
    assert b.leaning
    x, y = b.leaning
    there = trace(state.terrain, state.site, eye, x, y, b.z, state.setup.rules.posture(b))
    turn = (b.x - eye[0]) * (y - b.y) - (b.y - eye[1]) * (x - b.x)
    out = body.mask("head") | body.mask("arms", body.RIGHT if turn > 0 else body.LEFT)
    return out & ~(there.unseen | there.covered)


def _hidden(found: Trace) -> tuple[int, int]:
    return found.unseen.bit_count(), found.covered.bit_count()


@lru_cache(maxsize=4096)
def _less(found: Trace, shown: int) -> Trace:
    left = ~shown
    layers = tuple(x._replace(hides=x.hides & left) for x in found.layers if x.hides & left)
    unseen, _, panes, covered, stopped, _ = found
    return Trace(unseen & left, layers, panes, covered & left, stopped & left)


def cover_of(state: State, layers: tuple[Layer, ...], parts: int = 0) -> Cover | None:
    """What some layers now come to; or for a hit on some `parts`, those that it meets."""
    terrain, site = state.terrain, state.site
    key = layers, parts, site.worn, site.gaps
    known: Cover | None = terrain.memory.get(key, _UNKNOWN)
    if known is _UNKNOWN:
        now = []
        for name, meter, hides, _, _, _ in layers:
            if (meter >= 0 and (name, meter) in site.gaps) or (parts and not hides & parts):
                continue
            wall = terrain.walls.get(name)
            dp = dict(site.worn).get((name, meter), wall.dp) if wall and meter >= 0 else 0
            rf, noun = (wall.rf, wall.noun) if wall else (0, name)
            now.append(tuple.__new__(Layer, (name, meter, hides & (parts or hides), dp, rf, noun)))
        terrain.remember(key, known := summed(now))
    return known


def summed(layers: list[Layer]) -> Cover | None:
    """Layers as one cover. Its DP and name are those that a hit on the most hidden part meets."""
    if not layers:
        return None
    hides, met = 0, in_series(layers) if len(layers) > 1 else layers
    for layer in layers:
        hides |= layer.hides
    for layer in met:
        if not layer.dp:
            return Cover(layer.noun, (), _exposed(hides), None, 0, "", 0, hides, tuple(layers))
    dp = sum(layer.dp for layer in met)
    return Cover(met[0].noun, (), _exposed(hides), dp, met[0].rf, "", 0, hides, tuple(layers))


@cache
def _exposed(hides: int) -> tuple[str, ...]:
    whole = set(body.whole_parts(hides))
    return tuple(part for part in _TARGETED if part not in whole)


def in_series(layers: Iterable[Layer]) -> list[Layer]:
    """Those that one line meets: a line through the layer that hides most."""
    layers = list(layers)
    most = max([layer.hides for layer in layers], key=int.bit_count)
    line = most & _ABDOMEN or most & _HEAD or most & -most
    return [layer for layer in layers if layer.hides & line]
