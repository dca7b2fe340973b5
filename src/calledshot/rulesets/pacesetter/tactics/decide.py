"""What each weapon is worth against an enemy, with the step and the kind of shot for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from calledshot.core import attacks, cover, gear, movement, tactics
from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.modifiers import Modifiers
from calledshot.core.space import Spot, distance, routes, sight
from calledshot.core.space.sight import LineOfFire
from calledshot.core.tactics import policy
from calledshot.core.tactics.policy import FAIR, LAST_RESORT, Menu, Prospect
from calledshot.core.tactics.safety import moved
from calledshot.rulesets.pacesetter.book.action_table import ActionTable
from calledshot.rulesets.pacesetter.combat import plan
from calledshot.rulesets.pacesetter.combat.plan import BURST_WIDTH, Defense
from calledshot.rulesets.pacesetter.sheets.character import CharacterSheet
from calledshot.rulesets.pacesetter.sheets.weapons import (
    REACH,
    SHOTGUN_CLOSE,
    UNARMED,
    USUAL_BURST,
    Arm,
)
from calledshot.rulesets.pacesetter.state import Character, Scene, State
from calledshot.rulesets.pacesetter.tactics.worth import Vigor, vigor_of, worth
from calledshot.text.units import FOOT, METER

AVOIDABLE = BURSTS, CALLS, SPENDING_LUCK = ("automatic fire", "called shots", "luck")

FRIEND_IN_THE_WAY = 0.8
"""What is left of a shot's worth when a miss may hit a friend."""
EXTRA_EFFORT = 0.97
"""A move, a change of weapon, a called shot or a burst must be for some gain."""
FISTS_ONLY = 0.25
"""What is left of a threat whose blows mostly stun, and must first get within reach."""
HOPELESS = 1e-6


@dataclass(slots=True)
class Choice:
    foes: tuple[Character, ...]
    slot: int
    """The weapon's index in the gear."""
    missile: bool
    step: int = 0
    """How far to move toward the first foe beforehand; negative is away."""
    auto: bool = False
    called: bool = False


STAY_PUT = Choice((), EMPTY_HANDED, False)


def decide(scene: Scene, c: Character, stay: bool) -> Choice | None:
    if not c.sheet.fights:
        return None
    choice: Choice | None = policy.choose(scene, c, stay, MENU, keeps=False)
    if choice is None:
        return STAY_PUT if (c.down or c.rising) and not c.holding else _chore(scene.state, c)
    return choice


def options(scene: Scene, c: Character, foe: Character, stay: bool) -> list[Prospect]:
    pace, line = 0 if stay else movement.pace(scene, c), sight.line(scene.state, c, foe)
    threat, found = _threat(scene.state, c, foe, line.distance), []
    for index, missile in _uses(scene.state, c, foe):
        if option := _weigh(scene, c, foe, line, index, missile, pace, threat):
            found.append(option)
    return found


MENU = Menu(options, free_step=True)


def _chore(state: State, c: Character) -> Choice | None:
    """No one goes looking for the enemy with an empty gun."""
    if state.terrain.matters and c.in_hand != EMPTY_HANDED:
        item = c.gear[c.in_hand]
        if not item.rounds and gear.next_load(item) is not None:
            return Choice((), c.in_hand, True)
    return None


def ignored(state: State) -> Iterator[str]:
    for c in state.combatants.values():
        for weapon, name, rounds, *_ in c.gear:
            lone = weapon.missile and weapon.nature == "melee" and rounds <= 1
            if lone and c.sheet.first_skill(weapon.shoots_with) in ("thrown", "missile"):
                yield f"Tactics never throw {c.name}'s only {name}. Give it ammo: 2 or more."


def _defense(state: State, target: Character, weapon: Arm, missile: bool, far: int) -> Defense:
    if missile:
        return plan.against_missile(state, weapon, far)
    return plan.against_blow(state, weapon, plan.guard_of(state, target))


