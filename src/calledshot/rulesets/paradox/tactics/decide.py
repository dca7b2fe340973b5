"""What a character could do about an enemy, and what each way is worth."""

from __future__ import annotations

from math import isqrt

from calledshot.core import gear, movement, tactics
from calledshot.core.combatant import EMPTY_HANDED, Carried, Modifier
from calledshot.core.memo import remembered
from calledshot.core.plugins.setup import Setup
from calledshot.core.space import Point, distance, routes, sight
from calledshot.core.tactics import policy
from calledshot.core.tactics.policy import FAIR, LAST_RESORT, Menu, Prospect
from calledshot.core.tactics.targets import in_view
from calledshot.rulesets.paradox.book import RULES
from calledshot.rulesets.paradox.downtime.records import Altered
from calledshot.rulesets.paradox.harm.first_aid import SKILL as FIRST_AID
from calledshot.rulesets.paradox.harm.wounds import can_wield
from calledshot.rulesets.paradox.sheets.character import Sheet
from calledshot.rulesets.paradox.sheets.weapons import BARE_HANDS, KINDS, MELEE, Weapon
from calledshot.rulesets.paradox.skills import stamina
from calledshot.rulesets.paradox.state import Character, Impairment, Scene
from calledshot.rulesets.paradox.switches import house_of
from calledshot.rulesets.paradox.tactics import aiding, grenades, powers
from calledshot.rulesets.paradox.tactics.intent import (
    ATTACK,
    GET_UP,
    GIVE_UP,
    RELOAD,
    RUN,
    THROW,
    TIRED,
    Intent,
    second_wind,
)
from calledshot.rulesets.paradox.tactics.matchup import CLOSE, Matchup
from calledshot.rulesets.paradox.tactics.stance import Stance, matchup, stance, stance_of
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
    habit = _habit(state.setup, c.sheet, c.gear, c.in_hand, c.impairment, c.effects, c.altered)
    intent: Intent | None
    fresh = c.stamina > TIRED or not c.sheet.living
    if habit and fresh and c.status == "active" and (intent := policy.go_on(scene, c, stay, habit)):
        return intent
    if c.status != "active" and not state.shared:
        return None
    if not (can_wield(c, 1) or c.sheet.powers) and all(item.weapon.hands for item in c.gear):
        return Intent(GIVE_UP, c)
    if FIRST_AID in c.sheet.skills and (rescue := aiding.rescue(scene, c, stay)):
        return rescue
    chosen: Intent | None = policy.choose(scene, c, stay, MENU, keeps=False)
    if intent := chosen:
        match, foe = intent.match, intent.foe
        if intent.deed == ATTACK and match and not stay and distance(c, foe) < match.steps_from:
            intent.to = _step(scene, c, foe, match)
        return intent
    intent = aiding.tend(scene, c, stay)
    if intent is None and state.terrain.matters:
        if not in_view(scene, c):
            return _make_ready(c)
        if not stay and (c.gear or c.sheet.living):
            return _go_round(scene, c, tactics.candidates(scene, c))
    return intent


class Habit:
    """The stance with the weapon in hand, and its rounds."""

    __slots__ = ("appeal", "own", "rounds")

    def __init__(self, own: Stance, rounds: int) -> None:
        self.own, self.rounds, self.appeal = own, rounds, own.appeal

    def go_on(self, scene: Scene, c: Character, foe: Character, stay: bool) -> Intent | None:
        own = self.own
        line = sight.line(scene.state, c, foe, own.weapon.nature)
        far, shelter, blocked, hindered, light, blind, _, _ = line
        # Even one who has ducked and is flanked is a reason to look around.
        if blocked or hindered or blind or foe.ducked:
            return None
        match = own.against(foe, far, shelter, light)
        if match.ready and self.rounds >= match.fewest_rounds:
            to = _step(scene, c, foe, match) if match.steps_from > far and not stay else None
            return Intent(ATTACK, foe, c.in_hand, match, 0 if c.prone else match.dodge, to, shelter)
        if own.weapon.kind == MELEE and match.promise and match.run_to and not stay:
            charge = _close_in(scene, c, c.in_hand, foe, match, 0 if c.prone else match.dodge)
            return charge[0] if charge else None
        return None


@remembered(8192)
def _habit(
    setup: Setup,
    sheet: Sheet,
    carried: tuple[Carried[Weapon], ...],
    in_hand: int,
    impairment: Impairment,
    effects: tuple[Modifier, ...],
    altered: Altered,
) -> Habit | None:
    """None if something other than the weapon in hand could be better.

    A blade carried by one who shoots is not held to be. A medic has no habit where wounds bleed.
    """
    medic = FIRST_AID in sheet.skills and house_of(setup).bleeding
    if in_hand == EMPTY_HANDED or medic or sheet.powers:
        return None
    held, _, rounds, load, _ = carried[in_hand]
    others = [item.weapon for item in carried if item.weapon is not held]
    if held.consumable or any(held.kind == MELEE or other.kind != MELEE for other in others):
        return None
    return Habit(stance(setup, sheet, held, load, impairment, effects, altered), rounds)


