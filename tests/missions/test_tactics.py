"""Tactics play for goals and follow orders, in every rule set, with walls and without."""

from math import dist

import pytest

from calledshot.core import outcome
from calledshot.core.plugins import registry
from calledshot.files import bestiary
from calledshot.game.fight import fight
from calledshot.game.session import Session
from calledshot.text.units import METER
from tests.helpers import state_from

RULES = ("paradox", "opposed-d20", "pacesetter", "modern-firearms")
ZONES = [
    {"name": "gate", "at": [-12, 0], "radius": 2},
    {"name": "shed", "corners": [[10, -3], [16, -3], [16, 3], [10, 3]]},
]
SHED = [
    {"through": [[10, 0.5], [10, 3], [16, 3], [16, -3], [10, -3], [10, -0.5]]},
    {"name": "door", "through": [[10, -0.5], [10, 0.5]], "kind": "door", "locked": "2 rounds"},
]
BLIND = {"effects": {"name": "blind", "mod": -500}, "weights": {"caution": 0}}
"""One who never hits, and does not run for that."""
HARMLESS = {"orders": "hold", "hidden": True, "weapons": []}
"""An enemy who keeps the fight going, and takes no part in it."""

everywhere = pytest.mark.parametrize("walls", [[], SHED], ids=["open", "walled"])
pytestmark = pytest.mark.parametrize("rules", RULES)


def encounter(rules, *people, **top):
    """Each of `people` is a name, a side, a place and perhaps more keys, for a fearless thug."""
    thug = bestiary.entries(registry.rule_set(rules))["street thug"]
    thug = {**thug, "flee": "never", "tactics": "careful"}
    if rules == "opposed-d20":  # Where even the blind hit on a 20.
        thug["hit_points"] = 200
    entries = [
        {**thug, "name": name, "side": side, "at": list(at), **(more[0] if more else {})}
        for name, side, at, *more in people
    ]
    keys = {"rules": rules, "zones": ZONES, "items": [{"name": "bag", "at": [14, 1]}]}
    return state_from({**keys, "combatants": entries, **top})


def play(rules, *people, seed=1, **top):
    played = fight(encounter(rules, *people, **top), seed)
    assert not [line.text for step in played.steps for line in step.lines if line.breach]
    return played


def story(played):
    return "\n".join(line.text for step in played.steps for line in step.lines if not line.rule)


def place(played, name):
    c = played.state.combatants[name]
    return c.x / METER, c.y / METER


def attacks(played):
    return [(a["attacker"], a["target"]) for step in played.steps for a in step.attacks]


def goal(side="red", **keys):
    return {"goals": [{"side": side, **keys}]}


FAR_OFF = ("Z", "blue", (0, 900), HARMLESS)


@everywhere
def test_the_nearest_fetches_the_bag_and_the_other_keeps_with_it(rules, walls):
    people = ("A", "red", (-9, 0)), ("B", "red", (4, 0)), FAR_OFF
    played = play(rules, *people, walls=walls, **goal(bring="bag", to="gate"))
    told = story(played)
    assert played.winner == "red"
    assert "B picks up the bag" in told and "A keeps with B" in told
    assert told.count("works at the lock") == (2 if walls else 0)


def test_the_way_round_a_wall_does_not_pass_the_job_back_and_forth(rules):
    """A is nearer as the crow flies, and has 30 m more to walk."""
    people = ("A", "red", (11, 1)), ("B", "red", (14, -9)), FAR_OFF
    fence = [{"through": [[12, -20], [12, 20]]}]
    told = story(play(rules, *people, walls=fence, **goal(bring="bag", to="gate")))
    assert "B picks up the bag" in told and "A goes for" not in told


@everywhere
def test_an_order_to_fetch_beats_being_nearest(rules, walls):
    people = ("A", "red", (-9, 0), {"orders": "fetch bag"}), ("B", "red", (4, 0)), FAR_OFF
    played = play(rules, *people, walls=walls, **goal(bring="bag", to="gate"))
    assert played.winner == "red" and "A picks up the bag" in story(played)


