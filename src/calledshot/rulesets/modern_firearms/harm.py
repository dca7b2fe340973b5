"""Armor, lethal and concussive damage, and what they do to a combatant."""

from __future__ import annotations

from typing import NamedTuple

from calledshot.core.combatant import DROPPED, Status
from calledshot.rulesets.modern_firearms.book import Armor
from calledshot.rulesets.modern_firearms.sheets.character import ShooterSheet
from calledshot.rulesets.modern_firearms.state import Scene, Shooter
from calledshot.rulesets.modern_firearms.story import wounds as story


class Harm(NamedTuple):
    lethal: int = 0
    concussive: int = 0


def stopped_by(armor: Armor, penetration: int) -> int:
    return min(max(armor.stops - penetration, 0), 2 * armor.stops)


def through_armor(sheet: ShooterSheet, points: int, penetration: int) -> Harm:
    left = max(points - stopped_by(sheet.armor, penetration), 0)
    blunted = min(left, sheet.armor.converts)
    return Harm(left - blunted, concussion(sheet, blunted))


def concussion(sheet: ShooterSheet, points: int) -> int:
    return max(points - sheet.pab, 0) if sheet.living else 0


def pierce(scene: Scene, c: Shooter, points: int, penetration: int) -> Harm:
    """What a combatant's armor leaves of some damage."""
    harm = through_armor(c.sheet, points, penetration)
    if scene.why and any(c.sheet.armor):
        story.armor(scene.why, c, points, penetration, stopped_by(c.sheet.armor, penetration), harm)
    return harm


def suffer(scene: Scene, c: Shooter, harm: Harm, attacker: Shooter | None) -> bool:
    """Apply harm. Gives whether it changed the combatant's status."""
    c.lethal += harm.lethal
    c.concussive += harm.concussive
    if attacker:
        scene.dealt[attacker.name] += harm.lethal + harm.concussive
    was, status = c.status, status_of(c)
    if status != "active" and was != "dead":
        scene.set_status(c, status)
    return c.status != was


def heal(scene: Scene, c: Shooter, amounts: Harm, points: int) -> None:
    """Heal so much of each kind, and then `points` more, lethal first."""
    lethal = min(amounts.lethal, c.lethal)
    spent = min(points, c.lethal - lethal)
    healed = Harm(lethal + spent, min(amounts.concussive + points - spent, c.concussive))
    c.lethal -= healed.lethal
    c.concussive -= healed.concussive
    was = c.status
    review(scene, c)
    if scene.why:
        story.healed(scene.why, c, healed, c.status != was)


def status_of(c: Shooter) -> Status:
    if c.lethal >= c.sheet.dead_at:
        return "dead"
    return "unconscious" if c.lethal + c.concussive >= c.sheet.unconscious_at else "active"


def review(scene: Scene, c: Shooter) -> None:
    """Give the status that the damage calls for, better or worse."""
    status = status_of(c)
    if status != "active" or c.status in DROPPED:
        scene.set_status(c, status)


def points_left(c: Shooter) -> int:
    sheet = c.sheet
    left = min(sheet.dead_at, sheet.unconscious_at - c.concussive) - c.lethal
    return left if left > 0 else 0
