"""The policy alone, given options of known worth. Ann chooses among unarmed foes in a row."""

import pytest

from calledshot.core.scene import Scene
from calledshot.core.tactics import policy
from calledshot.core.tactics.policy import FAIR, LAST_RESORT, POOR, WAITING, Menu, Prospect
from calledshot.dice.sources import Seeded
from tests.helpers import state_from
from tests.missions.field import one


def field(places=(10, 11, 12, 13, 14, 15), friends=0, covered=(), **ann):
    crate = {"cover": {"name": "crate", "protects": [8, 9]}}
    foes = [one(f"F{x}", "blue", x, **(crate if x in covered else {})) for x in places]
    pals = [one(f"Pal {n}", "red", -5, n) for n in range(friends)]
    people = [one("Ann", "red", tactics="careful", **ann), *pals, *foes]
    return Scene(state_from({"rules": "paradox", "combatants": people}), Seeded(0))


def chosen(scene, **offers):
    """Each offer is the worth of one option against that foe, and any more of its fields."""

    def options(scene, c, foe, stay):
        worth, more = offers.get(foe.name, (None, {}))
        return [] if worth is None else [Prospect(foe.name, foe, worth, **more)]

    return policy.choose(scene, scene.state.combatants["Ann"], False, Menu(options))


@pytest.mark.parametrize("rank", [LAST_RESORT, WAITING, POOR])
def test_a_low_option_is_taken_if_it_is_the_only_one_and_not_otherwise(rank):
    low = 0.9, {"rank": rank}
    assert chosen(field(), F10=low) == "F10"
    assert chosen(field(), F10=low, F11=(0.1, {"rank": rank + 1})) == "F11"


def test_what_is_worth_nothing_is_not_done():
    assert chosen(field(), F10=(0, {"rank": FAIR})) is None


def test_enemies_past_the_nearest_four_are_weighed_only_if_those_offer_nothing():
    assert chosen(field(), F15=(0.9, {})) == "F15"
    assert chosen(field(), F10=(0.9, {"rank": LAST_RESORT}), F15=(0.1, {})) == "F15"
    assert chosen(field(), F10=(0.1, {}), F11=(0.1, {"rank": LAST_RESORT}), F15=(0.9, {})) == "F10"


def test_the_present_target_stays_in_the_running_however_far_it_is():
    scene = field()
    scene.state.combatants["Ann"].target = "F15"
    assert chosen(scene, F10=(0.1, {}), F15=(0.9, {"moves": True})) == "F15"


@pytest.mark.parametrize(("delay", "target"), [(1.9, "F11"), (2.1, "F10")])
def test_the_attack_that_drops_soonest_counts_the_turns_to_get_ready(delay, target):
    # A quarter of an enemy a turn takes 4 turns. A half takes 2, after the delay.
    assert chosen(field(), F10=(0.25, {}), F11=(0.5, {"delay": delay})) == target


@pytest.mark.parametrize(("worth", "target"), [(0.24, "F10"), (0.26, "F11")])
def test_six_friends_on_one_target_halve_its_appeal(worth, target):
    scene = field(friends=6)
    for n in range(6):
        scene.state.combatants[f"Pal {n}"].target = "F10"
    assert chosen(scene, F10=(0.5, {}), F11=(worth, {})) == target


@pytest.mark.parametrize(("far", "target"), [(11, "F11"), (60, "F10")])
def test_one_in_cover_is_passed_over_unless_much_the_nearer(far, target):
    scene = field(places=(10, far), covered=(10,))
    appeal = {c.sheet: 1.0 for c in scene.state.combatants.values()}
    assert policy.target(scene, scene.state.combatants["Ann"], appeal).name == target
