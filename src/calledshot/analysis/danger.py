"""The chance of being dropped at each spot within reach, if all who would see it attack."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import fields, replace
from functools import cache
from itertools import chain, compress
from math import inf
from operator import floordiv, itemgetter, mul, sub
from typing import NamedTuple

from calledshot.analysis import exact, sampled
from calledshot.analysis.branching import Numbered
from calledshot.analysis.ranking import RUNS_AN_OPTION
from calledshot.core import movement, reach, sides, turns, walls
from calledshot.core.combatant import Combatant
from calledshot.core.commands.declarations import Action
from calledshot.core.commands.forms import typed_options
from calledshot.core.commands.options import DISTANCE
from calledshot.core.perform import opening
from calledshot.core.scene import Scene
from calledshot.core.space import Point, sight
from calledshot.core.space.areas import Lattice
from calledshot.core.space.features import Site, Wall
from calledshot.core.space.flooding import Arrival, Flood
from calledshot.core.space.sight import LineOfFire
from calledshot.core.state import State
from calledshot.core.tactics import deeds, listing
from calledshot.dice.enumerating import Budget, TooManyOutcomes
from calledshot.dice.sources import Seeded
from calledshot.errors import Refused

MOST_SPOTS = 1300
SAMPLES = 1000
MOST_SUMS = 40
"""How many different sums of harm are followed from one attack to the next."""
_FINEST_STEPS = 16.0
IGNORED = (
    "Each enemy attacks once, from where they stand, as on a fresh turn. Their harm adds up.",
    "It ignores grenades and other throws, fire on the way there, stray shots, blind fire, "
    "ducking or dodging still to come, and how one hit or the move itself changes the next attack.",
)
_NO_MATTER = ("name", "x", "y", "z", "target", "initiative")
"""The fields of a combatant that bear on its attack only through the line of fire."""
_NO_DICE = Seeded(0)

Loss = tuple[int, ...]
"""What is lost of each of `RuleSet.reserves`."""
Left = tuple[float, ...]


class Peril(NamedTuple):
    """What one attack may do."""

    hit: float
    drops: float
    losses: tuple[tuple[Loss, float], ...]
    """The chance of each loss that leaves the target standing."""
    exact: bool

    def __hash__(self) -> int:
        return hash((self.hit, self.drops))  # Thousands of spots ask, and `losses` is long.


class Threat(NamedTuple):
    """One enemy's best attack."""

    name: str
    options: tuple[tuple[str, str], ...]
    peril: Peril


class Place(NamedTuple):
    at: Point
    walk: int
    drops: float
    threats: tuple[Threat, ...]
    """The gravest first."""


class Danger(NamedTuple):
    side: int
    """Of the square around each spot."""
    here: Place
    spots: list[Place]
    ignored: tuple[str, ...]


class Survey(NamedTuple):
    """Some of the threats at each spot. The first spot is where the combatant stands."""

    side: int
    walks: list[tuple[Point, int]]
    threats: list[list[Threat]]


def danger(state: State, name: str) -> Danger:
    """For where a combatant stands, and for a lattice of all that its turn reaches."""
    return summed(state, name, [survey(state, name)])


def survey(state: State, name: str, share: int = 0, shares: int = 1) -> Survey:
    """One of several shares of the work, so that each can have a core."""
    c = state.combatants[name]
    turns.check_able(state, c)
    farthest = max((gait.length for gait in reach.gaits(state, name)), default=0)
    lattice = Lattice.fitting(farthest, MOST_SPOTS)
    squares = Flood(state, c, farthest, lattice).squares
    ways = [((c.x, c.y), Arrival(0, 0, (), (c.x, c.y)))]
    ways += [(lattice.middle(square), way) for square, way in sorted(squares.items())]
    others = (o for o in turns.standing(state) if sides.hostile(state, c.side, o.side))
    enemies = [o for o in others if sides.fights(state, o)]
    arrivals = list(_arrivals(state, c, ways))
    threats: list[list[Threat]] = [[] for _ in ways]
    for alike in _squads(state, enemies)[share::shares]:
        for spot, threat in _Gunners(state, alike, name).threats(arrivals):
            threats[spot].append(threat)
    return Survey(lattice.side, [(at, way.length) for at, way in ways], threats)


def summed(state: State, name: str, surveys: Sequence[Survey]) -> Danger:
    c, places = state.combatants[name], []
    together = _Volleys(state.setup.rules.reserves(state, c))
    for (at, walk), *found in zip(surveys[0].walks, *(s.threats for s in surveys), strict=True):
        some = sorted(chain(*found), key=lambda t: (-t.peril.drops, -t.peril.hit, t.name))
        places.append(Place(at, walk, together.drops(some), tuple(some)))
    ignored: tuple[str, ...] = IGNORED
    if c.hidden:
        ignored += (f"It takes {name} to have been noticed.",)
    if any(o.arrives and sides.hostile(state, c.side, o.side) for o in state.combatants.values()):
        ignored += ("Those yet to arrive are left out.",)
    if not all(threat.peril.exact for place in places for threat in place.threats):
        ignored += (f"An attack marked ≈ is estimated from {SAMPLES:,} tries.",)
    return Danger(surveys[0].side, places[0], places[1:], ignored)


