"""Rounds and turns. The rule set gives the order; this keeps it true as people come and go."""

from __future__ import annotations

from collections import Counter

from calledshot.core import clock
from calledshot.core.combatant import DROPPED, Combatant
from calledshot.core.encounter.keys import LAST_ARRIVAL
from calledshot.core.missions import goals, judging
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.state import State
from calledshot.errors import Refused
from calledshot.text.names import some_of

AMBUSH = SHARED.ours(
    "ambush",
    "Ambush",
    "A surprised side has no turn in the first round, and can neither dodge nor block in it. "
    "Tactics never target the hidden, and an attack reveals the attacker.",
)
REINFORCEMENTS = SHARED.ours(
    "reinforcements",
    "Reinforcements",
    "A combatant with `arrives` is out of reach until that round begins, then rolls initiative "
    "with the rest. A side is not beaten while reinforcements are on their way.",
)
HOLD = SHARED.ours(
    "hold",
    "Holding an action",
    "A held action can be used in the middle of anyone's turn. It is lost when the holder's next "
    "turn begins. Tactics hold when no enemy can be shot, and fire at the first who shows.",
)


def is_surprised(state: State, c: Combatant) -> bool:
    return state.round <= 1 and c.side == state.surprised


def standing(state: State) -> list[Combatant]:
    """Those who are here and on their feet, in file order: all who roll initiative."""
    return [c for c in state.combatants.values() if c.status == "active" and not c.arrives]


def up(state: State) -> list[Combatant]:
    """Those who are still to act in this phase, turn or count."""
    return [state.combatants[name] for name in state.acting]


def start_round(scene: Scene[State], fresh: bool = False) -> None:
    """Run out the clock on the last round, bring in reinforcements, and set the order."""
    state, why = scene.state, scene.why
    state.acting = ()
    if state.round_ends is not None:
        clock.advance(scene, state.round_ends)
        close_round(scene)
    state.round += 1
    state.round_ends = state.ms + scene.rules.length_of_round(state)
    if why:
        why.heading(f"Round {state.round}")
        if state.round == 1 and state.surprised:
            caught = [c for c in standing(state) if c.side == state.surprised]
            seen = [c for c in caught if not why.hides(c)]
            told = f"Taken by surprise, {state.surprised} cannot act."
            why.tell(told, *seen, public=True, secret=not seen)
            why.note(AMBUSH, f"{state.surprised} loses the first round", *caught)
    for c in state.combatants.values():
        if c.arrives and c.arrives <= state.round:
            c.arrives = 0
            scene.regroup()
            if why:
                why.tell(f"{c.name} arrives.", c, public=True)
                why.note(REINFORCEMENTS, f"{c.name} joins in round {state.round}", c)
    scene.dice.at_once(scene.rules.start_round, scene, fresh or state.round == 1)


def close_round(scene: Scene[State]) -> None:
    if scene.state.mission:
        goals.review(scene, round_ends=True)
        _seal(scene.state)


def _seal(state: State) -> None:
    """Between turns, an outcome by goals becomes final, whatever is played after it."""
    mission = state.mission
    if not (mission and mission.goals) or mission.verdict:
        return
    if verdict := judging.judge(state, list(state.combatants.values())):
        state.mission = mission._replace(verdict=verdict._replace(round=state.round))


def keep_victory(state: State) -> None:
    """Goals that are all met are a win at once, unless an enemy acts at this same instant."""
    if not state.round or "met" not in [goal.status for goal in state.goals]:
        return
    verdict = None if is_owed(state) else judging.judge(state, list(state.combatants.values()))
    sharing = up(state) if state.setup.rules.shares_turn(state) else []
    if verdict and verdict.winner and all(c.side in verdict.winners for c in sharing):
        _seal(state)


def open_turn(scene: Scene[State]) -> None:
    """Find the next group with someone in it who can act, starting new rounds as needed."""
    state, rules = scene.state, scene.rules
    rounds = 0
    if state.mission and state.round and scene.judged != (scene.changes, state.mission):
        _seal(state)
        scene.judged = scene.changes, state.mission
    while True:
        group = None if state.round_ends is None else rules.next_group(scene)
        if group is None:
            if rounds > LAST_ARRIVAL or (rounds and not _anyone_left(state)):
                state.acting = ()
                return
            start_round(scene)
            rounds += 1
            continue
        caught = state.surprised if state.round == 1 else None
        acting: tuple[str, ...] = ()
        for name in group:
            c = state.combatants.get(name)
            if c is not None and c.status == "active" and not c.arrives and c.side != caught:
                c.holding = c.acted = c.rose = False
                c.attacked, c.leaning = (), None
                rules.begin_turn(scene, c)
                acting += (name,)
        if acting:
            state.acting = acting
            state.groups += 1
            return


