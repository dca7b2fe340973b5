from fractions import Fraction

import pytest

from calledshot.analysis.odds import odds, preview
from tests.helpers import cli
from tests.rulesets.pacesetter.duels import cited, column, duel, flat_table, harm


@pytest.mark.parametrize(("roll", "hit"), [(65, True), (66, False), ("00", False)])
def test_an_attack_succeeds_at_or_under_the_score(roll, hit):
    assert duel().do(f"attack A B rolls={roll}")["attacks"][0]["hit"] is hit


def test_the_margin_is_the_score_less_the_roll():
    results = [duel("musket").do(f"attack A B rolls={roll}") for roll in (60, 45, 20)]
    assert [step["attacks"][0]["result"] for step in results] == ["L", "M", "MK"]


def test_without_weapon_columns_a_d10_gives_the_column():
    game = duel(weapon_columns=False)
    assert game.do("attack A B rolls=35,2")["attacks"][0]["column"] == 2
    assert game.do("attack A B rolls=99")["rolls"] == [99]


@pytest.mark.parametrize("points", [1, 2])
def test_each_luck_point_raises_the_column_by_1(points):
    game = duel()
    assert column(game, f"luck={points}") == 3 + points
    assert (game.who("B")["luck"], game.who("A")["luck"]) == (2 - points, 2)


def test_luck_is_spent_even_on_a_miss():
    game = duel()
    game.do("attack A B luck=2 rolls=99")
    assert game.who("B")["luck"] == 0


def test_luck_cannot_raise_the_column_past_10():
    assert column(duel("blowgun"), "luck=2") == 10


def test_luck_also_raises_a_rolled_column():
    assert duel(weapon_columns=False).do("attack A B luck=2 rolls=1,4")["attacks"][0]["column"] == 6


def test_the_gms_modifiers_and_effects_move_the_score():
    game = duel()
    game.do("effect A smoke mod=-20")
    assert odds(game.state, "attack A B mod=5").hit == Fraction(1, 2)
    shown = preview(game.state, "attack A B mod=5 why=braced")
    assert shown.ask.needs == 50
    assert {"smoke: −20", "braced: +5"} <= {line.text for line in shown.lines}


def test_one_without_the_skill_attacks_unskilled():
    game = duel(a={"skills": {}})
    assert odds(game.state, "attack A B").hit == Fraction(1, 4)
    assert cited(game.do("attack A B"))["unskilled"] == "ours"


def test_a_shot_past_the_usual_range_is_flagged_and_a_listed_range_is_a_limit():
    assert "usual range" in duel("blowgun", at="61 ft").do("attack A B")["flags"][-1]
    assert "past the range" in duel("blowgun", at="301 ft").refuses("attack A B")
    assert "past the range" in duel({"type": "sling", "range": 9}, at=10).refuses("attack A B")


def test_ammunition_is_counted_only_if_listed():
    assert duel().who("A")["ammo"] == {}
    game = duel({"type": "dagger", "ammo": 1})
    game.do("attack A B thrown=yes")
    assert "no piece left" in game.refuses("attack A B")


def test_a_weapon_can_bring_its_own_figures():
    assert column(duel({"column": 1}, at=20)) == 1
    assert column(duel({"shift": -4}, b={"skills": {"melee": 90}})) == 2


def test_a_hit_lands_on_cover_on_50_or_less():
    game = duel(b={"cover": "wall"}, action_table=flat_table("L"))
    assert game.do("attack A B rolls=1,50")["rolls"] == [1, 50]
    assert harm(game) == (50, 0)
    game.do("attack A B rolls=1,51,3", "attack A B cover=no rolls=1,3")
    assert harm(game) == (38, 4)


def test_a_hit_that_pierces_cover_brings_its_share_of_the_wounds():
    wall = {"name": "wall", "dp": 10, "rf": 35}
    game = duel(b={"cover": wall}, action_table=flat_table("HK"), add_ons=["cover"])
    game.do("attack A B rolls=1,50,10,5,5")
    assert harm(game) == (20, 3)
    assert (game.who("B")["cover"], game.who("B")["conditions"]) == ({"dp": 5}, {})


def test_a_stray_shot_hits_with_a_margin_of_0():
    friend = {"name": "C", "side": "red", "at": [11, 0]}
    game = duel(at=10, others=[friend])
    game.do("attack A B luck=2 rolls=99,1,7")
    assert (harm(game, "C"), harm(game)) == ((36, 2), (50, 0))


@pytest.mark.parametrize(
    ("weapon", "options", "cause"),
    [
        (".45", "luck=3", "At most 2 Luck"),
        ("club", "luck=1", "only against missiles"),
        ("longbow", "mode=auto", "not capable of automatic fire"),
        ({"type": ".45", "burst": 1}, "mode=auto", "not capable of automatic fire"),
        (".45", "mode=auto call=head", "cannot be a called shot"),
        (".45", "thrown=yes", "shot, not thrown"),
        ("longsword", "thrown=yes", "cannot be thrown"),
        ("dagger", "distance=3", "add thrown=yes"),
        (".45", "mode=aimed", "Unknown mode"),
    ],
)
def test_a_wrong_option_gets_a_message_that_names_the_cause(weapon, options, cause):
    assert cause in duel(weapon).refuses(f"attack A B {options}")


def test_no_one_spends_more_luck_than_they_have():
    assert "B has 1 Luck left" in duel(b={"luck": 1}).refuses("attack A B luck=2")


@pytest.mark.parametrize(
    ("weapon", "cause"),
    [
        ("longswrod", "Did you mean 'longsword'"),
        ({}, "needs a type"),
        ({"type": "club", "burst": 10}, "has no burst"),
        ({"type": "javelin", "burst": 10}, "is thrown"),
        ({"type": "musket", "spare": 10}, "need ammo"),
    ],
)
def test_a_faulty_weapon_gets_a_message_that_names_the_cause(weapon, cause):
    with pytest.raises(ValueError, match=cause):
        duel(weapon)


def test_a_stray_shot_has_a_margin_of_0_and_is_not_an_attack_of_its_own():
    table = [["margin", *range(1, 11)], ["0", *"L" * 10], ["1+", *"C" * 10]]
    game = duel(at=10, others=[{"name": "C", "side": "red", "at": [11, 0]}], action_table=table)
    step = game.do("attack A B rolls=100,1,4")
    assert [(attack["target"], attack["hit"]) for attack in step["attacks"]] == [("B", False)]
    assert harm(game, "C") == (50 - 2 * 4, 2)


def test_the_boathouse_is_an_example_in_which_luck_is_spent():
    fight = cli("fight", "boathouse", "--seed", 1, "--json").json
    hunters = [c["luck"] for c in fight["state"]["combatants"].values() if c["side"] == "hunters"]
    assert sum(hunters) < 4 + 6
