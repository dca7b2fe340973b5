"""What a character could do about an enemy, and what each way is worth."""

from __future__ import annotations

from functools import partial
from math import isqrt

from calledshot.core import gear, movement, tactics
from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.space import Point, distance, routes, sight
from calledshot.core.tactics import policy
from calledshot.core.tactics.policy import FAIR, LAST_RESORT, Menu, Prospect
from calledshot.core.tactics.targets import in_view
from calledshot.rulesets.paradox.book import RULES
from calledshot.rulesets.paradox.harm.first_aid import SKILL as FIRST_AID
from calledshot.rulesets.paradox.harm.wounds import can_wield
from calledshot.rulesets.paradox.sheets.weapons import BARE_HANDS, MELEE
from calledshot.rulesets.paradox.skills import stamina
from calledshot.rulesets.paradox.state import Character, Scene
from calledshot.rulesets.paradox.tactics import aiding, grenades, powers
from calledshot.rulesets.paradox.tactics.arsenal import arsenal_of, matchup
from calledshot.rulesets.paradox.tactics.intent import (
    ATTACK,
    GET_UP,
    GIVE_UP,
    RELOAD,
    RUN,
    THROW,
    TIRED,
    Intent,
    dodging,
    second_wind,
)
from calledshot.rulesets.paradox.tactics.matchup import CLOSE, Matchup
from calledshot.rulesets.paradox.tactics.pairing import Pairing, Wielder
from calledshot.rulesets.paradox.turns import moving
from calledshot.text.units import METER

TACTICS = RULES.ours(
    "tactics",
    "Tactics",
    "Tactics take the weapon or power, fire mode, aim and stamina with the best chance of a drop, "
    "close in when a nearer range is better, and dodge or block when that saves more than it "
    "costs. They put at most 2 points into a dodge, or 3 if cowards, and 1 more when running. In "
    "auto, the target blocks by tactics too.",
)

_A_GRENADE = 0.03
"""What it costs to have one fewer."""


def decide(scene: Scene, c: Character, stay: bool) -> Intent | None:
    """Most turns go on with the weapon in hand, so that is tried before anything else."""
    state = scene.state
    if (
        (by := arsenal_of(state, c).habit)
        and c.status == "active"
        and (c.stamina > TIRED or not c.sheet.living)
        and (foe := policy.target(scene, c, by.appeal))
        # Even one who has ducked and is flanked is a reason to look around.
        and not foe.ducked
        and (line := sight.clear_line(state, c, foe, by.nature))
        # At arm's length, another weapon may be better.
        and (line[0] > c.sheet.reach or len(c.gear) == 1)
    ):
        pairing = by.along(line, foe)
        match = pairing.match
        if match.ready and c.gear[by.index].rounds >= match.fewest_rounds:
            intent = Intent(ATTACK, foe.name, pairing) if c.prone else pairing.intent
            steps = match.steps_from > line[0] and not stay
            return _with_a_step(scene, c, intent) if steps else intent
        charges = by.weapon.kind == MELEE and match.promise and match.run_to and not stay
        if charges and (charge := _close_in(scene, c, foe, pairing, match.dodge)):
            return charge[0]
    return _think(scene, c, stay)


def _think(scene: Scene, c: Character, stay: bool) -> Intent | None:
    state = scene.state
    if c.status != "active" and not state.shared:
        return None
    if not (can_wield(c, 1) or c.sheet.powers) and all(item.weapon.hands for item in c.gear):
        return Intent(GIVE_UP)
    if FIRST_AID in c.sheet.skills and (rescue := aiding.rescue(scene, c, stay)):
        return rescue
    intent: Intent | None = policy.choose(scene, c, stay, MENU, keeps=False)
    if intent:
        return _with_a_step(scene, c, intent) if intent.deed == ATTACK and not stay else intent
    intent = aiding.tend(scene, c, stay)
    if intent is None and state.terrain.matters:
        if not in_view(scene, c):
            return _make_ready(c)
        if not stay and (c.gear or c.sheet.living):
            return _go_round(scene, c, tactics.candidates(scene, c))
    return intent