@everywhere
def test_a_side_reaches_its_zone_with_one_who_does_not_fight(rules, walls):
    people = ("A", "red", (0, 0)), ("B", "red", (-3, 5), {"fights": False}), FAR_OFF
    played = play(rules, *people, walls=walls, **goal(reach="shed"))
    assert played.winner == "red"
    assert all(10 <= place(played, name)[0] <= 16 for name in "AB")


def test_a_witness_goes_on_when_the_escort_has_fallen(rules):
    people = ("A", "red", (0, 0), {"current": {"status": "dead"}}), FAR_OFF
    witness = "B", "red", (0, 5), {"fights": False}
    assert play(rules, *people, witness, **goal(reach="gate", who="B")).winner == "red"


@everywhere
def test_an_empty_zone_is_taken_from_a_holder_under_other_orders(rules, walls):
    people = ("A", "red", (0, 900), HARMLESS), ("B", "blue", (0, 0))
    played = play(rules, *people, walls=walls, **goal(hold="shed", until=12))
    assert outcome.final(played.state).why == "Red lost: the shed was taken."


@everywhere
def test_a_holder_goes_into_the_zone_and_stays(rules, walls):
    people = ("A", "red", (-6, 0), BLIND), ("B", "blue", (0, 9), BLIND | {"orders": "hold"})
    played = play(rules, *people, walls=walls, **goal(hold="gate", until=4))
    assert played.winner == "red"
    assert dist(place(played, "A"), (-12, 0)) <= 2 and place(played, "B") == (0, 9)


@everywhere
def test_the_one_to_be_defeated_is_attacked_before_a_nearer_one(rules, walls):
    posted = BLIND | {"orders": "hold"}
    people = ("A", "red", (0, 0)), ("B", "blue", (0, 3), posted), ("C", "blue", (0, -4), posted)
    played = play(rules, *people, walls=walls, **goal(defeat="C", by=5))
    assert {target for who, target in attacks(played) if who == "A"} == {"C"}


def test_one_who_holds_a_post_fires_and_reloads(rules):
    """No thug's gun holds more than eight rounds."""
    a = "A", "red", (0, 0), {"orders": "hold"}
    crowd = [(f"B{n}", "blue", (3, n), BLIND | {"orders": "hold"}) for n in range(-4, 5)]
    played = play(rules, a, *crowd, **goal(defeat="blue", by=25))
    assert "A reloads" in story(played) and place(played, "A") == (0, 0)


def test_one_who_has_only_to_last_does_not_go_looking(rules):
    played = play(rules, ("A", "red", (0, 0)), FAR_OFF, walls=SHED, **goal(survive=6))
    assert (played.winner, place(played, "A")) == ("red", (0, 0))


@everywhere
def test_the_nearest_of_three_minds_one_who_must_be_protected(rules, walls):
    people = [(name, "red", (x, 0)) for name, x in (("A", -9), ("B", 0), ("C", 3))]
    child = "Child", "red", (-20, 0), {"fights": False, "orders": "hold"}
    goals = [{"side": "red", "protect": "Child"}, {"side": "red", "survive": 4}]
    played = play(rules, *people, child, FAR_OFF, walls=walls, goals=goals)
    assert dist(place(played, "A"), (-20, 0)) <= 5
    assert (place(played, "B"), place(played, "C")) == ((0, 0), (3, 0))


@everywhere
def test_a_guard_follows_one_who_is_sent_somewhere(rules, walls):
    a, b = ("A", "red", (0, 0), {"orders": "go shed"}), ("B", "red", (-3, 0), {"orders": "guard A"})
    played = play(rules, a, b, FAR_OFF, walls=walls)
    assert 10 <= place(played, "A")[0] <= 16
    assert dist(place(played, "A"), place(played, "B")) <= 5


