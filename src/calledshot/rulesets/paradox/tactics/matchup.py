"""One character against another at one range, worked out once and kept.

A matchup is made from its key alone. So a fight goes the same way whatever was memoized before it.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from calledshot.rulesets.paradox.combat import ranges
from calledshot.rulesets.paradox.combat.defense import ARM, Block, block_cost, blocking_area
from calledshot.rulesets.paradox.combat.plan import Plan
from calledshot.rulesets.paradox.sheets.ammunition import AUTO, BURST, LOADED, SINGLE
from calledshot.rulesets.paradox.sheets.weapons import BARE_HANDS, GUN, KINDS, MELEE, Weapon
from calledshot.rulesets.paradox.state import Impairment
from calledshot.rulesets.paradox.switches import house_of
from calledshot.rulesets.paradox.tactics import worth
from calledshot.rulesets.paradox.tactics.worth import Quarry, Shooter, Way
from calledshot.rulesets.paradox.verbs.attack.options import GUARD, STAMINA, spelled
from calledshot.text.units import METER

if TYPE_CHECKING:
    from calledshot.rulesets.paradox.tactics.stance import Stance

CLOSE = 5 * METER
"""Within this, a foe with a melee weapon is a danger."""

_WORTH_A_RUN = 3
"""How many times better a nearer range must be to give up an attack for it."""
_STEPS_WORTH_TAKING = 3
_WORTH_A_WALK = 0.15
_ANOTHER_TARGET = 0.85
"""A second target is taken to be nearly as good as the one chosen."""
_ANY_DANGER = 0.002
"""What even a harmless foe is held to be worth in return."""


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """An attack, what it takes in all, and the block that the foe would answer with.

    `rounds` is 0 for a weapon whose rounds are not counted.
    """

    plan: Plan
    targets: int
    rounds: int
    stamina: int
    block: Block | None
    values: Mapping[str, Any]
    """The options of the `attack` that makes it on one target, but for the weapon."""


class Foe(NamedTuple):
    quarry: Quarry
    weapon: Weapon
    dodge: int
    shield: str


class Matchup:
    """It holds for distances above `near` and up to `far`, where range changes nothing."""

    __slots__ = (
        *("_foe", "_setup", "bursts", "caught_in", "choices", "dodge", "far", "fewest_rounds"),
        *("foe_dodge", "least_stamina", "near", "promise", "ready", "threat", "run_to", "shooter"),
        *("step_to", "steps_from", "sweeps", "usual", "weapon", "worth"),
    )

    def __init__(self, stance: Stance, foe: Foe, near: int, far: int, light: str) -> None:
        setup, shooter = stance.setup, stance.shooter._replace(light=light)
        self._setup, self._foe = setup, foe
        self.shooter, self.weapon = shooter, shooter.weapon
        self.choices, self.caught_in = cache(self._choices), cache(self._caught_in)
        self.sweeps = BURST in self.weapon.modes or AUTO in self.weapon.modes
        self.bursts = any(mode != SINGLE for mode in self.weapon.modes)
        """Whether it can fire more than one round in an action."""
        self.near, self.far = float(near), far
        self.worth = self._offense(far)
        self.run_to, self.step_to = self._closing()
        """The distances worth running to, and worth walking to while attacking; 0 if none."""
        steps = self.step_to + _STEPS_WORTH_TAKING * shooter.sheet.move
        self.steps_from = float(steps if self.step_to else 0)
        """From within this, the walk is short enough."""
        found = self._ways(self.run_to or far, 0, 0)
        counted = found if self.weapon.capacity else ()
        self.fewest_rounds = min((way.plan.attack.rounds for way in counted), default=0)
        self.least_stamina = min((way.plan.cost * way.tests for way in found), default=0)
        promise = 0.8 * self._offense(self.run_to or far) + 0.2 * found[0].worth if found else 0.0
        armless = 0 < len(foe.quarry.sheet.arms) == len(foe.quarry.lost_arms)
        self.promise = promise / 10 if armless else promise
        """Its worth from where it is best made, allowing that the foe's dodge may not last."""
        self.threat = self._threat(far, 0)
        self.ready = bool(self.worth) and not (self.run_to or armless)
        """Whether attacking from here and now is the thing to do."""
        self.dodge, self.foe_dodge = self._dodge(), foe.dodge
        self.usual = self._choices(self.dodge, foe.dodge)
        """The choices against this foe alone, with both dodging as expected."""

    def _choices(self, dodge: int, foe_dodge: int, others: int = 0) -> list[Choice]:
        """The attacks that can do harm, best first, with up to that many `others` to fire on."""
        quarry, scored = self._foe.quarry, []
        for more in range(others + 1):
            for way in worth.ways(
                self._setup, self.shooter, quarry, self.far, dodge, foe_dodge, 1 + more
            ):
                scored.append((way.worth * (1 + more * _ANOTHER_TARGET), self._choice(way)))
        return [choice for _, choice in sorted(scored, key=lambda pair: -pair[0])]

    def _caught_in(self, burst: Choice, dodge: int) -> Choice:
        """What a burst that was chosen for someone else comes to against this foe."""
        (quarry, _, foe_dodge, _), attack = self._foe, burst.plan.attack
        attack = attack._replace(light=self.shooter.light)
        way = worth.way_of(self._setup, self.shooter, quarry, self.far, dodge, foe_dodge, attack)
        return self._choice(way)

    def _choice(self, way: Way) -> Choice:
        plan, attack = way.plan, way.plan.attack
        block = self._block(plan, way.a_hit)
        rounds = attack.rounds if self.weapon.capacity else 0
        values = spelled(attack, self._foe.quarry.sheet.body)
        if self.weapon.kind != GUN:
            values[STAMINA.name] = attack.stamina
        if block:
            values[GUARD.name] = block.item
        return Choice(plan, attack.targets, rounds, plan.cost * plan.tests, block, values)

    def _ways(self, distance: int, dodge: int, foe_dodge: int) -> tuple[Way, ...]:
        return worth.ways(self._setup, self.shooter, self._foe.quarry, distance, dodge, foe_dodge)

    def _offense(self, distance: int, dodge: int = 0) -> float:
        found = self._ways(distance, dodge, self._foe.dodge)
        return found[0].worth if found else 0.0

    def _threat(self, distance: int, dodge: int) -> float:
        """What the foe's weapon is worth in return, if the foe stood still to use it."""
        quarry, weapon, _, _ = self._foe
        sheet, lost = quarry.sheet, quarry.lost_arms
        if weapon.kind not in KINDS or (weapon is BARE_HANDS and not sheet.living):
            return 0.0
        foe = Shooter(
            sheet, weapon, LOADED[weapon.load], Impairment(len(quarry.ruined or lost), lost)
        )
        ends = ranges.stretches(sheet, weapon, foe.load)
        if weapon.kind == MELEE and distance > max(CLOSE, ends[-1]):
            return 0.0
        at = ends[min(bisect_left(ends, distance), len(ends) - 1)]
        found = worth.ways(self._setup, foe, Quarry(self.shooter.sheet), at, 0, dodge)
        return found[0].worth if found else 0.0

    def _net(self, distance: int) -> float:
        caution = self.shooter.sheet.weights.caution
        return self._offense(distance) - caution * self._threat(distance, 0)

    def _dodge(self) -> int:
        """The dodge that pays best."""
        sheet = self.shooter.sheet
        if self.shooter.impairment.legs or not sheet.move:
            return 0
        most = worth.most_dodge(house_of(self._setup), sheet, bool(self.run_to))
        # A dodge that leaves little chance of hitting back would only put off the end.
        # The very cautious gladly put it off.
        least = self.worth / (3 if sheet.weights.caution <= 2 else 8)
        useful = [n for n in range(most + 1) if self._offense(self.far, n) >= least]
        return max(useful, key=self._lead)

    def _lead(self, dodge: int) -> float:
        """How much faster one drops the foe than is dropped: a dodge slows both."""
        sheet = self.shooter.sheet
        against = _ANY_DANGER + self._threat(self.far, dodge) + dodge * worth.a_point(sheet)
        return float(
            (self._offense(self.far, dodge) + _ANY_DANGER / 2) / against**sheet.weights.caution
        )

    def _closing(self) -> tuple[int, int]:
        sheet, weapon, load = self.shooter[:3]
        ends = ranges.stretches(sheet, weapon, load)
        nearer = [
            end for end in reversed(ends[-1:] if not weapon.bands else ends) if end < self.far
        ]
        here = self._ways(self.far, 0, 0)
        if here and not self.worth:  # It is the foe's dodge that leaves no chance from here.
            return next((max(end, 1) for end in nearer if self._offense(end)), 0), 0
        enough = here[0].worth * _WORTH_A_RUN if here else 0.0
        for end in nearer:
            if (there := self._ways(end, 0, 0)) and there[0].worth > enough:
                return max(end, 1), 0
        pays = nearer and self._net(nearer[0]) - self._net(self.far) > _WORTH_A_WALK * self.worth
        return 0, nearer[0] if pays else 0

    def _block(self, plan: Plan, a_hit: float) -> Block | None:
        """A shield stops anything, and a blade a blade. An arm is given up to save a life."""
        quarry, held, _, shield = self._foe
        sheet, lost = quarry.sheet, quarry.lost_arms
        able = block_cost(sheet, plan.mark) <= sheet.physical.limit and len(lost) < len(sheet.arms)
        if not able or worth.BLOCKING in sheet.avoids:
            return None
        price = 2 * plan.mark * worth.a_point(sheet)
        if shield:
            return Block(shield, wary=True, carried=True) if a_hit > price else None
        has_blade = held.kind == MELEE and held.hands and held.name != BARE_HANDS.name
        holds = held.withstands is None or plan.mark <= held.withstands
        if has_blade and holds and plan.attack.weapon.kind == MELEE:
            return Block(held.name, wary=True) if a_hit > price else None
        arm = blocking_area(sheet, lost)
        on_arm = worth.worth_of_hits(self._setup, Quarry(sheet, lost), plan.blows)[arm]
        return Block(ARM, wary=True) if a_hit - on_arm > 0.1 + price else None
