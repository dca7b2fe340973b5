"""Initiative, and the phases of a round."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter

from calledshot.core import modifiers
from calledshot.core.display import Slot
from calledshot.core.turns import is_surprised
from calledshot.rulesets.paradox.book import RULES
from calledshot.rulesets.paradox.downtime.records import UNALTERED
from calledshot.rulesets.paradox.state import Character, Scene, State
from calledshot.rulesets.paradox.story import turns as story
from calledshot.text.units import SECOND

INITIATIVE = RULES.book(
    "initiative",
    "Initiative",
    "Each 10-second round, everyone rolls one to five d10, by physical reflexes, and adds a tenth "
    "of those reflexes. The highest total is the number of phases, which count down to 1.",
)
PHASES = RULES.ruling(
    "phases",
    "The combat sequence: phases and actions",
    "Initiative names the first phase in which a character acts, and more come every ten below it. "
    "A phase has a movement segment, and then an action segment. Attacking, throwing, reloading, "
    "running, first aid, a test and getting up each use the action. Drawing, moving and dodging "
    "are free.",
)
HANDLING = RULES.ours(
    "handling",
    "Picking up and handing over",
    "Each uses the action, and so does getting back a weapon that a lost arm let go of. Dropping "
    "something is free.",
)
SEGMENTS = RULES.book(
    "segments",
    "The movement and action segments",
    "Within a phase, moving and declaring a dodge come first, and the action after them. Neither "
    "may follow the action.",
)
SIMULTANEOUS = RULES.ruling(
    "simultaneous",
    "Sharing a phase",
    "All who share a phase move, and then act at the same instant: each as they stood when the "
    "actions began, even if dropped meanwhile. They are listed by physical reflexes, then in file "
    "order.",
)

ROUND = 10 * SECOND
PHASES_APART = 10
_BEFORE_THE_FIRST = 10**6
_INITIATIVE = attrgetter("initiative")
_REFLEXES = attrgetter("sheet.physical.reflexes")


def roll_initiative(scene: Scene) -> None:
    state = scene.state
    _end_phase(state)
    state.phase = _BEFORE_THE_FIRST
    _roll(scene, state.combatants.values())


def seat(scene: Scene, c: Character) -> None:
    """A latecomer acts in those of its phases that are still to come, this one included."""
    state = scene.state
    had_this_phase = _is_due(state, c)
    _roll(scene, [c])
    if _is_due(state, c) and not had_this_phase and not is_surprised(state, c):
        c.acted, c.running, c.dodge, c.moved = False, False, 0, 0
        state.acting += (c.name,)
        state.shared = tuple(dict.fromkeys((*state.shared, *state.acting)))


def _is_due(state: State, c: Character) -> bool:
    now = state.phases[state.phase] if state.phase < len(state.phases) else ()
    return c.name in state.acting or c.name in now


def _roll(scene: Scene, rollers: Iterable[Character]) -> None:
    why, dice = scene.why, scene.dice
    for c in rollers:
        if c.status != "active" or c.arrives:
            continue
        count, bonus = c.sheet.initiative_dice, c.sheet.initiative_bonus
        if c.altered is not UNALTERED:
            count = max(1, count + c.altered.initiative_dice)
        if c.effects:
            bonus += modifiers.total(c.effects, modifiers.INITIATIVE)
        rolled = dice.total(count, 10, c.name, "initiative") + bonus
        c.initiative = rolled if rolled > 0 else 1
        if why:
            story.initiative(why, c, dice.last, bonus)
    schedule(scene.state)


def schedule(state: State) -> None:
    """Work out who acts in each phase. Call after changing an initiative."""
    everyone = state.combatants.values()
    phases: list[tuple[str, ...]] = [()] * (max(map(_INITIATIVE, everyone), default=0) + 1)
    for c in everyone:
        # One who has only just fainted may yet transfer stamina, and be up in time.
        if c.status == "active" or c.fell:
            own, alone = c.initiative, (c.name,)
            while own > 0:
                phases[own] += alone
                own -= PHASES_APART
    state.phases = tuple(phases)


def _able(state: State, names: tuple[str, ...]) -> list[Character]:
    """Those of a phase who can act in it, quickest first."""
    surprised, able = state.surprised if state.round <= 1 else None, []
    for name in names:
        c = state.combatants.get(name)
        if c and c.status == "active" and not c.arrives and c.side != surprised:
            able.append(c)
    if len(able) > 1:
        able.sort(key=_REFLEXES, reverse=True)
    return able


def next_phase(scene: Scene) -> tuple[str, ...] | None:
    state = scene.state
    if state.shared:
        _end_phase(state)
    phases = state.phases
    phase = len(phases) if state.phase > len(phases) else state.phase
    while (phase := phase - 1) > 0:
        if names := phases[phase]:
            break
    else:
        state.phase = 1
        return None
    state.phase = phase
    if len(names) > 1 and len(group := _able(state, names)) > 1:
        state.shared = names = tuple([c.name for c in group])
    if scene.why:
        story.phase(scene.why, state, _able(state, names))
    return names


def _end_phase(state: State) -> None:
    """What was done to those who acted at once now tells on them."""
    for name in state.shared:
        c = state.combatants.get(name)
        if c and c.stood:
            c.stood = None
            if c.status != "active" or c.prone or c.impairment.legs:
                c.dodge = 0
    state.shared = ()


def stand_down(state: State) -> None:
    """The fighting has stopped."""
    _end_phase(state)
    state.phase, state.phases = 0, ()
    for c in state.combatants.values():
        c.dodge, c.moved, c.running = 0, 0, False


def track(state: State) -> list[Slot]:
    """The phases still to come in this round."""
    if state.round_ends is None:
        return []
    turns = [(state.phase, state.acting)]
    for phase, names in reversed([*enumerate(state.phases[: state.phase])]):
        turns.append((phase, tuple(c.name for c in _able(state, names))))
    return [Slot(f"Phase {phase}", names) for phase, names in turns if names]
