"""Tactics do what a sensible player would."""

import re
from collections import Counter

import pytest

from calledshot.core import outcome, turns
from calledshot.core.commands import parser
from calledshot.core.perform import perform
from calledshot.core.scene import Scene
from calledshot.core.space import distance
from calledshot.core.tactics import loop
from calledshot.core.verbs.table import verbs_of
from calledshot.dice.sources import Seeded
from calledshot.errors import Refused
from tests.helpers import state_from
from tests.rulesets.paradox.duel import (
    GUN,
    armed,
    duel,
    encounter,
    person,
    stamina,
    status,
    working,
)

HELPLESS = {"weapons": [], "move": 0}
PISTOL = GUN | {"mark": 7, "modes": "ss rf", "ammo": "15(cp)"}


def anns_turn(ann=None, bob=None, others=(), before=(), **top):
    game = duel(ann, bob, others, **top)
    game.do("initiative", "set Ann initiative=60", "next", *before)
    while game.facts["acting"] != ["Ann"]:
        game.do("initiative rolls=10" + ",1" * 9)
    return game, game.do("auto")


def winners(data, fights):
    state = state_from(data)
    return Counter(loop.play_out(Scene(state.copy(), Seeded(n))) for n in range(fights))


def squads(**keys):
    kit = {"count": 3, "armor": "Mk4 vest", "weapons": [GUN, "knife"]} | keys
    return encounter(kit, kit | {"at": [18, 0]})


def test_they_aim_past_armor():
    _, step = anns_turn(armed(modes="ss"), HELPLESS | {"armor": {"mark": 20, "protects": "0 1 2"}})
    assert "at Bob's abdomen" in working(step)


def test_they_aim_past_cover():
    wall = {"name": "wall", "protects": [0, 2, 3]}
    assert "at Bob's left chest" in working(anns_turn(bob=HELPLESS | {"cover": wall})[1])


def test_they_fire_long_bursts_only_when_armor_calls_for_them():
    def rounds_fired(bob):
        game, _ = anns_turn({"skills": {"firearms": 90}}, HELPLESS | bob)
        return 30 - game.who("Ann")["ammo"]["gun"]

    assert rounds_fired({}) <= 3
    assert rounds_fired({"armor": "Mk10 full suit"}) >= 8


def test_one_burst_takes_in_enemies_who_stand_together():
    _, step = anns_turn(bob=HELPLESS | {"count": 3})
    assert len({attack["target"] for attack in step["attacks"]}) > 1


def test_they_draw_the_weapon_that_works():
    game, _ = anns_turn({"weapons": ["knife", GUN]})
    assert game.who("Ann")["in_hand"] == "gun"


def test_a_sword_runs_in_and_a_gun_closes_to_useful_range():
    game, step = anns_turn({"weapons": ["heavy sword"]})
    assert (game.who("Ann")["at"], step["attacks"]) == ([9, 0], [])
    game, step = anns_turn(armed(modes="ss"), HELPLESS | {"at": [75, 0]})
    assert (game.who("Ann")["at"], step["attacks"]) == ([20, 0], [])


def test_they_reload_and_with_no_spares_turn_to_the_knife():
    game, _ = anns_turn(before=["set Ann ammo=0"])
    assert game.who("Ann")["ammo"] == {"gun": 30}
    ann = {"weapons": [GUN | {"spare": 0}, "knife"]}
    game, _ = anns_turn(ann, {"at": [1, 0]}, before=["set Ann ammo.gun=0"])
    assert game.who("Ann")["in_hand"] == "knife"


def test_they_dodge_a_gun_but_not_the_harmless():
    assert "dodging" in working(anns_turn()[1])
    assert "dodging" not in working(anns_turn(bob=HELPLESS)[1])


def test_a_swordsman_parries():
    sword = {"weapons": ["short sword"], "skills": {"martial arts": 300}}
    _, step = anns_turn(sword, sword | {"at": [1, 0], "might": 100})
    assert "blocked short of the head with the short sword" in working(step)


