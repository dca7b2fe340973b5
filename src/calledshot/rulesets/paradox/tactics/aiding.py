"""When to give first aid: to keep a friend from bleeding to death, or with nothing else to do."""

from __future__ import annotations

from calledshot.core import movement, sides
from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.commands.declarations import Action
from calledshot.core.perform import perform
from calledshot.core.scene import Scene as NewScene
from calledshot.core.space import distance, routes
from calledshot.core.tactics.policy import can_fire
from calledshot.core.tactics.targets import in_view
from calledshot.dice.sources import Seeded
from calledshot.rulesets.paradox.book import RULES
from calledshot.rulesets.paradox.downtime import bleeding
from calledshot.rulesets.paradox.harm import first_aid
from calledshot.rulesets.paradox.harm.damage import harm
from calledshot.rulesets.paradox.harm.wounds import can_wield
from calledshot.rulesets.paradox.skills.skill_tests import skill_level
from calledshot.rulesets.paradox.skills.stamina import to_spare
from calledshot.rulesets.paradox.state import Character, Scene
from calledshot.rulesets.paradox.tactics.intent import AID, RUN, Intent
from calledshot.rulesets.paradox.tactics.matchup import CLOSE
from calledshot.rulesets.paradox.tactics.worth import FIRST_AID
from calledshot.rulesets.paradox.turns import moving
from calledshot.rulesets.paradox.verbs import actions

AIDING = RULES.ours(
    "tactics-and-first-aid",
    "Tactics and first aid",
    "One who has the first aid skill and is not aggressive goes to a dying friend within one run, "
    "if aid would keep that friend from bleeding to death, no enemy is within 5 m, and another "
    "friend is still fighting. With nothing else to do, anyone with the skill tends the dying.",
)

_RUNS_WHEN_IDLE = 5
_WORTH_TRYING = 20
"""The least chance of success, in percent."""


def rescue(scene: Scene, c: Character, stay: bool) -> Intent | None:
    """A turn that is worth more than an attack, since it saves a life."""
    if not scene.state.house.bleeding or c.sheet.weights.bold:
        return None
    if not (patients := _patients(scene, c, 0 if stay else 1)):
        return None
    friends = [o for o in sides.friends(scene.state, c) if o.status == "active" and not o.arrives]
    if all(friend.in_hand == EMPTY_HANDED for friend in friends):
        return None
    if any(distance(c, foe) <= CLOSE for foe in in_view(scene, c)):
        return None
    return next((_go_to(scene, c, p) for p in patients if _would_save(scene, c, p)), None)


def tend(scene: Scene, c: Character, stay: bool) -> Intent | None:
    """A turn for one who has no attack to make."""
    if stay and not (scene.at_post or c.holding):
        return None  # The move that is to come would lead away from the patient.
    # A shooter keeps watch for one who has only ducked.
    stay = stay or (can_fire(c) and any(foe.ducked for foe in in_view(scene, c)))
    patients = _patients(scene, c, 0 if stay else _RUNS_WHEN_IDLE)
    return _go_to(scene, c, patients[0]) if patients else None


def give(scene: Scene, c: Character, patient: Character) -> None:
    """Give the aid, unless something in the same instant has made it needless or impossible."""
    if _can_treat(scene, c, patient) and _is_beside(scene, c, patient):
        if scene.why:
            scene.why.note(AIDING, f"{c.name} turns to {patient.name}", c, patient)
        perform(scene, Action(actions.AID, c.name, (patient.name,)))


def _is_beside(scene: Scene, c: Character, patient: Character) -> bool:
    near = distance(c.stood or c, patient) <= c.sheet.reach
    return near and not first_aid.is_walled_off(scene.state, c, patient)


def _patients(scene: Scene, c: Character, runs: int) -> list[Character]:
    """The dying friends whom a character can get to in so many runs, nearest first."""
    willing = first_aid.SKILL in c.sheet.skills and FIRST_AID not in c.sheet.avoids
    if not willing or c.hidden or c.status != "active":
        return []
    state = scene.state
    dying = [o for o in sides.friends(state, c) if o.status == "dying"]
    if not (found := dying and [o for o in dying if _can_treat(scene, c, o)]):
        return []
    within = c.sheet.reach + runs * moving.RUN * movement.pace(scene, c)
    ways = {o: routes.route(state, c, o.x, o.y) for o in found if not (o.flying or c.flying)}
    lengths = {o: way.length for o, way in ways.items() if way.found and way.length <= within}
    return sorted(lengths, key=lengths.__getitem__)


def _can_treat(scene: Scene, c: Character, patient: Character) -> bool:
    if patient.status != "dying" or patient.wounded_at is None:
        return False
    test = first_aid.aid_test(c, patient, scene.state.house.difficulty)
    return can_wield(c, 1) and to_spare(c) > c.strain and test.needed() >= _WORTH_TRYING


def _would_save(scene: Scene, c: Character, patient: Character) -> bool:
    """Whether the patient bleeds to death if left, and lives if treated now."""
    trial = NewScene(scene.state, Seeded(0))
    left, treated = patient.copy(), patient.copy()
    first_aid.treat(trial, treated, skill_level(c.sheet, first_aid.SKILL))
    return _bleeds_to_death(trial, left) and not _bleeds_to_death(trial, treated)


def _bleeds_to_death(trial: Scene, ghost: Character) -> bool:
    now = trial.state.ms
    while ghost.status != "dead" and (toll := bleeding.next_toll(trial.state.house, ghost, now)):
        harm(trial, ghost, None, stamina=toll.stamina, fresh=False)
        now = toll.at
    return ghost.status == "dead"


def _go_to(scene: Scene, c: Character, patient: Character) -> Intent:
    reach, pace = c.sheet.reach, movement.pace(scene, c)
    if _is_beside(scene, c, patient):
        return Intent(AID, patient.name)
    far = routes.route(scene.state, c, patient.x, patient.y).length
    deed, most = (AID, pace) if far - reach < pace else (RUN, moving.RUN * pace)
    short = reach // 2 if far > reach else 0  # Otherwise it is a corner that is in the way.
    to = routes.along(scene.state, c, patient.x, patient.y, min(far - short, most))
    return Intent(deed, patient.name, to=to)
