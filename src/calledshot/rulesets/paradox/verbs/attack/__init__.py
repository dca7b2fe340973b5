"""The `attack` command: readying the weapon, paying, and staging the shots."""

from __future__ import annotations

from typing import Any

from calledshot.core import attacks, gear
from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.commands.declarations import MANY, Action, Verb
from calledshot.core.commands.options import ATTACK, WEAPON
from calledshot.core.scene import Stage, Stages
from calledshot.core.state import Dropped
from calledshot.rulesets.paradox.combat import defense
from calledshot.rulesets.paradox.combat.attack import open_fire, resolve
from calledshot.rulesets.paradox.state import Character, Scene
from calledshot.rulesets.paradox.story import turns as story
from calledshot.rulesets.paradox.turns.costs import use_action
from calledshot.rulesets.paradox.verbs.attack.options import (
    AIM,
    BLOCK,
    BLOCK_DIFFICULTY,
    CALL,
    DODGE,
    GUARD,
    MODE,
    ROUNDS,
    STAMINA,
    THROWN,
    WITHSTANDS,
)
from calledshot.rulesets.paradox.verbs.attack.shots import shots_of
from calledshot.rulesets.paradox.verbs.options import DIFFICULTY, LATE


def attack(scene: Scene, action: Action) -> Stages:
    """An `action.plan` is the weapon's place in the gear, and the shots."""
    everyone = scene.state.combatants
    c = everyone[action.actor]
    if not action.plan:
        declare_dodge(scene, c, action)
    use_action(scene, c)
    index, shots = action.plan or (_chosen(c, action), None)
    if index != c.in_hand or c.stood:
        _ready(scene, c, index)
    if not (shots := shots or shots_of(scene, c, index, action)):
        return None
    open_fire(scene, c, index, shots[0][1])
    if action.plan:  # Only odds need stages, and a simulation is quicker without.
        follows = False
        for name, plan, shelter, block in shots:
            resolve(scene, c, everyone[name], plan, shelter, block, follows)
            follows = True
        return None
    if action.get(THROWN) and shots[0][1].attack.weapon is not c.gear[index].weapon:
        at = everyone[action.targets[0]]
        scene.state.ground += (Dropped(gear.remove(c, index), at.x, at.y),)
    return [
        Stage(_shoot, attacks.touched(scene, c, everyone[shot[0]]), (c.name, *shot, place > 0))
        for place, shot in enumerate(shots)
    ]


def declare_dodge(scene: Scene, c: Character, action: Action) -> None:
    if (points := action.get(DODGE)) is not None and points != c.dodge:
        defense.dodge(scene, c, defense.checked_dodge(scene, c, points))


def snatch_up(scene: Scene, c: Character, index: int) -> None:
    """Using a weapon that a lost arm let go of skips the action that gets it back."""
    if c.gear[index].name == c.fumbled:
        if scene.why:
            story.not_in_hand(scene.why, c)
        c.fumbled = ""


def _shoot(scene: Scene, attacker: str, target: str, *shot: Any) -> None:
    everyone = scene.state.combatants
    resolve(scene, everyone[attacker], everyone[target], *shot)


def _held(c: Character) -> int:
    return c.stood.in_hand if c.stood and c.stood.in_hand < len(c.gear) else c.in_hand


def _chosen(c: Character, action: Action) -> int:
    typed = action.get(WEAPON)
    return _held(c) if typed is None else gear.find(c, typed)


def _ready(scene: Scene, c: Character, index: int) -> None:
    """Draw the weapon, if it is not in hand."""
    if index not in (_held(c), EMPTY_HANDED):
        snatch_up(scene, c, index)
        gear.draw(scene, c, index)
        if c.stood:
            c.stood = c.stood._replace(in_hand=index)


VERB = Verb(
    "attack",
    "Shoot or strike. The dice are the attack, then any block, then any knockdown, shot by shot.",
    attack,
    actor="up",
    targets=(1, MANY),
    options=(
        *ATTACK,
        *(
            MODE,
            ROUNDS,
            STAMINA,
            AIM,
            CALL,
            DODGE,
            DIFFICULTY,
            BLOCK,
            BLOCK_DIFFICULTY,
            WITHSTANDS,
            GUARD,
            THROWN,
            LATE,
        ),
    ),
    action=True,
    modifiable=True,
    aliases=("shoot",),
    examples=(
        "attack Vega Boss",
        "attack Vega Boss mode=burst aim=abdomen rolls=35",
        'attack Vega "Ganger 1" "Ganger 2" mode=auto rounds=6',
        "attack Vega Boss call=nose dodge=2",
        "attack Brick Boss stamina=4 distance=1",
    ),
)