def forget_turn(c: Combatant) -> None:
    """The rounds have stopped, and with them all that lasts until one's next turn."""
    c.holding = c.acted = c.rose = False
    c.attacked, c.leaning = (), None


def end_turn(scene: Scene[State], name: str = "") -> None:
    """Whoever is up is done; or else another, by name, of those who act together."""
    acting = scene.state.acting
    scene.state.acting = tuple(other for other in acting if other != name) if name else acting[1:]
    if not scene.state.acting:
        open_turn(scene)


def _anyone_left(state: State) -> bool:
    return any(c.status == "active" for c in state.combatants.values())


def is_able(state: State, c: Combatant) -> bool:
    """Whether a combatant can act at all. One who is dropped in a shared turn keeps that turn."""
    if c.status == "active":
        return not c.arrives
    rules = state.setup.rules
    shared = c.name in state.acting and rules.shares_turn(state)
    return shared and c.status in DROPPED and rules.keeps_turn(state, c)


def has_turn_left(state: State, c: Combatant) -> bool:
    return not c.acted and not c.holding and is_able(state, c)


def is_owed(state: State) -> bool:
    """Whether someone who was dropped in this shared turn has yet to take it."""
    return any(
        c.status != "active" and c.sheet.fights and has_turn_left(state, c) for c in up(state)
    )


def check_able(state: State, c: Combatant) -> None:
    if is_able(state, c):
        return
    if c.arrives:
        raise Refused(f"{c.name} does not arrive until round {c.arrives}. To hurry, set arrives=0.")
    condition = f"is {c.status}" if c.status in DROPPED else f"has {c.status}"
    raise Refused(f"{c.name} {condition}, and cannot act.")


def flag_out_of_turn(scene: Scene[State], c: Combatant, attacks: bool = True) -> None:
    """The GM is never blocked by the turn order, only told."""
    state, why = scene.state, scene.why
    if not why or (c.name in state.acting and not (c.holding and attacks)):
        return
    if c.holding:
        why.note(HOLD, f"{c.name} uses a held action", c)
    elif is_surprised(state, c):
        why.flag(f"{c.name} acts although surprised.", c)
    elif state.round_ends is None:
        why.flag(f"{c.name} acts before initiative.", c)
    else:
        why.flag(f"{c.name} acts out of turn.", c)


def hold(scene: Scene[State], c: Combatant) -> None:
    scene.rules.spend(scene, c, "hold", 0)
    c.holding, c.watchful = True, False
    if scene.why:
        scene.why.tell(f"{c.name} holds an action.", c, public=True)
        scene.why.note(HOLD, f"held until used, or until {c.name}'s next turn", c)


def waiting_for_a_turn(state: State) -> list[Combatant]:
    """Those who have a turn still to take in this round, in order."""
    if not state.acting:
        return []
    now = up(state)
    later = [name for slot in state.setup.rules.track(state) for name in slot.names]
    coming = Counter(later) - Counter(state.acting)
    waiting = [c for c in now if not c.acted and is_able(state, c)]
    waiting += (state.combatants[name] for name in coming)
    return list(dict.fromkeys(waiting))


def flag_lost_turns(scene: Scene[State], losers: list[Combatant], round: int) -> None:
    """Tell the GM that a round has been cut short."""
    if scene.why and losers:
        names = some_of(c.name for c in losers)
        lose = "loses a turn" if len(losers) == 1 else "lose their turns"
        scene.why.flag(f"Round {round} ends early, and {names} {lose}.")


def seat(scene: Scene[State], c: Combatant) -> None:
    """Give one combatant a place in the round that is running, and leave everyone else's be."""
    state = scene.state
    check_able(state, c)
    scene.rules.seat(scene, c)
    if scene.why:
        slots = (slot.label for slot in scene.rules.track(state) if c.name in slot.names)
        if (label := next(slots, None)) is None:
            told = f"{c.name} takes a place in the order, from the next round on."
        else:
            when = f": {label.lower()}" if label[-1:].isdigit() else ""
            told = f"{c.name} takes a place in this round{when}."
        scene.why.tell(told, c, public=f"{c.name} joins the order.")
