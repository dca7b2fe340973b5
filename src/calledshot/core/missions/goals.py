"""Keeping goals and morale up to date, after each action and as each round ends."""

from __future__ import annotations

from calledshot.core import gear, sides
from calledshot.core.combatant import DROPPED, Combatant
from calledshot.core.commands.words import quote
from calledshot.core.missions import items, wording
from calledshot.core.missions.records import Goal, Side
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.space.features import zone_named
from calledshot.core.state import State

GOALS = SHARED.ours(
    "goals",
    "Goals",
    "A side wins when all its goals are met, or with none but protect, when every hostile side has "
    "lost. It loses when a goal fails, or when it has no one standing or still to arrive. A goal "
    "that is met stays met. Whoever flees, falls or surrenders drops a goal's item. Allies share "
    "their goals, and lose only when all have. A mount counts for reach only if it is named.",
)
MORALE = SHARED.ours(
    "morale",
    "A side's morale",
    "A side with breaks routs once that share of it is down, or half that share if its leader is. "
    "Tactics then have each of it flee on their turn.",
)


def review(scene: Scene[State], round_ends: bool = False) -> None:
    state = scene.state
    if state.mission is None:
        return
    was = state.mission
    if scene.reviewed == scene.changes and not round_ends:
        # No one has come or gone, so only where someone stands can have settled a goal.
        for goal in was.goals:
            watched = goal.kind in ("reach", "bring") and goal.status == "open"
            if watched and _RULES[goal.kind](state, goal, False, False):
                break
        else:
            return
    _let_go(scene)
    was = state.mission
    goals = tuple(
        _judged(scene, goal, round_ends) if goal.status == "open" else goal for goal in was.goals
    )
    standing = tuple(_shaken(scene, side) if side.breaks else side for side in was.sides)
    if (goals, standing) != (was.goals, was.sides):
        state.mission = was._replace(goals=goals, sides=standing)
        scene.changes += 1
    scene.reviewed = scene.changes


def last_round(state: State) -> int:
    """The latest round that an open goal waits for."""
    return max((goal.last_round for goal in state.goals if goal.status == "open"), default=0)


def _let_go(scene: Scene[State]) -> None:
    state = scene.state
    for name in [goal.item for goal in state.goals if goal.item]:
        if (c := items.holder_of(state, name)) and c.status != "active":
            if name in items.held_by(state, c):
                items.hand(state, name, c, keeps=False)
            else:
                gear.let_fall(state, c, [item.weapon.name for item in c.gear].index(name))
            if scene.why:
                scene.why.tell(f"{c.name} lets go of the {name}.", c, public=True)


def _judged(scene: Scene[State], goal: Goal, round_ends: bool) -> Goal:
    state = scene.state
    over = round_ends and 0 < goal.until <= state.round
    judged = _RULES[goal.kind](state, goal, round_ends, over)
    if judged is None and round_ends and 0 < goal.by <= state.round:
        judged = _late(state, goal)
    if judged and scene.why:
        verdict = "Goal met" if judged.status == "met" else "Goal failed"
        told = f"{verdict} for {goal.side}: {judged.how}."
        theirs = sides.friendly(state, goal.side, state.players)
        scene.why.tell(told, public=theirs, secret=not theirs)
        scene.why.note(GOALS, f"{goal.side} had to {wording.aim(state, goal)}", secret=True)
    return judged or goal


def _met(goal: Goal, how: str) -> Goal:
    return goal._replace(status="met", how=how)


def _failed(goal: Goal, how: str) -> Goal:
    return goal._replace(status="failed", how=how)


def _late(state: State, goal: Goal) -> Goal:
    how = f"time ran out to {wording.aim(state, goal._replace(by=0))}"
    if goal.kind == "bring" and (place := items.find(state, goal.item)):
        has_it = place.holder is not None and sides.friendly(state, goal.side, place.holder.side)
        how = f"time ran out {'with' if has_it else 'without'} the {goal.item}"
        how += f", short of the {goal.zone}" * has_it
    return _failed(goal, how)