def test_reinforcements_head_off_the_bag(rules):
    holder = "A", "red", (14, 1), {"orders": "hold"}
    cell = [SHED[0], SHED[1] | {"locked": True}]
    late = "B", "blue", (-12, 20), {"arrives": 2}
    bag = [{"name": "bag", "holder": "A"}]
    played = play(rules, holder, late, walls=cell, items=bag, **goal(bring="bag", to="gate", by=8))
    assert played.winner == "blue" and dist(place(played, "B"), (-12, 0)) <= 2


def test_one_who_sees_its_prey_through_bars_works_the_lock(rules):
    cage = [SHED[0] | {"kind": "fence"}, SHED[1]]
    a, b = ("A", "red", (4, 2), {"weapons": []}), ("B", "blue", (14, 2), BLIND | {"orders": "hold"})
    assert "A opens the door" in story(play(rules, a, b, walls=cage, **goal(defeat="B", by=8)))


@everywhere
def test_those_who_do_not_fight_get_away_and_neutrals_are_left_alone(rules, walls):
    people = ("A", "red", (0, 0), BLIND), ("B", "blue", (0, 6), BLIND)
    others = ("N", "town", (-3, 3)), ("C", "blue", (-3, 7), {"fights": False})
    town = {"town": {"neutral": True}}
    played = play(rules, *people, *others, walls=walls, sides=town, **goal(defeat="B", by=4))
    assert not [pair for pair in attacks(played) if pair[0] in "NC" or pair[1] == "N"]
    assert all(dist(place(played, name), (0, 0)) > 15 for name in "NC")


def test_a_side_routs_sooner_without_its_leader(rules):
    """One of four is a quarter: half of the 50% at which it would break."""
    dead = {"current": {"status": "dead"}}
    gang = [("Chief", "blue", (30, 0), dead), *((name, "blue", (30, 2)) for name in "BCD")]
    sides = {"blue": {"leader": "Chief", "breaks": "50%"}}
    played = play(rules, ("A", "red", (0, 0), BLIND), *gang, sides=sides)
    assert [played.state.combatants[name].status for name in "BCD"] == ["fled"] * 3


WIDE = {
    "paradox": {"weapons": [], "items": ["fragmentation grenade"], "skills": {"throwing": 80}},
    "modern-firearms": bestiary.entries(registry.rule_set("modern-firearms"))["shopkeeper"],
}


def test_no_grenade_or_spread_takes_in_a_neutral_or_an_ally(rules):
    if rules not in WIDE:
        pytest.skip("These rules have no attack on an area.")
    a = "A", "red", (0, 0), WIDE[rules] | {"orders": "hold", "tactics": "careful"}
    far = 20 if rules == "paradox" else 6
    b = "B", "blue", (far, 0), BLIND | {"orders": "hold"}
    bystander = "N", "town", (far + 1, 0), {"orders": "hold", "fights": False}

    def lets_fly(town):
        played = play(rules, a, b, bystander, sides={"town": town}, **goal(defeat="B", by=3))
        return "A throws" in story(played) or "A fires" in story(played)

    assert lets_fly({})
    assert not lets_fly({"neutral": True})
    assert not lets_fly({"allies": ["red"]})


def test_a_hunted_brawler_does_not_stand_still_before_a_gun(rules):
    bare = {"weapons": [], "tactics": "aggressive"}
    gunman = {**BLIND, "orders": "hold"}
    played = play(
        rules,
        ("Ann", "red", (0, 0), gunman),
        ("Bob", "blue", (6, 0), bare),
        goals=[{"side": "red", "defeat": "Bob", "by": 3}],
    )
    assert "Bob waits" not in story(played)


def test_one_who_must_last_still_steps_up_to_an_enemy_who_has_come(rules):
    a = "A", "red", (0, 0), {"weapons": [], "weights": {"caution": 0}}
    b = "B", "blue", (2.5, 0), BLIND | {"weapons": [], "orders": "hold"}
    assert ("A", "B") in attacks(play(rules, a, b, **goal(survive=3)))


