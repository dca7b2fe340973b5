"""Each weapon and range from which an enemy could be attacked, and what it is worth."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from calledshot.core import gear, movement
from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.space import Spot, distance, routes, sight, span
from calledshot.core.space.sight import LineOfFire
from calledshot.core.tactics import policy
from calledshot.core.tactics.policy import FAIR, LAST_RESORT, WAITING, Menu, Prospect
from calledshot.core.tactics.targets import in_view
from calledshot.rulesets.opposed_d20 import book
from calledshot.rulesets.opposed_d20.combat import plan
from calledshot.rulesets.opposed_d20.sheets.weapons import Arm
from calledshot.rulesets.opposed_d20.state import Fighter, Scene, State, weapon_of
from calledshot.rulesets.opposed_d20.tactics import places, worth
from calledshot.rulesets.opposed_d20.turns.costs import price, stride
from calledshot.text.units import METER


class Intent(NamedTuple):
    foe: Fighter
    weapon: int
    limit: int
    """The distance to get within before attacking."""
    stay: bool
    spot: Spot | None
    """Where to go first, if the weapon does not work from here."""
    walk: int = 0
    """Across terrain or heights: how far along the route to the foe the place to attack from is."""
    stands: bool = False
    """Whether one has to get up for it."""


class Chore(NamedTuple):
    """What there is to do with no enemy in view."""

    reloads: bool


class Opening(NamedTuple):
    """A weapon that could be used, with the AP to ready it and its line of fire."""

    weapon: int
    ap: float
    line: LineOfFire
    """From here, but with the distance from `spot` if there is one."""
    spot: Spot | None = None


def decide(scene: Scene, c: Fighter, stay: bool) -> Intent | Chore | None:
    intent = choose(scene, c, stay)
    if intent or not scene.state.terrain.matters or c.holding or in_view(scene, c):
        return intent
    if is_empty(c, c.in_hand) and _ready_in(c, c.in_hand) <= c.ap:
        return Chore(reloads=True)
    # A turn that is mostly spent is not one to set out in, or to work at a lock.
    return Chore(reloads=False) if c.ap < price(c, "work") else None


def choose(scene: Scene, c: Fighter, stay: bool) -> Intent | None:
    """An enemy to go after. Where there is none from so low down, there may be on one's feet."""
    intent = _choose(scene, c, stay)
    if intent or c.position == "standing" or c.holding or not scene.state.terrain.matters:
        return intent
    up = places.posed(c, "standing")
    if c.ap >= c.sheet.house.ap_costs.position and (intent := _choose(scene, up, stay)):
        c.target = up.target
    return intent and intent._replace(stands=True)


def _choose(scene: Scene, c: Fighter, stay: bool) -> Intent | None:
    intent: Intent | None = policy.choose(scene, c, stay, MENU)
    return intent


def is_empty(c: Fighter, index: int) -> bool:
    return index != EMPTY_HANDED and c.gear[index].weapon.capacity > 0 and not c.gear[index].rounds


def _ready_in(c: Fighter, index: int) -> float:
    """The AP that it takes to have a weapon loaded and in hand."""
    costs = c.sheet.house.ap_costs
    ap = 0 if index in (c.in_hand, EMPTY_HANDED) else costs.draw
    if not is_empty(c, index):
        return ap
    can_reload = not c.holding and costs.reload <= c.sheet.action_points
    return ap + costs.reload if can_reload and gear.next_load(c.gear[index]) is not None else inf


def _is_upon(foe: Fighter, c: Fighter) -> bool:
    """Whether a foe is within reach, and means to strike."""
    weapon = weapon_of(foe, foe.in_hand)
    if weapon.kind != book.MELEE or (foe.in_hand == EMPTY_HANDED and foe.target != c.name):
        return False
    return distance(c, foe) <= weapon.reach


def options(scene: Scene, c: Fighter, foe: Fighter, stay: bool) -> list[Prospect]:
    state = scene.state
    ready = {i: ap for i in range(len(c.gear)) if (ap := _ready_in(c, i)) < inf}
    # No one stops to nock or reload with a blade at their throat, and another to hand.
    if _is_upon(foe, c) and any(c.gear[i].weapon.kind == book.MELEE for i in ready):
        slow = [i for i in ready if c.gear[i].weapon.nature == "missile" or is_empty(c, i)]
        ready = {i: ap for i, ap in ready.items() if i not in slow}
    mobile = not stay and movement.pace(scene, c) > 0 and stride(state, c) > 0
    mark, found = worth.mark_of(scene, c, foe), list[Prospect]()
    for way in _openings(state, c, foe, ready, mobile):
        found += _from_each_band(state, c, foe, mark, way, mobile and not way.spot, stay)
    return found


MENU = Menu(options)


