"""A matchup between two who have names, with the actions that it comes to."""

from __future__ import annotations

from bisect import bisect_left

from calledshot.core.combatant import EMPTY_HANDED, Carried, Cover
from calledshot.core.commands.declarations import Action
from calledshot.core.commands.options import WEAPON
from calledshot.core.memo import remembered
from calledshot.core.space import sight
from calledshot.rulesets.paradox.combat.cover import covered
from calledshot.rulesets.paradox.harm.wounds import ruined
from calledshot.rulesets.paradox.sheets.character import Sheet
from calledshot.rulesets.paradox.sheets.weapons import BARE_HANDS, KINDS, Weapon
from calledshot.rulesets.paradox.state import Character
from calledshot.rulesets.paradox.tactics.intent import ATTACK, Intent, dodging
from calledshot.rulesets.paradox.tactics.matchup import Choice, Foe, Matchup
from calledshot.rulesets.paradox.tactics.stance import Stance
from calledshot.rulesets.paradox.tactics.worth import Quarry
from calledshot.rulesets.paradox.verbs import attack
from calledshot.rulesets.paradox.verbs.attack.options import GUARD
from calledshot.rulesets.paradox.verbs.options import LATE


class Wielder:
    """One character with the weapon at `index` in the gear, which a command knows as `called`."""

    __slots__ = ("_ends", "appeal", "called", "index", "name", "nature", "stance", "weapon")

    def __init__(self, name: str, index: int, called: str, stance: Stance) -> None:
        self.name, self.index, self.called, self.stance = name, index, called, stance
        self.weapon, self.nature, self.appeal = stance.weapon, stance.weapon.nature, stance.appeal
        self._ends = [float(end) for end in stance.ends]

    def along(self, line: sight.Clear, foe: Character) -> Pairing:
        """The pairing with a foe at the end of a line of fire."""
        (far, shelter, light), lost = line, foe.impairment
        return _pairing(
            self,
            foe.name,
            bisect_left(self._ends, far),
            foe.sheet,
            foe.gear[foe.in_hand].weapon if foe.in_hand != EMPTY_HANDED else BARE_HANDS,
            _shield_in(foe.gear) if len(foe.gear) > 1 or foe.in_hand == EMPTY_HANDED else "",
            foe.dodge,
            (arms := lost.arms),
            ruined(foe) if lost.areas > len(arms) else (),
            shelter,
            light,
        )


wielder = remembered(4096)(Wielder)


@remembered(8192)
def _shield_in(gear: tuple[Carried[Weapon], ...]) -> str:
    """The name of a thing that is no weapon, and stops any blow."""
    things = (item for item in gear if item.rounds and item.weapon.kind not in KINDS)
    return next((item.name for item in things if item.weapon.withstands is None), "")


class Pairing:
    __slots__ = ("cover", "foe", "intent", "match", "wielder")

    def __init__(
        self,
        by: Wielder,
        foe: str,
        stretch: int,
        sheet: Sheet,
        weapon: Weapon,
        shield: str,
        dodge: int,
        lost_arms: tuple[int, ...],
        lost_areas: tuple[int, ...],
        shelter: Cover | None,
        light: str,
    ) -> None:
        hiding = (covered(shelter), shelter.dp is not None) if shelter else ()
        quarry = Quarry(sheet, lost_arms, lost_areas, weapon.hands or 1, *hiding)
        self.wielder, self.foe, self.cover = by, foe, shelter
        self.match: Matchup = by.stance.matchup(Foe(quarry, weapon, dodge, shield), stretch, light)
        self.intent = Intent(ATTACK, foe, self, dodging(by.name, self.match.dodge))
        """To attack from here, with the dodge that pays best."""


_pairing = remembered(32768)(Pairing)


@remembered(16384)
def attack_of(pairing: Pairing, choice: Choice, late: bool) -> Action:
    by, foe = pairing.wielder, pairing.foe
    values = {WEAPON.name: by.called, **choice.values} | ({LATE.name: True} if late else {})
    shots = ((foe, choice.plan, pairing.cover, choice.block),) * choice.plan.tests
    return Action(attack.VERB, by.name, (foe,), values, (by.index, shots))


@remembered(16384)
def sweep_of(
    pairing: Pairing, burst: Choice, late: bool, dodge: int, others: tuple[Pairing, ...]
) -> Action | None:
    """An attack on one, with others whom the same burst takes in. None if one cannot be hit."""
    first = attack_of(pairing, burst, late)
    index, (shot, *_) = first.plan
    targets, shots, values, guarded = first.targets, [shot], first.values, burst.block
    for other in others[: burst.targets - 1]:
        caught = other.match.caught_in(burst, dodge)
        if caught.plan.needs[-1] <= 0:
            return None
        targets += (other.foe,)
        shots.append((other.foe, caught.plan, other.cover, caught.block))
        guarded = guarded or caught.block
    if guarded:
        guards = [block.item if block else "none" for *_, block in shots]
        values = {**values, GUARD.name: ",".join(guards)}
    return Action(attack.VERB, first.actor, targets, values, (index, shots))
