"""The shared verbs as tactics give them. Each builds an action, and performs it."""

from __future__ import annotations

from typing import Any

from calledshot.core.combatant import EMPTY_HANDED, Combatant
from calledshot.core.commands.declarations import Action, Verb
from calledshot.core.perform import opening, perform
from calledshot.core.scene import Scene
from calledshot.core.space import Point
from calledshot.core.state import State
from calledshot.core.verbs import hands, places, time
from calledshot.core.working import Line, Working
from calledshot.dice.sources import Seeded
from calledshot.errors import Refused


def shared(state: State, verb: Verb, c: Combatant, manner: str = "", **values: Any) -> Action:
    """An action of a shared verb, or of the rule set's own that replaces it."""
    return Action(state.setup.own_verbs.get(verb.name, verb), c.name, (), values, None, manner)


def rehearsed(state: State, action: Action) -> list[Line] | None:
    """What would be told of an action before any of its stages; None if it would be refused."""
    why, stage = Working(), opening(action)
    try:
        stage.run(Scene(state.copy(), Seeded(0), why), *stage.args)
    except Refused:
        return None
    return why.lines


def is_legal(state: State, action: Action) -> bool:
    """The verb itself is asked, on a copy, so that no rule is written a second time."""
    lines = rehearsed(state, action)
    return lines is not None and all(line.kind != "flag" for line in lines)


def weapon_name(c: Combatant, index: int) -> str:
    """The value of `weapon=` for a place in the gear."""
    return "hands" if index == EMPTY_HANDED else c.gear[index].name


def move(scene: Scene[State], c: Combatant, to: Point, manner: str = "") -> None:
    scene.rules.set_out(scene, c, to)
    perform(scene, shared(scene.state, places.MOVE, c, manner, to=to))


def take_cover(scene: Scene[State], c: Combatant, name: str) -> None:
    perform(scene, shared(scene.state, places.COVER, c, what=name))


def draw(scene: Scene[State], c: Combatant, index: int) -> None:
    """Ready a weapon, unless it is in hand."""
    if index != c.in_hand:
        perform(scene, shared(scene.state, hands.DRAW, c, weapon=weapon_name(c, index)))


def reload(
    scene: Scene[State], c: Combatant, index: int, load: str | None = None, duck: bool = True
) -> None:
    """Reload; and with `duck`, get out of sight if there is cover and the style allows."""
    values = {} if load is None else {"load": load or "ordinary"}
    perform(scene, shared(scene.state, hands.RELOAD, c, weapon=c.gear[index].name, **values))
    ducks = duck and (c.cover or c.behind) and not c.ducked and not c.sheet.weights.bold
    if ducks and c.status == "active" and not c.attacked and c.name in scene.state.acting:
        take_cover(scene, c, "full")


def hold(scene: Scene[State], c: Combatant) -> None:
    perform(scene, shared(scene.state, time.HOLD, c))
    c.watchful = True


def flee(scene: Scene[State], c: Combatant) -> None:
    """Unless a person has attacked with it in this turn."""
    if c.status == "active" and not c.attacked:
        perform(scene, shared(scene.state, places.FLEE, c))
