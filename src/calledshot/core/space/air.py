"""How far a gas or a germ gets among walls."""

from __future__ import annotations

from calledshot.core.space import routes
from calledshot.core.space.geometry import Placed
from calledshot.core.space.terrain import closed_along
from calledshot.core.state import State


def is_shut_out(state: State, source: Placed, other: Placed, reach: int) -> bool:
    """Whether walls keep what drifts so far from one who would be within its reach in the open."""
    if not state.terrain.matters or not _is_sealed(state, source, other):
        return False
    way = routes.between(state, (source.x, source.y), (other.x, other.y))
    return not way.found or bool(way.doors) or way.length > reach


def _is_sealed(state: State, a: Placed, b: Placed) -> bool:
    """Whether the straight way crosses a wall with no top, or a door or window that is shut."""
    met = closed_along(state.terrain.footing, state.site, a, b.x - a.x, b.y - a.y)
    return any(wall.height is None and wall.kind not in ("fence", "curtain") for _, wall in met)
