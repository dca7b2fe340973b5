"""A turn as tactics choose it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.commands.declarations import Action
from calledshot.core.memo import remembered
from calledshot.core.space import Point
from calledshot.rulesets.paradox.sheets.character import MENTAL, PHYSICAL, SPIRITUAL
from calledshot.rulesets.paradox.skills.stamina import TRANSFER_RATE
from calledshot.rulesets.paradox.state import Character
from calledshot.rulesets.paradox.tactics.grenades import Lob
from calledshot.rulesets.paradox.verbs import actions

if TYPE_CHECKING:
    from calledshot.rulesets.paradox.tactics.pairing import Pairing

ATTACK, RUN, RELOAD, GET_UP, GIVE_UP, THROW, AID, POWER = range(8)

TIRED = 12
"""With no more stamina than this, a character stops dodging and draws on the other realms."""


class Use(NamedTuple):
    """A power by name, and the stamina to put into it."""

    name: str
    stamina: int


@dataclass(slots=True)
class Intent:
    """`deed` is the action. The dodge and the move to `to` come before it.

    On the way to give first aid, and in giving it, `foe` is the patient. Never change one: the
    usual ones are kept, and serve in many fights.
    """

    deed: int
    foe: str = ""
    pairing: Pairing | None = None
    """The weapon and the line of fire, as they were when it was chosen."""
    dodge: Action | None = None
    to: Point | None = None
    lob: Lob | None = None
    power: Use | None = None
    weapon: int = EMPTY_HANDED
    """The place in the gear of the one to reload."""


@remembered(4096)
def dodging(name: str, points: int, manner: str = "dodging") -> Action | None:
    """With a `manner`, it is left for the attack or the run to tell."""
    values = {actions.POINTS.name: points}
    return Action(actions.DODGE, name, (), values, points, manner) if points else None


def second_wind(c: Character, realms: tuple[str, ...] = (MENTAL, SPIRITUAL)) -> int:
    """The physical stamina that the other realms can give and still stay clear of fainting."""
    points = sum(max(0, c.pool(realm) - TIRED) // TRANSFER_RATE for realm in realms)
    return min(points, max(0, c.full_pool(PHYSICAL) - c.stamina))
