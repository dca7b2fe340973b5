"""An amendment keeps each later turn with its own fighter, and with what was chosen in it."""

import shutil
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from calledshot.core import outcome, snapshot
from calledshot.core.commands.words import quote
from calledshot.errors import Refused
from calledshot.game.dice.ask import Asked
from calledshot.game.session import Session
from tests.game.support import every_rule_set, everything, new_game, told, trial, who
from tests.game.test_saved_games import SAVED

WAREHOUSE = "initiative rolls=10,10,1,1,7,6,1,1,1", "next"


def commands(game):
    return [step.command for step in game.steps()]


def test_the_auto_of_one_who_has_fallen_plays_no_one_else():
    game = new_game("warehouse", *WAREHOUSE, "attack Vega Boss rolls=90", "next", "auto")
    reply = told(game.do("amend 3 rolls=10"))
    right = new_game("warehouse", *WAREHOUSE, "attack Vega Boss rolls=10", "next")
    assert who(right, "Boss")["status"] != "active"
    assert everything(game)[0] == everything(right)[0]
    assert "Step 5 (auto) is left out, as Boss no longer has that turn" in reply


def test_the_commands_in_a_fallen_fighters_turn_go_with_it():
    opening = "damage Thug 1 5", "initiative rolls=9,5,2"
    turn = "move to=1,0", "attack Ash rolls=1,3", "next"
    game = new_game("alley", *opening, "attack Thug 1 rolls=99", "next", *turn, "move to=9,9")
    reply = told(game.do("amend 3 rolls=5,6"))
    assert commands(game)[3:] == ["next", "move to=9,9"]
    assert (who(game, "Ash")["wounds"], game.state.acting) == (0, ("Thug 2",))
    assert "Step 6 (attack Ash rolls=1,3) is left out, as Thug 1 is out of" in reply


def test_one_who_is_revived_at_the_end_is_up():
    game = new_game("alley", "damage Thug 1 5", "initiative rolls=9,5,2", "attack Thug 1 rolls=5,6")
    game.do("next")
    assert game.state.acting == ("Thug 2",)
    game.do("amend 3 rolls=99")
    assert game.state.acting == ("Thug 1",)


def test_a_turn_that_is_owed_in_the_past_is_passed_and_the_gm_is_told():
    game = new_game("alley", "damage Thug 1 5", "initiative rolls=9,5,2", "attack Thug 1 rolls=5,6")
    for command in ("next", "move to=9,9", "next rolls=3,8"):
        game.do(command)
    reply = told(game.do("amend 3 rolls=99"))
    assert "Thug 1 now has a turn in round 1 that was never played. Step 5 passes it." in reply
    assert commands(game)[3:] == ["next", "next", "move to=9,9", "next rolls=3,8"]
    assert not game.steps()[5].to_json()["flags"]
    faces = {die.who: die.face for die in game.steps()[-1].rolled if die.what == "initiative"}
    assert (game.state.round, faces["Ash"], faces["Thug 2"]) == (2, 3, 8)


def test_the_next_round_keeps_its_initiative_when_the_turn_that_began_it_is_left_out():
    game = new_game("alley", "damage Thug 2 5", "initiative rolls=9,5,2", "attack Thug 2 rolls=99")
    for command in ("next", "next", "next rolls=3,8,6"):
        game.do(command)
    game.do("amend 3 rolls=5,6")
    assert [(die.who, die.face) for die in game.steps()[-1].rolled] == [("Ash", 3), ("Thug 1", 8)]


def test_in_a_new_order_auto_waits_for_its_own_fighter():
    game = new_game("alley", "initiative rolls=5,9,2", "auto")
    reply = told(game.do("amend 1 rolls=10"))
    assert (commands(game)[1:], game.state.acting) == ([], ("Ash",))
    assert "Thug 1's turn is now still to come" in reply
    game = new_game("alley", "initiative rolls=5,9,2", "auto", "next")
    game.do("amend 1 rolls=10")
    assert (commands(game)[1:], game.state.acting) == (["next", "auto"], ("Thug 2",))
    assert {attack["attacker"] for attack in game.steps()[2].attacks} <= {"Thug 1"}


def _melee(rules, seed):
    rifle = {"name": "rifle", "mark": 12, "range": "20/40/80/160/320", "ammo": 30}
    unarmored = {"skills": {"firearms": 50}, "weapons": [rifle]}
    sheet = unarmored if rules == "paradox" else trial(rules).gunman
    people = [trial(rules).at(sheet, s.upper(), s, x, count=3) for s, x in (("a", 0), ("b", 7))]
    return Session(trial(rules).state(people), seed)


def _played(rules, seed, turns=12):
    game = _melee(rules, seed)
    game.do("set A 1 at=0,0")
    while game.step_count < turns and not outcome.of(game.state):
        game.do("auto")
    return game


