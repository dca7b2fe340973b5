"""The danger map, against the odds of each command and against volleys that are played out."""

from random import Random

import pytest

from calledshot.analysis import odds
from calledshot.analysis.danger import danger, summed, survey
from calledshot.core.commands import parser
from calledshot.core.commands.forms import spell_options
from calledshot.core.perform import perform
from calledshot.core.scene import Scene
from calledshot.core.verbs.table import verbs_of
from calledshot.dice.sources import Seeded
from calledshot.errors import Refused
from calledshot.files import encounters
from calledshot.game.session import Session
from calledshot.text.units import METER
from tests.helpers import state_from

RIFLE = {"name": "rifle", "mark": 8, "range": "20/40/80/160/320", "ammo": 30}


def command(threat, target):
    return f'attack "{threat.name}" "{target}" {spell_options(threat.options)}'


def test_walls_shelter_and_a_door_that_is_opened_on_the_way_does_not():
    walls = [
        {"through": [[5, -40], [5, 0]]},
        {"through": [[5, 0], [5, 1]], "kind": "door"},
        {"through": [[5, 1], [5, 40]]},
    ]
    combatants = [
        {"name": "A", "side": "red", "at": [0, 0.5]},
        {"name": "Gunner", "side": "blue", "at": [12, 0.5], "weapons": [RIFLE], "hidden": True},
        {"name": "Late", "side": "blue", "at": [0, 3], "weapons": [RIFLE], "arrives": 3},
    ]
    found = danger(state_from({"rules": "paradox", "walls": walls, "combatants": combatants}), "A")
    threatened = {spot.at[0] > 5 * METER for spot in found.spots if spot.threats}
    assert threatened == {True} and not found.here.threats
    assert {t.name for spot in found.spots for t in spot.threats} == {"Gunner"}
    assert max(spot.walk for spot in found.spots) <= 20 * METER
    assert "Those yet to arrive are left out." in found.ignored


@pytest.mark.parametrize(
    ("example", "name", "at"),
    [
        ("bank", "Pia", "10,3"),
        ("depot", "Okoro", ""),
        ("boathouse", "Hale", ""),
        ("standoff", "Reyes", ""),
    ],
)
def test_each_threat_has_the_odds_of_its_command(example, name, at):
    game = Session(state_from(example), 1)
    if at:
        game.do(f"set {name} at={at}")
    spots = [spot for spot in danger(game.state, name).spots if spot.threats and spot.at[1] > 0]
    for spot in Random(1).sample(spots, 12):
        game.do(f"set {name} at={spot.at[0] / METER},{spot.at[1] / METER}")
        game.do(f"cover {name} none")
        for threat in spot.threats:
            exact = odds.odds(game.state, command(threat, name))
            assert threat.peril.drops == pytest.approx(float(exact.fates[name].out))
            assert threat.peril.hit == pytest.approx(float(exact.hit))


@pytest.mark.parametrize("example", ["open-lot", "parking-garage", "boathouse", "standoff"])
def test_the_harm_of_several_attacks_adds_up_as_it_does_in_play(example):
    game = Session(state_from(example), 1)
    target, *_, enemy = game.state.combatants.values()
    state = game.state.copy()
    clones = {f"Foe {n}": enemy.copy() for n in range(4)}
    for n, (called, clone) in enumerate(clones.items()):
        clone.name, clone.x, clone.y = called, target.x + 12 * METER, target.y + n * METER
    state.combatants = {target.name: target, **clones}
    here, dice, fights, dropped = danger(state, target.name).here, Seeded(1), 600, 0
    verbs = verbs_of(state.setup)
    volley = [parser.parse(state, command(threat, target.name), verbs) for threat in here.threats]
    assert len(volley) == 4
    for _ in range(fights):
        scene = Scene(state.copy(), dice)
        for attack in volley:
            if scene.state.combatants[target.name].status == "active":
                perform(scene, attack)
        dropped += scene.state.combatants[target.name].status != "active"
    assert here.drops == pytest.approx(dropped / fights, abs=0.06)


def test_one_who_is_down_has_no_danger_map():
    game = Session(state_from("open-lot"), 1)
    game.do("set Grymm status=dead")
    with pytest.raises(Refused, match="Grymm is dead"):
        danger(game.state, "Grymm")


def test_shares_of_the_work_add_up_to_the_whole_map():
    state = encounters.load("warehouse").state
    shares = [survey(state, "Vega", share, 3) for share in range(3)]
    assert sum(any(share.threats) for share in shares) > 1
    assert summed(state, "Vega", shares) == danger(state, "Vega")
