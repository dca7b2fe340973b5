"""Moving on the map, alone or with a mount."""

from __future__ import annotations

from itertools import pairwise

from calledshot.core import cover, walls
from calledshot.core.combatant import Combatant
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.space import routes, span
from calledshot.core.space.features import CLIMBABLE, Wall
from calledshot.core.state import State
from calledshot.core.working import Line, Working
from calledshot.errors import Refused
from calledshot.text.names import pick, the
from calledshot.text.units import METER, show_length

RIDING = SHARED.ours(
    "riding",
    "Mounts and vehicles",
    "A rider moves with the mount, and steers it at the mount's pace. A rider whose mount is "
    "down, or who is thrown or dragged from it, goes on foot. With goals, only the first rider who "
    "is standing steers: it is a breach for another, or the mount itself, to move it.",
)
DRAGGING = SHARED.ours(
    "dragging",
    "Dragging the fallen",
    "One within reach can drag another. Both move, and each meter costs as much as two.",
)
ROUTES = SHARED.ours(
    "routes",
    "Routes",
    "A move takes the shortest way round, 0.25 m from walls where there is room, and pays for its "
    "length. No one fits between walls that are under 0.3 m apart. A meter of slow ground costs "
    "two. A wall or step of up to 1.2 m is climbed for 2 m.",
)


def mount_of(state: State, c: Combatant) -> Combatant | None:
    mount = state.combatants.get(c.rides)
    return mount if mount is not None and mount.status == "active" else None


def read_mount(state: State, c: Combatant, typed: str) -> Combatant:
    """The combatant that `c` is to ride, or a refusal."""
    mount = state.combatants[pick(typed, state.combatants, "mount")]
    below: Combatant | None = mount
    while below is not None:
        if below is c:
            whom = "itself" if mount is c else f"{mount.name}, who rides {c.name}"
            raise Refused(f"{c.name} cannot ride {whom}. Name another mount.")
        below = state.combatants.get(below.rides)
    return mount


def pace(scene: Scene[State], c: Combatant) -> int:
    """How far tactics may move a combatant: a rider steers, at the pace of the mount."""
    if c is scene.rooted:
        return 0
    if not (c.rides or scene.riders(c)):
        return scene.rules.pace(scene.state, c)
    mount = mount_of(scene.state, c) or c
    return scene.rules.pace(scene.state, mount) if _driver(scene, mount, c) is c else 0


def _driver(scene: Scene[State], mount: Combatant, otherwise: Combatant) -> Combatant:
    for rider in scene.riders(mount):
        if rider.status == "active":
            return rider
    return otherwise


def _check_steering(scene: Scene[State], why: Working, c: Combatant) -> None:
    """Or else a mount would race to a goal on its own turn, and again on each rider's."""
    state, mount = scene.state, mount_of(scene.state, c) or c
    racing = state.mission and state.mission.goals and state.round_ends is not None
    if racing and (driver := _driver(scene, mount, c)) is not c:
        why.breach(f"{driver.name} is steering {mount.name}.", c, driver, mount)


def walk(scene: Scene[State], c: Combatant, x: int, y: int, verb: str = "moves") -> None:
    """Move by choice, paying for it. A rider takes the mount along."""
    way = routes.route(scene.state, c, x, y)
    scene.rules.spend(scene, c, "move", way.length)
    travel(scene, c, x, y, way)
    if scene.why:
        scene.why.tell_move(f"{c.name} {verb} {_how_far(way, scene.rules.unit)}.", c)