def options(scene: Scene, c: Character, foe: Character, stay: bool) -> list[Prospect]:
    """Each weapon and power; and failing those, bare hands."""
    sheet, own = c.sheet, arsenal_of(scene.state, c)
    found = powers.options(scene, c, foe) if sheet.powers else []
    # One who has ducked will be up again before a blade gets there.
    waits = foe.ducked and policy.can_fire(c) and distance(c, foe) > sheet.reach + sheet.move
    for by in own.usable:
        if not (waits and by.weapon.kind == MELEE):
            found += _with(scene, c, by, foe, stay, FAIR)
    if found or not sheet.living:
        return found
    rank = LAST_RESORT if own.wielders or BARE_HANDS.skill not in sheet.skills else FAIR
    far_off = rank == LAST_RESORT and not c.rides and distance(c, foe) > sheet.reach + sheet.move
    if far_off and policy.is_forlorn(c, foe, own.hands.appeal[foe.sheet], 1):
        return found
    if own.wielders and not sight.sees(scene.state, c, foe):
        return found
    return _with(scene, c, own.hands, foe, stay, rank)


def _throws(scene: Scene, c: Character, to_beat: float) -> list[Prospect]:
    if not (lob := grenades.weigh(scene, c, to_beat and to_beat + _A_GRENADE)):
        return []
    threat = matchup(scene.state, c, EMPTY_HANDED, lob.foe).threat
    worth = max(lob.worth - _A_GRENADE, lob.worth / 100)
    return [Prospect(Intent(THROW, lob.foe.name, lob=lob), lob.foe, worth, threat=threat)]


MENU = Menu(options, _throws, free_step=True, urgent=partial(aiding.rescue, stay=False))


def _with(
    scene: Scene, c: Character, by: Wielder, foe: Character, stay: bool, rank: int
) -> list[Prospect]:
    """Reloading a weapon; or else attacking with it from here, and from nearer."""
    if not (by.appeal[foe.sheet] and (line := sight.clear_line(scene.state, c, foe, by.nature))):
        return []
    pairing = by.along(line, foe)
    match = pairing.match
    tired = c.stamina <= TIRED and c.sheet.living
    spent = tired and stamina.to_spare(c) + second_wind(c) < match.least_stamina + c.strain
    if spent or not match.promise:
        return []
    dodge, threat = 0 if tired or c.prone else match.dodge, match.threat
    if by.weapon.capacity and (item := c.gear[by.index]).rounds < match.fewest_rounds:
        load = gear.next_load(item)
        if load is None or (item.rounds and load != item.load):
            return []
        intent = Intent(RELOAD, foe.name, pairing, dodging(c.name, dodge), weapon=by.index)
        return [Prospect(intent, foe, match.promise, 1 + bool(match.run_to), False, rank, threat)]
    found = []
    # To run after one who only runs away would bring no better shot.
    chases = foe.running and match.worth and by.weapon.kind != MELEE and not foe.sheet.fights
    if (
        match.run_to
        and not (stay or chases)
        and (closing := _close_in(scene, c, foe, pairing, dodge))
    ):
        intent, turns = closing
        found.append(Prospect(intent, foe, match.promise, turns, bool(turns), rank, threat))
    # Where only the foe's dodge leaves no chance, one may wait it out; but not on the move.
    waits = (scene.at_post or not stay) and match.run_to and match.choices(0, 0)
    if not match.run_to or match.worth or waits:
        worth = match.promise if match.ready else max(match.worth, match.promise / 100)
        intent = pairing.intent if dodge == match.dodge else Intent(ATTACK, foe.name, pairing)
        found.append(Prospect(intent, foe, worth, 0, False, rank, threat))
    return found


