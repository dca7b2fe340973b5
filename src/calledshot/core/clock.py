"""The game clock. It goes from event to event, so a long wait costs no more than its events."""

from __future__ import annotations

from calledshot.core import walls
from calledshot.core.campaign import offstage
from calledshot.core.scene import Scene
from calledshot.core.state import State


def advance(scene: Scene[State], until: int, waiting: bool = False) -> None:
    """Move the clock to `until`. If `waiting`, the rule set may stop it sooner, and says why."""
    state = scene.state
    if state.offstage and scene.why and state.ms < until:
        with offstage.on_the_clock(scene):
            return advance(scene, until, waiting)
    stopped = False
    while state.ms < until and not stopped:
        deadline = _next_deadline(state)
        step = until if deadline is None else min(until, max(deadline, state.ms))
        stopped = scene.rules.pass_time(scene, step, waiting) and waiting
        if deadline is not None and deadline <= state.ms:
            _meet_deadlines(scene)
    return None


def _next_deadline(state: State) -> int | None:
    ends = [cloud.ends for cloud in state.site.smoke] if state.site.smoke else []
    for c in state.combatants.values():
        if c.effects:
            ends += [effect.ends for effect in c.effects]
    for add_on in state.setup.add_ons:
        ends.append(add_on.deadline(state))
    return min((end for end in ends if end is not None), default=None) if ends else None


def _meet_deadlines(scene: Scene[State]) -> None:
    state = scene.state
    for c in state.combatants.values():
        over = [e for e in c.effects if e.ends is not None and e.ends <= state.ms]
        if over:
            c.effects = tuple(effect for effect in c.effects if effect not in over)
            if scene.why:
                for name in dict.fromkeys(effect.name for effect in over):
                    scene.why.tell(f"{c.name} is free of {name}.", c)
    walls.clear_smoke(scene)
    for add_on in state.setup.add_ons:
        deadline = add_on.deadline(state)
        if deadline is not None and deadline <= state.ms:
            add_on.on_deadline(scene)
