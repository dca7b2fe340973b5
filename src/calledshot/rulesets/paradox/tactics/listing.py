"""The actions that are worth setting side by side for a player."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from calledshot.core import sides
from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.commands.declarations import Action
from calledshot.core.commands.options import WEAPON
from calledshot.core.tactics.deeds import weapon_name
from calledshot.rulesets.paradox.combat.plan import Attack
from calledshot.rulesets.paradox.explosives.items import Item
from calledshot.rulesets.paradox.sheets.ammunition import SINGLE
from calledshot.rulesets.paradox.sheets.weapons import KINDS
from calledshot.rulesets.paradox.skills.skill_tests import skill_level
from calledshot.rulesets.paradox.state import Character, State
from calledshot.rulesets.paradox.tactics import powers
from calledshot.rulesets.paradox.tactics.arsenal import matchup
from calledshot.rulesets.paradox.verbs import actions, attack, explosives
from calledshot.rulesets.paradox.verbs.attack.options import spelled

_DODGES = (1, 2, 3)


def list_attacks(state: State, c: Character, target: Character) -> list[Action]:
    """Each weapon in each mode, unaimed and at the head; and what tactics would do with it."""
    weapons = [index for index, item in enumerate(c.gear) if item.weapon.kind in KINDS]
    ways = [
        {WEAPON.name: weapon_name(c, index)} | spelled(way, target.sheet.body)
        for index in weapons or [EMPTY_HANDED]
        for way in _ways(state, c, index, target)
    ]
    return list(dict.fromkeys(Action(attack.VERB, c.name, (target.name,), way) for way in ways))


def _ways(state: State, c: Character, index: int, foe: Character) -> Iterator[Attack]:
    match = matchup(state, c, index, foe)
    weapon, house = match.weapon, state.house
    steady = min(max(4, skill_level(c.sheet, weapon.skill)), house.auto_fire_cap)
    unaimed = [
        Attack(weapon, house.difficulty, mode=mode, rounds=steady)
        for mode in weapon.modes or (SINGLE,)
    ]
    yield from unaimed
    yield from (unaimed[0]._replace(aim=area) for area in foe.sheet.body.mortal[:1])
    yield from (choice.plan.attack for choice in match.choices(c.dodge, foe.dodge)[:1])


def list_actions(state: State, c: Character, foes: Sequence[Character]) -> Iterator[Action]:
    """Dodges, runs and throws; getting up; and first aid."""
    for points in _DODGES:
        if points > c.dodge:
            yield Action(actions.DODGE, c.name, (), {actions.POINTS.name: points})
    for foe in foes:
        yield Action(actions.RUN, c.name, (foe.name,))
        yield from powers.listed(c, foe)
        for item in c.gear:
            if isinstance(item.weapon, Item):
                yield Action(
                    explosives.THROW, c.name, (foe.name,), {explosives.ITEM.name: item.name}
                )
    if c.prone:
        yield Action(actions.STAND, c.name)
    for patient in state.combatants.values():
        if patient.wounded_at is not None and sides.friendly(state, c.side, patient.side):
            yield Action(actions.AID, c.name, (patient.name,))
