"""A sheet with one weapon, and its matchups."""

from __future__ import annotations

from calledshot.core.combatant import Modifier
from calledshot.core.memo import remembered
from calledshot.core.plugins.setup import Setup
from calledshot.rulesets.paradox.combat import ranges
from calledshot.rulesets.paradox.downtime.records import Altered
from calledshot.rulesets.paradox.sheets.ammunition import LOADED
from calledshot.rulesets.paradox.sheets.character import Sheet
from calledshot.rulesets.paradox.sheets.weapons import LINE_OF_SIGHT, Weapon
from calledshot.rulesets.paradox.state import Impairment
from calledshot.rulesets.paradox.tactics.matchup import CLOSE, Foe, Matchup
from calledshot.rulesets.paradox.tactics.worth import Quarry, Shooter, ways

_MOST_MATCHUPS = 2000


class _Appeal(dict[Sheet, float]):
    """How well a weapon does against each kind of foe, at its best range."""

    def __init__(self, setup: Setup, shooter: Shooter) -> None:
        self._setup, self._shooter = setup, shooter

    def __missing__(self, sheet: Sheet) -> float:
        found = ways(self._setup, self._shooter, Quarry(sheet), 0, 0, 0)
        return self.setdefault(sheet, found[0].worth if found else 0.0)


class Stance:
    __slots__ = ("appeal", "ends", "matchup", "setup", "shooter", "weapon")

    def __init__(self, setup: Setup, shooter: Shooter) -> None:
        self.setup, self.shooter, self.weapon = setup, shooter, shooter.weapon
        self.ends = [-1, *sorted({CLOSE, *ranges.stretches(*shooter[:3])})]
        """Of the stretches within which range changes nothing."""
        self.matchup = remembered(_MOST_MATCHUPS)(self._work_out)
        self.appeal = _Appeal(setup, shooter)

    def _work_out(self, foe: Foe, stretch: int, light: str) -> Matchup:
        near, far = [*self.ends, 100 * LINE_OF_SIGHT][stretch - 1 : stretch + 1]
        return Matchup(self, foe, near, far, light)


@remembered(2048)
def stance(
    setup: Setup,
    sheet: Sheet,
    weapon: Weapon,
    load: str,
    impairment: Impairment,
    effects: tuple[Modifier, ...],
    altered: Altered,
) -> Stance:
    return Stance(setup, Shooter(sheet, weapon, LOADED[load], impairment, effects, altered))
