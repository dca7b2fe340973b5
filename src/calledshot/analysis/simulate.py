"""Playing many fights by tactics, from the start of an encounter or the middle of a game."""

from __future__ import annotations

import hashlib
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from time import perf_counter
from typing import NamedTuple

from calledshot.analysis.tally import Tally
from calledshot.core import outcome, snapshot
from calledshot.core.campaign import offstage
from calledshot.core.collector import collector_paused
from calledshot.core.combatant import DROPPED, Combatant, Status
from calledshot.core.outcome import Outcome
from calledshot.core.scene import Scene
from calledshot.core.state import State
from calledshot.core.tactics import loop
from calledshot.core.views import facts
from calledshot.dice.sources import Unwatched
from calledshot.text.units import METER

_IN_STEP = 400
"""About how many combatants are in the fights that are played side by side."""

Ending = tuple[Outcome, int, tuple[Status, ...], tuple[int, ...]]
"""The outcome, the last round, the status of each combatant, and which goals were met."""
Winners = tuple[str | None, ...]
"""Allies win together. A draw is won by None."""


class Batch(NamedTuple):
    """The same run of seeds, played from each of several states."""

    tallies: tuple[Tally, ...]
    winners: Counter[tuple[Winners, ...]]
    """How often each combination of winners came from one seed."""
    seconds: float = 0.0

    @classmethod
    def empty(cls, states: int) -> Batch:
        return cls(tuple(Tally() for _ in range(states)), Counter())

    @property
    def fights(self) -> int:
        return self.tallies[0].fights

    def joined(self, other: Batch) -> Batch:
        tallies = tuple(a + b for a, b in zip(self.tallies, other.tallies, strict=True))
        return Batch(tallies, self.winners + other.winners, self.seconds + other.seconds)


def is_slow(state: State) -> bool:
    """A mission takes tens of times as long to play as a fight in the open, so fewer are played."""
    return state.terrain.matters or bool(state.goals)


def first_seed(seed: int) -> int:
    """Fight `i` of a simulation is the one that `fight --seed` tells for this number plus `i`."""
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8]) % 1_000_000_000


def simulate(state: State, fights: int, seed: int, start: int = 0) -> Tally:
    """Play fights `start` to `start + fights` of a seed, in this process."""
    return _play(state, fights, seed, start)[0]


def pack(state: State) -> str:
    """A state in the form that is sent to a worker."""
    return json.dumps(snapshot.to_data(offstage.left_out(state)))


def play_batch(packed: str, fights: int, seed: int, start: int = 0) -> Tally:
    """`simulate`, for a worker process."""
    return simulate(unpack(packed), fights, seed, start)


def play_together(packed: tuple[str, ...], fights: int, seed: int, start: int) -> Batch:
    """One batch from each state, on the same dice."""
    states = [unpack(one) for one in packed]
    began = perf_counter()
    tallies, winners = zip(*(_play(state, fights, seed, start) for state in states), strict=True)
    return Batch(tallies, Counter(zip(*winners, strict=True)), perf_counter() - began)


@lru_cache(maxsize=4)
def unpack(packed: str) -> State:
    return snapshot.from_data(json.loads(packed))


def with_values_shared(state: State) -> State:
    """A copy in which equal words, and values equal to their defaults, are the very same object.

    They then compare at a glance, and rules can tell at once that nothing unusual applies.
    """
    state = state.copy()
    for c in state.combatants.values():
        for field in fields(c):
            value = getattr(c, field.name)
            if type(value) is str:
                setattr(c, field.name, sys.intern(value))
            elif isinstance(value, tuple) and value == field.default:
                setattr(c, field.name, field.default)
    state.combatants = {c.name: c for c in state.combatants.values()}
    return state


def _play(state: State, fights: int, seed: int, start: int) -> tuple[Tally, list[Winners]]:
    state = with_values_shared(state)
    first, attacks, endings = first_seed(seed) + start, 0, list[Ending]()
    numbers, in_step = range(first, first + fights), 1 + _IN_STEP // (len(state.combatants) or 1)
    dealt: dict[str, int] = defaultdict(int)
    fired: dict[str, int] = defaultdict(int)
    injuries = Tally()
    for at in range(0, fights, in_step):
        ended, rolls = _play_in_step(state, numbers[at : at + in_step], dealt, fired, injuries)
        endings += ended
        attacks += rolls
    tally = Tally(fights, attacks, dealt=+Counter(dealt), fired=+Counter(fired)) + injuries
    seeds = dict(zip(reversed(endings), reversed(numbers), strict=True))
    # Many fights end alike, and are counted together.
    camps = facts.sides(state), facts.contenders(state)
    for ending, times in Counter(endings).items():
        _count(tally, state, *camps, ending, times, seeds[ending])
    return tally, [ending[0].winners or (None,) for ending in endings]


