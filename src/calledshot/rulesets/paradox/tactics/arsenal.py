"""All that one character can fight with, sorted out once for each state of gear and limbs."""

from __future__ import annotations

from calledshot.core import gear
from calledshot.core.combatant import EMPTY_HANDED, Carried, Modifier
from calledshot.core.memo import remembered
from calledshot.core.plugins.setup import Setup
from calledshot.core.space import distance, sight
from calledshot.rulesets.paradox.downtime.records import Altered
from calledshot.rulesets.paradox.harm.first_aid import SKILL as FIRST_AID
from calledshot.rulesets.paradox.harm.wounds import arms_left
from calledshot.rulesets.paradox.sheets.character import Sheet
from calledshot.rulesets.paradox.sheets.weapons import BARE_HANDS, KINDS, MELEE, Weapon
from calledshot.rulesets.paradox.state import Character, Impairment, State
from calledshot.rulesets.paradox.switches import house_of
from calledshot.rulesets.paradox.tactics.matchup import Matchup
from calledshot.rulesets.paradox.tactics.pairing import Wielder, wielder
from calledshot.rulesets.paradox.tactics.stance import stance


class Arsenal:
    """`usable` has the `wielders` for which there are arms enough."""

    __slots__ = ("habit", "hands", "usable", "wielders")

    def __init__(
        self,
        setup: Setup,
        name: str,
        sheet: Sheet,
        carried: tuple[Carried[Weapon], ...],
        in_hand: int,
        impairment: Impairment,
        effects: tuple[Modifier, ...],
        altered: Altered,
    ) -> None:
        def wielding(index: int, called: str, weapon: Weapon, load: str) -> Wielder:
            own = stance(setup, sheet, weapon, load, impairment, effects, altered)
            return wielder(name, index, called, own)

        self.hands = wielding(EMPTY_HANDED, gear.BARE_HANDS[0], BARE_HANDS, "")
        self.wielders = {
            index: wielding(index, item.name, item.weapon, item.load)
            for index, item in enumerate(carried)
            if item.weapon.kind in KINDS
        }
        """By their place in the gear."""
        lost, every = impairment.arms, self.wielders.values()
        self.usable = [by for by in every if not lost or arms_left(sheet, lost) >= by.weapon.hands]
        busy = sheet.powers or (FIRST_AID in sheet.skills and house_of(setup).bleeding)
        self.habit = None if busy or not _is_best(carried, in_hand) else self.wielders.get(in_hand)
        """The weapon in hand, unless something else could be better: a power, or first aid."""

    def at(self, index: int) -> Wielder:
        """With the weapon at that place in the gear, or with bare hands."""
        return self.wielders.get(index, self.hands)


def _is_best(carried: tuple[Carried[Weapon], ...], in_hand: int) -> bool:
    """A blade that is carried by one who shoots is not held to be better."""
    if in_hand == EMPTY_HANDED:
        return False
    held = carried[in_hand].weapon
    others = [item.weapon for item in carried if item.weapon is not held]
    return not (held.consumable or any(held.kind == MELEE or o.kind != MELEE for o in others))


_arsenal = remembered(8192)(Arsenal)


def arsenal_of(state: State, c: Character) -> Arsenal:
    lost = c.stood.impairment if c.stood else c.impairment
    return _arsenal(state.setup, c.name, c.sheet, c.gear, c.in_hand, lost, c.effects, c.altered)


def matchup(state: State, c: Character, index: int, foe: Character) -> Matchup:
    """With a weapon or bare hands, whether or not there is a shot, as the two stood this phase."""
    own, line = arsenal_of(state, c), sight.line(state, c, foe)
    far = distance(c.stood or c, foe.stood or foe)
    return own.at(index).along((far, line.cover, line.light), foe).match
