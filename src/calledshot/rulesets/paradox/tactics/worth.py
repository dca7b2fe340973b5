"""What an attack is worth, as a share of putting its target out of the fight."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from math import inf
from operator import mul
from typing import NamedTuple

from calledshot.core.combatant import Modifier
from calledshot.core.plugins.setup import Setup
from calledshot.rulesets.paradox.combat import aiming, fire_modes, ranges
from calledshot.rulesets.paradox.combat import plan as plans
from calledshot.rulesets.paradox.combat.plan import Attack, Plan
from calledshot.rulesets.paradox.downtime.records import UNALTERED, Altered
from calledshot.rulesets.paradox.harm.blows import Blow
from calledshot.rulesets.paradox.harm.damage import OVERFLOW
from calledshot.rulesets.paradox.harm.wounds import arms_left, dying_line
from calledshot.rulesets.paradox.sheets.ammunition import AUTO, BURST, Load
from calledshot.rulesets.paradox.sheets.body import AREAS, HOLDS
from calledshot.rulesets.paradox.sheets.character import Sheet
from calledshot.rulesets.paradox.sheets.weapons import GUN, Weapon
from calledshot.rulesets.paradox.skills.skill_tests import skill_level
from calledshot.rulesets.paradox.state import Form, Impairment
from calledshot.rulesets.paradox.switches import HouseRules, house_of

AIMING, AUTOMATIC_FIRE, DODGING, BLOCKING, GRENADES, FIRST_AID, POWERS = HABITS = (
    "aimed shots",
    "automatic fire",
    "dodging",
    "blocking",
    "grenades",
    "first aid",
    "powers",
)

_PART_WAY = 0.75
"""Half of the way to a drop is worth less than half of a drop."""
_AN_AREA = 0.1
_THE_WEAPON_ARM = 0.25
_THE_SECOND_HAND = 0.45
"""Of one whose weapon takes two."""
_THE_LAST_ARM = 0.5
_LEAST_CHANCE_OF_A_LIMB = (inf, 25, -inf)
"""In a hundred, by the weight `maiming`."""
_WORTH_AIMING = 1.05
_WEARING_COVER = 0.01
_POOL_IN_DROPS = 0.5
"""What spending all one's stamina is held to cost."""


class Shooter(NamedTuple):
    """All of an attacker that a plan reads, but for the dodge."""

    sheet: Sheet
    weapon: Weapon
    load: Load
    impairment: Impairment = Impairment()
    effects: tuple[Modifier, ...] = ()
    altered: Altered = UNALTERED
    light: str = ""
    """How the target looks to this one."""

    def form(self, dodge: int) -> Form:
        return Form(self.sheet, self.impairment, self.effects, self.altered, dodge)


class Quarry(NamedTuple):
    """All of a target that the worth of a hit depends on."""

    sheet: Sheet
    lost_arms: tuple[int, ...] = ()
    ruined: tuple[int, ...] = ()
    """The unusable areas outside the head and trunk, unless that is just one in each lost arm."""
    hands: int = 1
    """How many it takes to use the weapon that it holds."""
    covered: frozenset[int] = frozenset()
    cover_wears: bool = False


class Way(NamedTuple):
    """A way to attack. `worth` is for one action, with reloading and tiring counted against it."""

    plan: Plan
    tests: int
    worth: float
    a_hit: float
    """The worth of the average hit."""


def worth_of_hits(setup: Setup, quarry: Quarry, blows: tuple[Blow, ...]) -> tuple[float, ...]:
    """For each area."""
    return tuple(_worth_of_hit(setup, quarry, area, blows[area]) for area in AREAS)