def test_a_guard_backs_up_a_friend_who_is_fighting_round_the_corner(rules):
    ward = "W", "red", (-1, 3), {"fights": False, "orders": "hold"}
    lookout = "L", "red", (0, -3), {"orders": "hold"}
    gunman = "B", "blue", (12, -3), BLIND | {"orders": "hold"}
    wall = [{"through": [[2, 0], [2, 30]]}]
    hunt = [{"side": "blue", "defeat": "W", "by": 4}]
    played = play(rules, ward, lookout, ("G", "red", (0, 3), BLIND), gunman, walls=wall, goals=hunt)
    assert "G backs up L" in story(played)


def first_deed(played, name="A"):
    return next(line for line in story(played).splitlines() if line.startswith(name))


def test_a_guard_whose_ward_is_down_goes_back_to_the_fight(rules):
    ward = "W", "red", (0, 1), {"current": {"status": "unconscious"}}
    guard = "G", "red", (0, 0), {"weapons": [], "orders": "guard W", "weights": {"caution": 0}}
    played = play(rules, ward, guard, ("B", "blue", (12, 0), BLIND | {"orders": "hold"}))
    assert ("G", "B") in attacks(played)


def test_a_shooter_fires_rather_than_join_a_friend_who_holds_the_zone(rules):
    holder, shooter = ("H", "red", (-12, 0), BLIND), ("A", "red", (0, 0))
    b = "B", "blue", (5, 0), BLIND | {"orders": "hold"}
    assert "makes for" not in first_deed(
        play(rules, holder, shooter, b, **goal(hold="gate", until=3))
    )


def test_a_horse_does_not_win_the_race_without_its_rider(rules):
    horse = "Bay", "red", (0, 0), {"weapons": []}
    rider = "A", "red", (0, 0), {"rides": "Bay", "current": {"status": "unconscious"}}
    b = "B", "blue", (30, 0), BLIND | {"orders": "hold"}
    assert play(rules, horse, rider, b, **goal(reach="gate", by=9)).winner == "blue"


def test_with_no_deadline_one_who_is_outnumbered_fights_before_fetching(rules):
    foes = [(name, "blue", (0, y), BLIND | {"orders": "hold"}) for name, y in (("B", 5), ("C", 6))]
    played = play(rules, ("A", "red", (0, 0)), *foes, **goal(bring="bag", to="gate"))
    assert "goes for" not in first_deed(played)


def test_with_no_deadline_the_escorted_keep_out_of_a_gunfight(rules):
    ward = "W", "red", (17, 3.5), {"fights": False}
    guard, b = ("A", "red", (14, 8)), ("B", "blue", (0, 8), BLIND | {"orders": "hold"})
    goals = [{"side": "red", "reach": "gate", "who": "W"}]
    assert "W gets out of sight" in story(play(rules, ward, guard, b, walls=SHED, goals=goals))


@pytest.mark.parametrize("seed", range(4))
def test_one_who_is_sent_away_or_is_already_holding_does_not_stop_a_fight(rules, seed):
    hidden = {"hidden": True, "orders": "hold", **BLIND}
    people = ("A", "red", (0, 0)), ("B", "red", (0, 2)), ("C", "blue", (9, 0), hidden)
    for commands in (["hold A", "hold B"], ["hold B", "set B arrives=40", "reveal C"]):
        game = Session(encounter(rules, *people), seed)
        for command in ("initiative", *commands):
            game.do(command)
        assert fight(game.state, 1).steps


def test_a_mount_whose_rider_is_down_does_not_charge(rules):
    horse = "Bay", "red", (0, 0), {"weapons": [], "weights": {"caution": 0}}
    fallen = "A", "red", (0, 0), {"rides": "Bay", "current": {"status": "unconscious"}}
    b, c = ("B", "blue", (6, 0), BLIND | {"orders": "hold"}), ("C", "red", (90, 0), BLIND)
    assert place(play(rules, horse, fallen, b, c, **goal(reach="gate", by=3)), "Bay") == (0, 0)