@every_rule_set
def test_old_turns_are_not_decided_again(rules, monkeypatch):
    game = _played(rules, 1)
    before = [step.to_json() for step in game.steps()[1:]]
    game.do("undo " + str(game.step_count - 1))
    game.do("effect A 1 lucky")
    for _ in before:
        game.do("auto")
    state, rules = snapshot.to_data(game.state), game.state.setup.rules

    def changed_its_mind(scene, c, stay):
        return None

    monkeypatch.setattr(rules, "tactics", replace(rules.tactics, decide=changed_its_mind))
    reply = told(game.do("amend 2 name=blessed"))
    assert "now goes" not in reply and "chose again" not in reply
    assert str(snapshot.to_data(game.state)) == str(state).replace("lucky", "blessed")


@every_rule_set
def test_a_turn_is_decided_again_when_its_target_is_already_down(rules):
    game = _melee(rules, 1)
    game.do("set A 1 at=0,0")
    while not (step := game.do("auto")).attacks:
        pass
    shooter, target = step.attacks[0]["attacker"], step.attacks[0]["target"]
    game.do("undo")
    game.do(f"set {quote(target)} status=active")
    game.do("auto")
    reply = told(game.do(f"amend {step.number} status=dead"))
    assert f"Tactics chose again for {shooter}" in reply
    assert target not in [attack["target"] for attack in game.steps()[-1].attacks]


def _turn_of(state, counts):
    key = state.round, state.acting[0]
    counts[key] += 1
    return *key, counts[key]


def _with_dice(game, command, faces):
    """Give a command with the next of some real dice."""
    try:
        return game.do(command)
    except Asked as wanted:
        asked = wanted
    while True:
        try:
            return game.answer(asked, [next(faces) for _ in range(asked.ask.number)])
        except Asked as wanted:
            asked = wanted


@pytest.mark.parametrize("rules", ["paradox", "opposed-d20", "pacesetter", "modern-firearms"])
def test_amending_a_die_equals_having_had_it_right_from_the_start(rules):
    """The twin gives each fighter's own commands as that one comes up, with the same dice."""
    compared = fates_changed = 0
    for seed in range(14):
        random, game, turns, counts = Random(seed), _melee(rules, seed), {}, Counter()
        game.do("dice roll")
        game.do("initiative")
        while len(turns) < 10 and not outcome.of(game.state):
            state = game.state
            c, turn = state.combatants[state.acting[0]], _turn_of(state, counts)
            foes = [o for o in state.combatants.values() if o.side != c.side]
            turns[turn] = f"attack {quote(c.name)} {quote(random.choice(foes).name)}"
            try:
                game.do(turns[turn])
            except Refused:
                turns[turn] = ""
            game.do("next")
        stop = _turn_of(game.state, counts)
        shots = [step for step in game.steps() if step.attacks][:4]
        wrong, fates = random.choice(shots), _fates(game)
        sides, hit = wrong.rolled[0].sides, wrong.attacks[0]["hit"]
        good, bad = (20, 1) if sides == 20 else (10, sides)
        game.do(f"amend {wrong.number} rolls={bad if hit else good} skip=yes")
        steps = game.steps()
        if any("out of turn" in told(step) for step in steps):
            continue  # The wound has changed the order, and typed commands keep their places.

        twin, counts = _melee(rules, seed), Counter()
        faces = (die.face for step in steps for die in step.rolled)
        twin.do("dice ask")
        _with_dice(twin, "initiative", faces)
        while twin.step_count < len(steps):
            turn = _turn_of(twin.state, counts)
            assert turn != stop
            try:
                if turns.get(turn):
                    _with_dice(twin, turns[turn], faces)
            except Refused:
                pass
            _with_dice(twin, "next", faces)
        assert [s.spelled for s in twin.steps()][1:] == [s.spelled for s in steps][1:], seed
        assert snapshot.to_data(twin.state) == snapshot.to_data(game.state), seed
        compared += 1
        fates_changed += _fates(game) != fates
    assert compared >= 8 and fates_changed >= 1, (compared, fates_changed)


def _fates(game):
    return [c.status for c in game.state.combatants.values()]


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_in_a_released_game_amending_a_step_to_itself_changes_nothing(path, tmp_path):
    with Session.open(shutil.copyfile(path, tmp_path / "game")) as game:
        state, rolls = everything(game)[0], [step.rolled for step in game.steps()]
        for step in [step for step in game.steps() if step.rolled]:
            game.do(f"amend {step.number} rolls={step.rolled[0].face}")
            assert (everything(game)[0], [s.rolled for s in game.steps()]) == (state, rolls)


@every_rule_set
def test_auto_uses_what_tactics_hold_and_leaves_what_a_person_holds(rules):
    people = [trial(rules).one("A", "red", 0), trial(rules).one("B", "blue", 8, hidden=True)]
    used = Counter()
    for seed in range(12):
        for by_hand in (False, True):
            game = Session(trial(rules).state(people), seed)
            game.do("initiative")
            while game.state.combatants["B"].hidden and game.step_count < 30:
                if by_hand and game.state.acting[0] == "A":
                    game.do("hold A")
                    game.do("next")
                else:
                    used[by_hand] += "A was waiting for that" in told(game.do("auto"))
    assert used[False] and not used[True]
