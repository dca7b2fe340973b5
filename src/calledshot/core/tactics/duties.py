"""What a combatant's duty asks of this turn, beside fighting whoever is in view."""

from __future__ import annotations

from functools import partial
from typing import Any

from calledshot.core import beliefs, morale, sides
from calledshot.core.combatant import Combatant
from calledshot.core.rules import SHARED
from calledshot.core.ruleset import Tactics
from calledshot.core.scene import Scene
from calledshot.core.state import State
from calledshot.core.tactics import deeds, errands, going, safety, seeking, urgency
from calledshot.core.tactics.assignments import Duty, duty_of
from calledshot.core.tactics.errands import Errand
from calledshot.core.tactics.targets import in_view, known_to, marks

DUTIES = SHARED.ours(
    "duties",
    "Tactics and goals",
    "Orders come first. Otherwise the nearest of a side fetches a goal's item, and the rest keep "
    "with that one and fight. One with somewhere to get to stops to fight only with time to spare, "
    "and when not outnumbered by the enemies in view; never with the item in hand. A shooter with "
    "a target does not make for a zone that a defender holds. The other side keeps watch on the "
    "item, shoots first at whoever has it, guards whoever is hunted, and makes for the zone that "
    "it must deny. Those who do not fight get down behind what they can, or run.",
)

_PRESSING = ("fetch", "hand on", "go", "guard")
"""The duties that may come before an enemy in view."""


class Exit(partial[None]):
    """Leaving the fight. Unlike other errands, it waits until those of the same instant act."""


Chosen = tuple[Scene[State], Combatant, Errand | None, Any]
"""Who has chosen, with an errand and an intent. One with neither waits."""


def choose(scene: Scene[State], c: Combatant, tactics: Tactics) -> Chosen:
    state, sheet = scene.state, c.sheet
    if (sheet.nerve or state.mission) and morale.loses_nerve(scene, c):
        return scene, c, Exit(deeds.flee, scene, c), None
    if state.terrain.matters or state.mission or sheet.orders or not sheet.fights:
        errand, intent = by_duty(scene, c)
        return scene, c, errand, intent
    errand = errands.errand(scene, c) if state.covers else None
    if errand is None and tactics.menu is not None and tactics.menu.free_step:
        errand = safety.back_away(scene, c)
    if errand is not None:
        errand, intent = _with_a_move(scene, c, errand)
    elif (intent := tactics.decide(scene, c, False)) is None:
        errand = _outmatched(scene, c)
    return scene, c, errand, intent


def _with_a_move(scene: Scene[State], c: Combatant, errand: Errand) -> tuple[Errand | None, Any]:
    """A short move and what goes with it, unless the turn is better spent without the move."""
    tactics = scene.rules.tactics
    if tactics.menu and tactics.menu.urgent and (intent := tactics.menu.urgent(scene, c)):
        return None, intent
    intent = tactics.decide(scene, c, True)
    if intent is None and isinstance(errand, errands.Flanking):
        intent = tactics.decide(scene, c, False)
        return errand if intent is None else None, intent
    return errand, intent


def by_duty(scene: Scene[State], c: Combatant) -> tuple[Errand | None, Any]:
    """The errand and intent of one who has more to think of than a fight in the open."""
    state = scene.state
    takes_part = c.sheet.fights and not sides.is_neutral(state, c)
    if not takes_part or (state.mission and _is_a_cart(scene, c)):
        return _as_a_bystander(scene, c), None
    scene.seen = c, in_view(scene, c)
    chosen = _with_duty(scene, c, scene.seen[1])
    scene.seen = None
    return chosen


def _outmatched(scene: Scene[State], c: Combatant) -> Errand | None:
    menu = scene.rules.tactics.menu
    if not (menu and sides.fights(scene.state, c) and c.sheet.weights.caution):
        return None
    if safety.has_friends_fighting(scene.state, c):
        errand = safety.drag_clear(scene, c) or going.out_of_harms_way(scene, c, runs=True)
        errand = errand or (partial(_lie_low, scene, c) if c.ducked else None)
        return errand if errand and safety.is_outmatched(scene, c, menu) else None
    leaves = safety.is_outmatched(scene, c, menu) and safety.has_a_way_out(scene, c)
    return Exit(safety.give_up, scene, c) if leaves else None


def _lie_low(scene: Scene[State], c: Combatant) -> None:
    if scene.why:
        scene.why.tell(f"{c.name} stays down.", c, public=True)


def _as_a_bystander(scene: Scene[State], c: Combatant) -> Errand | None:
    state, errand, duty, goes = scene.state, None, duty_of(scene.state, c), True
    if duty and (guards := _guards_to_wait_for(state, c, duty)):
        seen = in_view(scene, c)
        beliefs.see(state, c.side, seen)
        # To turn back takes more time in hand than to stay hidden, or each step out would buy one.
        turning = 1 if seen else 0
        if _is_unsafe(scene, c, guards, duty) and urgency.has_time(state, c, duty, turning, 2):
            errand, goes = going.out_of_sight(scene, c, seen), bool(seen)
    if duty and goes and not errand:
        errand = _errand(scene, c, duty)
    hides = state.mission and not (errand or _is_a_cart(scene, c))
    return going.out_of_harms_way(scene, c, runs=not duty) if hides else errand