@collector_paused()
def _play_in_step(
    state: State, seeds: range, dealt: dict[str, int], fired: dict[str, int], injuries: Tally
) -> tuple[list[Ending], int]:
    """How each fight ends, and the attack rolls in all. Adds to the last three arguments."""
    scenes = [Scene(state.copy(), Unwatched(seed)) for seed in seeds]
    for scene in scenes:
        scene.fired = fired
    for _ in loop.playing(*scenes):
        pass
    endings, attacks = [], 0
    for scene in scenes:
        end = scene.state
        statuses = tuple([end.combatants[name].status for name in state.combatants])
        result = outcome.final(end)
        met = _met(end, result) if end.mission else ()
        endings.append((result, result.round or end.round, statuses, met))
        attacks += len(scene.attacks)
        for name, points in scene.dealt.items():
            dealt[name] += points
    _count_injuries(injuries, state, [scene.state.combatants for scene in scenes])
    _count_falls(injuries, state, scenes)
    return endings, attacks


def _count_falls(tally: Tally, start: State, scenes: list[Scene[State]]) -> None:
    """Where those lie at the end who were not yet down at the start."""
    for name, was in start.combatants.items():
        if was.status not in DROPPED:
            ends = [scene.state.combatants[name] for scene in scenes]
            side = was.side
            tally.falls.update(
                [(side, c.x // METER, c.y // METER) for c in ends if c.status in DROPPED]
            )


def _count_injuries(tally: Tally, start: State, ends: list[Mapping[str, Combatant]]) -> None:
    """Add what each combatant bears at the end of these fights, and did not at their start."""
    injuries = start.setup.rules.injuries
    for name, c in start.combatants.items():
        had, had_lost = injuries(c)
        for (wounds, lost), times in Counter([injuries(end[name]) for end in ends]).items():
            if wounds > had:
                tally.wounded[name] += times
                tally.wounds[name] += times * (wounds - had)
            if lost and lost > (had_lost or 0):
                tally.maimed[name] += times


def _met(end: State, result: Outcome) -> tuple[int, ...]:
    """A `protect` is met until it fails, and a winner has nothing left to hold or survive."""
    return tuple(
        place
        for place, goal in enumerate(end.goals)
        if goal.status == "met"
        or (goal.status == "open" and (goal.kind == "protect" or goal.side in result.winners))
    )


def _count(
    tally: Tally,
    start: State,
    sides: list[str],
    contenders: list[str],
    ending: Ending,
    times: int,
    seed: int,
) -> None:
    """Add the fights that ended one way. `seed` is that of the first of them."""
    (winner, why, winners, losses, _), last_round, statuses, met = ending
    # A round that is under way counts as one of those still to be fought.
    rounds = max(last_round - start.round + (start.round_ends is not None), 0)
    dropped = dict.fromkeys(sides, 0)
    killed = dict(dropped)
    for c, status in zip(start.combatants.values(), statuses, strict=True):
        tally.fates[c.name, status] += times
        if status in DROPPED:
            dropped[c.side] += 1
            killed[c.side] += status != "unconscious"
    fallen = sum(dropped.values())
    outline = winner, rounds, dropped.get(winner or "", fallen)
    for won in winners or (None,):
        tally.wins[won] += times
    if not start.mission or not any(
        c.status == "active" and status in DROPPED and c.side not in contenders
        for c, status in zip(start.combatants.values(), statuses, strict=True)
    ):
        for won in winners:
            tally.gains[won] += times
    for defeat in losses if winners else ((None, why),):
        tally.defeats[defeat] += times
    for place in met:
        tally.met[place] += times
    tally.rounds[rounds] += times
    tally.outlines[outline] += times
    tally.examples.setdefault(outline, seed)
    for side, down in dropped.items():
        tally.losses[side, down] += times
        if killed[side]:
            tally.deadly[side] += times
        lost = winner is not None and side not in winners and side in contenders
        badness = (lost, killed[side], down, down - fallen, -rounds)
        if side not in tally.worst or badness > tally.worst[side][0]:
            tally.worst[side] = badness, -seed
