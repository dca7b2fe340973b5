"""Pacesetter's answers to the core's questions."""

from __future__ import annotations

from typing import Any

from calledshot.core.ruleset import RuleSet, Tactics
from calledshot.core.space import body
from calledshot.dice.sources import Dice
from calledshot.rulesets.pacesetter import book, harm, view
from calledshot.rulesets.pacesetter.combat import attack
from calledshot.rulesets.pacesetter.sheets import character, weapons
from calledshot.rulesets.pacesetter.sheets.character import CharacterEntry, CharacterSheet
from calledshot.rulesets.pacesetter.sheets.weapons import REACH, Arm, ArmEntry
from calledshot.rulesets.pacesetter.state import Character, Scene, State
from calledshot.rulesets.pacesetter.switches import GOVERNS, Options
from calledshot.rulesets.pacesetter.tactics import decide, listing, play
from calledshot.rulesets.pacesetter.turns import costs, order
from calledshot.rulesets.pacesetter.verbs.actions import RISE
from calledshot.rulesets.pacesetter.verbs.attack import ATTACK
from calledshot.rulesets.pacesetter.verbs.harm import DAMAGE, HEAL
from calledshot.text.units import FOOT, SECOND


class Pacesetter(RuleSet[State, Character]):
    name = "pacesetter"
    title = "Pacesetter"
    summary = "One percentile roll, read on an Action Table in a column that the weapon decides."
    credit = (
        "Figures from fan-shared weapon options for Pacesetter System games, which their writer "
        "credits to Mark Acres in Creature Feature, a supplement for CHILL."
    )
    package = book.PACKAGE
    rank = 3
    catalog = book.RULES
    verbs = (ATTACK, RISE, DAMAGE, HEAL)
    switches = Options
    governs = GOVERNS
    sheet_entry = CharacterEntry
    shelves = {"weapons": ArmEntry}
    state_class = State
    combatant_class = Character
    name_fields = ()
    round_length = 5 * SECOND
    screen_tables = ("missile-columns", "melee-shifts", "results")
    unit = FOOT
    reach = REACH
    tactics = Tactics(decide.decide, play.act, travel=play.travel, menu=decide.MENU)
    skills = ("guns", "bows", "thrown", "melee")
    short_names = {"sta": "stamina", "stam": "stamina", "lck": "luck", "luck points": "luck"}
    avoidable = decide.AVOIDABLE

    start_round = staticmethod(order.roll_initiative)
    next_group = staticmethod(order.next_group)
    seat = staticmethod(order.seat)
    begin_turn = staticmethod(costs.begin_turn)
    spend = staticmethod(costs.spend)
    pace = staticmethod(costs.pace)
    smash = staticmethod(attack.smash)
    review = staticmethod(harm.review)
    ignored = staticmethod(decide.ignored)
    list_attacks = staticmethod(listing.list_attacks)
    list_actions = staticmethod(listing.list_actions)
    describe = staticmethod(view.describe)
    card = staticmethod(view.card)
    stats = staticmethod(view.stats)
    stat_line = staticmethod(view.stat_line)
    track = staticmethod(view.track)
    bands = staticmethod(view.bands)
    settables_of = staticmethod(view.settables_of)

    def build_sheet(self, entry: CharacterEntry, house: Options) -> CharacterSheet:
        return character.build(entry)

    def build_weapon(self, entry: ArmEntry, house: Options) -> Arm:
        return weapons.build(entry)

    def enlist(self, state: State, c: Character) -> None:
        c.stamina, c.luck = c.sheet.stamina, c.sheet.luck
        if c.gear:
            c.in_hand = 0

    def refit(self, scene: Scene, c: Character, old: CharacterSheet) -> None:
        c.stamina = max(c.stamina + c.sheet.stamina - old.stamina, 0)
        c.luck = max(c.luck + c.sheet.luck - old.luck, 0)

    def conjure(self, dice: Dice, state: State) -> dict[str, Any]:
        stamina, melee = (20 + 2 * dice.total(3, 10, "", what) for what in ("stamina", "melee"))
        return {
            "stamina": stamina,
            "luck": 0,
            "skills": {"melee": melee},
            "weapons": [{"name": "claws", "shift": 0}],
        }

    def pass_time(self, scene: Scene, until: int, waiting: bool) -> bool:
        state = scene.state
        if waiting and until - state.ms >= self.round_length:
            costs.stand_easy(state)
        state.ms = until
        return False

    def end_fight(self, scene: Scene) -> None:
        scene.state.order = ()
        costs.stand_easy(scene.state)

    def posture(self, c: Character) -> float:
        return body.PRONE if c.down else body.STANDING

    def ground_covered(self, state: State, c: Character) -> int:
        return c.sheet.move

    next_pace = ground_covered

    def reserves(self, state: State, c: Character) -> tuple[int, ...]:
        return c.stamina, c.sheet.wound_boxes - c.wounds

    def health(self, c: Character) -> float:
        return min(c.stamina / c.sheet.stamina, max(1 - c.wounds / c.sheet.wound_boxes, 0))

    def harm(self, c: Character) -> dict[str, int]:
        return {"wounds": c.wounds, "stamina": c.sheet.stamina - c.stamina}