def _openings(
    state: State, c: Fighter, foe: Fighter, ready: dict[int, float], mobile: bool
) -> Iterator[Opening]:
    """Each weapon that works from here or a few steps away; bare hands, failing a better blade."""
    armed = False
    for index, ap in ready.items():
        weapon = c.gear[index].weapon
        line = sight.line(state, c, foe, weapon.nature)
        if not line.hindered:
            armed = True
            yield Opening(index, ap, line)
        elif mobile and (clear := _step_clear(state, c, foe, weapon)):
            steps, spot = clear
            there = places.moved(state, c, spot)
            if not state.terrain.matters or sight.clear(state, there, foe, weapon.nature):
                yield Opening(index, ap + steps, line._replace(distance=distance(there, foe)), spot)
    near = armed and line.distance <= c.sheet.hands.reach
    if not armed or (near and not any(_outdoes_hands(c, i) for i in ready)):
        yield Opening(EMPTY_HANDED, 0, sight.line(state, c, foe, "melee"))


def _outdoes_hands(c: Fighter, index: int) -> bool:
    weapon = c.gear[index].weapon
    return weapon.kind == book.MELEE and weapon.damage.high > c.sheet.hands.damage.high


def _step_clear(state: State, c: Fighter, foe: Fighter, weapon: Arm) -> tuple[int, Spot] | None:
    """The nearest place, this turn, from which a hindered weapon works, and the AP to get there."""
    dx, dy = (foe.x - c.x, foe.y - c.y) if distance(c, foe) else (METER, 0)
    for ap in range(1, c.sheet.action_points + 1):
        for x, y in ((-dx, -dy), (dy, -dx), (-dy, dx), (dx, dy)):
            length = ap * stride(state, c)
            far_off = length // span(x, y) + 1
            spot = Spot(*routes.along(state, c, c.x + x * far_off, c.y + y * far_off, length))
            if not sight.hindrance(state, spot, foe, weapon.nature):
                return ap, spot
    return None


def _from_each_band(
    state: State, c: Fighter, foe: Fighter, mark: worth.Mark, way: Opening, mobile: bool, stay: bool
) -> Iterator[Prospect]:
    """From here, and from each nearer band that can be reached before the foe would have fallen."""
    index, ready, line, spot = way
    weapon, far, turn = weapon_of(c, index), line.distance, c.sheet.action_points
    limits, here = weapon.limits[line.light], plan.band_at(weapon, far, line.light)
    if line.blocked and not line.walled:
        # Nothing to shoot at yet: reload if need be, and otherwise hold.
        if is_empty(c, index):
            yield Prospect(Intent(foe, index, far, stay, spot), foe, 1, rank=WAITING)
        return
    if foe.ducked and here and weapon.kind == book.MELEE and _would_rather_wait(c):
        return
    rank = LAST_RESORT if index == EMPTY_HANDED and far > weapon.reach else FAIR
    soonest, walk, rough = inf, 0, state.terrain.matters or c.z != foe.z
    # Terrain may spoil an attack from here, and leave one from elsewhere in the same band.
    beyond = len(limits)
    nearer = here - (here == beyond or not rough)
    stays = here < beyond and not (line.walled or line.blind)
    for band in range(nearer + stays, -1, -1):
        time, gap, seen = ready, 0, line
        if band > nearer:
            band = here
        elif not mobile:
            break
        else:
            walk = walk or routes.route(state, c, foe.x, foe.y).length
            gap = walk - limits[band] if walk > limits[band] else 1
            time += gap / stride(state, c) + 1
            if time * c.sheet.weights.reluctance >= soonest:
                break
        if gap and rough:
            if not (found := places.approach(state, c, foe, weapon, limits[band])):
                continue
            gap, seen = found
            band = plan.band_at(weapon, seen.distance, seen.light)
            time = ready + gap / stride(state, c) + 1
        elif gap:
            closer = Spot(*routes.along(state, c, foe.x, foe.y, gap))
            if not sight.clear(state, closer, foe, weapon.nature):
                continue
        if band == beyond:
            continue
        m = plan.matchup(state, c, foe, weapon, band, seen)
        if not c.holding:
            rate = worth.steady(m, mark).worth / mark.hit_points
        elif one := worth.single(m, mark, c.ap - int(ready), c.aim * (index == c.in_hand)):
            # A held action is one attack, however few AP it takes.
            rate, time = worth.worth_of(one, mark, 0) / turn / mark.hit_points, 0
        else:
            break
        if rate:
            soonest = min(soonest, time + 1 / rate)
            intent = Intent(foe, index, weapon.limits[seen.light][band], stay, spot, gap * rough)
            yield Prospect(intent, foe, rate * turn, time / turn, bool(gap), rank)


def _would_rather_wait(c: Fighter) -> bool:
    """Whether to hold a shot for one in full cover, and not to rush it."""
    return not c.sheet.weights.bold and any(
        item.weapon.kind != book.MELEE and _ready_in(c, index) < inf
        for index, item in enumerate(c.gear)
    )
