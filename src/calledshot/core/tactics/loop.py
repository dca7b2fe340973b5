"""The one turn loop, for `auto`, `fight` and `simulate`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from calledshot.core import cover, exposure, outcome, sides, turns
from calledshot.core.combatant import Combatant
from calledshot.core.missions import goals
from calledshot.core.rules import SHARED
from calledshot.core.ruleset import Tactics
from calledshot.core.scene import Scene
from calledshot.core.state import State
from calledshot.core.tactics import deeds, duties
from calledshot.core.tactics.targets import can_see_a_foe

IDLE_ROUNDS = 3
HARMLESS_ROUNDS = 100
MOST_ROUNDS = 1000

DRAW = SHARED.ours(
    "draw",
    "Winning, and a draw",
    "With no goals, the last side with someone standing wins. A fight played by tactics is a draw "
    f"after {IDLE_ROUNDS} rounds in which no one finds anything to do, {HARMLESS_ROUNDS} in which "
    f"no one is harmed, or {MOST_ROUNDS:,} in all; but not while a goal's round is still to come.",
)

Turn = tuple[Scene[State], Combatant]
Queues = dict[str, list[Turn]]
"""Turns, by the first name in their group, so that like turns of many fights come in a row."""


def play_out(scene: Scene[State]) -> str | None:
    """Play a fight to its end, from any state. Gives the winning side, or None for a draw."""
    for _ in playing(scene):
        pass
    return outcome.winner(scene.state)


def playing(*scenes: Scene[State], at_table: bool = False) -> Iterator[None]:
    """Play a fight, pausing after each turn or simultaneous group.

    `at_table`, people play too: so turns go one by one, and what a person holds is left alone.

    Several fights of one rule set go in step, and each ends as it would alone. That is faster than
    one after another, because the processor then runs the same code many times in a row.
    """
    rules, bouts = scenes[0].rules, [_Bout(scene, at_table) for scene in scenes]
    tactics, together = rules.tactics, rules.simultaneous and not at_table
    while True:
        queues: Queues = defaultdict(list)
        bouts = [bout for bout in bouts if bout.call_up(queues, together)]
        up = [*chain.from_iterable(queues.values())]
        if not (bouts and play_at_once(tactics, up, at_table)):
            return
        for bout in bouts:
            scene = bout.scene
            state = scene.state
            if state.mission and (scene.reviewed != scene.changes or not tactics.performs):
                goals.review(scene)  # `perform` has done so after each action.
            if bout.holders:
                bout.holders = use_held_actions(scene, bout.holders)
            for name in bout.group:
                if (c := state.combatants[name]).holding and c not in bout.holders:
                    bout.holders.append(c)
            state.acting = () if together else state.acting[1:]
        yield


def play_at_once(tactics: Tactics, up: list[Turn], at_table: bool = False) -> bool:
    """Play turns at the same instant: all choose, then all move, then all act.

    No one's choice can depend on another's, so the order of the list favors no side.
    False if the turn stops halfway, because a person at the table is owed a shot.
    """
    act, maneuver, choose = tactics.act, tactics.maneuver, duties.choose
    choices = [choose(scene, c, tactics) for scene, c in up]
    for scene, c, errand, intent in choices:
        if errand is not None and not isinstance(errand, duties.Exit):
            scene.busy = scene.busy or sides.fights(scene.state, c) or c.sheet.orders is not None
            errand()
        if intent is not None and maneuver is not None:
            maneuver(scene, c, intent)
    for scene, c, errand, intent in choices:
        if intent is None:
            if isinstance(errand, duties.Exit):
                errand()
            elif errand is None and (c.status == "active" or turns.is_able(scene.state, c)):
                _bide(scene, c)
        elif c.status == "active" or turns.is_able(scene.state, c):
            scene.busy = scene.by_tactics = True
            try:
                act(scene, c, intent)
            except exposure.Rising:
                if not _rise_under_fire(scene, c, at_table):
                    return False
            scene.by_tactics = False
    return True


def _rise_under_fire(scene: Scene[State], c: Combatant, at_table: bool) -> bool:
    """Come up, let the holders fire, and choose again. False if one of them is a person."""
    scene.by_tactics, tactics = False, scene.rules.tactics
    watchers = exposure.watchers(scene.state, c)
    deeds.take_cover(scene, c, cover.way_up(scene.state, c))
    use_held_actions(scene, [o for o in watchers if o.watchful or not at_table])
    if c.status != "active":
        return True
    if at_table and not c.hidden and any(o.holding and not o.watchful for o in watchers):
        return False
    if (intent := tactics.decide(scene, c, True)) is not None:
        tactics.act(scene, c, intent)
    return True


def _bide(scene: Scene[State], c: Combatant) -> None:
    """With nothing to do: come up from cover, and hold for the first enemy who shows."""
    standing = c.status == "active"
    if not (sides.fights(scene.state, c) if scene.state.mission else c.sheet.fights):
        return
    if standing and c.ducked:
        deeds.take_cover(scene, c, cover.way_up(scene.state, c))
    if standing and not (c.acted or c.holding or can_see_a_foe(scene, c)):
        deeds.hold(scene, c)
    elif scene.why:
        scene.why.tell(f"{c.name} waits.", c, public=True)


def use_held_actions(scene: Scene[State], holders: list[Combatant]) -> list[Combatant]:
    """Those who now see an enemy act. Gives those who still hold."""
    tactics, was = scene.rules.tactics, scene.by_tactics
    scene.by_tactics = False
    for c in holders:
        if c.arrives or not (c.holding and c.sheet.fights and can_see_a_foe(scene, c)):
            continue
        intent = tactics.decide(scene, c, True)
        if intent is not None:
            if scene.why:
                scene.why.tell(f"{c.name} was waiting for that.", c, public=True)
                if not tactics.performs:
                    turns.flag_out_of_turn(scene, c)
            tactics.act(scene, c, intent)
            c.holding &= tactics.performs
    scene.by_tactics = was
    return [c for c in holders if c.holding]


def _awaited(state: State) -> int:
    """How many reinforcements are on their way."""
    return len([c for c in state.combatants.values() if c.arrives and c.status == "active"])


class _Bout:
    """A fight that is being played: who is up, who holds, and whether it is going anywhere."""

    __slots__ = (
        *("changes", "group", "harm", "holders", "last_busy", "last_harm", "round", "scene"),
        *("awaited", "start"),
    )

    def __init__(self, scene: Scene[State], at_table: bool) -> None:
        self.scene, self.changes, self.harm = scene, -1, 0
        self.start = self.round = self.last_busy = self.last_harm = scene.state.round
        everyone = scene.state.combatants.values()
        self.holders = [c for c in everyone if c.holding and (c.watchful or not at_table)]
        self.awaited = _awaited(scene.state)
        self.group: tuple[str, ...] = ()

    def call_up(self, queues: Queues, together: bool) -> bool:
        """Queue those who play next. False if the fight is over."""
        scene = self.scene
        state = scene.state
        if self.changes != scene.changes:
            if self.changes < 0 and state.acting:
                return self._resume(queues, together)
            self.changes = scene.changes
            if not outcome.contested(state):
                return False
        if not state.acting:
            turns.open_turn(scene)
            if state.round != self.round and self._has_run_its_course():
                return False
            if not state.acting or (self.changes != scene.changes and not outcome.contested(state)):
                return False
        self.group = group = state.acting if together else state.acting[:1]
        up = queues[group[0]]
        for name in group:
            if not (c := state.combatants[name]).arrives:  # The GM may have sent one away.
                up.append((scene, c))
        return True

    def _resume(self, queues: Queues, together: bool) -> bool:
        """A saved game may stand in the middle of a turn that has been used."""
        scene, state = self.scene, self.scene.state
        if outcome.contested(state):
            self.changes = scene.changes
        elif not outcome.goes_on(state):
            return False
        group = turns.up(state)[: None if together else 1]
        left = [c for c in group if turns.has_turn_left(state, c)]
        self.group = tuple(c.name for c in left)
        queues[state.acting[0]] += [(scene, c) for c in left]
        return True

    def _has_run_its_course(self) -> bool:
        """Call as each round begins. It is then a draw, unless the round's end has decided it."""
        scene = self.scene
        if scene.busy:
            scene.busy, self.last_busy = False, self.round
        now = self.round = scene.state.round
        harm = sum(scene.dealt.values()) + scene.changes
        if harm != self.harm:
            self.harm, self.last_harm = harm, now
        if self.awaited and (awaited := _awaited(scene.state)) != self.awaited:
            self.awaited, self.last_busy = awaited, now
        stalled = now - self.last_busy > IDLE_ROUNDS or now - self.last_harm > HARMLESS_ROUNDS
        waits = self.awaited or (scene.state.mission and now <= goals.last_round(scene.state))
        if (waits or not stalled) and now - self.start <= MOST_ROUNDS:
            return False
        if scene.why and not outcome.of(scene.state):
            scene.why.tell(outcome.STALEMATE.why, public=True)
            scene.why.note(DRAW, f"a draw in round {now}")
        return True