def test_the_exhausted_draw_on_other_realms_and_never_faint():
    game, step = anns_turn(before=["set Ann stamina=1"])
    assert step["attacks"]
    assert (status(game, "Ann"), stamina(game, realm="mental") < 120) == ("active", True)
    spent = "set Ann stamina=1 stamina.mental=2 stamina.spiritual=2"
    game, step = anns_turn(before=[spent])
    assert (status(game, "Ann"), step["attacks"]) == ("fled", [])


def test_they_prefer_the_named_target_and_never_see_the_hidden():
    others = [person("Cy", "blue", [19, 0]), person("Di", "blue", [1, 0], hidden=True)]
    _, step = anns_turn({"target": "Cy"}, others=others)
    assert {attack["target"] for attack in step["attacks"]} == {"Cy"}
    assert "Di" not in {attack["target"] for attack in anns_turn(others=others)[1]["attacks"]}


def test_they_turn_to_the_named_target_once_it_shows():
    ann = armed(modes="ss") | {"target": "Cy"}
    others = [person("Cy", "blue", [40, 0], hidden=True, **HELPLESS)]
    tough = HELPLESS | {"cover": {"name": "wall", "protects": [0, 1, 2, 3]}}
    game, step = anns_turn(ann, tough, others)
    assert {attack["target"] for attack in step["attacks"]} == {"Bob"}
    game.do("reveal Cy")
    assert game.who("Bob")["status"] == "active"
    while not (step := game.do("auto"))["attacks"]:
        pass
    assert {attack["target"] for attack in step["attacks"]} == {"Cy"}


def test_they_do_not_try_to_disarm_one_who_does_not_fight():
    ann = {"weapons": [PISTOL | {"mark": 6, "modes": "ss"}], "skills": {"firearms": 90}}
    bob = {"move": 0, "armor": {"mark": 20, "protects": "0 1 2 3"}}
    others = [person("Cy", "blue", [900, 0], **HELPLESS)]
    assert "at Bob's upper right arm" in working(anns_turn(ann, bob, others)[1])
    told = working(anns_turn(ann, bob | {"fights": False}, others)[1])
    assert "at Bob" in told
    assert not re.search(r"at Bob's \w+ \w+ arm", told)


@pytest.mark.parametrize("habit", ["aimed shots", "automatic fire", "dodging"])
def test_a_sheet_may_rule_out_a_habit(habit):
    sign = {"aimed shots": "aimed +1", "automatic fire": "rounds from", "dodging": "dodging"}[habit]
    ann, bob = {"skills": {"firearms": 80}}, {"armor": "Mk5 full suit"}
    assert sign in working(anns_turn(ann, bob)[1])
    assert sign not in working(anns_turn(ann | {"avoid": habit}, bob)[1])


def test_a_fight_that_nobody_can_win_is_a_quick_draw():
    tank = {"armor": "Mk40 full suit"}
    scene = Scene(state_from(encounter(tank, tank)), Seeded(1))
    assert loop.play_out(scene) is None
    assert scene.state.round <= 5


@pytest.mark.parametrize("weapons", [[GUN, "knife"], ["heavy sword"], ["longbow"]])
def test_identical_sides_win_equally_often(weapons):
    won = winners(squads(weapons=weapons), 1000)
    assert won["red"] + won["blue"] > 850
    assert abs(won["red"] - won["blue"]) < 3 * 1000**0.5


def test_ambushers_clearly_win_more_often():
    won = winners(squads() | {"surprised": "red"}, 200)
    assert won["blue"] > 2 * won["red"]


def shoot_the_nearest(scene, c):
    foes = scene.foes(c)
    target = foes and min(foes, key=lambda foe: distance(c, foe)).name
    for line in (f'attack "{c.name}" "{target}"', f'reload "{c.name}"') if foes else ():
        try:
            return perform(scene, parser.parse(scene.state, line, verbs_of(scene.state.setup)))
        except Refused:
            c.acted = False
    return None


