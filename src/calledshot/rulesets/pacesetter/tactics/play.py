"""Carrying out the turn that tactics chose. The target's Luck is decided here, as it is shot at."""

from __future__ import annotations

from collections.abc import Callable

from calledshot.core import beliefs, movement, outcome, sides
from calledshot.core.commands.declarations import Action
from calledshot.core.perform import perform
from calledshot.core.space import Point, distance, routes, sight
from calledshot.core.tactics import deeds, duties, targets
from calledshot.rulesets.pacesetter.combat import plan
from calledshot.rulesets.pacesetter.sheets.weapons import REACH
from calledshot.rulesets.pacesetter.state import Character, Scene, State
from calledshot.rulesets.pacesetter.tactics.decide import SPENDING_LUCK, Choice, can_attack, decide
from calledshot.rulesets.pacesetter.tactics.listing import attack
from calledshot.rulesets.pacesetter.tactics.worth import luck_to_spend, vigor_of
from calledshot.rulesets.pacesetter.verbs.actions import RISE
from calledshot.text.units import METER


def act(scene: Scene, c: Character, choice: Choice) -> None:
    if c.down and not (c.rising or c.acted):
        perform(scene, Action(RISE, c.name))
    if choice.step:
        _step(scene, c, choice.foes[0], choice.step)
    if c.down or c.rising or not (choice.foes or choice.missile):
        return
    state, index, missile, weapon = scene.state, choice.slot, choice.missile, c.arm(choice.slot)
    if missile and weapon.capacity and not c.gear[index].rounds:
        deeds.reload(scene, c, index)
    elif foes := [foe for foe in choice.foes if can_attack(state, c, foe, weapon, missile)]:
        luck = tuple([_luck(state, c, choice, foe, len(foes)) for foe in foes]) if missile else ()
        perform(scene, attack(c, foes, index, missile, choice.auto, choice.called, luck))
    elif choice.step and state.terrain.matters and (other := decide(scene, c, True)):
        act(scene, c, other)


def travel(scene: Scene, c: Character, step: Callable[[int], Point], manner: str) -> None:
    """Move, and spend what is left of the turn on any enemy who comes into view, or look on."""
    pace = movement.pace(scene, c)
    if (to := step(pace)) == (c.x, c.y):
        return
    deeds.move(scene, c, to, manner)
    left, seen = movement.pace(scene, c), targets.in_view(scene, c)
    beliefs.see(scene.state, c.side, seen)
    if not (sides.fights(scene.state, c) and outcome.contested(scene.state)):
        return
    # On a mission, going after an enemy might undo the errand.
    if choice := decide(scene, c, bool(scene.state.mission or c.sheet.orders)):
        act(scene, c, choice)
    # Each leg must use up some of the move, so that a turn has few of them.
    elif not seen and METER <= left <= pace * 19 // 20:
        errand, _ = duties.by_duty(scene, c)
        if errand:
            errand()


def _step(scene: Scene, c: Character, foe: Character, length: int) -> None:
    manner = "closes" if distance(c, foe) - length <= REACH else "advances"
    to = routes.along(scene.state, c, foe.x, foe.y, length)
    if to != (c.x, c.y) or not scene.state.terrain.matters:
        deeds.move(scene, c, to, "falls back" if length < 0 else manner)


def _luck(state: State, c: Character, choice: Choice, foe: Character, targets: int) -> int:
    """What one of so many targets spends."""
    if not foe.luck or SPENDING_LUCK in foe.sheet.avoids:
        return 0
    item, table, called = c.gear[choice.slot], plan.table_of(state), choice.called
    light = sight.line(state, c, foe).light if state.terrain.matters else ""
    needed = plan.score_of(state, c, item.weapon, True, called, choice.auto, light).needed
    defense = plan.against_missile(state, item.weapon, distance(c, foe))
    hits = plan.burst_size(item) // targets if choice.auto else 1
    return luck_to_spend(table, needed, defense, vigor_of(foe), foe.luck, called, hits)