def _worth_of_hit(setup: Setup, quarry: Quarry, area: int, hit: Blow) -> float:
    sheet = quarry.sheet
    if area in quarry.covered:
        return _WEARING_COVER if quarry.cover_wears and (hit.wounds or hit.stamina) else 0.0
    wounds = hit.wounds + hit.stamina // OVERFLOW
    progress = wounds / sheet.physical.hits
    if sheet.living:
        progress = max(progress, (hit.stamina + hit.shock) / sheet.physical.stamina)
    if to_kill := sheet.body.thresholds_to_kill[area]:
        progress = max(progress, wounds / dying_line(house_of(setup), to_kill * sheet.threshold))
    if progress >= 1:
        return 1.0
    maiming = 0.0 if to_kill else _maiming(quarry, area) * min(1, wounds / sheet.threshold)
    return min(_PART_WAY, progress * _PART_WAY + maiming)


def _maiming(quarry: Quarry, area: int) -> float:
    """What making an area unusable is worth. One who does not fight cannot be disarmed."""
    sheet, lost = quarry.sheet, quarry.lost_arms
    if area in quarry.ruined:
        return 0.0
    if sheet.body.areas[area].role != HOLDS:
        return _AN_AREA
    if not sheet.fights or any(area in sheet.arms[place] for place in lost):
        return 0.0
    if (left := arms_left(sheet, lost)) == 1:
        return _THE_LAST_ARM
    if left == quarry.hands:
        return _THE_LAST_ARM if area in sheet.arms[0] else _THE_SECOND_HAND
    return _THE_WEAPON_ARM if area in sheet.arms[0] else _AN_AREA


@lru_cache(maxsize=4096)
def _chances(landing: Callable[[int], int | None]) -> tuple[float, ...]:
    """The chance of hitting each area."""
    areas = [landing(roll) for roll in range(1, 101)]
    return tuple(areas.count(area) / 100 for area in AREAS)


def ways(
    setup: Setup,
    shooter: Shooter,
    quarry: Quarry,
    distance: int,
    dodge: int,
    foe_dodge: int,
    targets: int = 1,
) -> tuple[Way, ...]:
    """The best aim for each mode or effort that can do harm, best first, as worth a target."""
    weapon, lost = shooter.weapon, shooter.impairment
    ends = ranges.stretches(*shooter[:3])
    if distance > ends[-1] or (lost.arms and arms_left(shooter.sheet, lost.arms) < weapon.hands):
        return ()
    return _ways(setup, _case(shooter, quarry.sheet, distance, dodge, foe_dodge), quarry, targets)


class _Case(NamedTuple):
    """All that a plan depends on, besides the attack."""

    shooter: Shooter
    foe: Sheet
    distance: int
    dodge: int
    foe_dodge: int


def _case(shooter: Shooter, foe: Sheet, distance: int, dodge: int, foe_dodge: int) -> _Case:
    """Cases that differ in nothing that counts are made equal, so that fewer are worked out."""
    ends, lost = ranges.stretches(*shooter[:3]), shooter.impairment.areas
    shooter = shooter._replace(impairment=Impairment(lost)) if lost else shooter
    return _Case(shooter, foe, ends[bisect_left(ends, distance)], dodge + dodge % 2, foe_dodge)


def way_of(
    setup: Setup,
    shooter: Shooter,
    quarry: Quarry,
    distance: int,
    dodge: int,
    foe_dodge: int,
    attack: Attack,
) -> Way:
    """One given attack, on a target that is within its reach."""
    plan = _plan(setup, _case(shooter, quarry.sheet, distance, dodge, foe_dodge), attack)
    return _way(shooter.sheet, plan, _targets(setup, quarry, plan.blows)[0])


@lru_cache(maxsize=32768)
def _ways(setup: Setup, case: _Case, quarry: Quarry, targets: int) -> tuple[Way, ...]:
    sheet, found = case.shooter.sheet, []
    least = _LEAST_CHANCE_OF_A_LIMB[sheet.weights.maiming]
    for attack in _attacks(setup, case.shooter, case.distance, targets):
        unaimed = _plan(setup, case, attack)
        hits, aims = _targets(setup, quarry, unaimed.blows)
        best = _way(sheet, unaimed, hits)
        for area in aims if AIMING not in sheet.avoids and unaimed.needs[0] > 0 else ():
            aimed = _plan(setup, case, attack._replace(aim=area, precision=aiming.AIMED))
            if area not in quarry.sheet.body.mortal and aimed.needs[0] < least:
                continue
            way = _way(sheet, aimed, hits)
            best = way if way.worth > best.worth * _WORTH_AIMING else best
        # The patient wait out a dodge, rather than tire themselves for a poor chance.
        waits = case.foe_dodge and attack.weapon.kind != GUN and sheet.weights.patience > 1
        if best.worth > (best.plan.cost * a_point(sheet) if waits else 0):
            found.append(best)
    return tuple(sorted(found, key=_worth, reverse=True))


