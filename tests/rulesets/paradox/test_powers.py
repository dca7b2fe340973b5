"""A sheet's powers: by command, by tactics, and with residue."""

import pytest

from calledshot.core.scene import Scene
from calledshot.core.state import Belief
from calledshot.core.tactics import seeking
from calledshot.dice.sources import Seeded
from calledshot.errors import Refused
from calledshot.text.units import METER
from tests.rulesets.paradox.duel import duel, working
from tests.rulesets.paradox.test_tactics import anns_turn

HEX = {"name": "hex", "realm": "spiritual", "mark": 3}
WITCH = {"weapons": [], "skills": {"hex": 80}, "powers": [HEX]}


def test_a_power_is_the_attack_that_its_realm_skill_and_mark_spell_out():
    def after(words):
        game = duel(WITCH)
        game.do(f"assail Ann Bob {words} stamina=2 rolls=5")
        return game.who("Ann"), game.who("Bob")

    assert after("power=hex") == after("spiritual skill=hex mark=3")
    assert after("power=hex")[1] != duel(WITCH).who("Bob")


def test_a_witch_uses_her_power_and_does_not_charge():
    game, step = anns_turn(WITCH)
    assert "hex" in " ".join(step["story"])
    assert game.who("Ann")["at"] == duel(WITCH).who("Ann")["at"]


def test_a_power_that_is_avoided_is_not_used():
    assert "hex" not in working(anns_turn(WITCH | {"avoid": ["powers"]})[1])


def test_a_power_leaves_the_residue_of_a_spell_of_its_points():
    def areas(command):
        witch = WITCH | {"powers": [HEX | {"points": 40}]}
        game = duel(
            witch,
            add_ons=["residue"],
            areas=[{"name": "yard", "locale": "sanctuary", "at": [0, 0]}],
        )
        before = game.state.extras
        game.do(command)
        assert game.state.extras != before
        return game.state.extras

    assert areas("assail Ann Bob power=hex rolls=5,99") == areas("cast Ann points=40 rolls=99")


@pytest.mark.parametrize(
    ("powers", "cause"),
    [(["hex", "Hex"], "Two powers are called"), ([HEX | {"skill": "hax"}], "hex")],
)
def test_a_slip_in_the_powers_is_refused(powers, cause):
    with pytest.raises(Refused, match=cause):
        duel(WITCH | {"powers": powers})


@pytest.mark.parametrize(("avoid", "comes_close"), [([], False), (["powers"], True)])
def test_a_witch_who_is_looking_for_someone_stops_once_she_has_a_view(avoid, comes_close):
    wall = {"through": [[2, -3], [2, 3]]}
    state = duel(WITCH | {"avoid": avoid}, {"at": [15, 0]}, walls=[wall]).state
    state.beliefs = (Belief("red", (("Bob", 15 * METER, 0),)),)
    scene = Scene(state.copy(), Seeded(1))
    ann = scene.state.combatants["Ann"]
    seeking.errand(scene, ann)()
    assert (ann.x > 10 * METER) == comes_close


def test_a_witch_dodges_a_gun():
    assert "dodg" in " ".join(anns_turn(WITCH)[1]["story"])
