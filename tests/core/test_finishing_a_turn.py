"""A turn that a person has begun, and what may follow in it."""

from calledshot.core import movement
from calledshot.core.scene import Scene
from calledshot.dice.sources import Seeded
from calledshot.text.units import METER
from tests.game.support import every_rule_set, trial


def up_and_moved(rules, far, share=1.0, **keys):
    """Whoever is up goes that share of a move to one side, with the enemy `far` off."""
    one = trial(rules).one
    game = trial(rules).game(one("A", "red", 0, **keys), one("B", "blue", far, **keys))
    game.do("initiative rolls=9,1")
    c = game.state.combatants[game.state.acting[0]]
    pace = movement.pace(Scene(game.state, Seeded(0)), c)
    game.do(f"move {c.name} to={c.x / METER},{share * pace / METER:.6f}")
    return game, c.name


@every_rule_set
def test_one_who_has_used_the_whole_move_can_still_flee(rules):
    game, name = up_and_moved(rules, 8)
    game.do(f"move {name} to=0,30")
    game.do(f"flee {name}")
    assert game.state.combatants[name].status == "fled"


@every_rule_set
def test_auto_moves_no_one_farther_than_the_turn_has_left(rules):
    for far in (8, 30, 90):
        game, _ = up_and_moved(rules, far, share=0.5, tactics="aggressive", weapons=[])
        assert not [line.text for line in game.do("auto").lines if line.breach], far


@every_rule_set
def test_a_long_approach_on_a_mission_is_made_in_legal_moves(rules):
    one = trial(rules).one
    goals = [{"side": "red", "defeat": "B"}]
    game = trial(rules).game(one("A", "red", 0, weapons=[]), one("B", "blue", 400), goals=goals)
    game.do("initiative")
    for _ in range(8):
        assert not [line.text for line in game.do("auto").lines if line.breach]


def test_auto_does_not_flee_in_a_turn_in_which_a_person_has_attacked():
    one = trial("opposed-d20").one
    fallen = one("C", "red", 1, current={"status": "dead"})
    game = trial("opposed-d20").game(one("A", "red", 0, flee="alone"), one("B", "blue", 8), fallen)
    game.do("initiative rolls=9,1")
    game.do("attack A B rolls=1,19")
    assert not [line.text for line in game.do("auto").lines if line.breach]
    assert game.state.combatants["A"].status == "active"
