"""What tactics do with a turn."""

import pytest

from calledshot.core.commands.forms import spell_out
from calledshot.core.tactics import listing
from tests.helpers import table
from tests.rulesets.opposed_d20.duel import GUN, duel

SHOOTER = {"skills": {"pistols": 6}}


def first_turn(game):
    """The story of A's turn."""
    game.do("initiative rolls=10,1,2")
    step = game.do("auto")
    assert step["flags"] == []
    return " ".join(step["story"])


@pytest.mark.parametrize("cover", ["concrete 1 ft", "car engine block", "mailbox"])
def test_against_heavy_cover_only_targeted_shots_are_taken(cover):
    story = first_turn(duel(SHOOTER, {"cover": cover, "position": "crouching"}))
    assert story.count(" shot at") == story.count("targeted shot at") == 1


def test_ap_too_few_for_a_targeted_shot_are_not_wasted_on_heavy_cover():
    game = duel(SHOOTER, {"cover": "concrete 1 ft"})
    game.do("initiative rolls=10,1", "set A ap=3")
    assert game.do("auto")["attacks"] == []


def test_heavy_cover_that_exposes_nothing_is_shot_away():
    wall = {"name": "brick", "protects": "head shoulders chest arms legs shins feet"}
    game = duel({"skills": {"pistols": 30}, "stride": 0}, {"cover": wall, "evasion": 10})
    game.do("set B cover.dp=99")
    assert "hits the brick" in first_turn(game)


def test_thin_cover_is_shot_through():
    story = first_turn(duel(SHOOTER, {"cover": "drywall", "at": [2.5, 0], "hit_points": 99}))
    assert "pot shot" in story
    assert "targeted" not in story


def test_the_farther_the_target_the_more_careful_the_shot():
    sheet = SHOOTER | {"stride": 0}
    assert first_turn(duel(sheet, {"at": [3, 0], "hit_points": 99})).count("pot shot") == 6
    assert first_turn(duel(sheet, {"at": [45, 0], "hit_points": 99})).count("aimed shot") == 2


def test_a_very_hard_shot_is_aimed_for_more_than_a_turn():
    game = duel({"stride": 0}, {"evasion": 14})
    assert "shot" not in first_turn(game)
    assert game.who("A")["aim"] == 6


def test_one_out_of_range_stands_up_and_advances():
    game = duel({"position": "prone"}, {"at": [150, 0]})
    assert first_turn(game) == "A stands up. A advances 10 m."


def test_a_melee_fighter_charges_and_strikes_with_what_is_left():
    story = first_turn(duel({"weapons": ["sword"]}, {"at": [10, 0]}))
    assert story.startswith("A charges 8 m.")
    assert story.count("strikes") == 1


def test_a_careful_shooter_goes_prone_and_an_aggressive_one_only_low_enough_for_cover():
    assert "goes prone" in first_turn(duel(SHOOTER))
    assert "prone" not in first_turn(duel(SHOOTER, {"weapons": ["sword"]}))
    bold = SHOOTER | {"tactics": "aggressive", "cover": "car door"}
    assert first_turn(duel(bold)).startswith("A crouches.")


def test_an_archer_crouches_unless_the_cover_is_lower_still():
    archer = {"weapons": ["bow"], "skills": {"archery": 6}}
    assert first_turn(duel(archer)).startswith("A crouches.")
    assert first_turn(duel(archer | {"cover": "street curb"})).startswith("A goes prone.")


def test_a_careful_shooter_dodges_with_ap_that_would_add_little():
    sheet = {"cover": "concrete 1 ft", "position": "prone", "hit_points": 99}
    game = duel(sheet | {"skills": {"pistols": 18}}, sheet)
    assert "dodges (+4" in first_turn(game)


def test_an_empty_weapon_is_reloaded_or_else_given_up():
    def empty(spare):
        gun = GUN | {"ammo": 6, "spare": spare}
        return duel(SHOOTER | {"weapons": [gun, "club"], "current": {"ammo": 0}})

    assert "reloads" in first_turn(empty(6))
    assert "draws the club" in first_turn(empty(0))


def test_ap_left_after_a_kill_go_to_the_next_enemy():
    third = {"name": "C", "side": "b", "at": [0, 3], "hit_points": 1}
    game = duel({"skills": {"pistols": 30}}, {"at": [3, 0], "hit_points": 1}, third)
    first_turn(game)
    assert game.who("B")["status"] == game.who("C")["status"] == "unconscious"


def test_a_shooter_holds_for_one_in_full_cover():
    game = duel(SHOOTER, {"cover": "brick"})
    game.do("cover B full")
    assert first_turn(game) == "A holds an action."


@pytest.mark.parametrize(("held_by", "interrupts"), [("auto", True), ("hold A", False)])
def test_a_shot_that_tactics_hold_answers_the_first_shot_from_hiding(held_by, interrupts):
    tough = SHOOTER | {"hit_points": 99}
    game = duel(tough, tough | {"hidden": True, "at": [3, 0]})
    game.do("initiative rolls=10,1", held_by, *["next"] * (not interrupts))
    attackers = [attack["attacker"] for attack in game.do("auto")["attacks"]]
    assert attackers[:3] == ["B", "A" if interrupts else "B", "B"]