def is_in(state: State, c: Combatant, zone: str) -> bool:
    """Whether a combatant stands in a zone."""
    found = zone_named(state.terrain.layout, state.site, zone)
    return c.status == "active" and not c.arrives and found is not None and found.holds(c.x, c.y)


def _defeat(state: State, goal: Goal, round_ends: bool, over: bool) -> Goal | None:
    people = sides.named(state, goal.who)
    if any(c.status == "active" for c in people):
        return None
    if people and people[0].side == goal.who != people[0].name:
        return _met(goal, f"{goal.side} defeated {goal.who}")
    return _met(goal, f"{wording.whom(state, goal.who)} is out of the fight")


def _reach(state: State, goal: Goal, round_ends: bool, over: bool) -> Goal | None:
    who = wording.whom(state, goal.who) if goal.who else goal.side
    if not (up := [c for c in sides.meant_by(state, goal) if c.status == "active"]):
        return _failed(goal, f"{goal.who or goal.side} fell short of the {goal.zone}")
    there = all(is_in(state, c, goal.zone) for c in up)
    return _met(goal, f"{who} reached the {goal.zone}") if there else None


def _bring(state: State, goal: Goal, round_ends: bool, over: bool) -> Goal | None:
    c = items.holder_of(state, goal.item)
    if c and sides.friendly(state, goal.side, c.side) and is_in(state, c, goal.zone):
        return _met(goal, f"{goal.side} got the {goal.item} to the {goal.zone}")
    return None


def _hold(state: State, goal: Goal, round_ends: bool, over: bool) -> Goal | None:
    if not round_ends:
        return None
    everyone = state.combatants.values()
    there = [c.side for c in everyone if sides.fights(state, c) and is_in(state, c, goal.zone)]
    taken = any(sides.hostile(state, goal.side, side) for side in there)
    if taken and not any(sides.friendly(state, goal.side, side) for side in there):
        return _failed(goal, f"the {goal.zone} was taken")
    return _met(goal, f"{goal.side} held the {goal.zone}") if over else None


def _survive(state: State, goal: Goal, round_ends: bool, over: bool) -> Goal | None:
    return _met(goal, f"{goal.side} lasted through round {goal.until}") if over else None


def _protect(state: State, goal: Goal, round_ends: bool, over: bool) -> Goal | None:
    people = sides.named(state, goal.who)
    if not any(c.status in ("dying", "dead") for c in people):
        return None
    one = f"one of {goal.who}" if people[0].side == goal.who else f"one {goal.who}"
    return _failed(goal, f"{one if len(people) > 1 else people[0].name} was struck down")


_RULES = {
    "defeat": _defeat,
    "reach": _reach,
    "bring": _bring,
    "hold": _hold,
    "survive": _survive,
    "protect": _protect,
}


def _shaken(scene: Scene[State], side: Side) -> Side:
    state = scene.state
    if side.broken or side.breaks is None:
        return side
    members = [
        c for c in state.combatants.values() if c.side == side.name and sides.fights(state, c)
    ]
    down = sum(c.status in DROPPED for c in members)
    leader = state.combatants.get(side.leader)
    leaderless = leader is not None and leader.status in DROPPED
    over, under = side.breaks
    if not down or down * under * (2 if leaderless else 1) < over * len(members):
        return side
    if (why := scene.why) and any(c.status == "active" for c in members):
        why.tell(
            f"The nerve of {side.name} breaks.", public=True, secret=all(map(why.hides, members))
        )
        with_leader = f", {side.leader} among them" * leaderless
        why.note(MORALE, f"{down} of {len(members)} are down{with_leader}", secret=True)
        rout = f"flee {quote(side.name)}"
        why.flag(f"Tactics will have each flee in turn. For all at once: {rout}", offer=rout)
    return side._replace(broken=True)
