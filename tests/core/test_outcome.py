"""Who has won, and when."""

from itertools import islice

import pytest

from calledshot.core import outcome, turns
from calledshot.core.scene import Scene
from calledshot.core.tactics import loop
from calledshot.dice.sources import Seeded
from calledshot.game.session import Session
from tests.game.support import every_rule_set, trial
from tests.helpers import cli, table
from tests.rulesets.paradox.duel import duel, person


def outcome_of(game):
    return game.to_json()["state"].get("outcome")


@every_rule_set
def test_the_state_gains_an_outcome_once_one_side_is_left_and_undo_takes_it_away(rules):
    game = trial(rules).game()
    assert outcome_of(game) is None
    game.do("set B status=dead")
    assert outcome_of(game) == {
        "winner": "red",
        "winners": ["red"],
        "why": "Only red is left standing.",
    }
    game.do("set A status=dead")
    assert outcome_of(game) == {"winner": None, "winners": [], "why": "No one is left standing."}
    game.do("undo 2")
    assert outcome_of(game) is None


@every_rule_set
@pytest.mark.parametrize("absent", [{"hidden": True}, {"arrives": 3}])
def test_no_side_has_won_while_an_enemy_is_hidden_or_on_the_way(rules, absent):
    one = trial(rules).one
    game = trial(rules).game(one("A", "red", 0), one("B", "blue", 8), one("C", "blue", 9, **absent))
    game.do("set B status=dead")
    assert outcome_of(game) is None


@pytest.mark.parametrize(
    ("example", "tie", "first", "second", "side"),
    [
        ("standoff", "3,3", "Reyes", "Robber", "police"),
        ("open-lot", "5,5", "Grymm", "Ganger", "heroes"),
    ],
)
def test_no_one_wins_while_one_who_was_dropped_is_owed_a_shot(example, tie, first, second, side):
    fight = table(example)
    fight.do(f"initiative rolls={tie}", f"set {second} status=dead")
    assert (fight.facts["acting"], "outcome" in fight.facts) == ([first, second], False)
    fight.do("next")
    assert "outcome" not in fight.facts
    fight.do(f"attack {second} {first} rolls=" + ",".join(["100"] * 6))
    assert fight.facts["outcome"]["winner"] == side


def test_one_who_is_dropped_alone_in_a_phase_is_owed_nothing():
    fight = table("open-lot")
    fight.do("initiative rolls=1,9", "set Ganger status=dead")
    assert (fight.facts["acting"], fight.facts["outcome"]["winner"]) == (["Ganger"], "heroes")


@every_rule_set
@pytest.mark.parametrize("round", [3, 4, 5, 8, 12])
def test_waiting_for_a_reinforcement_is_no_draw(rules, round):
    one = trial(rules).one
    state = trial(rules).state([one("A", "red", 0), one("B", "blue", 8, arrives=round)])
    assert trial(rules).wins(state, 10)[None] < 5


def test_a_fight_that_tactics_cannot_finish_says_so_in_its_state(tmp_path):
    both = "[{name: A, side: red, hidden: yes, move: 0}, {name: B, side: blue, move: 0}]"
    (tmp_path / "f.yaml").write_text(f"rules: pacesetter\ncombatants: {both}")
    told = cli("fight", tmp_path / "f.yaml", "--json").json
    assert told["state"]["outcome"] == {
        "winner": None,
        "winners": [],
        "why": "Neither side can finish the other.",
    }


def test_a_party_between_fights_has_won_nothing():
    alone = trial("paradox").state([trial("paradox").one("A", "red", 0)])
    assert outcome_of(Session(alone)) is None


def test_a_fight_ends_with_the_owed_shot_of_its_last_enemy_though_it_drops_no_one():
    game = duel(others=[person("Cal", "red", [0, 9])])
    game.do("initiative rolls=5,5,1", "damage Bob wounds=99 area=0")
    assert turns.is_owed(game.state)
    for seed in range(10):
        scene = Scene(game.state.copy(), Seeded(seed))
        assert len(list(islice(loop.playing(scene), 5))) == 1
        assert outcome.winner(scene.state) == "red"
