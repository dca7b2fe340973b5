"""What does not change in a fight: a combatant's sheet and weapons, and the keys that give them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import nextafter
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, GetCoreSchemaHandler, model_validator
from pydantic_core import core_schema

from calledshot.core.missions.records import Orders
from calledshot.core.weights import STYLES, Weights, WeightsEntry
from calledshot.errors import Refused
from calledshot.text.entries import (
    Entry,
    Name,
    Text,
    YesNo,
    as_list,
    between,
    items,
    many,
    one_of,
    read_with,
)
from calledshot.text.fields import name
from calledshot.text.names import fold, matches, pick
from calledshot.text.numbers import number, percent, whole

Nature = Literal["melee", "missile", "firearm", "beam", "explosive"]
"""What drives a weapon. A missile is shot or thrown by muscle or spring."""

Influence = Literal["swapped hands", "dead electronics"]
"""What an add-on can do to a sheet for a time. Each rule set says what it changes there."""

VISIONS = ("night", "infrared", "x-ray")

Spares = tuple[tuple[str, int], ...]
"""Spare rounds, as a count for each load."""


@dataclass(frozen=True, slots=True)
class Nerve:
    """When a combatant run by tactics leaves the fight."""

    health: Fraction | None = None
    alone: bool = False
    line: float = field(init=False)
    """The highest float that is not over `health`. A fraction is slow to compare."""

    def __post_init__(self) -> None:
        near = float(exact := self.health or 0)
        object.__setattr__(self, "line", near if near <= exact else nextafter(near, 0))


def read_nerve(value: object) -> Nerve:
    health, alone = None, False
    for word in fold(str(value)).replace(",", " ").replace(" %", "%").split():
        if word == "alone":
            alone = True
        elif word in ("hurt", "wounded"):
            health = Fraction(99, 100)
        elif word[0].isdigit():
            health = percent(word)
        elif word not in ("never", "no", "false", "or", "when", "at"):
            raise Refused("Write the health left at which to flee (50%), hurt, alone or never.")
    return Nerve(health, alone)


def read_orders(value: object) -> Orders | None:
    word, _, what = str(value).strip().partition(" ")
    if fold(word) in ("none", "no", "false") and not what:
        return None
    kind: Any = pick(word, ("hold", "guard", "go", "fetch"), "order")
    what = re.sub(r"^to\s+", "", what.strip()) if kind == "go" else what.strip()
    if (kind == "hold") == bool(what):
        raise Refused("Orders are hold, guard NAME, go ZONE or fetch ITEM.")
    return Orders(kind, what.strip('"'))


def read_spares(value: object) -> Spares:
    counts = value if isinstance(value, Mapping) else {"": value}
    return tuple((str(load), whole(count, 0)) for load, count in counts.items())


def read_money(value: object) -> Fraction:
    """An amount, in whatever currency: `1200`, `$1,200`, `12.50` or `500 cr`."""
    bare = re.sub(r"^[$€£¥]\s*|\s*(?:[$€£¥]|cr|credits?)$", "", str(value).strip())
    in_thousands = re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", bare)
    amount = number(bare.replace(",", "") if in_thousands else bare, 0, 10**12)
    if (amount * 100).denominator > 1:
        raise Refused(f"Money is counted in hundredths at the finest, so round {bare}.")
    return amount


def read_kit(value: object) -> dict[str, int]:
    """Counts by name, from a mapping, or from names with perhaps a count before each."""
    kit: dict[str, int] = {}
    for part in value.split(",") if isinstance(value, str) else as_list(value):
        counted = re.fullmatch(r"\s*(\d+) (?:[×x] )?(.+)", part) if isinstance(part, str) else None
        pairs = {counted[2]: counted[1]} if counted else part if isinstance(part, Mapping) else {}
        for thing, count in (pairs or {str(part): 1}).items():
            called = name(thing)
            kit[called] = kit.get(called, 0) + whole(1 if count in (None, "") else count, 0, 10**9)
    return kit


class ArmorPiece(NamedTuple):
    """One piece of armor, as it changes hands."""

    name: str
    typed: Any
    """What the key `armor` would hold to give just this."""
    line: str = ""
    """Its figures."""
    price: int | None = None


class SpareArmorEntry(Entry):
    """Armor that is carried, and not worn. The armor alone works too."""

    piece: Annotated[Any, read_with(lambda typed: typed)] = Field(
        description="The armor, as the key armor would give it."
    )
    current: dict[str, Any] = Field({}, description="Its wear, named as for `set`.")

    @model_validator(mode="before")
    @classmethod
    def _from_bare_armor(cls, data: Any) -> Any:
        return data if isinstance(data, Mapping) and matches("piece", data) else {"piece": data}


class SheetEntry(Entry):
    """The keys of a combatant's sheet. A rule set adds its own, and so may an add-on."""

    tactics: Annotated[str, one_of(tuple(STYLES), "style of tactics")] = Field(
        "careful", description="How the combatant fights when tactics play it."
    )
    weights: WeightsEntry | None = Field(None, description="Changes to that style's weights.")
    target: Name | None = Field(None, description="Whom to attack first, by name or group.")
    flee: Annotated[Nerve, read_with(read_nerve)] | None = Field(
        None, description="When to flee: the health left (50%), hurt, alone, or never."
    )
    avoid: Annotated[tuple[Text, ...], items] = Field(
        (), description="What tactics are never to use, such as aimed shots."
    )
    orders: Annotated[Orders | None, read_with(read_orders, {"type": "string"})] = Field(
        None,
        description="For tactics: hold (stay at this post), guard NAME, go ZONE or fetch ITEM.",
    )
    fights: YesNo = Field(
        True,
        description="No for one who never attacks, and cannot keep a side in the fight: a "
        "bystander, or a vehicle that only carries.",
    )
    shelters: YesNo | None = Field(
        None, description="Whether it is cover for its riders. By default, if it does not fight."
    )
    vision: Annotated[tuple[Annotated[str, one_of(VISIONS, "kind of vision")], ...], many] = Field(
        (),
        description="night sees in the dark, infrared also through smoke, and x-ray also through "
        "curtains and walls.",
    )
    money: Annotated[Fraction, read_with(read_money, {"type": ["number", "string"]})] = Field(
        Fraction(0), description="What it has to spend."
    )
    xp: Annotated[int, between(0, 10**12)] = Field(
        0, title="XP", description="Experience points. The GM awards them, and says what they buy."
    )
    kit: Annotated[dict[str, int], read_with(read_kit)] = Field(
        {}, description="Things that the rules have no figures for, as in {rope: 1, flare: 3}."
    )
    spare_armor: Annotated[tuple[SpareArmorEntry, ...], items] = Field(
        (), description="Armor that is carried, and not worn."
    )
    notes: Text = Field("", description="The GM's notes. Players never see them.")


