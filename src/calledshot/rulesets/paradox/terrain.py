"""What the core's terrain asks of Paradox: how a body stands, and what a fall does."""

from __future__ import annotations

from fractions import Fraction

from calledshot.core.memo import remembered
from calledshot.core.space import body
from calledshot.rulesets.paradox.downtime import perils
from calledshot.rulesets.paradox.sheets.character import Sheet
from calledshot.rulesets.paradox.state import Character, Scene
from calledshot.text.units import METER


def posture(c: Character) -> float:
    return body.PRONE if (c.stood or c).prone else body.STANDING


def weapon_side(c: Character) -> int:
    """That of the weapon hand, or of the next arm if that one is lost."""
    return _side(c.sheet, (c.stood or c).impairment.arms)


@remembered(4096)
def _side(sheet: Sheet, lost: tuple[int, ...]) -> int:
    arm = next((arm for place, arm in enumerate(sheet.arms) if place not in lost), None)
    return body.LEFT if arm and "left" in sheet.body.areas[arm[0]].name.lower() else body.RIGHT


def fall(scene: Scene, c: Character, height: int) -> None:
    perils.fall(scene, c.name, Fraction(height, METER), ())