@pytest.mark.parametrize("weapon", [GUN, PISTOL])
@pytest.mark.parametrize("house", [{}, {"vital_shots": "hard", "dodge_cap": 2}])
def test_they_clearly_beat_a_side_that_only_shoots_the_nearest(weapon, house):
    start, won = state_from(squads(weapons=[weapon]) | house), Counter()
    for seed in range(40):
        scene = Scene(state := start.copy(), Seeded(seed))
        while len(outcome.sides_standing(state)) > 1 and state.round < 60:
            turns.open_turn(scene)
            group = [state.combatants[name] for name in state.acting]
            loop.play_at_once(scene.rules.tactics, [(scene, c) for c in group if c.side == "blue"])
            for c in group:
                if c.side == "red":
                    shoot_the_nearest(scene, c)
        won[outcome.winner(state)] += 1
    assert won["blue"] >= 28


def medic_and_casualty(wounds, at=(0, 1), ann=None, bob=None, bleeding=True, covered=True, **top):
    """Ann has first aid at level 5. Cy is dying of a wound to the abdomen, where 24 kill."""
    others = [person("Cy", "red", list(at), current={"wounds.3": wounds})]
    others += [person("Di", "red", [0, -30])] * covered
    game = duel(ann, bob, others, house_rules={"bleeding": bleeding}, **top)
    return game.do("initiative rolls=10,1,1", "auto")


def test_first_aid_is_given_to_a_friend_whom_it_would_save():
    # Treated, 11 wounds bleed 6 a round at first, and six rounds of overflow bring them to 19.
    assert "Ann gives first aid to Cy" in working(medic_and_casualty(12))
    assert "Ann advances" in working(step := medic_and_casualty(12, at=(0, 3.5)))
    assert "Ann gives first aid to Cy" in working(step)
    assert "Ann runs 14 m toward Cy" in working(medic_and_casualty(12, at=(0, 15)))


@pytest.mark.parametrize(
    "keys",
    [
        {"wounds": 14},
        {"bleeding": False},
        {"at": (0, 23)},
        {"covered": False},
        {"bob": {"at": [5, 0]}},
        {"ann": {"tactics": "aggressive"}},
        {"ann": {"avoid": "first aid"}},
        {"ann": {"skills": {"firearms": 50}}},
        {"ann": {"skills": {"firearms": 50, "first aid": 19}}},
    ],
)
def test_otherwise_the_medic_fights_on(keys):
    assert medic_and_casualty(**{"wounds": 12} | keys)["attacks"]


def test_one_who_can_harm_no_one_tends_the_dying():
    step = medic_and_casualty(19, bob={"armor": 30}, bleeding=False)
    assert "Ann gives first aid to Cy" in working(step)


@pytest.mark.parametrize(
    ("ann", "fate"),
    [({}, "fled"), ({"tactics": "careless"}, "active"), ({"armor": 30}, "active")],
)
def test_one_who_can_be_harmed_leaves_an_enemy_who_cannot_be_harmed(ann, fate):
    game, _ = anns_turn(ann, {"armor": 30})
    assert status(game, "Ann") == fate


def test_a_mount_leaves_with_its_last_rider():
    horse = {"name": "Horse", "body": "quadruped", "side": "red"}
    rider = {"rides": "Horse", "flee": "hurt", "current": {"wounds.8": 2}}
    game, _ = anns_turn(rider, others=[horse])
    assert (status(game, "Ann"), status(game, "Horse")) == ("fled", "fled")
    game, _ = anns_turn(rider, others=[horse, person("Cy", "red", [0, 0], rides="Horse")])
    assert (status(game, "Ann"), status(game, "Horse")) == ("fled", "active")


CRATE = {"name": "crate", "at": [2, 0], "protects": [8, 9]}


def test_cover_is_taken_against_the_enemy_who_shoots():
    brawler = person("Cy", "blue", [-6, 0], weapons=["knife"])
    game, _ = anns_turn(others=[brawler], cover=[CRATE])
    assert game.who("Ann")["behind"] == "crate"
    assert game.who("Ann")["at"][0] < 2


@pytest.mark.parametrize("bob", [{"weapons": ["knife"]}, {"at": [0, 2]}])
def test_no_one_makes_for_cover_from_a_knife_or_from_an_enemy_within_reach(bob):
    assert "crate" not in working(anns_turn(bob=bob, cover=[CRATE])[1])


