"""The plan of a shot, which needs no dice: the number needed, and the counts that it takes."""

from __future__ import annotations

from math import atan2, ceil, degrees
from typing import NamedTuple

from calledshot.core import modifiers
from calledshot.core.combatant import Cover
from calledshot.core.memo import remembered
from calledshot.core.space.sight import LineOfFire
from calledshot.rulesets.modern_firearms import book
from calledshot.rulesets.modern_firearms.combat import motion
from calledshot.rulesets.modern_firearms.combat.motion import Motion, Part
from calledshot.rulesets.modern_firearms.sheets import guns
from calledshot.rulesets.modern_firearms.sheets.character import ShooterSheet
from calledshot.rulesets.modern_firearms.sheets.guns import Gun
from calledshot.rulesets.modern_firearms.state import Shooter, State

TWO_HANDS = 20
JUST_HIT_BONUS = 15
FACE = 60
SHORTEST_BURST = 2
LIGHT = {
    "dim": Part(book.POOR_LIGHT, "dim light", -15),
    "dark": Part(book.POOR_LIGHT, "darkness", -45),
}


class Sighting(NamedTuple):
    """One person in the way of a shot."""

    target: Shooter
    distance: int
    band: int
    cover: Cover | None
    motion: Motion
    light: str = ""


def sight_on(
    state: State, c: Shooter, target: Shooter, line: LineOfFire, gun: Gun
) -> Sighting | None:
    """A target at the end of a line of fire; None if it is out of range."""
    band = gun.band_at(line.distance)
    if band is None:
        return None
    moves = motion.between(state, c, target)
    return Sighting(target, line.distance, band, line.cover, moves, line.light)


def bearing(c: Shooter, target: Shooter) -> float:
    return _bearing(target.x - c.x, target.y - c.y)


def _bearing(dx: int, dy: int) -> float:
    return round(degrees(atan2(dy, dx)), 6)


def faces_to_turn(c: Shooter, target: Shooter) -> int:
    """How many times 60° the gun must swing. It covers 30° to either side of where it points."""
    return 0 if c.facing is None else _faces(c.facing, target.x - c.x, target.y - c.y)


@remembered(4096)
def _faces(facing: float, dx: int, dy: int) -> int:
    off = abs((_bearing(dx, dy) - facing + 180) % 360 - 180)
    return ceil(round(off - FACE / 2, 4) / FACE) if dx or dy else 0


def is_acquired(c: Shooter, target: Shooter, band: int) -> bool:
    """Whether a target has kept to the 60° and the band in which it was aimed at."""
    aim = c.aim
    if aim is None or aim.target != target.name:
        return False
    # Contact is a part of point blank, not a band of its own.
    return (aim.band or 1) == (band or 1) and not faces_to_turn(c, target)


def aiming_counts(c: Shooter, gun: Gun, target: Shooter, band: int) -> tuple[int, int]:
    """The counts of turning and of targeting that must come before a shot."""
    if is_acquired(c, target, band):
        return 0, 0
    return faces_to_turn(c, target) * gun.weapon_speed, gun.targeting_speed


def firing_counts(gun: Gun, rounds: int, first: bool) -> int:
    """The first round at a target takes the trigger's counts, and the rest the rate of fire."""
    fire = gun.fire
    counts = -(-(rounds - first) // fire.rounds) * fire.counts + (gun.trigger if first else 0)
    return max(counts, SHORTEST_BURST) if fire.automatic and not gun.selector else counts


def usual_rounds(gun: Gun) -> int:
    return gun.fire.rounds * SHORTEST_BURST if gun.fire.automatic else 1


def most_rounds(gun: Gun) -> int:
    """An attack is resolved all at once, so it holds no more than 2 counts' worth."""
    return SHORTEST_BURST * gun.fire.rounds // gun.fire.counts


def fewest_rounds(gun: Gun, short_bursts: bool) -> int:
    return 1 if gun.selector or short_bursts else usual_rounds(gun)


def kick(sheet: ShooterSheet, gun: Gun) -> int:
    """What each round adds to running recoil."""
    return max(gun.recoil - sheet.wdb, 0)


class Terms(NamedTuple):
    """All that is the same for each round of an attack."""

    parts: tuple[Part, ...]
    """The book's modifiers."""
    shift: float
    """Those and the GM's, in all."""
    skill: int


def terms(
    c: Shooter,
    index: int,
    gun: Gun,
    seen: Sighting,
    stance: str,
    tracked: bool = False,
    given: modifiers.Modifiers = (),
) -> Terms:
    """In some stance, and perhaps after tracking."""
    target, _, band, _, moves, light = seen
    stance = "none" if moves.shooter and not c.rides else stance
    skills, tracked = c.gear[index].weapon.skills, tracked or c.tracking == target.name
    return _terms(c.sheet, skills, gun, band, stance, light, moves, tracked, c.effects + given)


@remembered(8192)
def _terms(
    sheet: ShooterSheet,
    skills: tuple[str, ...],
    gun: Gun,
    band: int,
    stance: str,
    light: str,
    moves: Motion,
    tracked: bool,
    given: modifiers.Modifiers,
) -> Terms:
    found = [
        Part(guns.SPEEDS, gun.barrel.name, gun.barrel.to_hit),
        Part(
            guns.RANGE_BANDS if band else guns.CONTACT_RANGE,
            book.BANDS[band].name,
            book.BANDS[band].to_hit,
        ),
    ]
    if gun.silencer:
        found.append(Part(guns.SILENCED, "silencer", guns.SILENCER_BONUS))
    if sheet.two_handed:
        found.append(Part(book.GRIP_AND_STANCE, "two-handed grip", TWO_HANDS))
    if stance != "none":
        found.append(Part(book.GRIP_AND_STANCE, stance, book.STANCES[stance]))
    if light:
        found.append(LIGHT[light])
    found += motion.parts(sheet, moves, tracked)
    shift = sum(part.amount for part in found) + modifiers.total(given)
    return Terms(tuple(found), round(shift, 4), sheet.skill(skills)[1])


def needed(skill: int, shift: float, recoil: int, just_hit: bool) -> int:
    return skill + int(shift - recoil + (JUST_HIT_BONUS if just_hit else 0))


def chance(c: Shooter, index: int, gun: Gun, seen: Sighting, stance: str, tracked: bool) -> int:
    """The number needed before recoil, in some stance, and perhaps after tracking."""
    _, shift, skill = terms(c, index, gun, seen, stance, tracked)
    return needed(skill, shift, 0, c.just_hit == seen.target.name)
