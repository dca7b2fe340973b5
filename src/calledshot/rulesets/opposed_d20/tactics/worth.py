"""What attacks are worth to tactics. It reads plans, and holds no rule of its own."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from calledshot.core import attacks, cover
from calledshot.core.combatant import Cover
from calledshot.core.space import viewing
from calledshot.dice import distribution
from calledshot.dice.notation import Expression
from calledshot.rulesets.opposed_d20 import book, harm
from calledshot.rulesets.opposed_d20.combat.plan import (
    Matchup,
    Plan,
    location_penalty,
    plan,
    shots_of,
    soft_parts,
)
from calledshot.rulesets.opposed_d20.sheets.character import FighterSheet
from calledshot.rulesets.opposed_d20.sheets.weapons import Arm
from calledshot.rulesets.opposed_d20.state import Fighter, Scene

AIMING, DODGING, GOING_PRONE = "aiming", "dodging", "going prone"
HABITS = (*(f"{shot} shots" for shot in book.SHOTS), AIMING, DODGING, GOING_PRONE)

HASTY = ("pot", "snap")
ARMOR_WEAR_WORTH = 0.5
"""A point of the target's armor, in hit points."""
COVER_WORTH = 4.0
"""All of the target's cover, in hit points."""
PATIENCE = 1.25
"""How much better a shot must be to be worth aiming for longer than a turn."""
DODGE_GAIN = 1.2
"""How much dodging must improve the exchange of blows."""
DAMAGE_SAMPLES = 24
CACHED = 1 << 15

_FACES = range(1, book.DIE + 1)
_LEADS = [attack - defense for attack in _FACES for defense in _FACES]
_CHANCES = {
    edge: sum(lead + edge > 0 for lead in _LEADS) / len(_LEADS)
    for edge in range(-book.DIE, book.DIE + 1)
}


class Mark(NamedTuple):
    """What a hit has to get through, and how much of it matters."""

    sheet: FighterSheet
    armor_dp: int
    hit_points: int
    crowded: bool
    """Whether the shooter must mind a friend whom a miss could hit."""


class Choice(NamedTuple):
    """The next attack to make, with what it and all that follow it are worth."""

    worth: float
    plan: Plan | None


NOTHING = Choice(0.0, None)


def mark_of(scene: Scene, c: Fighter, foe: Fighter) -> Mark:
    """A foe as one attacker sees it. The aggressive do not mind where their misses go."""
    crowded = not c.sheet.weights.bold and attacks.endangers_a_friend(scene, c, foe)
    return Mark(foe.sheet, foe.armor_dp, max(harm.points_to_drop(foe), 1), crowded)


def _chance(edge: int) -> float:
    """Of winning the opposed roll with this much more bonus than the defender."""
    return _CHANCES.get(edge, float(edge > 0))


