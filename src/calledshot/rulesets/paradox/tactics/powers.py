"""What a sheet's powers are worth against an enemy, and using one."""

from __future__ import annotations

from collections.abc import Iterator

from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.commands.declarations import Action
from calledshot.core.perform import perform
from calledshot.core.space import distance, sight
from calledshot.core.tactics.policy import Prospect, shoots
from calledshot.rulesets.paradox.sheets.character import MENTAL
from calledshot.rulesets.paradox.sheets.powers import Power
from calledshot.rulesets.paradox.skills import tasks
from calledshot.rulesets.paradox.skills.stamina import to_spare
from calledshot.rulesets.paradox.state import Character, Scene, State
from calledshot.rulesets.paradox.tactics.arsenal import matchup
from calledshot.rulesets.paradox.tactics.intent import POWER, Intent, Use, dodging
from calledshot.rulesets.paradox.tactics.matchup import CLOSE
from calledshot.rulesets.paradox.tactics.worth import POWERS, most_dodge
from calledshot.rulesets.paradox.verbs import deeds


def options(scene: Scene, c: Character, foe: Character) -> list[Prospect]:
    state = scene.state
    if POWERS in c.sheet.avoids or not _reaches(state, c, foe):
        return []
    threat = matchup(state, c, EMPTY_HANDED, foe).threat
    # A dodge hinders only physical tests, so it costs a power nothing.
    at_risk = shoots(foe) or distance(c, foe) <= CLOSE
    dodge = dodging(c.name, most_dodge(state.house, c.sheet), "") if at_risk else None
    found = []
    for power in c.sheet.powers:
        most = min(c.sheet.realm(power.realm).limit, to_spare(c, power.realm))
        if most > 0:
            # The least stamina that does as well as the most.
            points = max(range(1, most + 1), key=lambda n: _worth(state, c, foe, power, n))
            intent = Intent(POWER, foe.name, dodge=dodge, power=Use(power.name, points))
            found.append(Prospect(intent, foe, _worth(state, c, foe, power, points), threat=threat))
    return found


def use(scene: Scene, c: Character, foe: Character, chosen: Use) -> None:
    realm = next(power.realm for power in c.sheet.powers if power.name == chosen.name)
    points = min(chosen.stamina, to_spare(c, realm))
    if points > 0 and foe.status != "fled" and _reaches(scene.state, c, foe):
        values = {deeds.POWER.name: chosen.name, deeds.FORCE.name: points}
        perform(scene, Action(deeds.ASSAIL, c.name, (foe.name,), values))


def listed(c: Character, foe: Character) -> Iterator[Action]:
    for power in c.sheet.powers:
        yield Action(deeds.ASSAIL, c.name, (foe.name,), {deeds.POWER.name: power.name})


def _reaches(state: State, c: Character, foe: Character) -> bool:
    line = sight.line(state, c, foe, "melee")
    return foe.sheet.living and not (line.blocked or line.blind) and sight.sees(state, c, foe)


def _worth(state: State, c: Character, foe: Character, power: Power, points: int) -> float:
    realm = power.realm
    task = tasks.Task(power.skill or "", realm, state.house.difficulty, points)
    chance = min(max(tasks.test_of(c, task).needed(), 0), 100) / 100
    borne = foe.mental_wounds if realm == MENTAL else foe.spiritual_wounds
    left = foe.pool(realm) if power.blunt else foe.sheet.realm(realm).hits - borne
    result = tasks.might_of(state.house.effects_chart, c, task, power.mark).result
    return chance * min(result / max(left, 1), 1)
