"""What could be done about an enemy: shooting, waiting for it to rise, or blows."""

from __future__ import annotations

from calledshot.core import morale
from calledshot.core.space import distance
from calledshot.core.tactics import policy
from calledshot.core.tactics.policy import WAITING, Menu, Prospect
from calledshot.core.tactics.targets import in_view
from calledshot.rulesets.modern_firearms.sheets.weapons import REACH
from calledshot.rulesets.modern_firearms.state import POSTURES, Scene, Shooter
from calledshot.rulesets.modern_firearms.tactics.intents import Intent, ways_to_arm
from calledshot.rulesets.modern_firearms.tactics.planner import Planner

HABITS = ("automatic fire", "steadying", "stances", "tracking", "closing in")
_ALREADY_AIMED = 10
"""Keeping one's aim on someone who has ducked is worth more than shifting it to another."""


def decide(scene: Scene, c: Shooter, stay: bool) -> Intent | None:
    intent: Intent | None = policy.choose(scene, c, stay, MENU)
    if intent is None and not stay and scene.state.terrain.matters and not in_view(scene, c):
        return _chore(c)
    return intent


def options(scene: Scene, c: Shooter, foe: Shooter, stay: bool) -> list[Prospect]:
    if foe.sheet.nerve and not c.holding and _flees_now(scene, foe):
        return []
    planner = Planner(scene, c, stay)
    planner.weigh_guns(foe)
    armed = bool(planner.options) or planner.waiting
    if not armed or (abs(foe.x - c.x) <= REACH and distance(c, foe) <= REACH):
        planner.weigh_blows(foe, reluctant=armed)
    if planner.waiting:
        aim = planner.lie_in_wait(foe)
        planner.options.append(Prospect(aim, foe, 1 if aim else _ALREADY_AIMED, rank=WAITING))
    return planner.options


MENU = Menu(options)


def _chore(c: Shooter) -> Intent | None:
    """With no one in view, get a loaded gun in hand, and then get up to look."""
    ways = ways_to_arm(c, c)
    if ways and all(way.first for way in ways):
        return min(ways, key=lambda way: way.delay).first
    return Intent("stance", c, c.in_hand, word="standing") if c.stance in POSTURES else None


def _flees_now(scene: Scene, foe: Shooter) -> bool:
    """Otherwise the order of the file would decide whether a shot at such a one is fired."""
    return foe.name in scene.state.acting and morale.loses_nerve(scene, foe)
