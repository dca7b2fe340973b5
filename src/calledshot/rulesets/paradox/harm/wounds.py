"""What a character's wounds and stamina come to: lost limbs, unconsciousness, dying and death."""

from __future__ import annotations

from collections.abc import Callable
from itertools import compress

from calledshot.core.combatant import EMPTY_HANDED, Status
from calledshot.core.memo import remembered
from calledshot.rulesets.paradox.book import RULES
from calledshot.rulesets.paradox.downtime.records import UNALTERED
from calledshot.rulesets.paradox.sheets.body import AREAS, Body
from calledshot.rulesets.paradox.sheets.character import Lines, Sheet
from calledshot.rulesets.paradox.state import NOWHERE, Character, Impairment, Scene, State, Stood
from calledshot.rulesets.paradox.story import harm as story
from calledshot.rulesets.paradox.switches import HouseRules

DEATH = RULES.book(
    "death",
    "Critical hits and death",
    "Wounds equal to the threshold kill in the head or left chest, and twice the threshold in the "
    "right chest or abdomen. We rule that wounds in all areas together kill at the physical hits.",
)
DYING = RULES.ruling(
    "dying",
    "Mortal wounds",
    "At half of the wounds that would kill in areas 0 to 3, a character is dying and out of the "
    "fight. With mortal_wounds: any, one wound there is enough. After first aid the character is "
    "only unconscious, until healed below that line. What is not living is disabled instead.",
)
UNCONSCIOUS = RULES.book(
    "unconscious",
    "Unconsciousness",
    "A character with no stamina left in any one realm is unconscious.",
)
REALM_WOUNDS = RULES.ours(
    "realm-wounds",
    "Mental and spiritual wounds",
    "Mind and spirit have no areas, only a total of wounds each. Wounds equal to the realm's hits "
    "leave a character unconscious, and twice as many kill.",
)
UNUSABLE = RULES.book(
    "unusable-areas",
    "Unusable and destroyed areas",
    "An area is unusable at its threshold, and destroyed at twice that. We rule that neither rest "
    "nor first aid nor medical care brings back a destroyed area; only the GM's heal does.",
)
LOST_LIMBS = RULES.ours(
    "lost-limbs",
    "Lost limbs",
    "Physical tests are one level harder for every one of areas 4 to 9 that is unusable. An arm "
    "is lost with either of its areas, and lets go of its weapon, which takes an action to draw "
    "again. It takes one good arm to attack or block, and two for a bow, a long gun or another "
    "two-handed weapon. A lost leg halves the move and ends dodging; with more than half of the "
    "legs lost, there is no move.",
)

_GRAVITY = {"active": 0, "fled": 0, "surrendered": 0, "unconscious": 1, "dying": 2, "dead": 3}


def dying_line(house: HouseRules, kills_at: int) -> int:
    """The wounds at which a character is dying, in an area where `kills_at` kill."""
    return 1 if house.mortal_wounds == "any" else kills_at // 2 or 1


def worst_area(c: Character) -> int:
    """The most wounded area; the lowest number on a tie."""
    return c.wounds.index(max(c.wounds))


def freeze(scene: Scene, c: Character) -> None:
    """Call before harming or moving someone: in a shared phase they still act as they stood."""
    state = scene.state
    if c.name in state.shared and c.stood is None and c.status == "active" and not c.acted:
        c.stood = Stood(c.stamina, c.impairment, c.in_hand, c.x, c.y, c.z, c.prone)


def mortal_lines(house: HouseRules, body: Body, threshold: Callable[[int], int]) -> Lines:
    """Each area in which a wound can kill, with the wounds at which it is mortal, and fatal."""
    fatal = {area: threshold(area) * body.thresholds_to_kill[area] for area in body.mortal}
    return tuple([(area, dying_line(house, n), n) for area, n in fatal.items()])


def status_due(house: HouseRules, c: Character) -> Status:
    """The status that a character's wounds and stamina call for."""
    sheet, wounds, mortal = c.sheet, c.wounds, False
    lines, hits = sheet.mortal_lines, sheet.physical.hits
    if c.altered is not UNALTERED or c.hits_lost is not NOWHERE:
        lines, hits = mortal_lines(house, sheet.body, c.threshold), c.hits
    for area, dying_at, kills_at in lines:
        if wounds[area] >= dying_at:
            if wounds[area] >= kills_at:
                return "dead"
            mortal = True
    if sum(wounds) >= hits:
        return "dead"
    if not sheet.living:
        return "unconscious" if mortal else "active"
    sound = c.mental_wounds < sheet.mental.hits and c.spiritual_wounds < sheet.spiritual.hits
    if not sound and (
        c.mental_wounds >= 2 * sheet.mental.hits or c.spiritual_wounds >= 2 * sheet.spiritual.hits
    ):
        return "dead"
    if mortal:
        return "unconscious" if c.wounded_at is None and c.aided_at is not None else "dying"
    awake = sound and c.stamina and c.mental_stamina and c.spiritual_stamina
    return "active" if awake else "unconscious"