def options(scene: Scene, c: Character, foe: Character, stay: bool) -> list[Prospect]:
    """Each weapon and power; and failing those, bare hands."""
    found, armed = powers.options(scene, c, foe) if c.sheet.powers else [], False
    for index, item in enumerate(c.gear):
        if item.weapon.kind in KINDS:
            armed = True
            found += _with(scene, c, index, foe, stay)
    if found or not c.sheet.living or (armed and not sight.sees(scene.state, c, foe)):
        return found
    rank = LAST_RESORT if armed or BARE_HANDS.skill not in c.sheet.skills else FAIR
    if rank == LAST_RESORT and distance(c, foe) > c.sheet.reach + c.sheet.move and not c.rides:
        at_best = stance_of(scene.state, c, EMPTY_HANDED).appeal[foe.sheet]
        if policy.is_forlorn(c, foe, at_best, 1):
            return []
    return [option._replace(rank=rank) for option in _with(scene, c, EMPTY_HANDED, foe, stay)]


def _throws(scene: Scene, c: Character, to_beat: float) -> list[Prospect]:
    if not (lob := grenades.weigh(scene, c, to_beat and to_beat + _A_GRENADE)):
        return []
    threat = matchup(scene.state, c, stance_of(scene.state, c, EMPTY_HANDED), lob.foe).threat
    worth = max(lob.worth - _A_GRENADE, lob.worth / 100)
    return [Prospect(Intent(THROW, lob.foe, lob=lob), lob.foe, worth, threat=threat)]


MENU = Menu(options, _throws, free_step=True)


def _with(scene: Scene, c: Character, index: int, foe: Character, stay: bool) -> list[Prospect]:
    """Reloading a weapon; or else attacking with it from here, and from nearer."""
    own = stance_of(scene.state, c, index)
    if not own.appeal[foe.sheet]:
        return []
    far, shelter, blocked, hindered, light, blind, _, _ = sight.line(
        scene.state, c, foe, own.weapon.nature
    )
    if blocked or hindered or blind:
        return []
    match = own.against(foe, far, shelter, light)
    tired = c.stamina <= TIRED and c.sheet.living
    spent = tired and stamina.to_spare(c) + second_wind(c) < match.least_stamina + c.strain
    if spent or not match.promise:
        return []
    dodge, threat = 0 if tired or c.prone else match.dodge, match.threat
    if own.weapon.capacity and (item := c.gear[index]).rounds < match.fewest_rounds:
        load = gear.next_load(item)
        if load is None or (item.rounds and load != item.load):
            return []
        intent = Intent(RELOAD, foe, index, match, dodge)
        return [Prospect(intent, foe, match.promise, 1 + bool(match.run_to), False, FAIR, threat)]
    found = []
    if match.run_to and not stay and (closing := _close_in(scene, c, index, foe, match, dodge)):
        intent, turns = closing
        found.append(Prospect(intent, foe, match.promise, turns, bool(turns), FAIR, threat))
    if not match.run_to or match.choices(0, 0):
        worth = match.promise if match.ready else max(match.worth, match.promise / 100)
        intent = Intent(ATTACK, foe, index, match, dodge, None, shelter)
        found.append(Prospect(intent, foe, worth, 0, False, FAIR, threat))
    return found


def _make_ready(c: Character) -> Intent | None:
    """One who sees no enemy gets up, and reloads a gun that is less than half full."""
    if c.prone:
        return Intent(GET_UP, c)
    if c.in_hand == EMPTY_HANDED or c.status != "active":
        return None
    item = c.gear[c.in_hand]
    load = gear.next_load(item)
    if load is None or 2 * item.rounds >= item.weapon.capacity:
        return None
    return Intent(RELOAD, c, c.in_hand) if load == item.load or not item.rounds else None


def _go_round(scene: Scene, c: Character, foes: list[Character]) -> Intent | None:
    """Make for an enemy who is in view, but whom walls keep from harm."""
    state = scene.state
    for foe in foes:
        shelter = sight.line(state, c, foe, "melee").cover
        way = routes.route(state, c, foe.x, foe.y)
        if not (shelter and shelter.hides and way.found):
            continue
        if c.prone:
            return Intent(GET_UP, foe)
        pace = movement.pace(scene, c)
        runs = stamina.to_spare(c) > c.strain + TIRED
        length = min(way.length - METER // 2, moving.RUN * pace)
        if (
            runs
            and length > 0
            and (to := routes.along(state, c, foe.x, foe.y, length)) != (c.x, c.y)
        ):
            return Intent(RUN, foe, to=to)
    return None


def _close_in(
    scene: Scene, c: Character, index: int, foe: Character, match: Matchup, dodge: int
) -> tuple[Intent, int] | None:
    """The first turn of getting near enough, and how many pass before the attack."""
    if c.prone:
        return (Intent(GET_UP, foe), 2) if c.sheet.move and not c.impairment.legs else None
    pace = movement.pace(scene, c)
    if not pace:
        return None
    route, near = routes.route(scene.state, c, foe.x, foe.y), match.run_to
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
            return Intent(ATTACK, foe, index, match, dodge // 2, to), 0
    if not policy.shoots(foe) and foe.name in scene.state.acting:
        way = (way + 1) // 2  # The foe may be charging too, and they should meet, not pass.
    to = routes.along(scene.state, c, foe.x, foe.y, min(way, moving.RUN * pace))
    if to == (c.x, c.y):
        return None
    runs = -(-gap // (moving.RUN * pace))
    return Intent(RUN, foe, index, match, dodge, to), runs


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