class WeaponEntry(Entry):
    """The keys of a weapon. A rule set adds its own. A bare word is the weapon's name."""

    name: Name = Field(description="What the weapon is called in commands.")
    spare: Annotated[Spares, read_with(read_spares)] | None = Field(
        None, description="Spare rounds: a count, or a count for each load. Unlimited if not given."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Sheet:
    """A rule set subclasses this with all that it can work out once. The core fills these in."""

    data: Mapping[str, Any] = field(default_factory=dict)
    """The sheet's keys as typed. This is what a saved game holds."""
    entry: SheetEntry | None = None
    """The same keys, validated, with those of the add-ons."""
    style: str = "careful"
    weights: Weights = STYLES["careful"]
    prefers: str | None = None
    nerve: Nerve | None = None
    avoids: frozenset[str] = frozenset()
    influences: frozenset[Influence] = frozenset()
    """Those under which it was worked out. They are not saved: the add-ons are asked again."""
    orders: Orders | None = None
    fights: bool = True
    vision: frozenset[str] = frozenset()
    """A rule set may give some itself, as for sensors."""

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return _saved_as_typed(lambda sheet: sheet.data, lambda setup, data: setup.sheet(data))


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Weapon:
    """Anything carried that can be drawn, dropped or given. A rule set subclasses it."""

    name: str
    nature: Nature
    reach: int
    """The farthest that it can strike."""
    capacity: int = 0
    """Rounds when full; 0 if it uses none. For a consumable, how many are carried at first."""
    load: str = ""
    """The load that it starts with; "" is ordinary ammunition."""
    consumable: bool = False
    """Whether the thing itself is spent, like a grenade. Its rounds are then its count."""

    # The core fills these in.
    shelf: str = "weapons"
    """The key that lists it in an encounter."""
    data: Any = None
    """Its entry as typed. This is what a saved game holds."""
    spares: Spares | None = None

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return _saved_as_typed(
            lambda weapon: [weapon.shelf, weapon.data], lambda setup, data: setup.weapon(*data)
        )


def _saved_as_typed(
    write: Callable[[Any], Any], rebuild: Callable[[Any, Any], Any]
) -> core_schema.CoreSchema:
    """Saves what was typed, whose format is public, and so leaves the classes free to change."""
    return core_schema.with_info_plain_validator_function(
        lambda data, info: rebuild(info.context, data),
        serialization=core_schema.plain_serializer_function_ser_schema(write),
    )
