"""Pacesetter's answers to the core's questions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from calledshot.core import correcting, turns
from calledshot.core.display import Band, Card, Meter, Slot
from calledshot.core.ruleset import Deed, RuleSet, Settable
from calledshot.core.scene import Scene
from calledshot.dice.sources import Dice
from calledshot.rulesets.pacesetter import (
    acting,
    attacking,
    book,
    harm,
    plans,
    rounds,
    sheets,
    tactics,
    weapons,
)
from calledshot.rulesets.pacesetter.sheets import (
    MOST_POINTS,
    Battle,
    Character,
    CharacterEntry,
    CharacterSheet,
    Options,
)
from calledshot.rulesets.pacesetter.weapons import REACH, SHOTGUN_CLOSE, Arm, ArmEntry
from calledshot.text.numbers import whole, yes_no
from calledshot.text.units import FOOT, SECOND, show_length


class Pacesetter(RuleSet[Battle, Character]):
    name = "pacesetter"
    title = "Pacesetter"
    summary = "One percentile roll, read on an Action Table in a column that the weapon decides."
    credit = (
        "Figures from fan-shared weapon options for Pacesetter System games, which their writer "
        "credits to Mark Acres in Creature Feature, a supplement for CHILL."
    )
    package = "calledshot.rulesets.pacesetter"
    rank = 3
    catalog = book.RULES
    verbs = (attacking.ATTACK, *harm.VERBS)
    switches = Options
    governs = sheets.GOVERNS
    sheet_entry = CharacterEntry
    shelves = {"weapons": ArmEntry}
    state_class = Battle
    combatant_class = Character
    name_fields = ()
    round_length = 5 * SECOND
    screen_tables = ("missile-columns", "melee-shifts", "results")
    unit = FOOT
    avoidable = tactics.AVOIDABLE
    reach = REACH

    def build_sheet(self, entry: CharacterEntry, house: Options) -> CharacterSheet:
        return sheets.build(entry)

    def build_weapon(self, entry: ArmEntry, house: Options) -> Arm:
        return weapons.build(entry)

    def enlist(self, state: Battle, c: Character) -> None:
        c.stamina, c.luck = c.sheet.stamina, c.sheet.luck
        if c.gear:
            c.in_hand = 0

    def refit(self, scene: Scene[Battle], c: Character, old: CharacterSheet) -> None:
        c.stamina = max(c.stamina + c.sheet.stamina - old.stamina, 0)
        c.luck = max(c.luck + c.sheet.luck - old.luck, 0)

    def conjure(self, dice: Dice, state: Battle) -> dict[str, Any]:
        stamina, melee = (20 + 2 * dice.total(3, 10, "", what) for what in ("stamina", "melee"))
        return {
            "stamina": stamina,
            "luck": 0,
            "skills": {"melee": melee},
            "weapons": [{"name": "claws", "type": "dagger"}],
        }

    def start_round(self, scene: Scene[Battle], fresh: bool) -> None:
        rounds.roll_initiative(scene)

    def next_group(self, scene: Scene[Battle]) -> Sequence[str] | None:
        state = scene.state
        if not state.order:
            return None
        side, state.order = state.order[0], state.order[1:]
        return rounds.members(state, side)

    def seat(self, scene: Scene[Battle], c: Character) -> None:
        rounds.seat(scene, c)

    def begin_turn(self, scene: Scene[Battle], c: Character) -> None:
        rounds.begin_turn(scene, c)

    def spend(self, scene: Scene[Battle], c: Character, deed: Deed, amount: int) -> None:
        rounds.spend(scene, c, deed, amount)

    def pass_time(self, scene: Scene[Battle], until: int, waiting: bool) -> bool:
        state = scene.state
        if waiting and until - state.ms >= self.round_length:
            _stand_easy(state)
        state.ms = until
        return False

    def end_fight(self, scene: Scene[Battle]) -> None:
        scene.state.order = ()
        _stand_easy(scene.state)

    def pace(self, state: Battle, c: Character) -> int:
        return max(c.sheet.move - (0 if state.round_ends is None else c.moved), 0)

    def decide(self, scene: Scene[Battle], c: Character, stay: bool) -> tactics.Choice | None:
        return tactics.decide(scene, c, stay)

    def act(self, scene: Scene[Battle], c: Character, intent: tactics.Choice) -> None:
        acting.act(scene, c, intent)

    def fights(self, c: Character) -> bool:
        return c.sheet.fights

    def describe(self, state: Battle, c: Character) -> dict[str, Any]:
        conditions = {"knocked down": "active"} if c.down else {}
        return {"stamina": c.stamina, "wounds": c.wounds, "luck": c.luck, "conditions": conditions}

    def card(self, state: Battle, c: Character) -> Card:
        most_stamina = max(c.sheet.stamina, c.stamina) if c.sheet.living else 0
        meters = (
            Meter("Stamina", c.stamina, most_stamina, "stamina"),
            Meter("Wounds", c.wounds, c.sheet.wound_boxes, "wounds", rising=True),
            Meter("Luck", c.luck, max(c.sheet.luck, c.luck), "luck"),
        )
        tags = ("getting up",) if c.rising and c.name in state.acting else ()
        return Card(tuple(meter for meter in meters if meter.maximum), tags=tags)

    def stats(self, c: Character) -> dict[str, str]:
        level, skill = plans.defending_skill(c)
        return {
            **{name.capitalize(): str(score) for name, score in c.sheet.skills.items()},
            "Melee defense": f"column {plans.column_for(level)} ({skill} {level})",
            "Move": show_length(c.sheet.move, FOOT),
        }

    def stat_line(self, weapon: Arm) -> str:
        return weapons.stat_line(weapon)

    def health(self, c: Character) -> float:
        return min(c.stamina / c.sheet.stamina, max(1 - c.wounds / c.sheet.wound_boxes, 0))

    def harm(self, c: Character) -> dict[str, int]:
        return {"wounds": c.wounds, "stamina": c.sheet.stamina - c.stamina}

    def track(self, state: Battle) -> Sequence[Slot]:
        if not state.acting:
            return ()
        ready = [c for c in turns.standing(state) if not turns.is_surprised(state, c)]
        later = [(side, tuple(c.name for c in ready if c.side == side)) for side in state.order]
        groups = [(state.combatants[state.acting[0]].side, state.acting), *later]
        return [Slot(f"Side: {side}", names) for side, names in groups if names]

    def bands(self, state: Battle, c: Character) -> Sequence[Band]:
        weapon = c.arm(c.in_hand)
        found = [Band("reach", REACH)] if weapon.shift is not None else []
        if weapon.missile and not state.house.weapon_columns:
            found.append(Band("range", weapon.missile.range))
        elif weapon.missile:
            if weapon.close_column and weapon.missile.range > SHOTGUN_CLOSE:
                found.append(Band(f"column {weapon.close_column}", SHOTGUN_CLOSE))
            limit = weapon.missile.range
            found.append(Band(f"column {weapon.column_at(limit)}", limit))
        return found

    def ways_to_attack(
        self, state: Battle, attacker: Character, target: Character
    ) -> Iterable[str]:
        return attacking.ways(attacker, target)

    def settables_of(self, scene: Scene[Battle], c: Character) -> Mapping[str, Settable]:
        def points(name: str) -> Settable:
            return correcting.attribute(c, name, lambda typed: whole(typed, 0, MOST_POINTS))

        return {
            "stamina": points("stamina"),
            "wounds": points("wounds"),
            "luck": points("luck"),
            "knocked_down": correcting.attribute(c, "down", yes_no),
        }

    def review(self, scene: Scene[Battle], c: Character) -> None:
        harm.review(scene, c)


def _stand_easy(state: Battle) -> None:
    for c in state.combatants.values():
        c.moved, c.down, c.rising = 0, False, False
