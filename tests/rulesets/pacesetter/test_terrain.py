"""Walls, doors, heights and light. A is at [0, 0], and B at [10, 0] unless a test says not."""

import pytest

from calledshot.analysis.odds import estimate, odds
from calledshot.core.scene import Scene
from calledshot.core.tactics.loop import play_out
from calledshot.core.working import Working
from calledshot.dice.sources import Seeded
from calledshot.text.units import FOOT
from tests.rulesets.pacesetter.duels import cited, duel, flat_table, harm

TOMMY = {"type": ".45 bullet", "burst": 3}
COUNTER = {"name": "counter", "through": [[9.5, -5], [9.5, 5]], "height": 1.1}
WALL = {"name": "wall", "through": [[5, -5], [5, 5]]}
DRYWALL = {"walls": [WALL | {"material": "drywall"}], "add_ons": ["cover"]}
ROOM = [
    {"through": [[8, 1], [8, 4], [14, 4], [14, -4], [8, -4], [8, 0]]},
    {"name": "door", "kind": "door", "through": [[8, 0], [8, 1]]},
]


def ground(weapon=".45 bullet", at=10, cell="L", **more):
    game = duel(weapon, at=at, **({"action_table": flat_table(cell)} if cell else {}), **more)
    game.do("initiative rolls=9,2")
    return game


def hits(game, options, roll):
    found = game.do(f"attack A B {options} rolls={roll}")["attacks"][0]["result"]
    game.do("undo")
    return found is not None


@pytest.mark.parametrize(("light", "needs"), [("bright", 65), ("dim", 48), ("dark", 32)])
@pytest.mark.parametrize(("weapon", "how"), [("musket", ""), ("spear", ""), ("spear", "thrown")])
def test_dim_light_leaves_three_quarters_of_the_score_and_darkness_half(light, needs, weapon, how):
    game = ground(weapon, at=1, light=light)
    assert (hits(game, how, needs), hits(game, how, needs + 1)) == (True, False)
    assert cited(game.do("attack A B")).get("light-and-score") == (None if needs == 65 else "ours")


def test_darkness_is_no_modifier_on_a_burst():
    assert hits(ground(TOMMY, light="dark"), "auto", 65)


@pytest.mark.parametrize(("height", "share"), [(1.1, 50), (0.7, 38), (1.4, 75)])
def test_a_hit_lands_on_a_wall_with_the_share_of_the_parts_that_it_hides(height, share):
    for roll, wounds in ((share, 0), (share + 1, 2)):
        game = ground(walls=[COUNTER | {"height": height}])
        game.do(f"attack A B rolls=1,{roll}")
        assert harm(game)[1] == wounds


@pytest.mark.parametrize(("part", "wounds"), [("head", 5), ("abdomen", 5), ("legs", 0)])
def test_a_good_called_shot_passes_a_wall_only_where_the_part_shows(part, wounds):
    game = ground(cell="C", walls=[COUNTER | {"height": 0.7}])
    game.do(f"attack A B call={part} rolls=1,1,1")
    assert harm(game)[1] == wounds


def test_drywall_of_dp_3_lets_through_5_of_8_and_is_holed():
    game = ground(**DRYWALL)
    game.do("attack A B rolls=32,4")
    assert harm(game) == (45, 1)
    assert game.state.site.gaps


def test_one_who_is_knocked_down_behind_a_counter_is_out_of_the_line():
    game = ground(walls=[COUNTER])
    game.do("damage B result=SK")
    assert "no line" in game.game.do("attack A B").to_json()["flags"][0]


def test_height_counts_in_a_shotguns_range():
    game = ground("shotgun", at=7, a={"at": [0, 0, 6]})
    assert game.do("attack A B")["attacks"][0]["column"] == 5


def test_a_grenade_is_lobbed_over_a_low_wall_and_stopped_by_a_full_one():
    for wall, wounds in ((COUNTER, 2), (WALL, 0)):
        game = ground("grenade", walls=[wall])
        game.do("attack A B rolls=1")
        assert harm(game)[1] == wounds


@pytest.mark.parametrize("walls", [[], [COUNTER | {"height": 1.6}]])
def test_a_grenade_that_is_lobbed_over_a_wall_still_meets_the_cover_that_was_taken(walls):
    game = ground("grenade", walls=walls, cover=[{"name": "crate", "at": [9.8, 0]}])
    game.do("cover B crate", "attack A B rolls=1,50")
    assert harm(game)[1] == 0


def test_a_door_is_free_and_a_lock_takes_the_attack():
    for lock, flagged in (({}, False), ({"locked": "1 round"}, True)):
        door = {"name": "door", "kind": "door", "through": [[1, -1], [1, 1]], **lock}
        game = ground(walls=[door])
        assert bool(game.do("open A door", "attack A B")["flags"]) == flagged


def test_smashing_takes_the_attack_and_does_the_stamina_of_column_1():
    wall = {"name": "wall", "through": [[1, -5], [1, 5]], "material": "drywall"}
    table = flat_table(*"LSSSSSSSSS")
    game = ground("club", cell="", walls=[wall], add_ons=["cover"], action_table=table)
    assert "A gap opens in the wall." in game.do("smash A wall rolls=100,5")["story"]
    assert "one attack" in game.do("hold A")["flags"][0]