def _threat(state: State, c: Character, foe: Character, far: int) -> float:
    """What a turn of the foe's is worth with the weapon in hand, less the time spent reloading."""
    if not foe.sheet.fights:
        return 0
    weapon, missile = foe.arm(foe.in_hand), policy.shoots(foe)
    defense = _defense(state, c, weapon, missile, far)
    table, halved = plan.table_of(state), state.house.called_shots == "half"
    value, _ = _single(
        table, foe.sheet, foe.effects, weapon, missile, defense, vigor_of(c), "", halved
    )
    if foe.in_hand == EMPTY_HANDED:
        return value * FISTS_ONLY
    return value / (1 + 1 / weapon.capacity) if missile and weapon.capacity else value


def _uses(state: State, c: Character, foe: Character) -> Iterator[tuple[int, bool]]:
    """Each weapon, and whether as a missile. Bare hands are a last resort."""
    armed = False
    for index, item in enumerate(c.gear):
        weapon = item.weapon
        if weapon.capacity and not item.rounds and gear.next_load(item) is None:
            continue
        if weapon.shift is not None:
            armed = True
            yield index, False
        # No one throws away their only blade.
        if weapon.missile and (weapon.nature != "melee" or item.rounds > 1):
            armed = armed or not sight.hindrance(state, c, foe, weapon.missile.nature)
            yield index, True
    if not armed or UNARMED in c.sheet.skills:
        yield EMPTY_HANDED, False


