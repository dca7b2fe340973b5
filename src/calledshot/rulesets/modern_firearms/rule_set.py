"""Modern firearms as the core sees it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.display import Band, Card, Slot
from calledshot.core.ruleset import Deed, RuleSet, Settable
from calledshot.dice.sources import Dice
from calledshot.errors import Refused
from calledshot.rulesets.modern_firearms import (
    book,
    damage,
    deeds,
    playing,
    sheets,
    showing,
    spellings,
    tactics,
    timeline,
    verbs,
)
from calledshot.rulesets.modern_firearms.intents import Intent
from calledshot.rulesets.modern_firearms.sheets import Arm, ArmEntry, ShooterEntry, ShooterSheet
from calledshot.rulesets.modern_firearms.state import Fight, Gunfight, Shooter
from calledshot.rulesets.modern_firearms.switches import GOVERNS, ModernSwitches
from calledshot.text.names import matches
from calledshot.text.units import FOOT, SECOND


class ModernFirearms(RuleSet[Gunfight, Shooter]):
    name = "modern-firearms"
    title = "Modern firearms"
    summary = "Guns built from caliber, barrel and load, fought count by count against recoil."
    credit = "The Modern Firearms weapon design rules. The text names neither its game nor author."
    package = "calledshot.rulesets.modern_firearms"
    rank = 4
    catalog = book.RULES
    verbs = verbs.VERBS
    switches = ModernSwitches
    governs = GOVERNS
    sheet_entry = ShooterEntry
    shelves = {"weapons": ArmEntry}
    state_class = Gunfight
    combatant_class = Shooter
    name_fields = ("combatants.aim.target", "combatants.just_hit", "combatants.tracking")
    bonuses = ("wdb", "pab")
    round_length = 3 * SECOND
    simultaneous = True
    unit = FOOT
    reach = sheets.REACH
    avoidable = tactics.HABITS
    screen_tables = ("range-bands", "barrels", "loads", "rates-of-fire", "stances", "armor")
    workshops = "calledshot.rulesets.modern_firearms.workshop"

    def build_sheet(self, entry: ShooterEntry, house: ModernSwitches) -> ShooterSheet:
        return sheets.build_sheet(entry, house)

    def build_weapon(self, entry: ArmEntry, house: ModernSwitches) -> Arm:
        return sheets.build_weapon(entry, house)

    def enlist(self, state: Gunfight, c: Shooter) -> None:
        c.stance, c.free = c.sheet.stance, state.count
        if c.sheet.holstered:
            c.in_hand = EMPTY_HANDED

    def refit(self, scene: Fight, c: Shooter, old: ShooterSheet) -> None:
        if c.sheet.stance != old.stance:
            c.stance = c.sheet.stance
        if c.sheet.holstered and not old.holstered:
            c.in_hand, c.aim = EMPTY_HANDED, None

    def read_load(self, weapon: Arm, typed: str) -> str:
        if weapon.gun is None:
            return super().read_load(weapon, typed)
        if matches(typed, book.SHELLS):
            raise Refused(
                f"The shell is part of the {weapon.name}'s design, and only the round can change. "
                "Give the gun a shell key instead."
            )
        load = spellings.ROUND.read(typed)
        assert isinstance(load, book.Load)
        return load.name

    def loads(self, weapon: Arm) -> Iterable[str]:
        return book.ROUNDS if weapon.gun else ()

    def conjure(self, dice: Dice, state: Gunfight) -> dict[str, Any]:
        return {
            "hit_points": 20 + dice.total(3, 10, "", "hit points"),
            "skills": {"claws": 30 + dice.total(3, 10, "", "skill")},
            "wdb": dice.die(6, "", "WDB"),
            "tactics": "aggressive",
            "weapons": [{"name": "claws", "damage": "3d6"}],
        }

    def length_of_round(self, state: Gunfight) -> int:
        return state.house.round_counts * state.house.count_length

    def start_round(self, scene: Fight, fresh: bool) -> None:
        timeline.start_round(scene, fresh)

    def next_group(self, scene: Fight) -> Sequence[str] | None:
        return timeline.next_group(scene)

    def seat(self, scene: Fight, c: Shooter) -> None:
        timeline.seat(scene, c)

    def next_whole_round(self, state: Gunfight, c: Shooter) -> int:
        """The clock runs with the counts, so a round of them begins as soon as one is up."""
        return state.ms + max(timeline.up_at(c) - state.count, 0) * state.house.count_length

    def spend(self, scene: Fight, c: Shooter, deed: Deed, amount: int) -> None:
        deeds.spend(scene, c, deed, amount)

    def pass_time(self, scene: Fight, until: int, waiting: bool) -> bool:
        timeline.pass_time(scene.state, until, waiting)
        return False

    def end_fight(self, scene: Fight) -> None:
        timeline.restart(scene.state)
        for c in scene.state.combatants.values():
            c.recoil, c.stance, c.facing, c.aim = 0, c.sheet.stance, None, None
            c.just_hit = c.tracking = ""

    def pace(self, state: Gunfight, c: Shooter) -> int:
        return c.sheet.run * deeds.TURN_COUNTS

    def decide(self, scene: Fight, c: Shooter, stay: bool) -> Intent | None:
        return tactics.decide(scene, c, stay)

    def maneuver(self, scene: Fight, c: Shooter, intent: Intent) -> None:
        playing.maneuver(scene, c, intent)

    def act(self, scene: Fight, c: Shooter, intent: Intent) -> None:
        playing.act(scene, c, intent)

    def fights(self, c: Shooter) -> bool:
        return c.fights

    def facts(self, state: Gunfight) -> dict[str, Any]:
        return {"count": state.count}

    def describe(self, state: Gunfight, c: Shooter) -> dict[str, Any]:
        return showing.describe(state, c)

    def card(self, state: Gunfight, c: Shooter) -> Card:
        return showing.card(state, c)

    def health(self, c: Shooter) -> float:
        return damage.points_left(c) / min(c.sheet.dead_at, c.sheet.unconscious_at)

    def harm(self, c: Shooter) -> dict[str, int]:
        return {"lethal": c.lethal, "concussive": c.concussive}

    def track(self, state: Gunfight) -> Sequence[Slot]:
        return timeline.track(state)

    def stats(self, c: Shooter) -> Mapping[str, str]:
        return showing.stats(c.sheet)

    def stat_line(self, weapon: Arm) -> str:
        return showing.stat_line(weapon)

    def bands(self, state: Gunfight, c: Shooter) -> Sequence[Band]:
        gun = c.gun(c.in_hand)
        tops = zip(book.BANDS[1:], gun.limits[1:], strict=True) if gun else ()
        return [Band(band.name, top) for band, top in tops]

    def ways_to_attack(self, state: Gunfight, attacker: Shooter, target: Shooter) -> Iterable[str]:
        return showing.ways_to_attack(state, attacker, target)

    def settables_of(self, scene: Fight, c: Shooter) -> Mapping[str, Settable]:
        return showing.settables_of(scene, c)

    def review(self, scene: Fight, c: Shooter) -> None:
        damage.review(scene, c)
