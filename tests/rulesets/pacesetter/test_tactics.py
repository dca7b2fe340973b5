from collections import Counter

from calledshot.core.commands.forms import spell_out
from calledshot.core.tactics import listing
from calledshot.game.fight import fight
from tests.helpers import table
from tests.rulesets.pacesetter.duels import duel, flat_table

TOMMY = {"type": ".45", "burst": 10}


def turn(game):
    game.do("initiative rolls=9,2")
    return game.do("auto rolls=1")


def test_a_burst_is_swept_over_a_bunched_enemy():
    targets = Counter(attack["target"] for attack in turn(table("crypt"))["attacks"])
    assert targets == {"Ghoul 1": 3, "Ghoul 2": 3, "Ghoul 3": 3}


def test_a_burst_is_not_swept_to_someone_far_off():
    game = duel(TOMMY, at=10, others=[{"name": "C", "side": "blue", "at": [10, 9]}])
    assert len({attack["target"] for attack in turn(game)["attacks"]}) == 1


def test_automatic_fire_can_be_avoided():
    assert len(turn(duel(TOMMY, a={"avoid": ["automatic fire"]}))["attacks"]) == 1


def test_a_shotgun_closes_to_under_25_ft():
    game = duel("shotgun", at="40 ft", b={"luck": 0})
    assert turn(game)["attacks"][0]["column"] == 2


def test_luck_is_spent_on_a_shotgun_up_close_and_saved_against_a_feeble_shot():
    near, feeble = duel("shotgun"), duel("blowgun", a={"skills": {"arms": 20}})
    hoarder = duel("shotgun", b={"avoid": ["luck"]})
    for game in (near, feeble, hoarder):
        turn(game)
    assert [game.who("B")["luck"] for game in (near, feeble, hoarder)] == [0, 2, 2]


def test_a_shot_is_called_only_when_it_pays():
    cells = flat_table(*"CCCCCCCCSS")
    assert "called" in turn(duel("blowgun", action_table=cells))["attacks"][0]
    assert "called" not in turn(duel(".45", action_table=cells))["attacks"][0]


def test_a_fighter_closes_and_strikes_or_else_advances():
    assert turn(duel("club", at="36 ft"))["attacks"]
    far = duel("club", at="37 ft")
    assert not turn(far)["attacks"]
    assert far.who("A")["at"] == [9.144, 0]


def test_an_empty_gun_is_reloaded():
    game = duel({"type": ".45", "ammo": 6}, at=30)
    game.do("set A ammo=0")
    turn(game)
    assert game.who("A")["ammo"] == {"piece": 6}


def test_the_last_blade_is_never_thrown():
    for count, left in ((1, 1), (2, 1)):
        game = duel({"type": "dagger", "ammo": count}, a={"move": 0}, at=10)
        turn(game)
        assert game.who("A")["ammo"] == {"piece": left}


def test_a_shooter_holds_for_one_in_full_cover():
    game = duel(at=20, b={"cover": "wall"})
    game.do("cover B full")
    turn(game)
    assert game.who("A")["holding"]


def test_a_shooter_steps_out_of_a_place_where_guns_fail():
    yard = {"name": "yard", "level": 0, "effect": {"roll": 41}}
    game = duel(at=20, add_ons=["residue"], areas=[yard])
    assert turn(game)["attacks"]


def test_tactics_never_break_the_limits_of_a_turn():
    for seed in range(20):
        steps = fight(table("crypt").state, seed).to_json()["steps"]
        assert not [flag for step in steps for flag in step["flags"]]


def test_a_shooter_prefers_an_enemy_who_is_not_fighting_a_friend():
    others = [
        {"name": "C", "side": "red", "at": [11, 0]},
        {"name": "D", "side": "blue", "at": [0, 14]},
    ]
    assert turn(duel(at=10, others=others))["attacks"][0]["target"] == "D"


def test_a_shooter_deals_first_with_an_enemy_who_is_within_reach():
    def target(feet):
        frail = {"name": "C", "side": "blue", "at": [0, 20], "stamina": 25}
        gun = {"name": "gun", "type": ".45", "skill": "arms"}
        frail |= {"skills": {"arms": 65}, "weapons": [gun]}
        bold, blade = {"tactics": "aggressive"}, {"weapons": ["knife"]}
        return turn(duel(a=bold, b=blade, at=f"{feet} ft", others=[frail]))["attacks"][0]["target"]

    assert (target(6), target(7)) == ("B", "C")


def test_luck_is_not_hoarded_against_a_burst_that_it_might_survive():
    game = duel(TOMMY, b={"luck": 4, "stamina": 62})
    turn(game)
    assert game.who("B")["luck"] == 2


def test_luck_is_kept_when_it_could_change_nothing():
    game = duel(TOMMY, action_table=flat_table("C"))
    turn(game)
    assert game.who("B")["luck"] == 2


def test_a_burst_is_swept_10_ft_and_no_farther():
    def targets(feet):
        game = duel(TOMMY, at=10, others=[{"name": "C", "side": "blue", "at": [10, f"{feet} ft"]}])
        return {attack["target"] for attack in turn(game)["attacks"]}

    assert (targets(10), targets(10.5)) == ({"B", "C"}, {"B"})


def test_a_fighter_goes_for_a_frail_enemy_one_turn_off_but_not_three():
    def goes_for(feet):
        frail = {"name": "C", "side": "blue", "at": [0, f"{feet} ft"], "stamina": 6}
        game = duel("club", at="20 ft", b={"stamina": 200, "wound_boxes": 40}, others=[frail])
        turn(game)
        return "C" if game.who("A")["at"][1] else "B"

    assert (goes_for(60), goes_for(150)) == ("C", "B")


def test_one_who_is_knocked_down_in_its_own_turn_rises_and_does_not_attack():
    game = duel()
    game.do("initiative rolls=9,2", "damage A result=SK")
    step = game.do("auto")
    assert (step["attacks"], step["flags"], game.who("A")["conditions"]) == ([], [], {})


def test_rising_and_a_swept_burst_are_listed_when_they_can_be_done():
    def listed():
        return [spell_out(a) for a in listing.actions(game.state, game.state.combatants["A"])]

    game = duel(TOMMY, at=10, others=[{"name": "C", "side": "blue", "at": [10, 1]}])
    game.do("initiative rolls=9,2")
    swept = {"attack A B C weapon=piece mode=auto"}
    assert {*swept, "rise A"} & set(listed()) == swept
    game.do("damage A result=SK")
    assert {*swept, "rise A"} & set(listed()) == {"rise A"}


def test_of_two_alike_the_better_shot_is_attacked_first():
    def gunman(skill):
        gun = {"name": "gun", "type": ".45", "skill": "arms"}
        return {"skills": {"arms": skill}, "weapons": [gun]}

    for near, far, first in ((20, 90, "C"), (90, 20, "B")):
        other = {"name": "C", "side": "blue", "at": [11, 0], **gunman(far)}
        game = duel(at=10, b=gunman(near), others=[other])
        assert turn(game)["attacks"][0]["target"] == first


def test_a_shooter_backs_away_from_a_blade_that_used_all_of_its_last_move():
    blade = {"weapons": ["short sword"], "move": "30 ft"}
    game = duel(b=blade, a={"move": "30 ft"}, at="50 ft")
    game.do("initiative rolls=2,9", "move B to=20ft,0", "next")
    assert game.do("auto")["story"][0].startswith("A backs away")