@lru_cache(maxsize=65536)
def _plan(setup: Setup, case: _Case, attack: Attack) -> Plan:
    shooter, foe, distance, dodge, foe_dodge = case
    return plans.plan(setup, shooter.form(dodge), foe, foe_dodge, attack, distance)


def _worth(way: Way) -> float:
    return way.worth


@lru_cache(maxsize=4096)
def _attacks(setup: Setup, shooter: Shooter, distance: int, targets: int) -> list[Attack]:
    """The unaimed attacks to try: a few efforts, or each mode with a few lengths of burst."""
    (sheet, weapon, load), house = shooter[:3], house_of(setup)
    plain = Attack(weapon, house.difficulty, load, targets=targets, light=shooter.light)
    if weapon.kind != GUN:
        least, most = ranges.least_stamina(sheet, weapon, distance), sheet.physical.limit
        efforts = {least, *(most * quarters // 4 for quarters in (1, 2, 3, 4))}
        return [plain._replace(stamina=n) for n in sorted(efforts) if n >= least]
    level, cap = skill_level(sheet, weapon.skill), house.auto_fire_cap
    modes = [mode for mode in weapon.modes if mode != AUTO or AUTOMATIC_FIRE not in sheet.avoids]
    attacks = []
    for mode in modes or weapon.modes:
        fewest = fire_modes.FEWEST_ROUNDS[mode]
        lengths = {fewest, level, level + 2, cap} if mode == AUTO else {fewest}
        attacks += [
            plain._replace(mode=mode, rounds=rounds)
            for rounds in sorted(lengths)
            if max(fewest, targets) <= rounds <= min(cap, weapon.capacity or cap)
        ]
    return [attack for attack in attacks if targets == 1 or attack.mode in (BURST, AUTO)]


@lru_cache(maxsize=8192)
def _targets(
    setup: Setup, quarry: Quarry, blows: tuple[Blow, ...]
) -> tuple[tuple[float, ...], list[int]]:
    """The worth of a hit to each area; and the best vital area and the best other, to aim at."""
    hits, to_kill = worth_of_hits(setup, quarry, blows), quarry.sheet.body.thresholds_to_kill
    vital = [area for area in AREAS if to_kill[area] == 1]
    groups = (vital, [area for area in AREAS if area not in vital])
    best = [max(group, key=hits.__getitem__) for group in groups if group]
    return hits, [area for area in best if hits[area]]


def _way(sheet: Sheet, plan: Plan, hits: tuple[float, ...]) -> Way:
    attack, chances = plan.attack, _chances(plan.landing)
    weapon, tests = attack.weapon, fire_modes.tests_for(attack.mode, 1)
    a_test = sum(map(mul, chances, hits))
    worth = 1 - (1 - a_test) ** tests
    if weapon.kind == GUN and weapon.capacity:
        worth /= 1 + attack.rounds / (weapon.feed.rounds or weapon.capacity)
    worth *= 1 - min(0.9, plan.cost * tests * a_point(sheet))
    return Way(plan, tests, worth, a_test / (sum(chances) or 1))


def a_point(sheet: Sheet) -> float:
    """What a point of stamina is worth to its owner."""
    return _POOL_IN_DROPS / sheet.physical.stamina if sheet.living else 0.0


def most_dodge(house: HouseRules, sheet: Sheet, running: bool = False) -> int:
    """The most that tactics put into a dodge."""
    if DODGING in sheet.avoids:
        return 0
    most = min(sheet.physical.limit, sheet.weights.dodge + running)
    return most if house.dodge_cap is None else min(most, house.dodge_cap)