def _weigh(
    scene: Scene,
    c: Character,
    foe: Character,
    line: LineOfFire,
    index: int,
    missile: bool,
    pace: int,
    threat: float,
) -> Prospect | None:
    state, weapon, far = scene.state, c.arm(index), line.distance
    empty = missile and weapon.capacity and not c.gear[index].rounds
    if missile and not empty and not sight.sees(state, c, foe):
        return None
    sheltered = not c.sheet.weights.bold and sight.cover(state, foe, c) is not None
    odds, turns = 1.0 if index == c.in_hand else EXTRA_EFFORT, 0
    reach = weapon.reach_as(missile)
    if state.terrain.matters:
        line = sight.line(state, c, foe, weapon.nature_as(missile))
        line = plan.lobbed(state, c, foe, line) if weapon.nature == "explosive" else line
    walled = line.walled or (line.blind and not missile)
    if far <= reach and not walled:
        step = _step_in(state, c, weapon, far, pace) if missile and not sheltered else 0
        if step and state.terrain.matters and not _gains_by(state, c, foe, weapon, step):
            step = 0
    elif pace and (way := _way_to(state, c, foe, reach)) is not None:
        stand_off = max(reach - FOOT, 0) if missile and not walled else METER
        step = min(pace, max((way - stand_off) // FOOT, 1) * FOOT)
        turns = max(way - reach - 1, 0) // pace
    else:
        return None
    if missile and (step or not sight.clear(state, c, foe, weapon.nature_as(True))):
        if (clear := _step_clear(state, c, foe, weapon, step, pace)) is None:
            return None
        step = clear
    if step:
        odds *= EXTRA_EFFORT
    if empty:
        step, turns = 0, turns + 1
    if missile and attacks.melee_around(scene, c, foe):
        odds *= FRIEND_IN_THE_WAY
    defense = _defense(state, foe, weapon, missile, far - step)
    table, halved = plan.table_of(state), state.house.called_shots == "half"
    value, called = _single(
        table, c.sheet, c.effects, weapon, missile, defense, vigor_of(foe), line.light, halved
    )
    if line.cover:
        value *= 1 - cover.lands_on(line.cover) / 100
    swept: tuple[Character, ...] = ()
    if missile and weapon.burst > 1 and BURSTS not in c.sheet.avoids:
        for total, foes in _bursts(scene, c, foe, index, defense):
            if total > value:
                value, called, swept = total, False, foes
    choice = Choice(swept or (foe,), index, missile, step, bool(swept), called)
    rank = LAST_RESORT if index == EMPTY_HANDED and UNARMED not in c.sheet.skills else FAIR
    moves = bool(step and (turns or sheltered))
    return Prospect(choice, foe, max(value, HOPELESS) * odds, turns, moves, rank, threat)


def _way_to(state: State, c: Character, foe: Character, reach: int) -> int | None:
    """How far it is to walk to a foe, if that would bring it within reach."""
    route = routes.route(state, c, foe.x, foe.y)
    if c.z != foe.z and abs(moved(state, c, (foe.x, foe.y)).z - foe.z) >= reach:
        return None
    return route.length if route.found else None


def _gains_by(state: State, c: Character, foe: Character, weapon: Arm, step: int) -> bool:
    """Whether a step toward a foe leads as near as it would in the open, and keeps the shot."""
    there = moved(state, c, routes.along(state, c, foe.x, foe.y, step))
    nearer = distance(there, foe) < max(distance(c, foe) - step + FOOT, SHOTGUN_CLOSE)
    return nearer and can_attack(state, there, foe, weapon, True)


def _step_in(state: State, c: Character, weapon: Arm, far: int, pace: int) -> int:
    """How far to advance, in whole feet, for a shotgun's better column."""
    if weapon.close_column and state.house.weapon_columns:
        closer = ((far - SHOTGUN_CLOSE) // FOOT + 1) * FOOT
        if closer > 0 and (closer <= pace or c.sheet.weights.bold):
            return min(closer, pace)
    return 0


def _step_clear(
    state: State, c: Character, foe: Character, weapon: Arm, step: int, pace: int
) -> int | None:
    """The step, or else one back or forward, after which nothing hinders the weapon."""
    far = distance(c, foe)
    for length in (step, 0, -pace, min(pace, max(far - REACH, 0))):
        spot = Spot(*routes.along(state, c, foe.x, foe.y, length))
        if length != step and state.terrain.matters:
            if can_attack(state, moved(state, c, (spot.x, spot.y)), foe, weapon, True):
                return length
            continue
        in_range = length == step or far - length <= weapon.reach_as(True)
        if in_range and not sight.hindrance(state, spot, foe, weapon.nature_as(True)):
            return length
    return None


@lru_cache(maxsize=1 << 16)
def _single(
    table: ActionTable,
    sheet: CharacterSheet,
    effects: Modifiers,
    weapon: Arm,
    missile: bool,
    defense: Defense,
    vigor: Vigor,
    light: str,
    halved: bool,
) -> tuple[float, bool]:
    """The worth of one shot or blow, and whether it is better called."""

    def worth_if(called: bool) -> float:
        needed = plan.score(sheet, weapon, missile, called and halved, light, effects).needed
        return worth(table, needed, defense, vigor, called, weapon.armed, 1)

    plain, called = worth_if(False), 0 if CALLS in sheet.avoids else worth_if(True) * EXTRA_EFFORT
    return max(plain, called), called > plain


def _bursts(
    scene: Scene, c: Character, foe: Character, index: int, defense: Defense
) -> Iterator[tuple[float, tuple[Character, ...]]]:
    """The worth of a burst at the foe alone, and of each wider sweep."""
    state, weapon, bullets = scene.state, c.arm(index), plan.burst_size(c.gear[index])
    if bullets < 2:
        return
    table, needed = plan.table_of(state), plan.score_of(state, c, weapon, True, auto=True).needed
    swept = sweep(state, c, weapon, foe, tactics.candidates(scene, c, USUAL_BURST))[:bullets]
    marks = []
    for count, other in enumerate(swept, 1):
        marks.append((vigor_of(other), sight.cover(state, c, other)))
        total, each = 0.0, bullets // count
        for vigor, shelter in marks:
            hits = -(each * (cover.lands_on(shelter) - 100) // 100) if shelter else each
            total += worth(table, needed, defense, vigor, False, True, hits) * EXTRA_EFFORT
        yield total, swept[:count]


def sweep(
    state: State, c: Character, weapon: Arm, foe: Character, foes: Sequence[Character]
) -> tuple[Character, ...]:
    """The foe, and the enemies beside it whom the same burst could take."""
    swept: tuple[Character, ...] = (foe,)
    for o in foes:
        beside = o is not foe and o.sheet.fights and distance(foe, o) <= BURST_WIDTH
        if beside and can_attack(state, c, o, weapon, True):
            swept += (o,)
    return swept


def can_attack(state: State, c: Character, foe: Character, weapon: Arm, missile: bool) -> bool:
    """Whether tactics would attack from here: they lob nothing at one whom they cannot see."""
    line = sight.line(state, c, foe, weapon.nature_as(missile))
    if foe.status != "active" or line.distance > weapon.reach_as(missile) or not line.clear:
        return False
    return not missile or sight.sees(state, c, foe)
