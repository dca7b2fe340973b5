"""The modifiers for movement: the shooter's, the target's, and the difference between them."""

from __future__ import annotations

from math import atan2, degrees, hypot
from typing import NamedTuple

from calledshot.core import movement, turns
from calledshot.core.rules import Rule
from calledshot.rulesets.modern_firearms.book import MOVEMENT, TRACKING, UNSTABLE, VELOCITY
from calledshot.rulesets.modern_firearms.sheets.character import ShooterSheet
from calledshot.rulesets.modern_firearms.state import Shooter, State
from calledshot.text.units import FOOT

MOVING = -40
PER_RANK = 3
PER_FOOT = -10
PERCENT_A_DEGREE = 2
WIDEST_ANGLE = 45
"""Past it, nothing comes off the penalty for velocity."""
TRACKING_COUNTS = 4


class Part(NamedTuple):
    """One modifier to hit."""

    rule: Rule
    name: str
    amount: float


class Motion(NamedTuple):
    """How two combatants are moving, as far as a shot cares."""

    shooter: bool = False
    target: bool = False
    speed: float = 0
    """The difference in their velocities, in feet a count."""
    angle: float = 90
    """The acute angle between that difference and the line of fire."""
    unstable: bool = False


STILL = Motion()


def carrier(state: State, c: Shooter) -> Shooter:
    """Whose legs or wheels move a combatant."""
    while c.rides and (mount := movement.mount_of(state, c)):
        c = state.combatants[mount.name]
    return c


def velocity(state: State, c: Shooter) -> tuple[float, float]:
    """In feet a count."""
    c = carrier(state, c)
    stride = c.stride
    if stride is None or stride.ends <= state.count or (c.x, c.y) == (stride.x, stride.y):
        return 0, 0
    scale = stride.speed / FOOT / hypot(c.x - stride.x, c.y - stride.y)
    return (c.x - stride.x) * scale, (c.y - stride.y) * scale


def is_dodging(state: State, c: Shooter) -> bool:
    return c.dodges_until > state.count and not turns.is_surprised(state, c)


def between(state: State, c: Shooter, target: Shooter) -> Motion:
    at_rest = not (c.stride or target.stride or c.rides or target.rides or c.sheet.unstable)
    if at_rest and c.dodges_until <= state.count >= target.dodges_until:
        return STILL
    (x, y), (target_x, target_y) = velocity(state, c), velocity(state, target)
    dodging, weaving = is_dodging(state, target), c.dodges_until > state.count
    if not (x or y or target_x or target_y or dodging or weaving or c.sheet.unstable):
        return STILL
    dx, dy = target_x - x, target_y - y
    line_x, line_y = target.x - c.x, target.y - c.y
    across, along = dx * line_y - dy * line_x, dx * line_x + dy * line_y
    mount = carrier(state, target)
    riding = mount is not target and not mount.sheet.vehicle and bool(target_x or target_y)
    return Motion(
        shooter=bool(x or y) or weaving,
        target=dodging or riding or round(hypot(target_x, target_y), 6) > 1,
        speed=round(hypot(dx, dy), 6),
        angle=round(degrees(atan2(abs(across), abs(along))), 3),
        unstable=c.sheet.unstable or (bool(x or y) and carrier(state, c) is not c),
    )


def parts(sheet: ShooterSheet, motion: Motion, tracked: bool) -> list[Part]:
    found = []
    if motion.shooter:
        found.append(Part(MOVEMENT, "moving", MOVING))
        if ranks := sheet.shoot_while_moving:
            found.append(Part(MOVEMENT, "shoot-while-moving", ranks * PER_RANK))
    if motion.unstable:
        found.append(Part(UNSTABLE, "unstable platform", MOVING))
    theirs = [Part(MOVEMENT, "moving target", MOVING)] if motion.target else []
    share = motion.angle * PERCENT_A_DEGREE / 100 if motion.angle <= WIDEST_ANGLE else 1
    if motion.speed and share:
        theirs.append(Part(VELOCITY, "velocity", PER_FOOT * motion.speed * share))
    if tracked and motion.target:
        theirs.append(Part(TRACKING, "tracking", -sum(part.amount for part in theirs) / 2))
    return found + theirs
