"""What an attack is worth, for tactics: the share of a target that it can expect to put down."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from calledshot.rulesets.pacesetter.book.action_table import (
    COLUMNS,
    RESULTS,
    ActionTable,
    knocks_down,
)
from calledshot.rulesets.pacesetter.combat import plan
from calledshot.rulesets.pacesetter.combat.plan import MOST_LUCK, ROLLED, Defense
from calledshot.rulesets.pacesetter.sheets.character import MOST_POINTS
from calledshot.rulesets.pacesetter.state import Character

KNOCKDOWN_WORTH = 0.2
"""As a share of what a hit leaves standing."""
WORTH_A_LUCK_POINT = 0.04
"""A point is spent if it saves this share of what the target would have left after a hit."""
LAST_GASP = 0.01
"""The least that is counted as left, so that no point is spent for nothing."""

Vigor = tuple[int, int]
"""The stamina and the wound boxes that stand between a target and a fall."""


def vigor_of(c: Character) -> Vigor:
    stamina = (c.stamina or 1) if c.sheet.living else MOST_POINTS
    boxes = c.sheet.wound_boxes - c.wounds
    return stamina, boxes if boxes > 0 else 1


@lru_cache(maxsize=1 << 16)
def worth(
    table: ActionTable,
    needed: int,
    defense: Defense,
    vigor: Vigor,
    called: bool,
    armed: bool,
    hits: int,
) -> float:
    total, (stamina, boxes) = 0.0, vigor
    for cell, chance in _chances(table, needed, defense, called):
        result = RESULTS[cell[0]]
        lost = result.dice * (result.sides + 1) / 2 * result.times
        share = min(hits * max(lost / stamina, result.wounds(armed) / boxes), 1)
        total += chance * (share + KNOCKDOWN_WORTH * (1 - share) * knocks_down(cell))
    return total


@lru_cache(maxsize=4096)
def _chances(
    table: ActionTable, needed: int, defense: Defense, called: bool
) -> tuple[tuple[str, float], ...]:
    dice = COLUMNS if defense.needs_die(called) else (ROLLED,)
    cells = Counter(
        plan.outcome(row, defense, called, die).cell
        for face in range(1, 101)
        if (row := table.row(needed - face))
        for die in dice
    )
    return tuple((cell, ways / (100 * len(dice))) for cell, ways in cells.items())


@lru_cache(maxsize=1 << 14)
def luck_to_spend(
    table: ActionTable,
    needed: int,
    defense: Defense,
    vigor: Vigor,
    luck: int,
    called: bool,
    hits: int,
) -> int:
    """The Luck that a target is wise to spend. Against a feeble shot, it is saved."""
    if needed <= 0:
        return 0
    losses = [
        worth(table, needed, defense._replace(luck=points), vigor, called, True, hits)
        for points in range(min(luck, MOST_LUCK) + 1)
    ]
    # Luck is of no use to the fallen, so the deadlier a hit would be, the less is it worth keeping.
    price = WORTH_A_LUCK_POINT * max(1 - losses[0] * 100 / min(needed, 100), LAST_GASP)
    return min(range(len(losses)), key=lambda points: losses[points] + points * price)
