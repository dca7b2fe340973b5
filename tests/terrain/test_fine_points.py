"""Details of sight and routes that the worked cases leave open."""

from math import pi

import pytest

from calledshot.core.space import corners, routes, sight, viewing
from calledshot.core.space.areas import Lattice
from calledshot.core.space.grid import Piece, crossing
from calledshot.text.units import METER
from tests.terrain.ground import duel, line, route


def across(x, **keys):
    return {"through": [[x, -5], [x, 5]], **keys}


@pytest.mark.parametrize(("second", "dp"), [({"material": "brick"}, 3 + 20), ({}, None)])
def test_walls_in_a_row_add_their_dp_unless_one_has_no_material(second, dp):
    game = duel([across(4, material="drywall"), across(6, **second)], add_ons=["cover"])
    assert line(game).cover.dp == dp


@pytest.mark.parametrize(
    ("turns", "juts"),
    [([0], True), ([0, pi / 2], True), ([0, pi], False), ([0, pi / 2, pi], False)],
    ids=["an end", "a corner", "a straight joint", "a T"],
)
def test_only_an_end_or_an_outer_corner_is_gone_round(turns, juts):
    assert corners.juts(turns) == juts


@pytest.mark.parametrize(("players", "found"), [("red", False), ("blue", True)])
def test_the_players_find_no_route_through_a_secret_door_among_plain_walls(players, found):
    room = {"through": [[8, -0.5], [8, -2], [12, -2], [12, 2], [8, 2], [8, 0.5]]}
    panel = {"name": "panel", "through": [[8, -0.5], [8, 0.5]], "kind": "door", "secret": True}
    assert route(duel([room, panel], players=players), 9, 0).found == found


@pytest.mark.parametrize(("height", "stopped"), [(1.0, True), (1.2, False)])
def test_what_flies_below_the_top_of_a_wall_stops_short_of_it(height, stopped):
    state = duel([across(5, height=1.1)]).state
    x, _ = routes.flight(state, state.combatants["A"], 8 * METER, 0, round(height * METER))
    assert 4.5 * METER < x < 5 * METER if stopped else x == 8 * METER


@pytest.mark.parametrize(("flies", "straight"), [(2, False), (4, True)])
def test_a_flier_goes_round_only_a_wall_that_is_higher(flies, straight):
    way = route(duel([across(5, height=3)], a=(0, 0, flies)), 8, 0)
    assert way.found and (way.length == 8 * METER) == straight


@pytest.mark.parametrize(
    ("wall", "walled"), [({"height": 1.1}, False), ({"material": "drywall"}, True)]
)
def test_a_blow_passes_over_a_counter_but_not_through_a_wall_that_a_shot_would(wall, walled):
    game = duel([across(1, **wall)], b=(1.5, 0), add_ons=["cover"])
    assert (line(game, nature="melee").walled, line(game).walled) == (walled, False)


def test_each_piece_of_placed_cover_is_found_by_its_own_name():
    state = duel(cover=[{"name": "car", "at": [3, 0]}, {"name": "crate", "at": [9, 0]}]).state
    assert [sight.placed(state, name).x for name in ("car", "crate")] == [3 * METER, 9 * METER]
    assert sight.placed(state, "barrel") is None


def test_a_crossing_is_a_share_of_the_line_and_a_share_of_the_piece():
    assert crossing(Piece(2, -1, 2, 3, None, None, 0), 0, 0, 10, 0) == (0.2, 0.25)


def test_a_lattice_is_the_finest_of_round_sizes_that_keeps_to_its_count():
    # A circle of 10 m has 314 square meters: 1,257 squares of 0.5 m, 314 of 1 m, 140 of 1.5 m.
    sides = [Lattice.fitting(10 * METER, most).side / METER for most in (1300, 1200, 300, 100)]
    assert sides == [0.5, 1, 1.5, 2]


def test_the_middle_of_a_square_is_halfway_across_it():
    assert Lattice(10).middle((2, -1)) == (25, -5)


def test_one_at_a_corner_sees_round_it_by_leaning_out():
    state = duel([{"through": [[0.3, 0.4], [0.3, -5]]}]).state
    a, b = state.combatants.values()
    assert sight.sees(state, a, b) and not sight.sees(state, b, a)


def test_what_is_kept_with_a_map_is_asked_again_once_a_door_opens_or_smoke_comes():
    game = duel([{"name": "gate", "through": [[5, -9], [5, 9]], "kind": "door"}])

    def shows():
        return viewing.sees_place(game.state, game.state.combatants["A"], 10 * METER, 0)

    seen = [shows()]
    for command in ("open gate", "zone haze at=5,0 radius=3 smoke=yes", "undo", "close gate"):
        game.game.do(command)
        seen.append(shows())
    assert seen == [False, True, False, True, False]
