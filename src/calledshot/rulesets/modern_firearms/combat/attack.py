"""Firing: paying for an attack, then one stage for each round at each person in its way."""

from __future__ import annotations

from math import hypot
from typing import NamedTuple

from calledshot.core import attacks, gear, modifiers
from calledshot.core.scene import Stage, Stages
from calledshot.core.space import distance, sight
from calledshot.rulesets.modern_firearms.combat import hits, motion, plan
from calledshot.rulesets.modern_firearms.combat.hits import Bullet
from calledshot.rulesets.modern_firearms.combat.plan import Sighting
from calledshot.rulesets.modern_firearms.sheets.guns import Gun
from calledshot.rulesets.modern_firearms.state import Aim, Scene, Shooter, State
from calledshot.rulesets.modern_firearms.story import shots as story
from calledshot.rulesets.modern_firearms.turns import order

SPREAD = 4
LONG_RANGE = 4
"""Its index in `book.BANDS`."""


class Round(NamedTuple):
    """One round at one person."""

    bullet: Bullet
    skill: int
    shift: float
    recoil: int
    aimed_at: bool
    """False for a bystander in a spread of shot."""
    number: int
    """Which of several rounds it is; 0 if it is the only one."""


def in_spread(state: State, c: Shooter, gun: Gun, target: Shooter) -> list[Shooter]:
    """The others whom shot that is fired at a target also attacks, nearest first."""
    x, y, z = target.x - c.x, target.y - c.y, target.z - c.z
    farthest = max(gun.limits[LONG_RANGE], distance(c, target))
    caught = []
    for other in state.combatants.values():
        dx, dy, dz = other.x - c.x, other.y - c.y, other.z - c.z
        along = dx * x + dy * y + dz * z
        if (
            along > 0
            and 2 * SPREAD * hypot(dx * y - dy * x, dy * z - dz * y, dz * x - dx * z)
            <= float(along)
            and other is not target
            and other.status == "active"
            and not other.arrives
            and distance(c, other) <= farthest
            and not sight.line(state, c, other).blocked
        ):
            caught.append(other)
    return sorted(caught, key=lambda other: distance(c, other))


def take_aim(scene: Scene, c: Shooter, gun: Gun, seen: Sighting) -> None:
    """Turn to a target and acquire it, unless that is done already."""
    target = seen.target
    turning, targeting = plan.aiming_counts(c, gun, target, seen.band)
    if not targeting:
        return
    recoil = order.recoil_at(c, max(c.free, scene.state.count))
    order.occupy(scene.state, c, turning + targeting, targeting)
    c.facing, c.aim = plan.bearing(c, target), Aim(target.name, seen.band)
    if c.tracking != target.name:
        c.tracking = ""
    if scene.why:
        story.targeting(scene.why, c, turning, targeting, recoil)


def open_fire(
    scene: Scene, c: Shooter, index: int, seen: Sighting, rounds: int, given: modifiers.Modifiers
) -> Stages:
    """Pay for an attack that is known to be possible: in counts, and then in rounds and recoil."""
    state, why, gun = scene.state, scene.why, c.gun(index)
    assert gun is not None
    attacks.show_self(scene, c)
    order.use_attack(scene, c)
    moves_until, afterward = _fire_first(scene, c, seen)
    gear.draw(scene, c, index)
    caught = [seen, *_bystanders(state, c, gun, seen)] if gun.round.spreads else [seen]
    if why:
        story.fires(why, state, c, caught, rounds)
    take_aim(scene, c, gun, seen)
    first = not (c.aim and c.aim.fired)
    counts = plan.firing_counts(gun, rounds, first)
    order.occupy(state, c, counts, 0)
    if moves_until > c.free or afterward:
        c.underway, c.free = c.free, max(c.free, moves_until) + afterward
    if why:
        story.rate_of_fire(why, state, c, gun, rounds, first, counts)
    if attacks.fizzles(scene, c, "firearm", seen.target):
        return None
    gear.fire(scene, c, index, rounds)
    c.aim = Aim(seen.target.name, seen.band, fired=True)
    if c.just_hit != seen.target.name:
        c.just_hit = ""
    if c.tracking != seen.target.name:
        c.tracking = ""
    return _volley(scene, c, gun, caught, rounds, given)