def _arrivals(state: State, c: Combatant, ways: Sequence[tuple[Point, Arrival]]) -> Iterator[State]:
    """The game with the combatant at the far end of each way, and the doors on it open."""
    aboard = [o.name for o in state.combatants.values() if o.rides or o.name == c.rides]
    sites: dict[tuple[Wall, ...], Site] = {}
    for (x, y), way in ways:
        there = state.copy({c.name, *aboard})
        for door in () if way.doors in sites else way.doors:
            walls.set_open(there, door, True)
        there.site, mover = sites.setdefault(way.doors, there.site), there.combatants[c.name]
        mover = movement.mount_of(there, mover) or mover
        if way.length:
            to = mover.x + x - c.x, mover.y + y - c.y
            movement.displace(Scene(there, _NO_DICE), mover, *to, passing=False)
        yield there


def _squads(state: State, enemies: Sequence[Combatant]) -> list[list[Combatant]]:
    """Each at the start of a turn, with those together who would attack alike."""
    waiting, squads = state.copy(()), defaultdict(list)
    waiting.acting = ()
    for enemy in enemies:
        fresh = reach.on_its_turn(waiting, enemy.name).combatants[enemy.name]
        traits = (getattr(fresh, f.name) for f in fields(fresh) if f.name not in _NO_MATTER)
        squads[tuple(traits)].append(fresh)
    return list(squads.values())


class _Shot(NamedTuple):
    distance: int
    spot: int
    state: State
    enemy: Combatant


class _Gunners:
    """Enemies who are alike. Shots that look alike differ only in range, so few are worked out."""

    def __init__(self, state: State, enemies: Sequence[Combatant], target: str) -> None:
        self._enemies, self._target, self._rules = enemies, target, state.setup.rules
        bands = self._rules.bands(state, enemies[0])
        self._limits = sorted([self._rules.reach, *(band.limit for band in bands)])

    def threats(self, arrivals: Sequence[State]) -> Iterator[tuple[int, Threat]]:
        alike: dict[Hashable, list[_Shot]] = defaultdict(list)
        for spot, state in enumerate(arrivals):
            target = state.combatants[self._target]
            for enemy in self._enemies:
                if not sight.sees(state, enemy, target):
                    continue
                line = sight.line(state, enemy, target)
                if not (line.blind or line.blocked):
                    alike[self._look(line)].append(_Shot(line.distance, spot, state, enemy))
        for shots in alike.values():
            shots.sort(key=itemgetter(0))
            yield from self._by_range(shots)

    def _look(self, line: LineOfFire) -> Hashable:
        cover = line.cover
        if cover and cover.layers:
            layers = {(layer.hides, layer.dp, layer.rf) for layer in cover.layers}
            counted = len(cover.layers) * any(layer.dp for layer in cover.layers)
            hides = (cover.hides, frozenset(layers)) if counted else self._rules.cover_kind(cover)
            shelter: Hashable = hides, cover.dp, counted
        else:
            shelter = cover
        return bisect_left(self._limits, line.distance), shelter, line.light, line.hindered

    def _by_range(self, shots: list[_Shot]) -> Iterator[tuple[int, Threat]]:
        """The best attack on the nearest holds for as far as its odds stay the same."""
        while shots:
            best = self._best(shots[0])
            if best is None:
                return
            action, peril = best
            same, differs = 0, len(shots)
            probe = differs - 1
            while probe > same:
                alike = shots[probe].distance == shots[same].distance
                if alike or self._weigh(self._duel(shots[probe]), action, shots[probe]) == peril:
                    same = probe
                else:
                    differs = probe
                probe = (same + differs) // 2
            if peril.hit:
                options = tuple(typed_options(action).items())
                yield from ((s.spot, Threat(s.enemy.name, options, peril)) for s in shots[:differs])
            shots = shots[differs:]

    def _duel(self, shot: _Shot) -> State:
        """The two alone, with whatever they ride or hide behind."""
        duel, enemy = shot.state.copy(()), shot.enemy
        target = duel.combatants[self._target]
        near = (enemy.rides, target.rides, target.cover and target.cover.body, target.name)
        duel.combatants = {n: duel.combatants[n] for n in near if n and n in duel.combatants}
        duel.combatants |= {enemy.name: enemy}
        duel.acting = (enemy.name,)
        return duel

    def _best(self, shot: _Shot) -> tuple[Action, Peril] | None:
        """Of the attacks that a turn can pay for, the likeliest to drop, and then to hurt."""
        duel, found, fewest = self._duel(shot), None, inf
        actions = listing.attacks(duel, shot.enemy, duel.combatants[self._target])
        weighed = [(a, peril) for a in actions if (peril := self._weigh(duel, a, shot))]
        for best in sorted(weighed, key=lambda each: _gravity(each[1]), reverse=True):
            if fewest and (breaches := _breaches(duel, _at_range(best[0], shot))) < fewest:
                found, fewest = best, breaches
        return found

    def _weigh(self, duel: State, action: Action, shot: _Shot) -> Peril | None:
        stage, is_exact = opening(_at_range(action, shot)), True
        try:
            try:
                found = exact.follow(duel, stage, 1, Budget(RUNS_AN_OPTION))
            except TooManyOutcomes:
                found, is_exact = sampled.sample(duel, stage, 1, 0, SAMPLES), False
        except Refused:
            return None
        before = self._rules.reserves(duel, duel.combatants[self._target])
        dropped, losses = 0, defaultdict[Loss, int](int)
        for (name, end), ways in found.ends.of.items():
            if name != self._target:
                continue
            if end is None or end.status != "active":
                dropped += ways
            else:
                losses[tuple(map(sub, before, self._rules.reserves(duel, end)))] += ways
        out_of = found.ends.out_of
        losses[(0,) * len(before)] += out_of - dropped - sum(losses.values())
        chances = tuple((loss, ways / out_of) for loss, ways in sorted(losses.items()) if ways)
        hit = found.hit.of.get(True, 0) / found.hit.out_of
        return Peril(hit, dropped / out_of, chances, is_exact)