@lru_cache(maxsize=256)
def _typical_rolls(dice: Expression) -> list[int]:
    """Equally likely damage rolls that stand for them all."""
    odds = distribution.odds(dice)
    totals, reached = list(odds.ways), list(accumulate(odds.ways.values()))
    shares = [(2 * n + 1) * reached[-1] // (2 * DAMAGE_SAMPLES) + 1 for n in range(DAMAGE_SAMPLES)]
    return [max(totals[bisect_left(reached, share)], 0) for share in shares]


@lru_cache(maxsize=CACHED)
def _hit_worth(
    dice: Expression, multiplier: int, mark: Mark, armored: bool, less: int = 0
) -> float:
    worth, dp = 0.0, mark.armor_dp if armored else 0
    for points in _typical_rolls(dice):
        through, wear = harm.against_armor(mark.sheet, dp, max(points * multiplier - less, 0))
        worth += min(through + wear * ARMOR_WEAR_WORTH, mark.hit_points)
    return worth / DAMAGE_SAMPLES


def worth_of(planned: Plan, mark: Mark, more_aim: int) -> float:
    """The hit points that an attack is expected to take, counting wear as a part of one."""
    dice, shelter = planned.matchup.weapon.damage, planned.matchup.cover
    edge = planned.attack + more_aim - planned.defense
    hit = _chance(edge - planned.cover_dp)
    worth = hit * _hit_worth(dice, planned.multiplier, mark, planned.meets_armor)
    if shelter and planned.blocked:
        through = hit * _worth_through(dice, shelter, mark) if shelter.layers else 0
        return worth * (1 - planned.blocked / 100) + through * planned.blocked / 100
    # Chipping at cover too heavy to shoot past is for those who cannot aim around it.
    if shelter and planned.cover_dp and (hit or not _can_aim_around(planned.matchup)):
        worth += (_chance(edge) - hit) * _chipping(dice, planned.cover_dp, shelter.rf, mark)
    return worth


def _chipping(dice: Expression, dp: int, rf: int, mark: Mark) -> float:
    return min(max(dice.mean - rf, 0) / dp, 1) * min(COVER_WORTH, mark.hit_points / 4)


def _worth_through(dice: Expression, shelter: Cover, mark: Mark) -> float:
    """Of a hit that lands on a wall: what a material lets through, and what it wears away."""
    parts, soft = soft_parts(shelter)
    met = viewing.summed([layer for layer in shelter.layers if layer.hides & parts])
    if not (met and met.dp):
        return 0
    worth = _hit_worth(dice, 1, mark, True, met.dp) + _chipping(dice, met.dp, met.rf, mark)
    return worth * soft / 100


def _can_aim_around(m: Matchup) -> bool:
    return any(planned.location for planned in _plans(m, False))


def ways(m: Matchup) -> list[Plan]:
    """Each kind of attack without aim; targeted, at the head and the easiest parts, bare or not."""
    found = [plan(m, shot, "", 0) for shot in shots_of(m.weapon) if shot != book.TARGETED]
    exposed = m.cover.exposes if m.cover else cover.PARTS
    if exposed and m.weapon.kind != book.MELEE:
        ease = partial(location_penalty, m)
        bare = [part for part in exposed if part not in m.armored]
        best = ("head", max(exposed, key=ease), max(bare, key=ease, default=""))
        found += [plan(m, book.TARGETED, part, 0) for part in exposed if part in best]
    return found


@lru_cache(maxsize=CACHED)
def _plans(m: Matchup, crowded: bool) -> list[Plan]:
    """The ways that the attacker is willing to use. The more careful comes first, to win a tie."""
    willing = [way for way in reversed(ways(m)) if f"{way.shot} shots" not in m.sheet.avoids]
    return [way for way in willing if not (crowded and way.shot in HASTY)] or willing


def most_aim(sheet: FighterSheet, weapon: Arm) -> int:
    return 0 if weapon.kind == book.MELEE or AIMING in sheet.avoids else book.MOST_AIM


def _reloading(m: Matchup) -> float:
    """Each round's share of the AP that a reload costs."""
    capacity = m.weapon.capacity
    return m.sheet.house.ap_costs.reload / capacity if capacity else 0


@lru_cache(maxsize=CACHED)
def steady(m: Matchup, mark: Mark) -> Choice:
    """The attack, with its aim, that does the most for each AP in the long run."""
    turn, reloading = m.sheet.action_points, _reloading(m)
    best, best_aim, chosen = 0.0, 0, None
    for planned in _plans(m, mark.crowded):
        for aim in range(most_aim(m.sheet, m.weapon) + 1) if planned.cost <= turn else ():
            rate = worth_of(planned, mark, aim) / (planned.cost + aim + reloading)
            if planned.cost + aim > turn:
                rate /= PATIENCE
            if rate > best:
                best, best_aim, chosen = rate, aim, planned
    return Choice(best, plan(m, chosen.shot, chosen.location, best_aim)) if chosen else NOTHING


@lru_cache(maxsize=CACHED)
def volley(m: Matchup, mark: Mark, ap: int, rounds: int, aim: int) -> Choice:
    """The best use of the AP and rounds in hand, given the aim already taken."""
    if not rounds:
        return NOTHING
    round_price = steady(m, mark).worth * _reloading(m)
    room = max(most_aim(m.sheet, m.weapon) - aim, 0)
    best, best_aim, chosen = 0.0, 0, None
    for planned in _plans(m, mark.crowded):
        for more in range(min(ap - planned.cost, room) + 1):
            worth = worth_of(planned, mark, aim + more) - round_price
            if worth <= 0:
                continue
            left = ap - planned.cost - more
            if left:
                worth += volley(m, mark, left, min(rounds - 1, left), 0).worth
            if worth > best + 1e-9:
                best, best_aim, chosen = worth, aim + more, planned
    return Choice(best, plan(m, chosen.shot, chosen.location, best_aim)) if chosen else NOTHING


@lru_cache(maxsize=CACHED)
def next_step(m: Matchup, mark: Mark, ap: int, rounds: int, aim: int) -> tuple[int, Plan | None]:
    """The AP that are worth adding to the aim, and the attack to follow this turn, if any."""
    slow = steady(m, mark).plan
    if slow and slow.aim + slow.cost > max(m.sheet.action_points, ap + aim):
        return min(ap, book.MOST_AIM - aim), None
    planned = volley(m, mark, ap, rounds, aim).plan
    return planned.aim - aim if planned else 0, planned


@lru_cache(maxsize=CACHED)
def dodging(
    m: Matchup, mark: Mark, ap: int, rounds: int, aim: int, answer: Matchup, own: Mark, most: int
) -> int:
    """How many AP, up to `most`, best trade the harm of a volley for that of the foe's `answer`."""
    offense = volley(m, mark, ap, rounds, aim).worth
    threat = steady(answer._replace(dodge=0, surprise=False), own).worth
    survives = max(1 - offense / mark.hit_points, 0)
    best, reserve = DODGE_GAIN, 0
    for kept in range(1, most + 1) if offense and threat and survives else ():
        dodged = answer._replace(dodge=kept * book.DODGE_PER_AP, surprise=False)
        avoided = survives * (1 - steady(dodged, own).worth / threat)
        lesser = volley(m, mark, ap - kept, min(rounds, ap - kept), aim).worth
        if (gain := lesser / offense / max(1 - avoided, 0.1)) > best:
            best, reserve = gain, kept
    return reserve


def single(m: Matchup, mark: Mark, ap: int, aim: int) -> Plan | None:
    """The best one attack that can be made at once, if any can do harm."""
    affordable = [planned for planned in _plans(m, mark.crowded) if planned.cost <= ap]
    worths = {planned: worth_of(planned, mark, aim) for planned in affordable}
    best = max(worths, key=worths.__getitem__, default=None)
    return plan(m, best.shot, best.location, aim) if best and worths[best] else None
