"""Paradox as the core sees it. Each method hands over to the module that holds the rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from calledshot.core.combatant import Cover
from calledshot.core.display import Band, Card
from calledshot.core.ruleset import RuleSet, Settable, Tactics
from calledshot.dice.sources import Dice
from calledshot.errors import Refused
from calledshot.rulesets.paradox import belongings, influences, terrain
from calledshot.rulesets.paradox.book import RULES
from calledshot.rulesets.paradox.combat.attack import batter
from calledshot.rulesets.paradox.combat.cover import covered
from calledshot.rulesets.paradox.downtime import clock, corrections, healing
from calledshot.rulesets.paradox.downtime import wiring as downtime
from calledshot.rulesets.paradox.downtime.alterations import refresh
from calledshot.rulesets.paradox.downtime.entries import CampaignEntry
from calledshot.rulesets.paradox.explosives import wiring as objects
from calledshot.rulesets.paradox.explosives.entries import ItemEntry, ObjectsEntry
from calledshot.rulesets.paradox.harm import wounds
from calledshot.rulesets.paradox.sheets.ammunition import LOADS, STANDARD
from calledshot.rulesets.paradox.sheets.armor_entry import as_one_piece_a_line
from calledshot.rulesets.paradox.sheets.character import REALMS, STATS, Sheet
from calledshot.rulesets.paradox.sheets.character_entry import SheetEntry
from calledshot.rulesets.paradox.sheets.weapon_entry import WeaponEntry
from calledshot.rulesets.paradox.sheets.weapons import GUN, MARTIAL_ARTS, Weapon
from calledshot.rulesets.paradox.state import Character, Scene, State
from calledshot.rulesets.paradox.switches import GOVERNS, HouseRules
from calledshot.rulesets.paradox.tactics import grenades, listing, play, worth
from calledshot.rulesets.paradox.tactics.decide import MENU, decide
from calledshot.rulesets.paradox.tactics.worth import HABITS, POWERS
from calledshot.rulesets.paradox.turns import costs, moving, order
from calledshot.rulesets.paradox.verbs import (
    actions,
    attack,
    deeds,
    explosives,
    hazards,
)
from calledshot.rulesets.paradox.verbs import harm as harm_verbs
from calledshot.rulesets.paradox.verbs.options import DIF
from calledshot.rulesets.paradox.view import display, printed
from calledshot.text.names import lookup


class EncounterEntry(CampaignEntry, ObjectsEntry):
    """Paradox's own keys at the top of an encounter."""


