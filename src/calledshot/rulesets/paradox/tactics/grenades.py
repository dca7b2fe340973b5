"""Whether to throw a grenade: when it pays, and friends are clear."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from math import dist, hypot, inf
from typing import Any, NamedTuple

from calledshot.core import sides, tactics
from calledshot.core.commands.declarations import Action
from calledshot.core.perform import perform
from calledshot.core.plugins.setup import Setup
from calledshot.core.space import Placed, Point, Spot, routes, sight
from calledshot.core.space.keeping import kept_with_the_map
from calledshot.core.tactics.targets import is_in_view
from calledshot.rulesets.paradox.book import RULES
from calledshot.rulesets.paradox.combat.cover import covered
from calledshot.rulesets.paradox.downtime.spread import is_present
from calledshot.rulesets.paradox.explosives import throwing
from calledshot.rulesets.paradox.explosives.blasts import blow_of
from calledshot.rulesets.paradox.explosives.force import Force, force_at, reach_of
from calledshot.rulesets.paradox.explosives.items import Item
from calledshot.rulesets.paradox.explosives.scatter import Heading, Scatter
from calledshot.rulesets.paradox.explosives.throwing import Throw
from calledshot.rulesets.paradox.harm.wounds import can_wield
from calledshot.rulesets.paradox.sheets.character import Sheet
from calledshot.rulesets.paradox.skills.stamina import to_spare
from calledshot.rulesets.paradox.state import Character, Scene, State
from calledshot.rulesets.paradox.switches import house_of
from calledshot.rulesets.paradox.tactics.worth import GRENADES, Quarry, worth_of_hits
from calledshot.rulesets.paradox.verbs.explosives import ITEM, THROW
from calledshot.rulesets.paradox.verbs.options import LATE
from calledshot.text.names import listed
from calledshot.text.units import METER

GRENADE_TACTICS = RULES.ours(
    "grenade-tactics",
    "Tactics and grenades",
    "Tactics throw an explosive at one of the nearest enemies when that promises more than any "
    "other attack. They never do if a true throw would wound the thrower, a friend or a neutral, "
    "and what a miss might do to them counts three times against it. Nor do they if a wall would "
    "stop more than 5 throws in 100 that near them.",
)

_FRIENDS_COUNT = 3
_HARMLESS_STAMINA = 4
_REBOUNDS_RISKED = 5
"""In a hundred throws."""
_FARTHEST_SCATTER = 10 * METER


class Lob(NamedTuple):
    """`worth` is in enemies put down, on average."""

    worth: float
    item: str
    foe: Character


def weigh(scene: Scene, c: Character, to_beat: float = 0) -> Lob | None:
    """The best throw that a character could make now, if any is worth more than so much."""
    state, best = scene.state, None
    for item in c.gear:
        thing = item.weapon
        if not (isinstance(thing, Item) and thing.explosive and item.rounds):
            continue
        if GRENADES in c.sheet.avoids or not can_wield(c, 1):
            break
        friends = _spared(state, c)
        for foe in tactics.candidates(scene, c):
            if not _are_clear(state, friends, foe.stood or foe, thing):
                continue
            throw = throwing.plan(state, c, foe, state.house.difficulty)
            if _can_make(scene, c, throw, foe):
                worth = _worth(scene, c, throw, thing)
                if worth > to_beat and not _may_rebound(state, c, friends, throw, thing):
                    best, to_beat = Lob(worth, item.name, foe), worth
    return best


def lob(scene: Scene, c: Character, choice: Lob) -> None:
    """Make the throw, unless people have moved so that it is no longer possible or safe."""
    throw = throwing.plan(scene.state, c, choice.foe, scene.state.house.difficulty)
    for item in c.gear:
        thing = item.weapon
        if item.name != choice.item or not (isinstance(thing, Item) and thing.explosive):
            continue
        able = item.rounds and can_wield(c, 1) and _can_make(scene, c, throw, choice.foe)
        if able and _are_clear(scene.state, _spared(scene.state, c), throw.aim, thing):
            if scene.why:
                scene.why.note(GRENADE_TACTICS, f"the {item.name} pays best; friends are clear", c)
            values: dict[str, Any] = {ITEM.name: item.name}
            if choice.foe.status == "fled":
                values[LATE.name] = True
            perform(scene, Action(THROW, c.name, (choice.foe.name,), values))
        elif scene.why:
            scene.why.tell(f"{c.name} thinks better of a throw.", c, public=True)


def _can_make(scene: Scene, c: Character, throw: Throw, foe: Character) -> bool:
    state = scene.state
    if state.terrain.matters and not (
        throwing.reaches(state, c, throw.aim) and sight.clear(state, c, foe, "explosive")
    ):
        return False
    if throw.stamina > min(c.sheet.physical.limit, to_spare(c) - c.strain):
        return False
    return not (
        sight.hindrance(scene.state, c, throw.aim, "missile")
        or sight.hindrance(scene.state, throw.aim, throw.aim, "explosive")
    )


def _may_rebound(
    state: State, c: Character, friends: list[Point], throw: Throw, thing: Item
) -> bool:
    """Whether walls would too often stop a miss where it wounds the thrower or a friend."""
    if not state.terrain.matters:
        return False
    risks, start = 0, Spot(c.x, c.y)
    for stop in _rebounds(state, start, throw.aim, throw.heading, throw.test.needed()):
        risks += not _are_clear(state, friends, stop, thing)
        if risks > _REBOUNDS_RISKED:
            return True
    return False


@kept_with_the_map
def _rebounds(state: State, start: Spot, aim: Spot, heading: Heading, needed: int) -> list[Spot]:
    """Where each of the misses ends that a wall stops."""
    spots = (Scatter.of(roll).from_aim(aim, heading) for roll in range(max(needed, 0) + 1, 101))
    return [Spot(*stop) for at in spots if (stop := routes.flight(state, start, *at)) != at]


def ignored(state: State) -> Iterator[str]:
    carried = (item for c in state.combatants.values() for item in c.gear if item.rounds)
    idle = {i.weapon.name for i in carried if isinstance(i.weapon, Item) and not i.weapon.explosive}
    if idle:
        yield f"Tactics throw only explosives, and so never the {listed(sorted(idle), 'or')}."


@lru_cache(maxsize=256)
def _reach(thing: Item) -> int:
    """An item is a much quicker key than its weight, which is a fraction."""
    assert thing.explosive
    return reach_of(thing.explosive, thing.weight)


@lru_cache(maxsize=4096)
def _force(setup: Setup, thing: Item, meters: int) -> Force:
    assert thing.explosive
    return force_at(house_of(setup).effects_chart, thing.explosive, thing.weight, meters)


def _spared(state: State, c: Character) -> list[Point]:
    """Where those are whom a blast must not wound: all the living who are no enemies."""
    everyone = state.combatants.values()
    living = (o for o in everyone if o.status != "dead" and is_present(o))
    places = (o.stood or o for o in living if not sides.hostile(state, c.side, o.side))
    return [(at.x, at.y) for at in places]


def _are_clear(state: State, friends: list[Point], aim: Placed, thing: Item) -> bool:
    """A blast only weakens with distance, so the nearest decides."""
    far = min(map(dist, repeat((aim.x, aim.y)), friends), default=inf)
    if far >= _reach(thing):
        return True
    force = _force(state.setup, thing, round(far / METER))
    return force.frag <= 0 and force.stamina <= _HARMLESS_STAMINA


def _worth(scene: Scene, c: Character, throw: Throw, thing: Item) -> float:
    state, total = scene.state, 0.0
    needed = min(max(throw.test.needed(), 0), 100)
    within = _reach(thing) + _FARTHEST_SCATTER
    dx, dy = (part / hypot(*throw.heading) / METER for part in throw.heading)
    for other in state.combatants.values():
        x, y = other.x - throw.aim.x, other.y - throw.aim.y
        if abs(x) > within or abs(y) > within or not is_present(other):
            continue
        if not sides.hostile(state, c.side, other.side):
            weight = 0 if other.status == "dead" else -_FRIENDS_COUNT
        else:
            weight = is_in_view(scene, c, other)
        if weight and not sight.shields(state, throw.aim, other):
            shelter = covered(sight.line(state, throw.aim, other, "explosive").cover)
            place = round(x * dx + y * dy), round(x * dy - y * dx)
            total += weight * _harm(state.setup, thing, needed, other.sheet, shelter, place)
    return total


@lru_cache(maxsize=65536)
def _harm(
    setup: Setup,
    thing: Item,
    needed: int,
    sheet: Sheet,
    shelter: frozenset[int],
    place: tuple[int, int],
) -> float:
    """The average worth of the harm to one who stands so far on from the aim, and to its right."""
    at_meters: Counter[int] = Counter({round(hypot(*place)): needed})
    for on, right in _MISSES[needed:]:
        at_meters[round(hypot(place[0] - on, place[1] - right))] += 1
    return sum(
        rolls / 100 * _harm_at(setup, thing, sheet, shelter, meters)
        for meters, rolls in at_meters.items()
    )


_MISSES = [Scatter.of(roll).offset() for roll in range(1, 101)]


@lru_cache(maxsize=8192)
def _harm_at(
    setup: Setup,
    thing: Item,
    sheet: Sheet,
    shelter: frozenset[int],
    meters: int,
) -> float:
    house, stun = house_of(setup), bool(thing.explosive and thing.explosive.stun)
    force = _force(setup, thing, meters)
    blows = tuple(
        blow_of(house, stun, force._replace(frag=0) if area in shelter else force, armor)
        for area, armor in enumerate(sheet.armor)
    )
    return sum(worth_of_hits(setup, Quarry(sheet), blows)) / len(blows)