def test_one_who_can_fire_on_the_move_works_around_cover_at_full_pace():
    dug_in = {"at": [30, 0], "cover": "crate"}
    _, step = anns_turn({}, dug_in, cover=[CRATE | {"at": [29, 0]}])
    assert "works around the crate, 2 m." in working(step)


@pytest.mark.parametrize("weapons", [[GUN], [GUN, GUN | {"name": "spare"}]])
def test_one_who_loses_a_leg_in_a_shared_phase_still_fires_but_does_not_dodge(weapons):
    game = duel(bob={"weapons": weapons})
    game.do("initiative rolls=5,5", "damage Bob wounds=12 area=8", "next")
    assert game.do("auto")["attacks"][0]["attacker"] == "Bob"
    assert game.state.combatants["Bob"].dodge == 0


def test_one_with_no_chance_while_working_around_cover_runs_in():
    dug_in = {"at": [60, 0], "cover": "crate"}
    crate = CRATE | {"at": [59, 0]}
    _, step = anns_turn(armed(modes="ss"), dug_in, cover=[crate], before=["dodge Bob 4"])
    assert "Ann runs 20 m toward Bob" in working(step)


PROOF = HELPLESS | {"armor": {"mark": 20, "protects": "0 1 2 3"}}
LEGS_BARE = HELPLESS | {"armor": {"mark": 20, "protects": "0 1 2 3 4 5 6 7"}}


def test_they_do_not_aim_at_a_limb_that_is_ruined_while_another_is_bare():
    def aim(*before):
        story = working(anns_turn(armed(modes="ss"), LEGS_BARE, before=before)[1])
        return re.search(r"at Bob's ([a-z ]+leg) \(", story)[1]

    assert aim() == "lower left leg"
    assert aim("damage Bob wounds=12 area=8") == "lower right leg"


@pytest.mark.parametrize(("hands", "aim"), [(1, "abdomen"), (2, "upper left arm")])
def test_the_other_arm_is_worth_a_shot_only_if_the_gun_takes_two_hands(hands, aim):
    # Mark 8 does 8 wounds to the bare left arm, and 3 through the vest: a quarter of a drop.
    armor = [{"mark": 20, "protects": "0 1 2 5 7 8 9"}, {"mark": 4, "protects": "3"}]
    bob = armed(hands=hands) | {"armor": armor}
    assert f"at Bob's {aim}" in working(anns_turn(armed(modes="ss"), bob)[1])


@pytest.mark.parametrize(
    ("skill", "maiming", "aims"), [(30, 1, False), (30, 2, True), (60, 1, True), (60, 0, False)]
)
def test_a_limb_is_aimed_at_only_with_a_fair_chance_unless_the_weights_say_otherwise(
    skill, maiming, aims
):
    # An aimed shot is at Difficulty 6, and so needs 10 less than the skill.
    ann = armed(modes="ss") | {"skills": {"firearms": skill}, "weights": {"maiming": maiming}}
    story = working(anns_turn(ann | {"avoid": ["dodging"]}, PROOF | armed())[1])
    assert "Ann fires" in story
    assert ("at Bob's" in story) == aims


def test_a_weak_fighter_dodges_when_that_slows_the_enemy_more():
    # Bare-handed, both need 30. A dodge of 2 costs Ann 10 of that, and Bob 25.
    brawler = {"weapons": [], "skills": {"martial arts": 30}}
    strong = brawler | {"at": [1, 0], "physical": {"might": 120}}
    assert "Ann, dodging," in working(anns_turn(brawler, strong)[1])


ERRAND = {
    "zones": [{"name": "van", "at": [-60, 0], "radius": 2}],
    "goals": [{"side": "red", "reach": "van", "by": 3}],
}


