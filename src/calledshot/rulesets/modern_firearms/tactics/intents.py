"""The steps that tactics choose among, and the ways of getting a loaded gun in hand."""

from __future__ import annotations

from typing import Literal, NamedTuple

from calledshot.core.space import Point
from calledshot.rulesets.modern_firearms.sheets.guns import Gun
from calledshot.rulesets.modern_firearms.state import Shooter

Step = Literal["fire", "aim", "steady", "stance", "track", "move", "draw", "reload", "strike"]


class Intent(NamedTuple):
    step: Step
    foe: Shooter
    """For a chore, with no enemy in view, it is the combatant itself."""
    weapon: int
    amount: int = 0
    """Rounds to fire, or counts to steady."""
    word: str | None = None
    """The stance to take, or the load to change to."""
    to: Point = (0, 0)


class Arming(NamedTuple):
    """A gun with one load in it, the counts until it is ready, and the first step toward that."""

    weapon: int
    gun: Gun
    delay: int
    first: Intent | None


def ways_to_arm(c: Shooter, foe: Shooter) -> list[Arming]:
    """Unlimited spares offer only the load in the gun: the GM lists any that tactics may use."""
    ways = []
    for index, (weapon, _, rounds, loaded, spares) in enumerate(c.gear):
        if weapon.gun is None:
            continue
        loads = [loaded] if rounds or spares is None else []
        if spares:
            loads += [load for load, count in spares if count and load not in loads]
        for load in loads:
            first, delay = None, 0
            if not rounds or load != loaded:
                first, delay = Intent("reload", foe, index, word=load), weapon.reload
            if index != c.in_hand:
                first, delay = Intent("draw", foe, index), delay + weapon.draw
            ways.append(Arming(index, weapon.gun.loaded[load], delay, first))
    return ways