def _breaches(duel: State, action: Action) -> float:
    """How many rules an attack would bend. It is endless if only the GM could allow it."""
    lines = deeds.rehearsed(duel, action)
    return inf if lines is None or any(x.barred for x in lines) else sum(x.breach for x in lines)


def _at_range(action: Action, shot: _Shot) -> Action:
    """With the distance given, as a shared phase would measure to where the target began it."""
    values = {**action.values, DISTANCE.name: shot.distance}
    return replace(action, actor=shot.enemy.name, values=values)


def _gravity(peril: Peril) -> tuple[float, float]:
    return round(peril.drops, 9), sum(sum(loss) * chance for loss, chance in peril.losses)


class _Volleys:
    """Several attacks on one target, whose harm adds up."""

    def __init__(self, reserves: Sequence[int]) -> None:
        self._reserves: Left = tuple(reserves)
        self._perils: Numbered[Peril] = Numbered()
        self._after = cache(self._work_out)
        self._standing = cache(lambda volley: self._fewer(self._after(volley)[1]))

    def drops(self, threats: Sequence[Threat]) -> float:
        volley = sorted(self._perils.number(threat.peril) for threat in threats)
        return self._after(tuple(volley))[0]

    def _work_out(self, volley: tuple[int, ...]) -> tuple[float, dict[Left, float]]:
        """The chance of being dropped, and of standing with each amount left."""
        if not volley:
            return 0, {self._reserves: 1}
        dropped, standing = self._after(volley[:-1])[0], self._standing(volley[:-1])
        peril = self._perils.values[volley[-1]]
        dropped += (1 - dropped) * peril.drops
        after: dict[Left, float] = defaultdict(float)
        for left, so_far in standing.items():
            for loss, chance in peril.losses:
                now = tuple(map(sub, left, loss))
                # On one who is unhurt so far, the attack's own odds have the last word.
                if left != self._reserves and min(compress(now, loss), default=1) < 0.5:
                    dropped += so_far * chance
                else:
                    after[now] += so_far * chance
        return min(dropped, 1), after

    def _fewer(self, sums: dict[Left, float]) -> dict[Left, float]:
        """With those that are nearly alike replaced by their average, if there are too many."""
        steps = _FINEST_STEPS
        while len(sums) > MOST_SUMS:
            alike: dict[tuple[float, ...], list[tuple[Left, float]]] = defaultdict(list)
            sizes = [max(whole, 1) / steps for whole in self._reserves]
            for left, chance in sums.items():
                alike[tuple(map(floordiv, left, sizes))].append((left, chance))
            sums, steps = dict(map(_average, alike.values())), steps / 2
        return sums


def _average(sums: list[tuple[Left, float]]) -> tuple[Left, float]:
    if len(sums) == 1:
        return sums[0]
    lefts, chances = zip(*sums, strict=True)
    total = sum(chances)
    return tuple(sum(map(mul, each, chances)) / total for each in zip(*lefts, strict=True)), total