def _with_duty(
    scene: Scene[State], c: Combatant, seen: list[Combatant]
) -> tuple[Errand | None, Any]:
    state, tactics, duty = scene.state, scene.rules.tactics, duty_of(scene.state, c)
    if seen and state.terrain.matters:
        beliefs.see(state, c.side, seen)
    menu, was_after = tactics.menu, c.target
    if state.mission and (wanted := [foe.name for foe in marks(state, c, seen)]):
        c.target = c.target if c.target in wanted else wanted[0]
    wary = bool(duty and not seen and state.terrain.matters and urgency.has_time(state, c, duty))
    presses = duty and duty.kind in _PRESSING and not urgency.can_wait(state, c, duty, seen)
    if duty and presses and (errand := _errand(scene, c, duty, wary)):
        return errand, None
    stays = duty is not None and urgency.stays(state, c, duty, seen)
    may_shift = not stays or (duty is not None and duty.kind == "endure")
    to_cover = errands.errand(scene, c) if seen and state.covers and may_shift else None
    may_step = seen and may_shift and not to_cover
    if menu and may_step and not (duty and urgency.is_tied(state, c, duty)):
        to_cover = safety.step(scene, c, menu, seen, was_after)
    can_decide = seen or tactics.performs
    intent = _from_the_spot(scene, c) if urgency.is_outrun(state, c, duty, seen) else None
    if intent is None and to_cover and not stays:
        return _with_a_move(scene, c, to_cover)
    if intent is None and can_decide:
        rooted = stays and not to_cover
        intent = _from_the_spot(scene, c) if rooted else tactics.decide(scene, c, bool(to_cover))
    if intent is not None or to_cover:
        return to_cover, intent
    if seen and not stays and state.terrain.matters and (errand := going.break_in(scene, c, seen)):
        return errand, None
    if duty:
        lurks = c.hidden or 0 < c.sheet.weights.lurk >= state.round
        goes = not presses and (duty.kind in _PRESSING or not (seen or lurks))
        return _errand(scene, c, duty, wary) if goes else None, None
    if 0 < c.sheet.weights.lurk >= state.round:
        scene.busy = True
        return None, None
    if seen:
        return _outmatched(scene, c), None
    return seeking.errand(scene, c) if state.terrain.matters else None, None


def _from_the_spot(scene: Scene[State], c: Combatant) -> Any:
    scene.at_post = True
    intent = scene.rules.tactics.decide(scene, c, True)
    scene.at_post = False
    return intent


def _guards_to_wait_for(state: State, c: Combatant, duty: Duty) -> list[Combatant]:
    """One who does not fight keeps out of sight while these do, as long as a deadline allows."""
    if not (duty.goal and state.terrain.matters):
        return []
    friends = [o for o in sides.friends(state, c) if o.status == "active" and not o.arrives]
    return [o for o in friends if sides.fights(state, o)]


def _is_unsafe(scene: Scene[State], c: Combatant, guards: list[Combatant], duty: Duty) -> bool:
    """With no deadline to end the wait, only a fight that is going on is waited out."""
    if not (duty.goal and duty.goal.by):
        return any((o.target or scene.state.round == 1) and in_view(scene, o) for o in guards)
    return bool(known_to(scene, c)) or any(in_view(scene, o) for o in guards)


def _is_a_cart(scene: Scene[State], c: Combatant) -> bool:
    return c.sheet.fights and not scene.rules.fights(c)


def _errand(scene: Scene[State], c: Combatant, duty: Duty, wary: bool = False) -> Errand | None:
    state, kind, goal = scene.state, duty.kind, duty.goal
    if kind == "fetch":
        return going.fetch(scene, c, duty.what, wary)
    if kind == "hand on":
        return going.put_down(scene, c, duty.what)
    if kind == "guard":
        ward = state.combatants[duty.what]
        helps = goal and wary and going.back_up(scene, c, ward)
        return helps or going.keep_with(scene, c, ward, wary)
    if kind == "watch":
        return going.keep_watch(scene, c, duty.what)
    if kind == "go" and goal and goal.kind == "hold":
        return going.take_zone(scene, c, duty.what, wary)
    # One who carries something off is better headed than followed.
    if kind == "deny" and goal and goal.kind == "reach" and state.terrain.matters:
        after = seeking.errand(scene, c, searches=False)
        if after or urgency.bars_the_way(state, c, goal):
            return after
    return going.to_zone(scene, c, duty.what, wary) if kind in ("go", "deny") else None
