"""An attack before any die is rolled: its score and columns, and what a row then means."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from calledshot.core import modifiers, turns
from calledshot.core.combatant import DROPPED, Carried
from calledshot.core.space import Placed, distance, routes, sight
from calledshot.core.space.sight import LineOfFire
from calledshot.rulesets.pacesetter.book.action_table import (
    COLUMNS,
    CRUSHING,
    ActionTable,
    Row,
    held,
    stand_in,
)
from calledshot.rulesets.pacesetter.sheets.character import CharacterSheet
from calledshot.rulesets.pacesetter.sheets.weapons import USUAL_BURST, Arm
from calledshot.rulesets.pacesetter.state import Character, State
from calledshot.text.units import FOOT

SKILL_PER_COLUMN = 15
MOST_LUCK = 2
BURST_WIDTH = 10 * FOOT
"""How far to each side of its first target a burst can be swept, however near the shooter."""
QUARTERS_LEFT = {"": 4, "dim": 3, "dark": 2}
"""Of the score, by the light."""
ROLLED = 0
"""In place of a column that a d10 will give."""


class Attack(NamedTuple):
    by: str
    weapon: Arm
    missile: bool
    bullets: int = 1
    auto: bool = False
    call: str = ""
    """The part that a called shot is aimed at."""
    stray: bool = False


class Score(NamedTuple):
    """How the number that the d100 must not exceed comes about."""

    skill: str | None
    """None for one who is unskilled."""
    base: int
    own: int
    """After calling a shot."""
    lit: int
    """After the light, and before the GM's modifiers."""
    needed: int


class Guard(NamedTuple):
    """How well someone fends off blows."""

    column: int
    """The core column."""
    level: int = 0
    skill: str = ""
    helpless: Literal["", "surprised", "fallen"] = ""


class Defense(NamedTuple):
    """The columns in which a hit on one target is read."""

    column: int
    """Before Luck."""
    core: int
    """The column without the weapon options, which a called shot also checks."""
    luck: int = 0

    def needs_die(self, called: bool) -> bool:
        return (self.core if called else self.column) == ROLLED

    def final(self, die: int = ROLLED) -> int | None:
        """The column in which the hit resolves; None while its d10 is unrolled."""
        column = self.column or die
        return held(column + self.luck) if column else None


_OF_MISSILES = {column: Defense(column, ROLLED) for column in (ROLLED, *COLUMNS)}


class Outcome(NamedTuple):
    column: int
    cell: str
    as_called: bool = False


def outcome(row: Row, defense: Defense, called: bool, die: int) -> Outcome:
    """What a hit comes to. `die` is the d10, where the defense needs one."""
    column = held((defense.column or die) + defense.luck)
    cell = row[column - 1]
    if called and cell[0] == CRUSHING:
        return Outcome(column, cell, True)
    if called and row[(defense.core or die) - 1][0] == CRUSHING:
        return Outcome(column, CRUSHING, True)
    return Outcome(column, cell)


def table_of(state: State) -> ActionTable:
    return state.house.action_table or stand_in()


@lru_cache(maxsize=4096)
def score(
    sheet: CharacterSheet,
    weapon: Arm,
    missile: bool,
    halved: bool,
    light: str,
    shifts: modifiers.Modifiers,
) -> Score:
    skill = sheet.first_skill(weapon.skills_as(missile))
    base = sheet.skills[skill] if skill else sheet.unskilled
    own = base // 2 if halved else base
    lit = own * QUARTERS_LEFT[light] // 4
    return Score(skill, base, own, lit, lit + modifiers.total(shifts))


def score_of(
    state: State,
    c: Character,
    weapon: Arm,
    missile: bool,
    called: bool = False,
    auto: bool = False,
    light: str = "",
    given: modifiers.Modifiers = (),
) -> Score:
    """No modifier counts on automatic fire."""
    halved = called and state.house.called_shots == "half"
    if auto:
        return score(c.sheet, weapon, missile, halved, "", ())
    return score(c.sheet, weapon, missile, halved, light, c.effects + given)


def lobbed(state: State, c: Character, target: Character, line: LineOfFire) -> LineOfFire:
    """A grenade's line: walls that it flies over are no cover."""
    to = target.x, target.y
    if line.cover and line.cover.layers and routes.flight(state, c, *to) == to:
        return line._replace(cover=sight.taken(state, c, target))
    return line


def in_one_burst(c: Placed, a: Placed, b: Placed) -> bool:
    """Whether two targets are close together, or at most a right angle apart as `c` sees them."""
    ahead = (a.x - c.x) * (b.x - c.x) + (a.y - c.y) * (b.y - c.y) >= 0
    return ahead or distance(a, b) <= 2 * BURST_WIDTH


def against_missile(state: State, weapon: Arm, far: int) -> Defense:
    return _OF_MISSILES[weapon.column_at(far) if state.house.weapon_columns else ROLLED]


def against_blow(state: State, weapon: Arm, guard: Guard) -> Defense:
    shift = (weapon.shift or 0) if state.house.weapon_shifts else 0
    return _shifted(guard.column, shift)


@cache
def _shifted(column: int, shift: int) -> Defense:
    return Defense(held(column + shift), column)


def guard_of(state: State, target: Character, surprised: bool | None = None) -> Guard:
    """`surprised` is the GM's word on it, which overrules an ambush."""
    if turns.is_surprised(state, target) if surprised is None else surprised:
        return Guard(1, helpless="surprised")
    if target.status in DROPPED:
        return Guard(1, helpless="fallen")
    return ready_guard(target.sheet, target.gear)


@lru_cache(maxsize=4096)
def ready_guard(sheet: CharacterSheet, gear: tuple[Carried[Arm], ...]) -> Guard:
    """By the highest skill among the hand weapons carried."""
    known = [
        (sheet.skills[skill], skill)
        for item in gear
        if item.weapon.shift is not None
        and (item.rounds or not item.weapon.consumable)
        and (skill := sheet.first_skill(item.weapon.strikes_with))
    ]
    level, skill = max(known) if known else (sheet.skills.get("melee", 0), "melee")
    return Guard(held(-(-level // SKILL_PER_COLUMN)), level, skill)


def burst_size(item: Carried[Arm]) -> int:
    """The weapon's burst, or all that is left in it."""
    full = item.weapon.burst or USUAL_BURST
    return min(full, item.rounds) if item.weapon.capacity else full