def _make_ready(c: Character) -> Intent | None:
    """One who sees no enemy gets up, and reloads a gun that is less than half full."""
    if c.prone:
        return Intent(GET_UP)
    if c.in_hand == EMPTY_HANDED or c.status != "active":
        return None
    item = c.gear[c.in_hand]
    load = gear.next_load(item)
    if load is None or 2 * item.rounds >= item.weapon.capacity:
        return None
    return Intent(RELOAD, weapon=c.in_hand) if load == item.load or not item.rounds else None


def _go_round(scene: Scene, c: Character, foes: list[Character]) -> Intent | None:
    """Make for an enemy who is in view, but whom walls keep from harm."""
    state = scene.state
    for foe in foes:
        shelter = sight.line(state, c, foe, "melee").cover
        way = routes.route(state, c, foe.x, foe.y)
        if not (shelter and shelter.hides and way.found):
            continue
        if c.prone:
            return Intent(GET_UP)
        pace = movement.pace(scene, c)
        runs = stamina.to_spare(c) > c.strain + TIRED
        length = min(way.length - METER // 2, moving.RUN * pace)
        if (
            runs
            and length > 0
            and (to := routes.along(state, c, foe.x, foe.y, length)) != (c.x, c.y)
        ):
            return Intent(RUN, foe.name, to=to)
    return None


def _close_in(
    scene: Scene, c: Character, foe: Character, pairing: Pairing, dodge: int
) -> tuple[Intent, int] | None:
    """The first turn of getting near enough, and how many pass before the attack."""
    if c.prone:
        return (Intent(GET_UP), 2) if c.sheet.move and not c.impairment.legs else None
    pace = movement.pace(scene, c)
    if not pace:
        return None
    route, near = routes.route(scene.state, c, foe.x, foe.y), pairing.match.run_to
    if c.flying or foe.flying:
        above = foe.z - (c.z if c.flying else scene.state.terrain.floor_at(foe.x, foe.y))
        near = isqrt(max(0, near * near - above * above))
    if not (route.found and near):
        return None
    gap, way = route.length - near, route.length - max(near - METER, near // 2)
    if gap <= 0 and scene.state.terrain.matters:  # Only a difference in height is left.
        gap = way = route.length
    if gap <= pace:
        to = routes.along(scene.state, c, foe.x, foe.y, min(way, pace))
        if to != (c.x, c.y):
            return Intent(ATTACK, foe.name, pairing, dodging(c.name, dodge // 2), to), 0
    if not policy.shoots(foe) and foe.name in scene.state.acting:
        way = (way + 1) // 2  # The foe may be charging too, and they should meet, not pass.
    to = routes.along(scene.state, c, foe.x, foe.y, min(way, moving.RUN * pace))
    if to == (c.x, c.y):
        return None
    runs = -(-gap // (moving.RUN * pace))
    return Intent(RUN, foe.name, pairing, dodging(c.name, dodge), to), runs


def _with_a_step(scene: Scene, c: Character, intent: Intent) -> Intent:
    assert intent.pairing
    match, foe = intent.pairing.match, scene.state.combatants[intent.foe]
    if not (match.steps_from and distance(c, foe) < match.steps_from):
        return intent
    return Intent(ATTACK, foe.name, intent.pairing, intent.dodge, _step(scene, c, foe, match))


def _step(scene: Scene, c: Character, foe: Character, match: Matchup) -> Point | None:
    """A move toward a better band while attacking, for one who has no cover to lose."""
    if c.cover or c.behind or not (pace := movement.pace(scene, c)):
        return None
    if match.step_to <= CLOSE and not (c.sheet.weights.bold or policy.shoots(foe)):
        return None  # It would be a step onto a blade.
    state = scene.state
    if state.terrain.matters:
        way = routes.route(state, c, foe.x, foe.y)
        if not way.found or len(way.points) > 2 or sight.cover(state, foe, c):
            return None
    length = min(pace, distance(c, foe) - match.step_to + METER // 2)
    return routes.along(state, c, foe.x, foe.y, length)