@pytest.mark.parametrize(
    ("weapon", "options", "terrain", "unhurt"),
    [
        ("musket", "", {"walls": [COUNTER | {"height": 1.4}]}, 1 - 0.65 * 0.25),
        (TOMMY, "auto", {"walls": [COUNTER | {"height": 1.4}]}, 0.35 + 0.65 * 0.75**3),
        ("musket", "", DRYWALL, 1 - 0.32 * 0.9),
        (TOMMY, "auto", DRYWALL, None),
        ("musket", "", {"light": "dark"}, 0.68),
    ],
)
def test_exact_odds_agree_with_the_arithmetic_and_with_sampling(weapon, options, terrain, unhurt):
    game, command = ground(weapon, **terrain), f"attack A B {options}"
    exact, sampled = odds(game.state, command), estimate(game.state, command, 1, samples=1500)
    assert exact.exact
    if unhurt:
        assert float(exact.fates["B"].damage["stamina"][0]) == pytest.approx(unhurt)
    for kind in ("stamina", "wounds"):
        counted, seen = (found.fates["B"].damage[kind] for found in (exact, sampled))
        assert all(abs(counted.get(n, 0) - seen.get(n, 0)) < 0.05 for n in {*counted, *seen})


def test_a_stray_shot_spares_one_whom_a_wall_hides_wholly():
    screen = {"through": [[9, 0.6], [9, 5]]}
    friend = {"name": "C", "side": "red", "at": [10, 1.5]}
    for walls, wounds in (([screen], 0), ([COUNTER], 2)):
        game = ground(walls=walls, others=[friend])
        game.do("attack A B rolls=100,1")
        assert harm(game, "C")[1] == wounds


def test_a_knife_is_thrown_from_round_a_corner():
    game = ground("knife", walls=[{"through": [[0.3, 0.4], [0.3, -5]]}])
    step = game.do("attack A B thrown rolls=100")
    assert "A leans out." in step["story"]
    assert not step["flags"]


def test_a_searcher_attacks_whom_the_move_brings_into_view():
    game = ground(at=4, walls=[{"through": [[2, -1], [2, 1]]}])
    assert game.do("auto")["attacks"]


def test_no_one_searches_with_an_empty_gun():
    game = ground({"type": "musket", "ammo": 1}, walls=ROOM)
    assert "reloads" in " ".join(game.do("set A ammo=0", "auto")["story"])


LEDGE = {"name": "ledge", "corners": [[8, -3], [14, -3], [14, 3], [8, 3]], "floor": 3}
STAIRS = {"name": "stairs", "corners": [[10, 3], [12, 3], [12, 6], [10, 6]], "stairs": True}


@pytest.mark.parametrize("weapon", ["club", "shotgun", TOMMY, {"type": "knife", "ammo": 3}])
@pytest.mark.parametrize(
    "terrain",
    [
        {"walls": ROOM},
        {"walls": [ROOM[0], ROOM[1] | {"locked": "2 rounds"}]},
        {"walls": [COUNTER]},
        {"zones": [LEDGE, STAIRS]},
        {"light": "dark", "walls": [WALL]},
    ],
)
def test_tactics_find_each_other_and_finish_with_no_flag(weapon, terrain):
    start = duel(weapon, at=11, b={"skills": {"melee": 60}, "weapons": ["mace"]}, **terrain).state
    for seed in range(3):
        why = Working()
        assert play_out(Scene(start.copy(), Seeded(seed), why))
        assert not [line.text for line in why.lines if line.kind == "flag"]


def test_no_one_walks_at_a_foe_who_cannot_be_reached():
    for more in ({"zones": [LEDGE]}, {"b": {"at": [11, 0, 8], "move": 0}}):
        scene = Scene(duel("club", at=11, **more).state.copy(), Seeded(1))
        assert play_out(scene) is None
        assert scene.state.round < 10


def test_a_searcher_goes_on_while_there_is_movement_left():
    game = ground(at=60, light="dark", walls=[WALL])
    for _ in range(3):
        game.do("auto")
        assert game.state.combatants["A"].moved > 25 * FOOT
        game.do("next rolls=9,2")


def test_a_blade_does_not_stop_at_a_window_through_which_the_enemy_shows():
    front = [[8, -4], [8, -1]], [[8, 1], [8, 4], [14, 4], [14, -4], [11, -4]]
    walls = [{"through": points} for points in front]
    walls.append({"kind": "window", "through": [[8, -1], [8, 1]]})
    game = duel(
        "club", at=12, a={"at": [6, 3]}, walls=walls, goals=[{"side": "blue", "survive": 9}]
    )
    game.do("attack B A distance=1 cover=no rolls=100")  # So A knows where B is.
    for command in ("initiative rolls=2,9", "next", "auto"):
        game.do(command)
    assert game.who("A")["at"][1] < -2  # Past the window, toward the opening.