def _volley(
    scene: Scene,
    c: Shooter,
    gun: Gun,
    caught: list[Sighting],
    rounds: int,
    given: modifiers.Modifiers,
) -> Stages:
    """Each round, with the recoil of those before it, at the target and then at each bystander."""
    recoil, kick, target = c.recoil, plan.kick(c.sheet, gun), caught[0].target
    c.recoil += kick * rounds
    found, marks = [], []
    for s in caught:
        parts, shift, skill = plan.terms(c, c.in_hand, gun, s, c.stance, given=given)
        found.append(parts)
        touches = attacks.touched(scene, c, s.target) if scene.dice.exhaustive else None
        marks.append((s.target, Bullet(gun, s.band, s.cover), shift, touches))
    if scene.why:
        story.to_hit(scene.why, c, gun, caught, found, given, recoil, kick)
    stages = []
    for n in range(rounds):
        number, shaken = n + 1 if rounds > 1 else 0, recoil + kick * n
        for victim, bullet, shift, touches in marks:
            round = Round(bullet, skill, shift, shaken, victim is target, number)
            stages.append(Stage(_shoot, touches, (c.name, victim.name, round)))
    shielded = target.cover is not None and bool(target.cover.body)
    if rounds > 1 and len(caught) == 1 and scene.dice.exhaustive and not shielded:
        burst = tuple(stage.args[2] for stage in stages)
        return [Stage(_count_hits, touches, (c.name, target.name, touches, burst, 0))]
    if scene.why:
        stages.append(story.if_all_miss(scene, c, gun, target, len(stages)))
    return stages


def _fire_first(scene: Scene, c: Shooter, seen: Sighting) -> tuple[int, int]:
    """Put a shot ahead of any moving and taking cover, which must not steady the gun for it.

    Gives the count on which a move ends, whose counts the shot shares, and the counts left after.
    """
    state, ends = scene.state, c.free
    if c.underway is None or ends <= state.count:
        return 0, 0
    stride = motion.carrier(state, c).stride
    shared = stride.ends if seen.motion.shooter and stride and stride.ends <= ends else 0
    if not shared and state.round_ends is None:
        return 0, 0
    order.free_on(state, c, max(c.underway, state.count))
    if shared and scene.why:
        story.on_the_move(scene.why, c)
    return shared, ends - max(shared, c.free)


def _bystanders(state: State, c: Shooter, gun: Gun, seen: Sighting) -> list[Sighting]:
    if seen.distance != distance(c, seen.target):
        return []  # The GM has given a distance, so the map says nothing of this shot.
    others = in_spread(state, c, gun, seen.target)
    return [s for o in others if (s := plan.sight_on(state, c, o, sight.line(state, c, o), gun))]


def _shoot(scene: Scene, attacker: str, target: str, round: Round) -> None:
    c, victim = scene.state.combatants[attacker], scene.state.combatants[target]
    if _roll_to_hit(scene, c, victim, round):
        hits.land(scene, c, victim, round.bullet, round.number)


def _count_hits(
    scene: Scene,
    attacker: str,
    target: str,
    touches: tuple[str, ...],
    burst: tuple[Round, ...],
    landed: int,
) -> Stages:
    """For the odds, a burst's hits are counted first and then land together.

    No roll to hit depends on the damage before it, so that changes no chance.
    """
    everyone = scene.state.combatants
    landed += _roll_to_hit(scene, everyone[attacker], everyone[target], burst[0])
    if len(burst) > 1:
        return [Stage(_count_hits, touches, (attacker, target, touches, burst[1:], landed))]
    landing = Stage(hits.land_all, touches, (attacker, target, burst[0].bullet, landed))
    return [landing] if landed else None


def _roll_to_hit(scene: Scene, c: Shooter, victim: Shooter, round: Round) -> bool:
    """A miss may strike a neighbor, and that is done here too."""
    just_hit = c.just_hit == victim.name
    needed = plan.needed(round.skill, round.shift, round.recoil, just_hit)
    if scene.why:
        story.needs(scene.why, c, victim, round, needed, just_hit * plan.JUST_HIT_BONUS)
        scene.why.victim = victim.name
    hit = scene.dice.percent(needed, victim.roller(c.name), "attack")
    scene.attacks.append((c.name, victim.name, hit, {"needed": needed}))
    if scene.why:
        story.rolled(scene.why, c, victim, round, scene.dice.last[0], hit)
    if hit:
        c.just_hit = victim.name if round.aimed_at else c.just_hit
    elif not round.bullet.gun.round.spreads and (stray := attacks.stray_victim(scene, c, victim)):
        hits.land(scene, c, stray, round.bullet._replace(cover=None), stray=True)
    return hit
