"""The errands that goals and orders send a combatant on. Each is None once there is no need."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, partial
from itertools import repeat
from math import ceil, cos, dist, pi, sin

from calledshot.core import cover, movement, sides
from calledshot.core.combatant import Combatant
from calledshot.core.commands.declarations import Action
from calledshot.core.missions import goals, items
from calledshot.core.missions.records import Goal
from calledshot.core.perform import perform
from calledshot.core.scene import Scene
from calledshot.core.space import Point, Spot, distance, routes, sight, viewing
from calledshot.core.space.features import Zone, zone_named
from calledshot.core.space.keeping import kept_with_the_map
from calledshot.core.state import State
from calledshot.core.tactics import deeds, safety
from calledshot.core.tactics.errands import Errand
from calledshot.core.tactics.seeking import head_for
from calledshot.core.tactics.targets import in_view
from calledshot.core.verbs import hands
from calledshot.text.units import METER

CLOSE_BY = 5 * METER
_SAFELY_OFF = 25 * METER
_A_DASH = 10 * METER
_WORTH_A_DASH = 3 * METER
_HEADINGS = tuple(n * pi / 4 for n in range(8))
_SPOTS_ACROSS = 6
_SPOTS_TRIED = 6


def fetch(scene: Scene[State], c: Combatant, item: str, wary: bool) -> Errand | None:
    if (place := items.find(scene.state, item)) is None:
        return None
    if _can_touch(scene.state, c, place):
        able = deeds.is_legal(scene.state, _taking(scene.state, c, item, place.holder))
        return partial(_pick_up, scene, c, item) if able else None
    return head_for(scene, c, (place.x, place.y), f"goes for the {item},", wary=wary)


def _can_touch(state: State, c: Combatant, place: items.Whereabouts) -> bool:
    near = distance(c, place.holder or Spot(place.x, place.y)) <= state.setup.rules.reach
    return near and routes.flight(state, c, place.x, place.y) == (place.x, place.y)


def _pick_up(scene: Scene[State], c: Combatant, item: str) -> None:
    """Someone may have got there first."""
    place = items.find(scene.state, item)
    owner = place.holder if place else None
    if place and (owner is None or owner.status != "active") and c.status == "active":
        perform(scene, _taking(scene.state, c, item, owner))


def _taking(state: State, c: Combatant, item: str, owner: Combatant | None) -> Action:
    shared = deeds.shared(state, hands.PICK_UP, c, weapon=item)
    return Action(shared.verb, c.name, (owner.name,) if owner else (), shared.values)


def put_down(scene: Scene[State], c: Combatant, item: str) -> Errand | None:
    """For one who cannot move, so that another can take it on."""
    action = deeds.shared(scene.state, hands.DROP, c, weapon=item)
    return partial(perform, scene, action) if deeds.is_legal(scene.state, action) else None


def to_zone(scene: Scene[State], c: Combatant, name: str, wary: bool) -> Errand | None:
    if goals.is_in(scene.state, c, name) or not _can_go(scene, c):
        return None
    spot = spot_in(scene.state, c, name)
    return spot and head_for(scene, c, spot, f"makes for the {name},", wary=wary)


def take_zone(scene: Scene[State], c: Combatant, name: str, wary: bool) -> Errand | None:
    """Get into a zone, and then to where any enemy who still holds it shows."""
    state = scene.state
    there = [foe for foe in scene.foes(c) if goals.is_in(state, foe, name)]
    foe = min(there, key=partial(distance, c), default=None)
    if foe is None or distance(c, foe) > _SAFELY_OFF or not _can_go(scene, c):
        return to_zone(scene, c, name, wary)
    if sight.notices(state, c, foe) or viewing.sees_place(state, c, foe.x, foe.y):
        return to_zone(scene, c, name, wary)
    return head_for(scene, c, (foe.x, foe.y), f"storms the {name},", to_see=True)


def middle_of(state: State, name: str) -> Point | None:
    zone = zone_named(state.terrain.layout, state.site, name)
    if zone is None:
        return None
    xs, ys = zip(*_spots(state, zone), strict=True)
    return sum(xs) // len(xs), sum(ys) // len(ys)


def _can_go(scene: Scene[State], c: Combatant) -> bool:
    """A passenger cannot, nor a mount that is being steered."""
    steered = c.rides or any(rider.status == "active" for rider in scene.riders(c))
    return bool(movement.pace(scene, c) if steered else scene.rules.ground_covered(scene.state, c))


def spot_in(state: State, c: Combatant, name: str) -> Point | None:
    """A near place in a zone to which there is a way; a free one, if that can be."""
    if (zone := zone_named(state.terrain.layout, state.site, name)) is None:
        return None
    taken = {(o.x, o.y) for o in state.combatants.values() if o.name != c.name}
    spots = _nearest_first(state, zone, (c.x, c.y))
    if not taken.isdisjoint(spots):
        spots = sorted(spots, key=taken.__contains__)
    for at in spots[: _SPOTS_TRIED // 2] + spots[_SPOTS_TRIED // 2 :: len(spots) // 3 + 1]:
        if routes.route(state, c, *at, picks=True).found:
            return at
    return None


@kept_with_the_map
def _nearest_first(state: State, zone: Zone, start: Point) -> list[Point]:
    return sorted(_spots(state, zone), key=partial(dist, start))


def _spots(state: State, zone: Zone) -> list[Point]:
    spots: list[Point] | None = state.terrain.memory.get(zone)
    if spots is None:
        xs, ys = zip(*zone.polygon(), strict=True)
        across, spots = _SPOTS_ACROSS, []
        while not spots and across < 100:
            shares = [(n + 0.4937) / across for n in range(across)]
            columns = [round(min(xs) + share * (max(xs) - min(xs))) for share in shares]
            rows = [round(min(ys) + share * (max(ys) - min(ys))) for share in shares]
            spots, across = [(x, y) for x in columns for y in rows if zone.holds(x, y)], across * 4
        state.terrain.remember(zone, spots := spots or [zone.polygon()[0]])
    return spots


def keep_with(scene: Scene[State], c: Combatant, ward: Combatant, wary: bool) -> Errand | None:
    state = scene.state
    if not _can_go(scene, c) or (distance(c, ward) <= CLOSE_BY and sight.notices(state, c, ward)):
        return None
    way = routes.route(state, c, ward.x, ward.y)
    if not way.found or way.length <= CLOSE_BY / 2:
        return None
    # Each a little farther back than the last, so that they do not stand on one spot.
    behind = METER + list(state.combatants).index(c.name) % 4 * METER // 2
    return head_for(
        scene,
        c,
        routes.along(state, c, ward.x, ward.y, way.length - behind),
        f"keeps with {ward.name},",
        wary=wary,
    )


def back_up(scene: Scene[State], c: Combatant, ward: Combatant) -> Errand | None:
    """Step to where an enemy shows whom the ward can see, or a friend who is fighting close by."""
    for friend in dict.fromkeys((ward, *(o for o in sides.friends(scene.state, c) if o.target))):
        if friend.status != "active" or distance(c, friend) > 2 * CLOSE_BY:
            continue
        foe = min(in_view(scene, friend), key=partial(distance, friend), default=None)
        if foe and _can_go(scene, c) and not viewing.sees_place(scene.state, c, foe.x, foe.y):
            manner = f"backs up {friend.name},"
            return head_for(scene, c, (foe.x, foe.y), manner, to_see=True, wary=True)
    return None


def break_in(scene: Scene[State], c: Combatant, seen: list[Combatant]) -> Errand | None:
    """Make for the lock that keeps one from an enemy in plain view."""
    foe = min(seen, key=partial(distance, c))
    if any(o.ducked for o in seen) or not _can_go(scene, c):
        return None
    locked = routes.route(scene.state, c, foe.x, foe.y, picks=True).lock
    return locked and head_for(scene, c, (foe.x, foe.y), f"goes after {foe.name},")


def keep_watch(scene: Scene[State], c: Combatant, item: str) -> Errand | None:
    """Get to where the item shows, or failing that, its locked door. One who is near stays put."""
    state, place = scene.state, items.find(scene.state, item)
    if place is None or not state.terrain.matters or not _can_go(scene, c):
        return None
    way = routes.route(state, c, place.x, place.y, picks=True)
    spot = way.lock[1] if way.lock else (place.x, place.y)
    if dist((c.x, c.y), spot) <= _SAFELY_OFF and viewing.sees_place(state, c, *spot):
        return None
    return head_for(scene, c, spot, f"moves to guard the {item},", to_see=True, wary=True)


def rounds_to_meet(state: State, c: Combatant, goal: Goal) -> int | None:
    """The fewest rounds in which one combatant could meet a goal. None if there is no way."""
    walker, length, locks = c.copy(), 0, dict[str, int]()
    place = items.find(state, goal.item) if goal.item else None
    stops: list[Point | None] = [(place.x, place.y)] if place and place.holder is not c else []
    for stop in (*stops, None):
        if stop is None and goals.is_in(state, walker, goal.zone):
            break
        stop = stop or spot_in(state, walker, goal.zone)
        if stop is None or not (way := routes.route(state, walker, *stop, picks=True)).found:
            return None
        locked = (door for door in way.doors if door.name not in state.site.unlocked)
        locks |= {door.name: door.locked for door in locked if door.locked}
        length += way.length
        walker.x, walker.y = stop
    mount = movement.mount_of(state, c)
    if not (speed := state.setup.rules.ground_covered(state, mount or c)):
        return None
    return ceil(length / speed) + sum(locks.values())


def out_of_harms_way(scene: Scene[State], c: Combatant, runs: bool) -> Errand | None:
    """Get down behind something, or else, if one `runs`, get away. A hostage does neither."""
    state, everyone = scene.state, scene.state.combatants.values()
    if c.ducked or c.name in [o.cover.body for o in everyone if o.cover]:
        return None
    low = cover.held(state, c) or (state.terrain.matters and viewing.low_wall(state, c))
    if low and not c.attacked and scene.rules.may_duck(state, c):
        return partial(deeds.take_cover, scene, c, "full")
    if not runs or c.rides or c.hidden:
        return None
    camp = sides.camp_of(state, c.side)
    armed = [
        o
        for o in everyone
        if o.side not in camp and o.status == "active" and not (o.hidden or o.arrives)
        if sides.fights(state, o)
    ]
    if not any(distance(c, o) < _SAFELY_OFF and sight.notices(state, c, o) for o in armed):
        return None
    if (errand := safety.shut_out(scene, c, armed)) or not _can_go(scene, c):
        return errand
    if state.terrain.matters and (errand := out_of_sight(scene, c, armed)):
        return errand
    guns = [(o.x, o.y) for o in armed]

    def room(at: Point) -> float:
        return min(map(dist, repeat(at), guns))

    to = max(_dashes(state, c, _A_DASH), key=room)
    gains = room(to) > room((c.x, c.y)) + _WORTH_A_DASH
    return head_for(scene, c, to, "runs for safety,") if gains else None


def out_of_sight(scene: Scene[State], c: Combatant, foes: list[Combatant]) -> Errand | None:
    """The shortest dash that hides one from some enemies, if they see one now and there is such."""
    if not foes or not _can_go(scene, c):
        return None
    state, there = scene.state, c.copy()
    for length in (METER, 2 * METER, 4 * METER):
        for to in _dashes(state, c, length):
            safety.put(state, there, c, to)
            if not any(sight.notices(state, foe, there) for foe in foes):
                return head_for(scene, c, to, "gets out of sight,")
    return None


def _dashes(state: State, c: Combatant, length: int) -> Iterable[Point]:
    """Where a straight dash ends, on every side."""
    return (routes.flight(state, c, c.x + dx, c.y + dy, c.z) for dx, dy in _all_round(length))


@cache
def _all_round(length: int) -> list[Point]:
    return [(round(length * cos(a)), round(length * sin(a))) for a in _HEADINGS]