def test_what_is_to_be_avoided_is_never_done():
    avoid = ["aimed shots", "targeted shots", "pot shots", "aiming", "dodging", "going prone"]
    story = first_turn(duel(SHOOTER | {"avoid": avoid}, {"hit_points": 99}))
    assert story.count("snap shot") == story.count("A takes") == 3
    assert "prone" not in story


@pytest.mark.parametrize("seed", range(3))
def test_tactics_never_overspend(seed):
    game = table("parking-garage", seed)
    for name in ("guard dog", "sniper", "bruiser", "sentry gun"):
        game.do(f'add "{name}" side={"crew" if " " in name else "security"}')
    flags = [flag for _ in range(20) for flag in game.do("auto")["flags"]]
    assert [flag for flag in flags if "AP" in flag] == []


def test_a_shot_that_armor_would_stop_goes_to_a_bare_part():
    plate = {"dp": 50, "rf": 50, "protects": ["head", "chest", "shoulders"]}
    assert "targeted shot at B's legs" in first_turn(duel(SHOOTER, {"armor": plate}))


@pytest.mark.parametrize(("style", "hasty"), [("careful", False), ("aggressive", True)])
def test_only_the_aggressive_fire_hastily_into_a_friends_melee(style, hasty):
    friend = {"name": "C", "side": "a", "at": [4, 0], "hit_points": 99}
    game = duel(SHOOTER | {"tactics": style}, {"at": [3, 0], "hit_points": 99}, friend)
    story = first_turn(game)
    assert " shot at B" in story
    assert ("pot shot" in story or "snap shot" in story) == hasty


def test_no_one_turns_from_a_blade_to_an_easier_target():
    easy = {"name": "C", "side": "b", "at": [0, 3], "hit_points": 1}
    story = first_turn(duel(SHOOTER, {"at": [1, 0], "weapons": ["sword"], "hit_points": 99}, easy))
    assert "at B" in story
    assert "at C" not in story


def test_an_archer_who_is_set_upon_stands_and_draws_a_knife_and_does_not_punch():
    archer = {"weapons": ["bow", "knife"], "skills": {"archery": 9}, "position": "crouching"}
    story = first_turn(duel(archer, {"at": [1, 0], "weapons": ["sword"], "hit_points": 1}))
    assert story.startswith("A draws the knife. A stands up. A strikes at B with the knife")


def test_fists_that_outdo_a_knife_are_used():
    boxer = {"weapons": ["knife"], "unarmed": "2d8"}
    assert "bare-handed" in first_turn(duel(boxer, {"at": [1, 0]}))


def in_residue(roll, at, sheet=SHOOTER):
    area = {"name": "study", "level": 0, "at": at, "effect": {"roll": roll}}
    return duel(sheet, {"hit_points": 99}, add_ons=["residue"], areas=[area])


@pytest.mark.parametrize(("roll", "at", "meters"), [(41, [1, 0], 4), (43, [10, -4], 2)])
def test_one_whose_gun_is_hindered_steps_clear_and_shoots(roll, at, meters):
    story = first_turn(in_residue(roll, at))
    assert story.startswith(f"A moves clear, {meters} m.")
    assert " shot at B" in story
    assert "fails" not in story


def test_no_one_closes_to_a_range_band_in_which_the_gun_would_be_dead():
    rusher = {"tactics": "aggressive", "stride": 10}
    assert "advances 17 m" in first_turn(in_residue(9, [20, 0], rusher))
    story = first_turn(in_residue(41, [20, 0], rusher))
    assert "advances 10 m" in story
    assert " shot at B" in story


def test_one_who_rises_from_low_cover_to_charge_is_not_told_to_get_down():
    sheet = {"weapons": ["sword"], "cover": "car door", "position": "crouching"}
    assert first_turn(duel(sheet, {"at": [10, 0]})).startswith("A stands up. A charges 8 m.")


@pytest.mark.parametrize(
    ("weapon", "aims"), [(GUN, ["aim A ap=6", "aim A ap=4"]), ("sword", [])], ids=["gun", "sword"]
)
def test_aim_and_dodging_are_listed_with_all_ap_and_with_those_that_an_attack_leaves(weapon, aims):
    game = duel({"weapons": [weapon]})
    game.do("initiative rolls=10,1")
    lines = [spell_out(a) for a in listing.actions(game.state, game.state.combatants["A"])]
    own = {line for line in lines if line.startswith(("aim", "dodge", "position"))}
    positions = ["position A crouching", "position A prone"]
    assert own == {*aims, "dodge A ap=6", "dodge A ap=4", *positions}


def test_the_ap_left_after_a_walk_go_to_picking_up_what_one_came_for():
    game = duel(
        b={"hidden": True},
        items=[{"name": "bag", "at": [-4, 0]}],
        zones=[{"name": "gate", "at": [-30, 0], "radius": 2}],
        goals=[{"side": "a", "bring": "bag", "to": "gate"}],
    )
    assert "A picks up the bag" in first_turn(game)
