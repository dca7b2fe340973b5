"""Following lines from an eye to each part of a body, and noting what they meet."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate, pairwise
from math import hypot, inf, sqrt
from typing import NamedTuple

from calledshot.core.combatant import Layer
from calledshot.core.memo import remembered
from calledshot.core.space import body
from calledshot.core.space.features import CLIMBABLE, SILL, Site, Zone
from calledshot.core.space.geometry import outline
from calledshot.core.space.grid import Piece, crossing
from calledshot.core.space.terrain import Openings, Terrain, is_open

_HAIR = 1e-9
_ALL_BUT_A_HAIR = 1 - _HAIR
_TO_THE_SIDE = float(body.TO_THE_SIDE)

Column = tuple[list[float], list[int], int]
"""One side of a body: the heights of its parts from the lowest, the masks of none of them, of the
lowest, of the lowest two and so on, and the mask of all."""


def _column(side: int) -> Column:
    bits, heights = zip(*reversed(body.COLUMNS[side]), strict=True)
    return list(map(float, heights)), [0, *accumulate(bits)], sum(bits)


_MIDDLE, _LEFT, _RIGHT = map(_column, (body.MIDDLE, body.LEFT, body.RIGHT))

Eye = tuple[float, float, float]


class Trace(NamedTuple):
    unseen: int = 0
    """The parts that cannot be seen, as a mask."""
    layers: tuple[Layer, ...] = ()
    """What stops shots, the nearest to the eye first."""
    panes: tuple[str, ...] = ()
    """Plain windows that a shot would go through."""
    covered: int = 0
    """The parts that any layer hides."""
    stopped: int = 0
    """And those that are behind one that never wears."""
    screen: Piece | None = None
    """The blank piece that hides it all, if one does."""


CLEAR = Trace()


def trace(
    terrain: Terrain, site: Site, eye: Eye, x: int, y: int, floor: int, posture: float
) -> Trace:
    """The lines to a body that stands at (x, y) and faces the eye."""
    holes = terrain.openings(site)
    key = eye, x, y, floor, posture, holes
    found: Trace | None = terrain.memory.get(key)
    if found is None:
        terrain.remember(key, found := follow(terrain, holes, eye, x, y, floor, posture))
    return found


def follow(
    terrain: Terrain,
    holes: Openings,
    eye: Eye,
    x: int,
    y: int,
    floor: int,
    posture: float,
) -> Trace:
    """As `trace`, for one who keeps the answer.

    Most lines end at a blank wall, so it only gathers what they touch until it knows better.
    """
    ex, ey = float(eye[0]), float(eye[1])
    dx, dy = x - ex, y - ey
    if not (squared := dx * dx + dy * dy):
        return CLEAR
    grid, blank = terrain.grid, terrain.blank
    near = _TO_THE_SIDE * sqrt(squared) + 1.0
    far = -near
    touched: dict[int, Piece] = {}
    for square in grid.passed(ex, ey, dx, dy):
        for x1, y1, x2, y2, index in square:
            one = dx * (y1 - ey) - dy * (x1 - ex)
            other = dx * (y2 - ey) - dy * (x2 - ex)
            if (one > near and other > near) or (one < far and other < far):
                continue
            # How far along the line each end is, as a share of it.
            start = ((x1 - ex) * dx + (y1 - ey) * dy) / squared
            end = ((x2 - ex) * dx + (y2 - ey) * dy) / squared
            if (start < 0.0 and end < 0.0) or (start > 1.0 and end > 1.0):
                continue
            # And how far to the side the outermost lines are there.
            first = start * (near if start > 0.0 else far)
            last = end * (near if end > 0.0 else far)
            if one > first:
                if other > last:
                    continue
                spans = other < -last
            elif one < -first:
                if other < -last:
                    continue
                spans = other > last
            else:
                spans = False
            # One that is wider than the body meets all the lines if it meets the middle one.
            t = start + (end - start) * one / (one - other) if spans else 0.0
            if t < 0.0:
                continue
            piece = grid.pieces[index]
            if (wall := piece[4]) is None:
                if piece.zone and piece.zone.floor is not None:
                    touched[index] = piece
                continue
            kind = wall.kind
            if kind == "fence" or (kind == "door" and wall.name in holes.opened):
                continue
            if _HAIR < t < _ALL_BUT_A_HAIR and blank[index]:
                if touched and any(map(_is_tall, touched.values())):
                    found = _through(terrain, holes, eye, x, y, floor, posture, touched)
                    if found.stopped == body.ALL:
                        return found
                return terrain.screens.get(index) or _behind(terrain, index, wall.name)
            touched[index] = piece
    return _through(terrain, holes, eye, x, y, floor, posture, touched) if touched else CLEAR


def _is_tall(piece: Piece) -> bool:
    wall = piece.wall
    return wall is None or (wall.kind != "window" and (wall.height or inf) > CLIMBABLE)


def _through(
    terrain: Terrain,
    holes: Openings,
    eye: Eye,
    x: int,
    y: int,
    floor: int,
    posture: float,
    touched: dict[int, Piece],
) -> Trace:
    """What some pieces hide, line by line."""
    ex, ey, ez = float(eye[0]), float(eye[1]), eye[2]
    rays, rise = _rays(terrain, holes, ex, ey, x, y), floor - ez
    unseen = covered = stopped = 0
    panes: list[str] = []
    layers: dict[tuple[str, int], tuple[float, int]] = {}
    for piece in touched.values():
        x1, y1, x2, y2, wall, zone, _ = piece
        x1, y1, x2, y2 = x1 - ex, y1 - ey, x2 - ex, y2 - ey
        if wall:
            name, kind, height, dp = wall.name, wall.kind, wall.height, wall.dp
        else:
            name, kind, height, dp = f"edge of the {zone and zone.name}", "wall", 0, 0
        area, is_window = x1 * y2 - x2 * y1, kind == "window"
        for (heights, lowest, solid), rx, ry in rays:
            one, other = rx * y1 - ry * x1, rx * y2 - ry * x2  # As `crossing` has it.
            if one * other > 0.0 or one == other:
                continue
            if not _HAIR < (t := area / (other - one)) < _ALL_BUT_A_HAIR:
                continue
            hole = (dp or kind != "wall") and is_open(holes, piece, one / (one - other))
            if hole and not is_window:
                continue
            opaque = solid
            if height is not None or is_window:
                base = terrain.base(piece, ex + t * rx, ey + t * ry) if terrain.floors else 0
                # A part is hidden if its line is no higher here than the top.
                if height is not None:
                    top = ((base + height - ez) / t - rise) / posture
                    opaque = solid = lowest[bisect_right(heights, top)]
                if is_window:
                    top = ((base + SILL - ez) / t - rise) / posture
                    opaque &= lowest[bisect_right(heights, top)]
                    if not hole and not dp and solid != opaque and heights is _MIDDLE[0]:
                        panes.append(name)
                    solid = opaque if hole or not dp else solid
            unseen |= opaque
            if not solid or kind == "curtain":
                continue
            covered |= solid
            if dp and not hole:
                stretch = name, piece.meter_at(one / (one - other))
            else:
                stretch, stopped = (name, -1), stopped | solid
            before = layers.get(stretch)
            layers[stretch] = (before[0], before[1] | solid) if before else (t, solid)
        if stopped == body.ALL:
            break
    if not (unseen or layers or panes):
        return CLEAR
    met = []
    for at in sorted(layers, key=lambda at: (layers[at][0], at)) if len(layers) > 1 else layers:
        met.append(tuple.__new__(Layer, (at[0], at[1], layers[at][1], 0, 0, "")))  # For speed.
    return tuple.__new__(Trace, (unseen, tuple(met), tuple(panes), covered, stopped, None))


def _behind(terrain: Terrain, index: int, wall: str) -> Trace:
    screen = terrain.grid.pieces[index]
    found = Trace(body.ALL, (Layer(wall, -1, body.ALL),), (), body.ALL, body.ALL, screen)
    terrain.screens[index] = found
    return found


def _rays(
    terrain: Terrain, holes: Openings, ex: float, ey: float, x: int, y: int
) -> tuple[tuple[Column, float, float], ...]:
    """Each side of a body, with its offset from the eye."""
    dx, dy = x - ex, y - ey
    # Facing the eye, the target's right hand is on the left of the line.
    scale = _TO_THE_SIDE / hypot(dx, dy)
    sx, sy = -dy * scale, dx * scale
    right, left = _room(terrain, holes, float(x), float(y), sx, sy)
    return (
        (_MIDDLE, dx, dy),
        (_LEFT, dx - left * sx, dy - left * sy),
        (_RIGHT, dx + right * sx, dy + right * sy),
    )


def _room(
    terrain: Terrain, holes: Openings, x: float, y: float, dx: float, dy: float
) -> tuple[float, float]:
    """How much of (dx, dy) a limb can stand out each way, so that none pokes through a wall."""
    grid, ahead, back = terrain.grid, 1.0, 1.0
    for x1, y1, x2, y2, index in grid.at(x, y):
        one, other = dx * (y1 - y) - dy * (x1 - x), dx * (y2 - y) - dy * (x2 - x)
        if one * other > 0.0 or one == other:
            continue
        out = ((x1 - x) * (y2 - y) - (x2 - x) * (y1 - y)) / (other - one)
        if not -1.0 <= out <= 1.0:
            continue
        piece = grid.pieces[index]
        if piece.wall and is_open(holes, piece, one / (one - other)):
            continue
        if piece.wall or (piece.zone and piece.zone.floor is not None):
            ahead = min(ahead, out / 2) if out >= 0 else ahead
            back = min(back, -out / 2) if out <= 0 else back
    return ahead, back


@remembered(16384)
def through_smoke(clouds: tuple[Zone, ...], x1: float, y1: float, x2: float, y2: float) -> float:
    """The length of a segment that lies in any of the clouds."""
    dx, dy = x2 - x1, y2 - y1
    if not (clouds and (squared := dx * dx + dy * dy)):
        return 0
    cuts = {0.0, 1.0}
    for cloud in clouds:
        if cloud.radius:
            cx, cy = cloud.corners[0][0] - x1, cloud.corners[0][1] - y1
            middle = (cx * dx + cy * dy) / squared
            half = middle * middle - (cx * cx + cy * cy - cloud.radius**2) / squared
            cuts |= {middle - sqrt(half), middle + sqrt(half)} if half > 0 else set()
        else:
            edges = (Piece(*a, *b, None, cloud, 0) for a, b in outline(cloud.corners))
            cuts |= {met[0] for edge in edges if (met := crossing(edge, x1, y1, dx, dy))}
    inside = 0.0
    for start, end in pairwise(sorted(cut for cut in cuts if 0 <= cut <= 1)):
        t = (start + end) / 2
        inside += (end - start) * any(cloud.holds(x1 + t * dx, y1 + t * dy) for cloud in clouds)
    return inside * sqrt(squared)
