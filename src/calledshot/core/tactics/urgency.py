"""How a duty weighs against a fight: whether it can wait, and whether it pins one to the spot."""

from __future__ import annotations

from functools import partial
from math import dist

from calledshot.core import movement, sides
from calledshot.core.combatant import Combatant
from calledshot.core.missions import goals, items
from calledshot.core.missions.records import Goal
from calledshot.core.space import distance
from calledshot.core.state import State
from calledshot.core.tactics import going
from calledshot.core.tactics.assignments import Duty
from calledshot.core.tactics.policy import shoots
from calledshot.core.tactics.targets import marks

_SPARE_ROUNDS = 2
_AT_A_FIGHTING_PACE = 2
"""How much longer than a sprint the way is allowed to take."""
_A_SMALL_DETOUR = 1.25
_EASILY_CAUGHT = 2
"""By one who is so many times as fast."""


def is_tied(state: State, c: Combatant, duty: Duty) -> bool:
    """Whether a step for one's own safety would cost the side time, or a place that it holds."""
    if duty.kind == "endure":
        return not c.sheet.weights.retreat
    goal = duty.goal
    return goal is None or bool(goal.by and sides.friendly(state, c.side, goal.side))


def is_outrun(state: State, c: Combatant, duty: Duty | None, seen: list[Combatant]) -> bool:
    """Whether the one to be stopped is ahead and quick, so that any shot beats a chase."""
    if duty is None or duty.kind != "deny" or not seen:
        return False
    wanted = marks(state, c, seen) or seen
    speed = partial(state.setup.rules.ground_covered, state)
    return all(
        _in_the_way(state, c, duty, [foe])
        and _EASILY_CAUGHT * speed(movement.mount_of(state, foe) or foe) > speed(c)
        for foe in wanted
    )


def bars_the_way(state: State, c: Combatant, goal: Goal) -> bool:
    """Whether one lies near the enemy's road to a zone, and so need only wait."""
    to, here = going.middle_of(state, goal.zone), (c.x, c.y)
    starts = [(o.x, o.y) for o in sides.meant_by(state, goal) if o.status == "active"]
    return to is not None and any(
        dist(at, here) + dist(here, to) <= _A_SMALL_DETOUR * dist(at, to) for at in starts
    )


def stays(state: State, c: Combatant, duty: Duty, seen: list[Combatant]) -> bool:
    """Whether to fight from the spot, since going after an enemy would undo the duty."""
    if duty.kind == "guard":
        ward = state.combatants[duty.what]
        return not duty.goal and all(distance(ward, foe) > going.CLOSE_BY for foe in seen)
    if duty.kind == "go" and goals.is_in(state, c, duty.what):
        return not any(goals.is_in(state, foe, duty.what) for foe in seen)
    if duty.kind in ("go", "fetch"):
        return not (duty.goal and _in_the_way(state, c, duty, seen))
    if duty.kind == "endure":
        if any(distance(c, foe) <= 2 * state.setup.rules.reach for foe in seen):
            return False  # The fight has come, and must be fought as well as it can be.
        return shoots(c) or not any(map(shoots, seen))  # A blade does not last before a gun.
    return duty.kind == "post"


def _in_the_way(state: State, c: Combatant, duty: Duty, foes: list[Combatant]) -> bool:
    """Whether any of them is nearer to where the duty leads."""
    place = items.find(state, duty.what) if duty.kind == "fetch" else None
    to = (place.x, place.y) if place else going.middle_of(state, duty.what)
    return to is not None and any(dist((o.x, o.y), to) < dist((c.x, c.y), to) for o in foes)


def can_wait(state: State, c: Combatant, duty: Duty, seen: list[Combatant]) -> bool:
    """Whether to fight those in view first."""
    goal, threats = duty.goal, [foe for foe in seen if sides.fights(state, foe)]
    if threats and duty.kind == "guard":
        if goal or any(distance(c, foe) <= going.CLOSE_BY for foe in threats):
            return True
        return distance(c, state.combatants[duty.what]) <= (4 if shoots(c) else 2) * going.CLOSE_BY
    if not threats or c.sheet.weights.haste == 2:
        return False
    if duty.kind == "go" and shoots(c) and _is_held(state, duty.what):
        return True
    if goal is None:
        return False
    if not c.sheet.weights.haste:
        return True
    if sides.friendly(state, c.side, goal.side):
        own = [o for o in sides.friends(state, c) if o.status == "active" and not o.arrives]
        outnumbered = len(threats) > 1 + sum(sides.fights(state, o) for o in own)
        hurries = outnumbered and (goal.by or duty.kind == "go")
        if hurries or (duty.kind == "go" and not _in_the_way(state, c, duty, threats)):
            return False
    return has_time(state, c, duty)


def _is_held(state: State, zone: str) -> bool:
    """Whether a zone that must be held has a defender in it, so that one more changes nothing."""
    return any(
        sides.friendly(state, goal.side, o.side) and goals.is_in(state, o, zone)
        for goal in state.goals
        if goal.kind == "hold" and goal.zone == zone
        for o in state.combatants.values()
        if o.sheet.fights
    )


def has_time(state: State, c: Combatant, duty: Duty, more: int = 0, least: int = 0) -> bool:
    """Whether a duty can wait, if it took `more` rounds; never if it takes under the `least`."""
    goal = duty.goal
    if c.rides and duty.kind == "go":
        return False
    if goal is None or not goal.by or duty.kind not in ("fetch", "go"):
        return goal is not None
    if (needed := going.rounds_to_meet(state, c, goal)) is None:
        return True
    left = goal.by - state.round - _SPARE_ROUNDS
    return needed >= least and (needed + more) * _AT_A_FIGHTING_PACE <= left
