"""A character as JSON, as a card, and as values that the GM can set."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import compress
from typing import Any, Literal

from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.correcting import attribute
from calledshot.core.display import Band, BodyArea, Card, Meter
from calledshot.core.ruleset import Settable
from calledshot.rulesets.paradox.combat import ranges
from calledshot.rulesets.paradox.harm.first_aid import mend
from calledshot.rulesets.paradox.harm.wounds import check_limbs
from calledshot.rulesets.paradox.sheets.ammunition import LOADED, STANDARD
from calledshot.rulesets.paradox.sheets.body import AREAS
from calledshot.rulesets.paradox.sheets.calibers import BANDS
from calledshot.rulesets.paradox.sheets.character import MENTAL, PHYSICAL, REALMS, SPIRITUAL
from calledshot.rulesets.paradox.sheets.weapons import BARE_HANDS, GUN
from calledshot.rulesets.paradox.state import NOWHERE, Character, Scene
from calledshot.rulesets.paradox.turns.order import schedule
from calledshot.text.numbers import whole, yes_no

_MOST_WOUNDS = 10**30


def describe(c: Character) -> dict[str, Any]:
    passing = {"dodge": c.dodge, "prone": c.prone, "fumbled": c.fumbled}
    return {
        "initiative": c.initiative,
        "stamina": {realm: c.pool(realm) for realm in REALMS},
        "wounds": {str(area): c.wounds[area] for area in AREAS} | _realm_wounds(c),
        **({"suit": {str(area): c.suit[area] for area in AREAS}} if c.sheet.suit else {}),
        **{name: value for name, value in passing.items() if value},
    }


def _realm_wounds(c: Character) -> dict[str, int]:
    return {MENTAL: c.mental_wounds, SPIRITUAL: c.spiritual_wounds}


def card(c: Character) -> Card:
    sheet = c.sheet
    meters = [Meter("wounds", sum(c.wounds), c.hits, rising=True)]
    if sheet.living:
        meters.insert(0, Meter("stamina", c.stamina, c.full_pool(PHYSICAL), "stamina.physical"))
    for realm, wounds in _realm_wounds(c).items() if sheet.living else ():
        full = sheet.realm(realm)
        if c.pool(realm) < full.stamina:
            meters.append(
                Meter(f"{realm} stamina", c.pool(realm), full.stamina, f"stamina.{realm}")
            )
        if wounds:
            meters.append(Meter(f"{realm} wounds", wounds, full.hits, f"wounds.{realm}", True))
    for area in compress(AREAS, c.suit) if sheet.suit else ():
        label = f"suit: {sheet.body.areas[area].name}"
        meters.append(Meter(label, c.suit[area], sheet.suit, f"suit.{area}", True))
    tags = {
        f"dodging {c.dodge}": c.dodge,
        "prone": c.prone,
        f"dropped the {c.fumbled}": c.fumbled,
        f"injuries +{c.impairment.areas} Dif": c.impairment.areas,
        "first aid given": c.aided_at is not None and c.wounded_at is None,
    }
    body = tuple(
        BodyArea(
            str(area),
            sheet.body.areas[area].name,
            c.wounds[area],
            c.threshold(area),
            _condition(c, area),
            sheet.armor[area],
            f"wounds.{area}",
        )
        for area in AREAS
    )
    return Card(tuple(meters), body, sheet.body.name, tuple(tag for tag in tags if tags[tag]))


def _condition(
    c: Character, area: int
) -> Literal["whole", "hurt", "critical", "unusable", "destroyed"]:
    wounds, threshold = c.wounds[area], c.threshold(area)
    if wounds >= threshold:
        return "destroyed" if wounds >= 2 * threshold else "unusable"
    if not wounds:
        return "whole"
    mortal = c.sheet.body.thresholds_to_kill[area]
    return "critical" if mortal and wounds >= threshold // 2 else "hurt"


def health(c: Character) -> float:
    """The least of what is left: of each mortal area, of all hits, of limbs and of stamina."""
    if c.status in ("unconscious", "dying", "dead"):
        return 0.0
    # Stamina is there to be spent, so only the second half of it counts.
    sheet, gone = c.sheet, 1 - 2 * c.stamina / c.full_pool(PHYSICAL) if c.sheet.living else 0
    if c.wounds == NOWHERE and not (c.mental_wounds or c.spiritual_wounds or gone > 0):
        return 1.0
    shares = [gone, 0.35 * c.impairment.areas, sum(c.wounds) / c.hits]
    for area in compress(AREAS, c.wounds):
        share, to_kill = c.wounds[area] / c.threshold(area), sheet.body.thresholds_to_kill[area]
        shares.append(2 * share / to_kill if to_kill else min(share, 1) * 0.35)
    if sheet.living:
        shares += c.mental_wounds / sheet.mental.hits, c.spiritual_wounds / sheet.spiritual.hits
    return max(0.01, 1 - max(shares))


def borne(c: Character) -> dict[str, int]:
    def spent(realm: str) -> int:
        return c.full_pool(realm) - c.pool(realm)

    return {
        "wounds": sum(c.wounds),
        "stamina": spent(PHYSICAL),
        "mental wounds": c.mental_wounds,
        "spiritual wounds": c.spiritual_wounds,
        "mental stamina": spent(MENTAL),
        "spiritual stamina": spent(SPIRITUAL),
    }


def settables(scene: Scene, c: Character) -> dict[str, Settable]:
    def up_to(most: int) -> Callable[[str], int]:
        return lambda typed: whole(typed, 0, most)

    def set_pool(realm: str, typed: str) -> None:
        c.set_pool(realm, whole(typed, 0, c.full_pool(realm)))

    def set_wounds(area: int, typed: str) -> None:
        wounds = whole(typed, 0, _MOST_WOUNDS)
        if wounds > c.wounds[area]:
            c.wounded_at = scene.state.ms
        c.wounds = (*c.wounds[:area], wounds, *c.wounds[area + 1 :])
        mend(scene, c, area, 0)
        check_limbs(scene, c)

    def set_suit(area: int, typed: str) -> None:
        c.suit = (*c.suit[:area], whole(typed, 0, c.sheet.suit), *c.suit[area + 1 :])

    def set_aid(typed: str) -> None:
        if level := whole(typed, 0, 1000):
            c.wounded_at, c.aided_at = None, scene.state.ms
        elif any(c.wounds):
            c.wounded_at, c.aided_at = scene.state.ms, None
        c.aid_level = level

    def set_initiative(typed: str) -> None:
        c.initiative = whole(typed, 0, 1000)
        schedule(scene.state)

    return {
        "stamina": Settable(c.stamina, partial(set_pool, PHYSICAL)),
        **{f"stamina.{r}": Settable(c.pool(r), partial(set_pool, r)) for r in REALMS},
        **{f"wounds.{a}": Settable(c.wounds[a], partial(set_wounds, a)) for a in AREAS},
        "wounds.mental": attribute(c, "mental_wounds", up_to(_MOST_WOUNDS)),
        "wounds.spiritual": attribute(c, "spiritual_wounds", up_to(_MOST_WOUNDS)),
        **{f"suit.{a}": Settable(c.suit[a], partial(set_suit, a)) for a in AREAS if c.sheet.suit},
        "first_aid": Settable(c.aid_level if c.wounded_at is None else 0, set_aid),
        "initiative": Settable(c.initiative, set_initiative),
        "dodge": attribute(c, "dodge", up_to(1000)),
        "prone": attribute(c, "prone", yes_no),
    }


def bands(c: Character) -> list[Band]:
    """The rings to draw around a character for the weapon in hand."""
    weapon, load = BARE_HANDS, STANDARD
    if c.in_hand != EMPTY_HANDED:
        weapon, load = c.gear[c.in_hand].weapon, LOADED[c.gear[c.in_hand].load]
    reach = ranges.reach_of(c.sheet, weapon, load)
    if weapon.kind != GUN:
        return [Band("reach", reach)] if reach else []
    limits = ranges.band_limits(weapon, load)
    starts = [0, *limits]
    return [
        Band(band.name, min(limit, reach))
        for band, start, limit in zip(BANDS, starts, limits, strict=False)
        if start < reach
    ]