def _how_far(way: routes.Route, unit: int) -> str:
    """Slow ground and climbing cost more than the ground covered."""
    covered = sum(span(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(way.points))
    cost = show_length(way.length, unit)
    if way.length - covered < METER // 2:
        return cost
    return f"{show_length(covered, unit)} (which counts as {cost})"


def travel(
    scene: Scene[State], c: Combatant, x: int, y: int, way: routes.Route | None = None
) -> None:
    """Move by choice, with any mount, once the rule set has charged for the route."""
    state, why, mover = scene.state, scene.why, c
    while mover.rides and (mount := mount_of(state, mover)):
        if why:
            why.note(RIDING, f"{mover.name} moves with {mount.name}", mover, mount)
        mover = mount
    if not (why or state.terrain.matters):
        return displace(scene, mover, mover.x + x - c.x, mover.y + y - c.y)
    way = way or routes.route(state, c, x, y)
    if why:
        _check_steering(scene, why, c)
        _explain(why, state, c, way)
    if why and why.witness:
        why.witness.follow(c, way.points if way.found else ())
    for door in way.doors:
        walls.set_open(state, door, True)
        if why:
            why.tell(f"{c.name} opens {the(door.name)}.", c, public=True, at=walls.place_of(door))
    for px, py in way.points[1:]:
        displace(scene, mover, mover.x + px - c.x, mover.y + py - c.y, falls=not way.found)
    return None


def _explain(why: Working, state: State, c: Combatant, way: routes.Route) -> None:
    why.route[:] = (
        (*why.route[:-1], *way.points) if why.route[-1:] == [way.points[0]] else way.points
    )
    walked = why.walks.get(c.name, ())
    why.walks[c.name] = (*walked[: -1 if walked[-1:] == way.points[:1] else 0], *way.points)
    (x1, y1), (x2, y2), unit = way.points[0], way.points[-1], state.setup.rules.unit
    if not way.found:
        _tell_what_bars(why, state, c, x2, y2)
        why.note(ROUTES, "by the GM's word, the move goes straight", c)
    elif way.length > (straight := span(x2 - x1, y2 - y1)):
        told = f"{show_length(straight, unit)} away, and {show_length(way.length, unit)} to walk"
        why.note(ROUTES, told, c)


def _tell_what_bars(why: Working, state: State, c: Combatant, x: int, y: int) -> None:
    """A door that the players may not know of is named to the GM alone."""
    known = [] if state.fog else walls.barring(state, c, x, y)
    why.bar(f"{c.name} has no way to get there{': ' * bool(known)}{_shut(state, known)}.", c)
    if not known and (doors := walls.barring(state, c, x, y, secrets=True)):
        why.add(Line("flag", f"In the way: {_shut(state, doors)}.", secret=True), (c,))


def _shut(state: State, doors: list[Wall]) -> str:
    states = ((door, "locked" if walls.is_locked(state, door) else "secret") for door in doors)
    return ", and ".join(f"{the(door.name)} is {how}" for door, how in states)


def displace(
    scene: Scene[State], c: Combatant, x: int, y: int, passing: bool = True, falls: bool = True
) -> None:
    """Put a combatant somewhere else, with its riders. That leaves cover, and any mount.

    Without `passing` it is a correction of the map, and the ground between is not crossed.
    """
    if c.rides:
        c.rides = ""
        scene.regroup()
    was = c.z
    _shift(scene, c, x - c.x, y - c.y, passing)
    if was - c.z > CLIMBABLE and passing and falls:
        if scene.why:
            scene.why.tell(
                f"{c.name} falls {show_length(was - c.z, scene.rules.unit)}.", c, public=True
            )
        scene.rules.fall(scene, c, was - c.z)


def _shift(scene: Scene[State], c: Combatant, dx: int, dy: int, passing: bool) -> None:
    if not (dx or dy):
        return
    c.x += dx
    c.y += dy
    for crowd in scene.crowds.values():
        crowd.moved(c)
    if (c.cover or c.behind or c.ducked) and not (c.rides and c.cover and c.cover.body == c.rides):
        cover.leave(c)
    if scene.state.terrain.matters:
        c.leaning = None
        walls.stand(scene.state.terrain, c)
    for add_on in scene.state.setup.add_ons:
        add_on.after_move(scene, c, (c.x - dx, c.y - dy) if passing else (c.x, c.y))
    for rider in scene.riders(c):
        _shift(scene, rider, dx, dy, passing)
