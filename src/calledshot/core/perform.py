"""The one way into the rules, for people and tactics alike."""

from __future__ import annotations

from dataclasses import replace

from calledshot.core import attacks, beliefs, exposure, groups, turns
from calledshot.core.campaign import handing, offstage
from calledshot.core.campaign.handing import FREE
from calledshot.core.combatant import DROPPED
from calledshot.core.commands.declarations import Action
from calledshot.core.missions import goals
from calledshot.core.scene import Scene, Stage, Stages, run_stages
from calledshot.core.state import State


def perform(scene: Scene[State], action: Action) -> None:
    """Carry out an action. It may refuse halfway, so give it a copy of any state that matters."""
    state = scene.state
    verb = action.verb
    actor = state.combatants.get(action.actor)
    if (
        actor is not None
        and actor.status == "active"
        and not (actor.holding or actor.ducked or action.group)
        and not (scene.why or state.mission or state.terrain.matters)
    ):
        # Most of a simulation comes this way, on which `_open` would find nothing else to do.
        stages = verb.run(scene, action)
        if verb.attacks:
            actor.attacked += action.targets or ("",)
        return run_stages(scene, stages) if stages else None
    if state.mission and not verb.attacks:
        turns.keep_victory(state)
    interrupts = actor is not None and actor.holding and verb.attacks
    waiting = [c for c in turns.up(state) if c.status == "active"] if interrupts else ()
    away = state.offstage and {action.actor, *action.targets} & {*offstage.names(state)}
    if FREE in verb.options and not scene.by_tactics and (away or handing.is_leisure(state)):
        action = replace(action, values={FREE.name: True, **action.values})
    if away:
        with offstage.visiting(scene, away):
            run_stages(scene, _open(scene, action))
    else:
        run_stages(scene, _open(scene, action))
    for c in waiting:
        c.acted |= c.status != "active"
    if state.mission:
        goals.review(scene)
    if scene.why:
        scene.why.end()
    return None


def opening(action: Action) -> Stage:
    """The first stage of an action, which checks it, pays for it and returns the others."""
    return Stage(_open, None, (action,))


def _open(scene: Scene[State], action: Action, in_a_group: bool = False) -> Stages:
    verb = action.verb
    if action.group:
        return [Stage(_open, None, (each, True)) for each in groups.each(scene, action)]
    if not (verb.action and action.actor):
        return verb.run(scene, action)
    everyone = scene.state.combatants
    actor = everyone[action.actor]
    if FREE in verb.options and action.get(FREE) and actor.status not in DROPPED:
        return verb.run(scene, action)
    if actor.status != "active" or actor.arrives:
        if in_a_group:  # Carried off by one who came before.
            return None
        turns.check_able(scene.state, actor)
    rises = verb.attacks and actor.ducked
    if rises and scene.by_tactics and exposure.watchers(scene.state, actor):
        raise exposure.Rising
    if scene.why:
        action = replace(action, plan=None)
        scene.why.begin(action, [everyone[name] for name in action.targets])
        if not in_a_group:
            turns.flag_out_of_turn(scene, actor, verb.attacks)
        if rises:
            exposure.check_rising(scene.state, scene.why, actor)
    if verb.attacks and (scene.state.terrain.walls or scene.state.terrain.matters):
        attacks.across_terrain(scene, actor, action)
    held, stages = actor.holding, verb.run(scene, action)
    if held and not verb.free:
        stages, actor.holding = list(stages or ()), False
    if verb.attacks:
        actor.attacked += action.targets or ("",)
        if scene.state.terrain.matters:
            beliefs.hear(scene, actor)
    return stages
