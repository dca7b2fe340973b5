"""What lies along a line of fire. Commands, odds and tactics all ask here."""

from __future__ import annotations

from math import hypot, isqrt
from typing import NamedTuple, TypeVar

from calledshot.core.combatant import Combatant, Cover
from calledshot.core.memo import remembered
from calledshot.core.sheets import Nature
from calledshot.core.space import body, routes, viewing
from calledshot.core.space.geometry import Placed, Point, distance
from calledshot.core.state import PlacedCover, State

C = TypeVar("C", bound=Combatant)

_INDIRECT = frozenset({"melee", "explosive"})
_EXACT_AS_A_FLOAT = 50e6
"""Up to this, a length as a float is past a whole limit only when the true length is."""
_MOST_LINES = 64
"""That one look keeps, as walls wear and smoke comes and goes."""


class LineOfFire(NamedTuple):
    distance: int
    cover: Cover | None = None
    """What stands in the way. It belongs to this shot: from elsewhere there may be none."""
    blocked: str = ""
    """Why the attack cannot be made at all, as a clause."""
    hindered: str = ""
    """Why an add-on would make it fail, as a clause."""
    light: str = ""
    """`dim` or `dark`, if that is how the target looks to the attacker. A blind shot is `dark`."""
    blind: bool = False
    """Whether the attacker cannot see the target at all."""
    walled: bool = False
    """Whether it is the terrain that has blocked it, which the GM may overrule."""
    lean: Point | None = None
    """Where the attacker has to lean out to."""

    @property
    def clear(self) -> bool:
        return not (self.blocked or self.hindered or self.blind)


Clear = tuple[float, Cover | None, str]
"""The distance, cover and light of a line of fire that nothing blocks."""


def line(state: State, a: Placed, b: Combatant, nature: Nature = "firearm") -> LineOfFire:
    """What an attack of this nature meets on its way from `a` to `b`."""
    if b.behind or b.cover or state.setup.hinderers:
        return _obstructed(state, a, b, nature)
    if not state.terrain.matters:
        return _bare_line(a.x - b.x, a.y - b.y, getattr(a, "z", b.z) - b.z)
    if b.ducked or not isinstance(a, Combatant):
        return _obstructed(state, a, b, nature)
    direct = nature not in _INDIRECT
    look = viewing.look_at(state, a, b, direct)
    if (lines := look.lines) is None:  # Many are asked for only once, and not worth keeping.
        look.lines = {}
        return _across(b, nature, distance(a, b), viewing.view_of(state, a, b, direct, look))
    site, shown = state.site, b.attacked and viewing.shown(state, a, b)
    asked = nature, b.name, a.sheet.vision, shown, look.wears and site.worn, site.smoke
    found: LineOfFire | None = lines.get(asked)
    if found is None:
        if len(lines) > _MOST_LINES:
            lines.clear()
        view = viewing.view_of(state, a, b, direct, look)
        found = lines[asked] = _across(b, nature, distance(a, b), view)
    return found


def _obstructed(state: State, a: Placed, b: Combatant, nature: Nature) -> LineOfFire:
    """A line that depends on more than where the two stand and how."""
    shelter = taken(state, a, b) if b.behind or b.cover else None
    hindered = hindrance(state, a, b, nature) if state.setup.hinderers else ""
    dx, dy, dz, blocked = a.x - b.x, a.y - b.y, getattr(a, "z", b.z) - b.z, ""
    far = isqrt(squared - 1) + 1 if (squared := dx * dx + dy * dy + dz * dz) else 0
    if b.ducked and shelter and nature not in _INDIRECT:
        blocked = f"{b.name} is in full cover behind {shelter.called}"
    if not state.terrain.matters:
        return tuple.__new__(LineOfFire, (far, shelter, blocked, hindered, "", False, False, None))
    if nature == "explosive" and not isinstance(a, Combatant):
        a = viewing.burst_of(state, a)
    view = viewing.view(state, a, b, direct := nature not in _INDIRECT)
    if b.ducked and (low := view.cover) and not blocked:
        standing = viewing.view(state, a, b, direct, risen=True)
        if not direct:
            view = standing._replace(cover=view.cover) if nature == "explosive" else standing
        elif view.blind and not standing.blind:
            blocked = f"{b.name} is in full cover behind the {low.name}"
    return _across(b, nature, far, view, shelter, blocked, hindered)


def _across(
    b: Combatant,
    nature: Nature,
    far: int,
    view: viewing.View,
    shelter: Cover | None = None,
    blocked: str = "",
    hindered: str = "",
) -> LineOfFire:
    """The line, from what the terrain does to it and whatever else does."""
    walls, stopped, light, blind, lean, _ = view
    walled = False
    if walls:
        if not shelter or body.share(walls.hides) > share_of(shelter):
            shelter = walls
        stopped = stopped or (nature == "melee" and walls.hides == body.ALL)
        if stopped and not blocked and nature != "explosive":
            walled, blocked = True, f"There is no line to {b.name}: the {walls.name} is in the way"
    return tuple.__new__(LineOfFire, (far, shelter, blocked, hindered, light, blind, walled, lean))