@pytest.mark.parametrize(("weapon", "dodges"), [(GUN, True), ("knife", False)])
def test_one_who_runs_for_a_goal_dodges_if_a_gun_is_about(weapon, dodges):
    game, step = anns_turn(bob={"weapons": [weapon]}, **ERRAND)
    assert game.who("Ann")["at"][0] < -19
    assert ("dodg" in " ".join(step["story"])) == dodges


def test_one_who_is_nearly_spent_still_runs_for_a_goal():
    game, _ = anns_turn(before=["set Ann stamina=10"], **ERRAND)
    assert game.who("Ann")["at"][0] < -19


def test_one_who_throws_badly_draws_a_dagger_at_arms_length():
    ann = {"weapons": ["spear", "dagger"], "skills": {"martial arts": 70}}
    _, step = anns_turn(ann, {"at": [1, 0], "weapons": ["knife"]})
    assert "with the dagger" in working(step)


def test_a_gunman_with_a_knife_holds_for_one_who_has_ducked():
    bob = {"at": [30, 0], "cover": {"name": "wall", "protects": [8, 9]}}
    _, step = anns_turn({"weapons": [GUN, "knife"]}, bob, before=["cover Bob full"])
    assert "Ann holds an action" in working(step)


def test_cover_a_few_steps_off_is_worth_the_walk():
    _, step = anns_turn(bob={"at": [35, 0]}, cover=[CRATE | {"at": [7, 3]}])
    assert "makes for the crate" in working(step)


def test_one_whose_gun_is_empty_for_good_does_not_back_out_of_a_punch():
    ann = armed(spare=0) | {"current": {"ammo": 0}}
    _, step = anns_turn(ann, {"at": [1.5, 0], "weapons": [], "move": 1})
    assert step["attacks"] and "backs away" not in working(step)


def test_a_medic_saves_a_life_before_taking_cover():
    step = medic_and_casualty(12, at=(0, 15), cover=[CRATE])
    assert "Ann runs 14 m toward Cy" in working(step)


@pytest.mark.parametrize("weapons", [[], ["dagger"]])
def test_a_shield_is_used_to_block(weapons):
    archer = {"weapons": ["compound bow"], "skills": {"archery": 90}}
    bob = {"weapons": weapons, "items": ["shield"], "physical": {"might": 150}}
    game = duel(archer, bob)
    game.do("initiative rolls=10,1")
    assert "with the shield" in working(game.do("auto rolls=1,1"))


def test_a_gunman_shoots_at_one_who_only_runs_away():
    ann, bob = armed(modes="ss") | {"skills": {"firearms": 70}}, {"at": [45, 0], "fights": False}
    guard = person("Cy", "blue", [900, 0], hidden=True)
    _, step = anns_turn(ann, bob, [guard], before=["run Bob to=50,0"])
    assert step["attacks"]


def test_a_shooter_does_not_go_to_the_dying_while_an_enemy_has_only_ducked():
    bob = {"at": [30, 0], "cover": {"name": "wall", "protects": [8, 9]}}
    dying = person("Cy", "red", [0, 15], current={"wounds.3": 12})
    _, step = anns_turn(bob=bob, others=[dying], before=["cover Bob full"])
    assert "Ann holds an action" in working(step)


def test_no_burst_is_spread_over_one_whom_it_cannot_hit():
    # Alone, Cy could be hit. Ann's own dodge and the second target take that chance away.
    ann, cy = armed(modes="bf") | {"skills": {"firearms": 70}}, person("Cy", "blue", [10, 1])
    _, step = anns_turn(ann, {"at": [9, 0]}, [cy], before=["dodge Cy 1"])
    assert [attack["target"] for attack in step["attacks"]] == ["Bob"]


@pytest.mark.parametrize(("patience", "swings"), [(1, True), (3, False)])
def test_the_patient_do_not_tire_themselves_against_a_dodge(patience, swings):
    # The dodge takes a chance of 30 down to 5.
    brawler = {"weapons": [], "skills": {"martial arts": 30}, "avoid": ["dodging"]}
    ann, bob = brawler | {"weights": {"patience": patience}}, brawler | {"at": [1, 0]}
    assert bool(anns_turn(ann, bob, before=["dodge Bob 2"])[1]["attacks"]) == swings
