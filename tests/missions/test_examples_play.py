"""The bundled missions are played without habits that a GM would call stupid."""

import re
from itertools import groupby

import pytest

from calledshot.files import encounters
from calledshot.game.fight import fight
from tests.missions.test_tactics import story


def told(example, seed):
    return story(fight(encounters.load(example).state, seed))


@pytest.mark.parametrize("seed", [1, 3, 4])
def test_the_witness_does_not_step_in_and_out_of_hiding(seed):
    moves = re.findall(r"Witness (makes for|gets out of)", told("motel", seed))
    assert len([*groupby(moves)]) <= 3


@pytest.mark.parametrize("seed", range(1, 21))
def test_a_held_action_is_not_spent_on_drawing_a_club(seed):
    assert "Watchman was waiting for that.\nWatchman draws the club" not in told("depot", seed)
