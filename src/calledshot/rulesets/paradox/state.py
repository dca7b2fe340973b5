"""What changes in a Paradox game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from calledshot.core import scene, state
from calledshot.core.combatant import Carried, Combatant, Modifier
from calledshot.rulesets.paradox.downtime.records import (
    NO_CASE,
    UNALTERED,
    Affliction,
    Altered,
    Case,
    Hazard,
)
from calledshot.rulesets.paradox.explosives.records import Charge, Thing
from calledshot.rulesets.paradox.sheets.character import MENTAL, PHYSICAL, SPIRITUAL, Sheet
from calledshot.rulesets.paradox.sheets.weapons import Weapon
from calledshot.rulesets.paradox.switches import HouseRules

NOWHERE = (0,) * 10
"""Nothing in any of the ten areas."""

_POOLS = {PHYSICAL: "stamina", MENTAL: "mental_stamina", SPIRITUAL: "spiritual_stamina"}


class Impairment(NamedTuple):
    """What wounds have cost a character. It follows from them, and is kept for speed."""

    areas: int = 0
    """How many areas outside the head and trunk are unusable."""
    arms: tuple[int, ...] = ()
    """The lost arms, as places in the sheet's `arms`; 0 is the weapon hand."""
    legs: int = 0


class Stood(NamedTuple):
    """A character as the action segment began, kept if hit before acting in a shared phase."""

    stamina: int
    impairment: Impairment
    in_hand: int
    x: int
    y: int
    z: int = 0
    prone: bool = False


class Form(NamedTuple):
    """All that a test or an attack's plan reads of the one who makes it."""

    sheet: Sheet
    impairment: Impairment
    effects: tuple[Modifier, ...]
    altered: Altered
    dodge: int


@dataclass(slots=True, eq=False)
class Character(Combatant):
    """Times are milliseconds on the game clock."""

    sheet: Sheet
    gear: tuple[Carried[Weapon], ...]
    initiative: int = 0
    stamina: int = 0
    """The physical pool."""
    mental_stamina: int = 0
    spiritual_stamina: int = 0
    wounds: tuple[int, ...] = NOWHERE
    mental_wounds: int = 0
    spiritual_wounds: int = 0
    hits_lost: tuple[int, ...] = NOWHERE
    """What permanent damage has taken off each area's threshold."""
    impairment: Impairment = Impairment()  # noqa: RUF009 (a tuple, so it can be shared)
    dodge: int = 0
    prone: bool = False
    moved: int = 0
    """How far, in this phase."""
    stood: Stood | None = None
    fell: tuple[int, int, int] | None = None
    """The round, phase and time at which the character fell unconscious."""
    wounded_at: int | None = None
    """When the latest wounds were taken, if they have had no first aid."""
    aid_tries: int = 0
    aid_level: int = 0
    aided_at: int | None = None
    dying_since: int | None = None
    rested_at: int | None = None
    mended_at: int | None = None
    afflictions: tuple[Affliction, ...] = ()
    case: Case = NO_CASE
    altered: Altered = UNALTERED
    running: bool = False
    """Whether this phase's action is a run."""
    fumbled: str = ""
    """The name of the weapon that a lost arm let go of."""
    suit: tuple[int, ...] = NOWHERE
    """The wounds that powered armor has taken."""

    def pool(self, realm: str) -> int:
        """The stamina left in a realm."""
        points: int = getattr(self, _POOLS[realm])
        return points

    def set_pool(self, realm: str, points: int) -> None:
        setattr(self, _POOLS[realm], points)

    @property
    def form(self) -> Form:
        impairment = (self.stood or self).impairment
        return Form(self.sheet, impairment, self.effects, self.altered, self.dodge)

    @property
    def strain(self) -> int:
        """What heat or cold adds to a task's stamina, or takes off a might test's result."""
        return self.altered.strain

    @property
    def hits(self) -> int:
        hits = self.sheet.physical.hits + self.altered.hits
        return hits if hits > 0 else 1

    def full_pool(self, realm: str) -> int:
        if not self.sheet.living:
            return 0
        if realm == PHYSICAL:
            points = self.sheet.physical.stamina + self.altered.stamina
        else:
            points = self.sheet.realm(realm).stamina
        return points if points > 0 else 1

    def threshold(self, area: int) -> int:
        threshold = self.sheet.threshold + self.altered.threshold - self.hits_lost[area]
        return threshold if threshold > 0 else 1


@dataclass(slots=True, eq=False)
class State(state.State):
    combatants: Mapping[str, Character]
    house: HouseRules
    phase: int = 0
    phases: tuple[tuple[str, ...], ...] = ()
    """Who acts in each phase, by its number. Those below `phase` are still to come."""
    shared: tuple[str, ...] = ()
    """Those who share this phase, if more than one began it."""
    objects: tuple[Thing, ...] = ()
    primed: tuple[Charge, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    temperature: int | None = None


Scene = scene.Scene[State]