class Paradox(RuleSet[State, Character]):
    name = "paradox"
    title = "Paradox"
    summary = "Phased initiative, percentile tests, exponential damage and a body of ten areas."
    credit = "The rules chapter of the Paradox role-playing system."
    package = "calledshot.rulesets.paradox"
    rank = 0
    catalog = RULES
    verbs = (
        attack.VERB,
        *actions.VERBS,
        *harm_verbs.VERBS,
        *explosives.VERBS,
        *hazards.VERBS,
        *deeds.VERBS,
    )
    switches = HouseRules
    governs = GOVERNS
    sheet_entry = SheetEntry
    encounter_entry = EncounterEntry
    state_class = State
    combatant_class = Character
    name_fields = ("phases", "shared")
    shelves: Mapping[str, Any] = {"weapons": WeaponEntry, "items": ItemEntry}
    roll_options = (DIF,)
    round_length = order.ROUND
    simultaneous = True
    screen_tables = (
        "difficulties",
        "range-bands",
        "initiative",
        "ammunition",
        "projectile-weapons",
    )
    skills = ("firearms", "martial arts", "archery", "throwing", "athletics", "first aid")
    short_names = {
        "hit points": "hits",
        "sta": "stamina",
        "stam": "stamina",
        "mk": "mark",
        "mgt": "might",
        "ref": "reflexes",
        "refl": "reflexes",
        "end": "endurance",
        "phys": "physical",
        "ment": "mental",
        "spir": "spiritual",
        "wt": "weight",
        "init bonus": "initiative bonus",
        "init mod": "initiative bonus",
        "mode": "modes",
    }
    avoidable = worth.HABITS
    workshops = "calledshot.rulesets.paradox.workshops"

    # Sheets

    def build_sheet(self, entry: SheetEntry, house: HouseRules) -> Sheet:
        sheet = entry.sheet()
        lines = wounds.mortal_lines(house, sheet.body, lambda area: sheet.threshold)
        return replace(sheet, mortal_lines=lines)

    def build_weapon(self, entry: WeaponEntry | ItemEntry, house: HouseRules) -> Weapon:
        return entry.item() if isinstance(entry, ItemEntry) else entry.weapon()

    def enlist(self, state: State, c: Character) -> None:
        for realm in REALMS:
            c.set_pool(realm, c.full_pool(realm))
        if state.temperature is not None:
            refresh(state, c)

    def upgrade_sheet(self, data: dict[str, Any], edition: int) -> dict[str, Any]:
        return data | {"armor": as_one_piece_a_line(data["armor"])} if "armor" in data else data

    def refit(self, scene: Scene, c: Character, old: Sheet) -> None:
        for realm in REALMS:
            spent = old.realm(realm).stamina - c.pool(realm) if old.living else 0
            left = max(c.sheet.realm(realm).stamina - spent, min(c.pool(realm), 1))
            c.set_pool(realm, left if c.sheet.living else 0)
        refresh(scene.state, c)

    sheet_under = staticmethod(influences.sheet_under)
    adjust = staticmethod(influences.adjust)
    mend = staticmethod(influences.mend)

    def read_load(self, weapon: Weapon, typed: str) -> str:
        if weapon.kind != GUN:
            raise Refused(f"Only a gun has a choice of load, and the {weapon.name} is not one.")
        load = lookup(typed, LOADS, "load", abbreviate=True)
        return "" if load is STANDARD else load.name

    def loads(self, weapon: Weapon) -> Iterable[str]:
        special = dict.fromkeys(load.name for load in LOADS.values() if load is not STANDARD)
        return (*special, STANDARD.name) if weapon.kind == GUN else ()

    def read_cover(self, cover: Cover) -> Cover:
        covered(cover)
        return cover

    def conjure(self, dice: Dice, state: State) -> dict[str, Any]:
        def rolled(what: str) -> int:
            return 30 + 2 * dice.total(3, 10, "", what)

        return {
            "physical": {stat: rolled(stat) for stat in STATS},
            "skills": {MARTIAL_ARTS: rolled(MARTIAL_ARTS)},
            "tactics": "aggressive",
            "weapons": [{"name": "claws", "mark": 2}],
        }

    # Belongings

    layers_armor = True
    armor = staticmethod(belongings.armor)
    take_off = staticmethod(belongings.take_off)
    is_listed = staticmethod(belongings.is_listed)

    def is_built_in(self, weapon: Weapon) -> bool:
        return not weapon.hands

    # Turns and time

    def start_round(self, scene: Scene, fresh: bool) -> None:
        order.roll_initiative(scene)

    next_group = staticmethod(order.next_phase)
    seat = staticmethod(order.seat)

    def shares_turn(self, state: State) -> bool:
        return bool(state.shared)

    def has_begun(self, state: State, c: Character) -> bool:
        return c.initiative > state.phase or super().has_begun(state, c)

    def begin_turn(self, scene: Scene, c: Character) -> None:
        c.dodge, c.moved, c.running = 0, 0, False

    spend = staticmethod(costs.charge)

    def reload_size(self, c: Character, weapon: Weapon) -> int:
        return weapon.feed.rounds or weapon.capacity

    def pass_time(self, scene: Scene, until: int, waiting: bool) -> bool:
        state = scene.state
        if waiting and until >= (state.round_ends or 0):
            order.stand_down(state)
        return clock.pass_time(scene, until, waiting)

    def not_healed(self, state: State, c: Character, before: Mapping[str, int]) -> str | None:
        return healing.not_healed(c)

    def end_fight(self, scene: Scene) -> None:
        order.stand_down(scene.state)
        for c in scene.state.combatants.values():
            c.initiative, c.fell, c.fumbled = 0, None, ""
            c.prone = c.prone and c.status != "active"

    # Terrain

    posture = staticmethod(terrain.posture)
    weapon_side = staticmethod(terrain.weapon_side)
    fall = staticmethod(terrain.fall)
    smash = staticmethod(batter)

    # Tactics

    def pace(self, state: State, c: Character) -> int:
        return moving.move_of(c)

    def attacks_from_afar(self, c: Character) -> bool:
        uses_powers = bool(c.sheet.powers) and POWERS not in c.sheet.avoids
        return uses_powers or super().attacks_from_afar(c)

    def has_moved(self, c: Character) -> bool:
        return c.moved > 0

    def can_move(self, state: State, c: Character) -> bool:
        return moving.move_of(c) > 0

    ground_covered = staticmethod(moving.ground_covered)
    tactics = Tactics(decide, play.act, play.maneuver, travel=play.travel, menu=MENU)
    ignored = staticmethod(grenades.ignored)

    def finesse(self) -> list[str]:
        return [habit for habit in HABITS if habit != POWERS]

    list_attacks = staticmethod(listing.list_attacks)
    list_actions = staticmethod(listing.list_actions)

    def fights(self, c: Character) -> bool:
        return c.sheet.living or bool(c.gear)

    # Showing and correcting

    def furnish(self, state: State, entry: EncounterEntry) -> None:
        objects.furnish(state, entry)
        downtime.furnish(state, entry)

    def furnishings(self, state: State) -> dict[str, Any]:
        return objects.furnishings(state) | downtime.furnishings(state)

    def facts(self, state: State) -> dict[str, Any]:
        phase = {"phase": state.phase if state.acting else None}
        return phase | objects.facts(state) | downtime.facts(state)

    markers = staticmethod(objects.markers)

    def keep_only(self, state: State, known: Callable[[int, int], bool]) -> None:
        state.objects = tuple(thing for thing in state.objects if known(thing.x, thing.y))

    def settables(self, scene: Scene) -> Mapping[str, Settable]:
        return objects.settables(scene) | downtime.settables(scene)

    def describe(self, state: State, c: Character) -> dict[str, Any]:
        return display.describe(c) | downtime.describe(c)

    def card(self, state: State, c: Character) -> Card:
        card = display.card(c)
        return card._replace(tags=(*card.tags, *downtime.tags(c)))

    health = staticmethod(display.health)
    gaits = staticmethod(moving.gaits)
    sheltered = staticmethod(covered)
    cover_kind = staticmethod(covered)
    reserves = staticmethod(wounds.reserves)

    harm = staticmethod(display.borne)
    injuries = staticmethod(wounds.injuries)

    track = staticmethod(order.track)

    def stats(self, c: Character) -> Mapping[str, str]:
        return printed.stats(c.sheet)

    stat_line = staticmethod(printed.stat_line)

    def bands(self, state: State, c: Character) -> Sequence[Band]:
        return display.bands(c)

    def settables_of(self, scene: Scene, c: Character) -> Mapping[str, Settable]:
        own = corrections.settables_of(scene, c) | display.settables(scene, c)
        return own | {"timers": corrections.timers(scene, c)}

    review = staticmethod(wounds.review)