@remembered(8192)
def _bare_line(dx: int, dy: int, dz: int) -> LineOfFire:
    """A line with nothing along it. Fights that start alike ask for the same ones many times."""
    far = isqrt(squared - 1) + 1 if (squared := dx * dx + dy * dy + dz * dz) else 0
    return tuple.__new__(LineOfFire, (far, None, "", "", "", False, False, None))  # For speed.


def clear_line(state: State, a: Combatant, b: Combatant, nature: Nature) -> Clear | None:
    """What tactics need of a `line`, if it is clear; and quicker."""
    if state.terrain.matters or b.ducked or state.setup.hinderers:
        far, shelter, blocked, hindered, light, blind, _, _ = line(state, a, b, nature)
        return None if blocked or hindered or blind else (far, shelter, light)
    shelter = taken(state, a, b) if b.behind or b.cover else None
    length = hypot(a.x - b.x, a.y - b.y, a.z - b.z)
    return length if length < _EXACT_AS_A_FLOAT else distance(a, b), shelter, ""


def clear(state: State, a: Placed, b: Combatant, nature: Nature = "firearm") -> bool:
    """`line(...).clear`, and quicker. For a blow there must also be a way to get within reach."""
    if not state.terrain.matters:
        return not (b.ducked or state.setup.hinderers) or line(state, a, b, nature).clear
    found = line(state, a, b, nature)
    if nature != "melee" or not found.clear or found.distance <= state.setup.rules.reach:
        return found.clear
    return not isinstance(a, Combatant) or routes.route(state, a, b.x, b.y).found


def sees(state: State, a: Placed, b: Combatant) -> bool:
    """Whether any part of `b` shows."""
    if b.ducked and taken(state, a, b):
        return False
    return not state.terrain.matters or bool(viewing.showing(state, a, (b,)))


def notices(state: State, a: Placed, b: Combatant) -> bool:
    """Whether `b` shows, or would but for having ducked."""
    return not state.terrain.matters or bool(viewing.showing(state, a, (b,), True))


def noticed(state: State, a: Placed, others: list[C]) -> list[C]:
    """Those whom `a` `notices`, and quicker."""
    return viewing.showing(state, a, others, True) if state.terrain.matters else others


def cover(state: State, a: Placed, b: Combatant) -> Cover | None:
    """`line(...).cover`: what shelters `b` from an attacker at `a`."""
    if state.terrain.matters:
        return line(state, a, b).cover
    return taken(state, a, b) if b.cover or b.behind else None


def shields(state: State, blast: Placed, b: Combatant) -> bool:
    """Whether walls hide every part of `b` from a blast, and so stop all of it.

    Its shock goes over a low wall, so this looks from as high as a head.
    """
    walls = viewing.view(state, blast, b, False).cover if state.terrain.matters else None
    return walls is not None and walls.hides == body.ALL


def share_of(shelter: Cover) -> float:
    """About how much of a body some cover hides."""
    if shelter.hides:
        return body.share(shelter.hides)
    if shelter.protects:
        return len(shelter.protects) / 10
    return 1 - len(shelter.exposes) / len(body.PARTS)


def taken(state: State, a: Placed, b: Combatant) -> Cover | None:
    """As `cover`, leaving out the terrain."""
    if b.behind and (spot := placed(state, b.behind)):
        return spot.cover if faces(spot, b, a) else None
    if b.cover and b.cover.body and getattr(a, "rides", "") == b.cover.body:
        return None
    return own(state, b)


def own(state: State, c: Combatant) -> Cover | None:
    """Cover that faces every way. A body is that only while it is at hand."""
    if c.cover and c.cover.body and c.cover.body != c.rides:
        other = state.combatants.get(c.cover.body)
        if other is None or other.status == "fled" or distance(c, other) > state.setup.rules.reach:
            return None
    return c.cover


def hindrance(state: State, a: Placed, b: Placed, nature: Nature) -> str:
    """`line(...).hindered`, also toward a place with no one in it."""
    for add_on in state.setup.hinderers:
        if reason := add_on.hindrance(state, nature, (a.x, a.y), (b.x, b.y)):
            return reason
    return ""


def placed(state: State, name: str) -> PlacedCover | None:
    for spot in state.covers:
        if spot.cover.name == name:
            return spot
    return None


def faces(spot: PlacedCover, defender: Placed, attacker: Placed) -> bool:
    """Whether the attacker is on the far side of the cover from the defender."""
    _, x, y = spot
    dx, dy = defender.x - x, defender.y - y
    return not (dx or dy) or (attacker.x - x) * dx + (attacker.y - y) * dy < 0
