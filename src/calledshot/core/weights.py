"""What tactics care about: one record for each style, which a sheet's `weights` may alter."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from calledshot.text.entries import Entry, Number, Whole, between


@dataclass(frozen=True, slots=True)
class Weights:
    """`WeightsEntry` says what each means."""

    caution: float
    dodge: int
    patience: float
    reluctance: float
    menace: float
    spread: float
    haste: float
    lurk: int
    choices: int
    retreat: int = 0
    maiming: int = 1
    bold: bool = field(init=False)
    """Whether one does without cover, and does not mind where a miss goes."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "bold", self.caution < 0.5)


STYLES = {
    "aggressive": Weights(0.25, 2, 0.4, 1.1, 1, 1, 1, 0, 4),
    "careful": Weights(1, 2, 1, 1.5, 1, 1, 1, 0, 4),
    "coward": Weights(2, 3, 0.7, 3, 1, 1, 1, 0, 4),
    "careless": Weights(0, 0, 0.4, 1.1, 0, 0, 1, 0, 1),
}
CARELESS = "careless"

CHOICES: dict[str, tuple[float, ...]] = {
    "caution": (0.25, 1, 3),
    "dodge": (0, 2, 4),
    "patience": (0.4, 1, 3),
    "reluctance": (1, 1.5, 5),
    "menace": (0, 1, 2),
    "spread": (-1, 1, 3),
    "haste": (0, 1, 2),
    "lurk": (0, 3, 8),
    "retreat": (0, 1),
    "maiming": (1, 2),
}
"""The values that are worth trying, in a search for the best plan."""

_Factor = Annotated[Number, between(0, 10)]


class WeightsEntry(Entry):
    """Changes to the weights of a style of tactics."""

    caution: _Factor | None = Field(
        None,
        description="How much harm taken weighs against harm done: 1 for the careful. Under 0.5, "
        "one takes no cover.",
    )
    dodge: Annotated[Whole, between(0, 20)] | None = Field(
        None, description="The most that is put into a dodge: 2 for the careful."
    )
    patience: Annotated[Number, between(Fraction(1, 10), 10)] | None = Field(
        None,
        description="How many turns spent on getting ready count as one: 1 for the careful. Above "
        "1, where a blow costs stamina, one waits out a dodge rather than tire for a poor chance.",
    )
    reluctance: Annotated[Number, between(1, 100)] | None = Field(
        None,
        description="How many times better an attack must be to be worth moving for: 1.5 for the "
        "careful. Leaving cover doubles it.",
    )
    menace: _Factor | None = Field(
        None, description="How much it counts that an enemy is dangerous: 1. At 0, not at all."
    )
    spread: Annotated[Number, between(-10, 10)] | None = Field(
        None,
        description="How much it counts against a target that friends are already after it: 1. "
        "Below 0, it counts for it.",
    )
    haste: Annotated[Whole, between(0, 2)] | None = Field(
        None,
        description="With a goal to get to: 0 fights whoever is in view first, 1 does so with time "
        "to spare, and 2 never stops, and dodges on the run even with no gun about.",
    )
    lurk: Annotated[Whole, between(0, 1000)] | None = Field(
        None, description="The rounds for which one waits for the enemy before going to look: 0."
    )
    choices: Annotated[Whole, between(1, 7)] | None = Field(
        None, description="How many of the nearest enemies are weighed: 4."
    )
    retreat: Annotated[Whole, between(0, 1)] | None = Field(
        None,
        description="At 1, a shooter backs away before every shot, even from cover, where a step "
        "costs no attack: 0.",
    )
    maiming: Annotated[Whole, between(0, 2)] | None = Field(
        None,
        description="Where a limb can be put out of use, whether to aim at one: 0 never, 1 with "
        "at least 25 chances in 100 of hitting it, and 2 whenever it pays. It is 1 in every style.",
    )

    def over(self, style: Weights) -> Weights:
        given = {name: value for name, value in self if value is not None}
        plain: dict[str, Any] = {
            k: float(n) if type(n) is Fraction else n for k, n in given.items()
        }
        return replace(style, **plain)
