"""What the actions that all rule sets share cost in counts, and what a stance costs."""

from __future__ import annotations

from calledshot.core.ruleset import Deed
from calledshot.rulesets.modern_firearms.book import STANCES
from calledshot.rulesets.modern_firearms.combat import motion
from calledshot.rulesets.modern_firearms.state import Scene, Shooter, State, Stride
from calledshot.rulesets.modern_firearms.story import breaches
from calledshot.rulesets.modern_firearms.story import counts as story
from calledshot.rulesets.modern_firearms.switches import ModernSwitches
from calledshot.rulesets.modern_firearms.turns import order

TURN_COUNTS = 5
"""The longest that tactics run before they look around again."""
DOOR_COUNTS = 4

_STEPS = {name: step for step, name in enumerate(STANCES)}


def spend(scene: Scene, c: Shooter, deed: Deed, amount: int) -> None:
    house = scene.state.house
    if deed in ("move", "drag"):
        began = max(c.free, scene.state.count)
        _stride(scene, c, amount, dragging=deed == "drag")
        if scene.why:
            scene.why.spent["counts"] += max(c.free - began, 0)
    elif deed == "draw":
        c.lose_target()
        order.take(scene, c, c.gear[amount].weapon.draw, deed)
    elif deed == "reload":
        c.lose_target()
        order.take(scene, c, c.gear[amount].weapon.reload, deed)
    elif deed == "cover":
        order.take(scene, c, house.cover_counts, deed)
    elif deed == "door":
        order.take(scene, c, DOOR_COUNTS, deed)
        if scene.why:
            scene.why.spent["counts"] += DOOR_COUNTS
    elif deed == "work":
        c.lose_target()
        order.take(scene, c, house.round_counts, deed)
    elif deed == "hold":
        c.waits = max(c.free, scene.state.count) + house.hold_counts
        if scene.why:
            story.held(scene.why, c)
    else:
        if deed == "pickup" or amount == c.in_hand:
            c.lose_target()
        if deed != "drop":
            order.take(scene, c, house.handling_counts, "handle")
        if deed != "pickup" and amount != c.in_hand:
            # Or else dropping a slung rifle and picking it up would be quicker than its draw.
            order.take(scene, c, c.gear[amount].weapon.draw, "unstow")


def bars_leaps(state: State) -> bool:
    """A mover is on the map at once, which would be safe behind a wall, or home, too soon."""
    return state.terrain.matters or bool(state.goals)


def _is_a_leap(state: State, length: int, run: int) -> bool:
    return bars_leaps(state) and state.round_ends is not None and length // run > TURN_COUNTS


def _stride(scene: Scene, c: Shooter, length: int, dragging: bool) -> None:
    if not length:
        return
    mover = c if dragging else motion.carrier(scene.state, c)
    speed = mover.sheet.walk if c.walking else mover.sheet.run
    if dragging:
        speed = max(speed // 2, 1)
    before = under_way(scene.state, mover)
    if before and scene.why and mover is not c and c.free < before.ends:
        breaches.already_driven(scene.why, c, mover, before.ends)
    if scene.why and _is_a_leap(scene.state, length, mover.sheet.run):
        breaches.long_move(scene.why, c, TURN_COUNTS)
    order.take(scene, c, -(-length // speed), "move", length, speed)
    if before:
        mover.stride = Stride(before.x, before.y, max(speed, before.speed), c.free)
    else:
        mover.stride = Stride(mover.x, mover.y, speed, c.free)
    if mover is c:
        c.tracking = ""
        if c.stance != "none":
            c.stance = "standing"


def under_way(state: State, c: Shooter) -> Stride | None:
    """The move that a combatant is in the middle of, on a running timeline."""
    stride = c.stride
    return stride if stride and stride.ends > state.count and state.round_ends is not None else None


def stance_counts(house: ModernSwitches, start: str, end: str) -> int:
    return abs(_STEPS[end] - _STEPS[start]) * house.stance_counts


def keeps_turn(state: State, c: Shooter) -> bool:
    """One who is dropped keeps the shot of this count, also after setting off or taking cover."""
    took_cover = bool(c.behind) and c.free == state.count + state.house.cover_counts
    set_off = any(motion.velocity(state, c))
    return not c.acted or (c.attacked_in != state.groups and (set_off or took_cover))