def reserves(state: State, c: Character) -> tuple[int, ...]:
    """How far a character is from each line at which `status_due` puts it out of the fight."""
    sheet, lines = c.sheet, mortal_lines(state.house, c.sheet.body, c.threshold)
    body = (*(dying_at - c.wounds[area] for area, dying_at, _ in lines), c.hits - sum(c.wounds))
    if not sheet.living:
        return body
    realms = sheet.mental.hits - c.mental_wounds, sheet.spiritual.hits - c.spiritual_wounds
    return *body, c.stamina, *realms


def assess(scene: Scene, c: Character) -> None:
    """After harm: the status may only get worse."""
    due: Status = "dead" if c.status == "dead" else status_due(scene.state.house, c)
    if due != "active" and _GRAVITY[due] > _GRAVITY[c.status]:
        become(scene, c, due)


def recover(scene: Scene, c: Character) -> None:
    """After healing or a correction: limbs and status follow the numbers. The dead stay dead."""
    check_limbs(scene, c)
    due = status_due(scene.state.house, c)
    if c.status != "dead" and _GRAVITY[due] != _GRAVITY[c.status]:
        become(scene, c, due)


def review(scene: Scene, c: Character) -> None:
    """After the GM's own healing or correction, which can bring back even the dead."""
    if c.status == "dead" and (due := status_due(scene.state.house, c)) != "dead":
        become(scene, c, due)
    recover(scene, c)


def become(scene: Scene, c: Character, status: Status) -> None:
    """Change a character's status, and say so."""
    state = scene.state
    faints = c.status == "active" and status == "unconscious"
    c.fell = (state.round, state.phase, state.ms) if faints else None
    c.dying_since = state.ms if status == "dying" else None
    if c.stood is None:
        c.dodge = 0
    scene.set_status(c, status)
    if scene.why:
        story.status(scene.why, c, mortal_lines(state.house, c.sheet.body, c.threshold))


def check_limbs(scene: Scene, c: Character) -> None:
    """Work out which limbs are lost. An arm lets go of what it held."""
    sheet, before = c.sheet, c.impairment
    c.impairment = impairment_of(c)
    if c.impairment.legs and c.stood is None:
        c.dodge = 0
    if scene.why and c.impairment.areas > before.areas:
        story.impaired(scene.why, c)
    if c.in_hand == EMPTY_HANDED or len(c.impairment.arms) <= len(before.arms):
        return
    weapon = c.gear[c.in_hand].weapon
    holding = [place for place in range(len(sheet.arms)) if place not in before.arms]
    if not set(holding[: weapon.hands]).isdisjoint(c.impairment.arms):
        c.in_hand, c.fumbled = EMPTY_HANDED, c.gear[c.in_hand].name
        if scene.why:
            story.lets_go(scene.why, c, weapon.name)


def injuries(c: Character) -> tuple[int, int]:
    return sum(c.wounds), len(c.impairment.arms) + c.impairment.legs


def impairment_of(c: Character) -> Impairment:
    return _impairment(c.sheet, ruined(c))


def ruined(c: Character) -> tuple[int, ...]:
    """The unusable areas outside the head and trunk."""
    wounds, mortal = c.wounds, c.sheet.body.mortal
    found: tuple[int, ...] = ()
    for area in compress(AREAS, wounds):
        if area not in mortal and wounds[area] >= c.threshold(area):
            found += (area,)
    return found


@remembered(4096)
def _impairment(sheet: Sheet, areas: tuple[int, ...]) -> Impairment:
    lost = set(areas)
    return Impairment(
        len(lost),
        tuple(place for place, arm in enumerate(sheet.arms) if not lost.isdisjoint(arm)),
        sum(not lost.isdisjoint(leg) for leg in sheet.body.legs),
    )


def can_wield(c: Character, hands: int) -> bool:
    """Whether a character has the arms for something. A body without arms needs none."""
    lost = (c.stood or c).impairment.arms
    return not lost or arms_left(c.sheet, lost) >= hands


def arms_left(sheet: Sheet, lost: tuple[int, ...]) -> int:
    return len(sheet.arms) - len(lost)
