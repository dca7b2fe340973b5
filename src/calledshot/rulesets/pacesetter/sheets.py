"""A character's sheet, the switches, and all that changes in play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from calledshot.core.combatant import EMPTY_HANDED, Carried, Combatant
from calledshot.core.sheets import Sheet, SheetEntry
from calledshot.core.state import State
from calledshot.core.switches import FromTable, Switches
from calledshot.errors import Refused
from calledshot.rulesets.pacesetter.action_table import HEADER, ActionTable, read
from calledshot.rulesets.pacesetter.weapons import FISTS, Arm
from calledshot.text.entries import Length, Skills, YesNo, between
from calledshot.text.units import FOOT

HIGHEST_SCORE = 300
MOST_POINTS = 10_000


class Options(Switches):
    weapon_columns: YesNo = Field(
        True, description="A missile's defense column comes from the weapon, not a d10 (book)."
    )
    weapon_shifts: YesNo = Field(
        True, description="A melee weapon shifts the defender's column (book)."
    )
    action_table: Annotated[
        ActionTable | None, FromTable(HEADER, read, "stand-in-action-table")
    ] = Field(None, description="A CSV file of the game's Action Table, to replace our stand-in.")


GOVERNS = {
    "weapon_columns": "weapon-column rolled-column shotgun-at-25-ft",
    "weapon_shifts": "weapon-shift",
    "action_table": "stand-in-action-table action-table",
}


class CharacterEntry(SheetEntry):
    stamina: Annotated[int, between(1, MOST_POINTS)] = Field(
        50, description="Stamina when fresh. At 0 a combatant is unconscious."
    )
    wound_boxes: Annotated[int, between(1, MOST_POINTS)] = Field(
        15, description="How many wounds kill."
    )
    luck: Annotated[int, between(0, MOST_POINTS)] = Field(
        2, description="Luck points, to spend against missiles."
    )
    skills: Skills = Field({}, description="Percentile scores by name, such as guns: 65.")
    unskilled: Annotated[int, between(0, HIGHEST_SCORE)] = Field(
        25, description="The score for attacking with a skill that is not listed."
    )
    move: Annotated[Length, between(0, None)] = Field(
        30 * FOOT, description="How far the combatant moves in a round; 30 ft if not given."
    )
    fights: YesNo = Field(True, description="No for a bystander, or a vehicle that only carries.")
    living: YesNo = Field(True, description="No for a machine, which takes only wounds.")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class CharacterSheet(Sheet):
    stamina: int
    wound_boxes: int
    luck: int
    skills: Mapping[str, int]
    unskilled: int
    move: int
    fights: bool
    living: bool

    def first_skill(self, names: tuple[str, ...]) -> str | None:
        for name in names:
            if name in self.skills:
                return name
        return None


def build(entry: CharacterEntry) -> CharacterSheet:
    for skill, score in entry.skills.items():
        if not 0 <= score <= HIGHEST_SCORE:
            raise Refused(
                f"The skill {skill} is {score}. A score runs from 0 to {HIGHEST_SCORE}.",
                path=("skills", skill),
            )
    own = CharacterEntry.model_fields.keys() - SheetEntry.model_fields.keys()
    return CharacterSheet(**{key: getattr(entry, key) for key in own})


@dataclass(slots=True, eq=False)
class Character(Combatant):
    sheet: CharacterSheet
    gear: tuple[Carried[Arm], ...]
    stamina: int = 0
    wounds: int = 0
    luck: int = 0
    moved: int = 0
    """How far, in this turn."""
    down: bool = False
    """Knocked down, and yet to pay for it."""
    rising: bool = False
    """This turn's attack has gone on getting up."""

    def arm(self, index: int) -> Arm:
        return FISTS if index == EMPTY_HANDED else self.gear[index].weapon


@dataclass(slots=True, eq=False)
class Battle(State):
    combatants: Mapping[str, Character]
    house: Options
    order: tuple[str, ...] = ()
    """The sides that are still to act this round."""
    rolled: tuple[str, ...] = ()
    """All the sides that have a place in it."""
