"""What happens to terrain in play: doors open, panes break, walls wear and smoke clears."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from math import hypot
from typing import TypeVar

from calledshot.core.combatant import Combatant
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.space import Placed, Point, Spot, routes
from calledshot.core.space.features import Box, Stretch, Wall, Zone
from calledshot.core.space.geometry import foot, gap
from calledshot.core.space.keeping import kept_with_the_map
from calledshot.core.space.terrain import Terrain, closed_along, pieces_of, point_along
from calledshot.core.state import State
from calledshot.text.units import METER

WALLS = SHARED.ours(
    "walls",
    "Walls and cover",
    "Lines run from the shooter's head to each part of the target. A part is behind cover if its "
    "line meets something that stops shots. Within 0.75 m of a wall's end one leans out to fire, "
    "and shows the head and that arm. Firing shows the head and weapon arm to the target. Both "
    "last until the shooter's next turn.",
)
MATERIALS = SHARED.ours(
    "wall-materials",
    "Shooting through walls",
    "A wall with a material stops what cover of it would, and wears a meter at a time. At 0 DP "
    "that meter is a gap. Any shot through a window that has no material breaks it.",
)
LIGHT = SHARED.ours(
    "light",
    "Light and smoke",
    "The light that counts is that at the target. Darkness hides anyone past 10 m who has not "
    "just attacked. Over 3 m of smoke hides, and less is as dim light. A shot at someone unseen is "
    "blind: as in the dark, and through any cover.",
)
DOORS = SHARED.ours(
    "doors",
    "Doors and locks",
    "A move opens unlocked doors on its way. Otherwise, opening or closing one within reach costs "
    "what drawing a weapon does. A timed lock takes the action, in each of so many rounds.",
)

GRENADE_SMOKE = 4 * METER
GRENADE_ROUNDS = 3
_ROOM_TO_SEARCH = 3 * METER

T = TypeVar("T", str, Stretch)


def _with(known: tuple[T, ...], one: T, present: bool = True) -> tuple[T, ...]:
    others = [each for each in known if each != one]
    return tuple(sorted(others + [one] * present))


def set_open(state: State, wall: Wall, opened: bool) -> None:
    """A door that has been opened is unlocked, and no secret, from then on."""
    site = state.site._replace(opened=_with(state.site.opened, wall.name, opened))
    if opened and wall.locked:
        picked = tuple(lock for lock in site.picked if lock[0] != wall.name)
        site = site._replace(unlocked=_with(site.unlocked, wall.name), picked=picked)
    if opened and wall.secret:
        site = site._replace(found=_with(site.found, wall.name))
    state.site = site


def is_locked(state: State, wall: Wall) -> bool:
    return bool(wall.locked) and wall.name not in state.site.unlocked


def is_secret(state: State, wall: Wall) -> bool:
    return wall.secret and wall.name not in state.site.found


def barring(state: State, c: Combatant, x: int, y: int, secrets: bool = False) -> list[Wall]:
    """The locked doors that keep someone from a place, or else from the shortest way there.

    With `secrets`, also the secret doors that this one does not know of.
    """

    def hidden(door: Wall) -> bool:
        return c.side == state.players and is_secret(state, door)

    def way_past(doors: list[Wall]) -> routes.Route:
        trial, names, site = state.copy(()), {door.name for door in doors}, state.site
        unlocked, found = (tuple(sorted({*old, *names})) for old in (site.unlocked, site.found))
        trial.fog, trial.site = None, site._replace(unlocked=unlocked, found=found)
        return routes.route(trial, c, x, y)

    doors = (wall for wall in state.terrain.layout.walls if wall.kind == "door")
    shut = [door for door in doors if (secrets if hidden(door) else is_locked(state, door))]
    needed = [door for door in way_past(shut).doors if door in shut] if shut else []
    for door in tuple(needed) if needed[1:] and not way_past([]).found else ():
        if (others := [other for other in needed if other != door]) and way_past(others).found:
            needed = others
    return needed


def dp_left(state: State, stretch: Stretch) -> int:
    whole = 0 if stretch in state.site.gaps else state.terrain.walls[stretch[0]].dp
    return dict(state.site.worn).get(stretch, whole)


def set_dp(state: State, stretch: Stretch, dp: int) -> None:
    worn = {at: left for at, left in state.site.worn if at != stretch}
    if 0 < dp != state.terrain.walls[stretch[0]].dp:
        worn[stretch] = dp
    gaps = _with(state.site.gaps, stretch, dp <= 0)
    state.site = state.site._replace(worn=tuple(sorted(worn.items())), gaps=gaps)


def break_pane(scene: Scene[State], wall: Wall) -> None:
    set_open(scene.state, wall, True)
    if scene.why:
        scene.why.tell(f"The {wall.noun} shatters.", public=True, at=place_of(wall))


def batter(scene: Scene[State], wall: Wall, meter: int, damage: int, told: bool = False) -> None:
    """One blow to one meter of a wall. A gap is not told again if one has been `told`."""
    stretch = wall.name, meter
    if wall.kind == "window" and not wall.dp and wall.name not in scene.state.site.opened:
        break_pane(scene, wall)
    elif (dp := dp_left(scene.state, stretch)) and damage > wall.rf:
        set_dp(scene.state, stretch, left := max(dp - damage + wall.rf, 0))
        if scene.why:
            taken = f"the {wall.noun} takes {damage} less RF {wall.rf}: DP {dp} → {left}"
            scene.why.note(MATERIALS, taken)
            if not (left or told):
                at = Spot(*middle_of(wall, meter))
                scene.why.tell(f"A gap opens in the {wall.noun}.", public=True, at=at)


def blast(scene: Scene[State], at: Placed, radius: int, damage: Callable[[int], int]) -> None:
    """Batter each meter of wall that faces a blast. `damage` is what it does at a distance."""
    state, holed = scene.state, set()
    facing = _facing(state, Spot(at.x, at.y), radius) if state.terrain.matters else ()
    for (name, meter), (far, wall) in facing:
        if (dealt := damage(round(far))) > 0:
            gaps = len(state.site.gaps)
            batter(scene, wall, meter, dealt, name in holed)
            holed |= {name} if len(state.site.gaps) > gaps else set()


@kept_with_the_map
def _facing(state: State, at: Spot, radius: int) -> list[tuple[Stretch, tuple[float, Wall]]]:
    """The meters that can be broken and face a place, nearest first, with how far each is."""
    nearest: dict[Stretch, tuple[float, Wall]] = {}
    for piece in state.terrain.grid.around(at.x, at.y, radius):
        wall = piece.wall
        if wall is None or not (wall.dp or wall.kind == "window") or is_open_door(state, wall):
            continue
        dx, dy = piece.x2 - piece.x1, piece.y2 - piece.y1
        length = hypot(dx, dy)
        middle = piece.offset + length * foot((at.x, at.y), piece[:2], piece[2:4])
        first = max(piece.meter_at(0), int((middle - radius) // METER))
        for meter in range(first, min(piece.meter_at(1), int((middle + radius) // METER)) + 1):
            low, high = meter * METER + 1000, (meter + 1) * METER - 1000
            share = min(max((min(max(middle, low), high) - piece.offset) / length, 1e-4), 1 - 1e-4)
            x, y = piece.x1 + dx * share - at.x, piece.y1 + dy * share - at.y
            far = hypot(x, y)
            if far <= nearest.get((wall.name, meter), (radius,))[0] and _faces(state, at, x, y):
                nearest[wall.name, meter] = far, wall
    return sorted(nearest.items(), key=lambda met: (met[1][0], met[0]))


def mend(state: State, within: Callable[[int, int], bool]) -> list[str]:
    """Restore each worn meter and broken pane whose middle `within` accepts, and name them."""
    site, known, mended = state.site, state.terrain.walls, []
    for name, meter in (*dict(site.worn), *site.gaps):
        if name in known and within(*middle_of(known[name], meter)):
            set_dp(state, (name, meter), known[name].dp)
            mended.append(known[name].noun)
    for pane in (known[name] for name in site.opened if name in known):
        last = list(pieces_of(pane))[-1].meter_at(1)
        if pane.kind == "window" and any(within(*middle_of(pane, m)) for m in range(last + 1)):
            set_open(state, pane, False)
            mended.append(pane.noun)
    return list(dict.fromkeys(mended))


def place_of(wall: Wall) -> Spot:
    """Where a door or a window is, to one who looks."""
    (x1, y1), (x2, y2) = wall.through[:2]
    return Spot((x1 + x2) // 2, (y1 + y2) // 2)


def middle_of(wall: Wall, meter: int) -> Point:
    return point_along(wall, meter * METER + METER // 2)


def is_open_door(state: State, wall: Wall) -> bool:
    return wall.kind == "door" and wall.name in state.site.opened


def _faces(state: State, at: Placed, dx: float, dy: float) -> bool:
    return not any(t < 0.999 and wall.height is None for t, wall in _met(state, at, dx, dy))


def _met(state: State, a: Placed, dx: float, dy: float) -> Iterator[tuple[float, Wall]]:
    """The closed walls and doors that a line crosses, each with how far along that is."""
    met = closed_along(state.terrain.grid, state.site, a, dx, dy)
    return ((t, wall) for t, wall in met if wall.kind in ("wall", "door"))


def between(state: State, a: Placed, b: Placed) -> Wall | None:
    """A wall or closed door between two places, of any height. It need not be solid."""
    if not state.terrain.walls:
        return None
    return next((wall for _, wall in _met(state, a, b.x - a.x, b.y - a.y)), None)


def nearest_point(wall: Wall, c: Placed) -> tuple[int, int]:
    """How far a wall is, and which meter of it is nearest."""
    at = c.x, c.y
    piece = min(pieces_of(wall), key=lambda p: gap(at, p[:2], p[2:4]))
    return round(gap(at, piece[:2], piece[2:4])), piece.meter_at(foot(at, piece[:2], piece[2:4]))


def extent_of(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    room = _ROOM_TO_SEARCH
    return min(xs) - room, min(ys) - room, max(xs) + room, max(ys) + room


def lay_smoke(scene: Scene[State], x: int, y: int) -> None:
    """What a smoke grenade makes."""
    state = scene.state
    ends = state.ms + GRENADE_ROUNDS * scene.rules.length_of_round(state)
    taken = {zone.name for zone in (*state.site.smoke, *state.terrain.layout.zones)}
    name = next(n for number in range(1, len(taken) + 2) if (n := f"smoke {number}") not in taken)
    cloud = Zone(name, ((x, y),), GRENADE_SMOKE, smoke=True, ends=ends)
    if scene.why:
        scene.why.tell("Smoke billows out.", public=True, at=Spot(x, y))
        scene.why.note(LIGHT, f"{name} is 4 m in radius, and lasts {GRENADE_ROUNDS} rounds")
    state.site = state.site._replace(smoke=(*state.site.smoke, cloud))
    if state.terrain.layout.extent is None:
        everyone = ((c.x, c.y) for c in state.combatants.values())
        state.terrain = state.terrain.changed(extent=extent_of((*everyone, *cloud.polygon())))


def clear_smoke(scene: Scene[State]) -> None:
    """Take away the clouds whose time is up."""
    state = scene.state
    over = [
        cloud for cloud in state.site.smoke if cloud.ends is not None and cloud.ends <= state.ms
    ]
    if over:
        state.site = state.site._replace(smoke=tuple(c for c in state.site.smoke if c not in over))
        if scene.why:
            scene.why.tell("The smoke clears.", public=True, at=Spot(*over[0].corners[0]))


def stand(terrain: Terrain, c: Combatant) -> None:
    """Put a combatant on the floor that is under it, unless it flies higher."""
    floor = terrain.floor_at(c.x, c.y) if terrain.matters else 0
    c.z = max(c.z, floor) if c.flying else floor
