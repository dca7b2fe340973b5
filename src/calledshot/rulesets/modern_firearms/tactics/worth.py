"""What a way of shooting is worth to tactics: hits, counting for less the later they come."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from calledshot.core.memo import remembered
from calledshot.dice.counting import plain
from calledshot.rulesets.modern_firearms import book, harm
from calledshot.rulesets.modern_firearms.combat import plan
from calledshot.rulesets.modern_firearms.sheets.character import ShooterSheet
from calledshot.rulesets.modern_firearms.sheets.guns import Gun
from calledshot.rulesets.modern_firearms.turns import order

WASTED = 10
"""No round is fired by choice at a lower chance."""


class Volley(NamedTuple):
    worth: float
    steady: int
    rounds: int


@lru_cache(maxsize=16384)
def best_volley(
    gun: Gun, chance: int, recoil: int, kick: int, fewest: int, most: int, patience: float
) -> Volley:
    """How long to steady and how many rounds to fire, at a `chance` that leaves recoil out.

    Recoil is a debt of counts: all later shooting waits until it has been steadied off.
    """
    if chance <= 0:
        return Volley(0, 0, 0)

    def cycle(recoil: int, rounds: int) -> tuple[float, float]:
        """The hits of a volley, and the worth of what comes after it."""
        hits = sum(min(max(chance - recoil - kick * n, 0), 100) for n in range(rounds)) / 100
        debt = order.counts_to_steady(recoil + kick * rounds)
        return hits, patience ** (plan.firing_counts(gun, rounds, False) + debt)

    hits, later = cycle(0, fewest)
    ever_after = hits / (1 - later)
    best = Volley(0, 0, 0)
    fully = order.counts_to_steady(recoil)
    soonest = order.counts_to_steady(max(recoil - chance + min(chance, WASTED), 0))
    for steady in range(soonest, min(fully, soonest + 40) + 1):
        left = order.steadied(recoil, steady)
        for rounds in range(fewest, most + 1):
            if rounds > fewest and chance - left - kick * (rounds - 1) < WASTED:
                break
            hits, later = cycle(left, rounds)
            worth = patience**steady * (hits + later * ever_after)
            if worth > best.worth * 1.0001:
                best = Volley(worth, steady, rounds)
    return best


@remembered(4096)
def mean_harm(gun: Gun, band: int, sheet: ShooterSheet) -> float:
    return float(mean_damage(gun, book.BANDS[band], sheet))


def mean_damage(gun: Gun, band: book.RangeBand, sheet: ShooterSheet) -> Fraction:
    """The damage of both kinds that a hit does to someone, on average."""
    if sheet.vehicle and gun.frangible:
        return Fraction(0)
    ways = plain(gun.caliber.dice, gun.caliber.sides)
    total = 0
    for rolled, count in ways.items():
        points = gun.damage_of(rolled, band)
        total += count * sum(harm.through_armor(sheet, points, gun.penetration))
    return Fraction(total, sum(ways.values()))
