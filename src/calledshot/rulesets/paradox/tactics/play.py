"""Playing a chosen turn. Others may have moved or fallen since it was chosen."""

from __future__ import annotations

from collections.abc import Callable
from math import hypot

from calledshot.core import attacks, movement
from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.commands.declarations import Action
from calledshot.core.perform import perform
from calledshot.core.sides import answers_to
from calledshot.core.space import Point, distance, sight
from calledshot.core.tactics import deeds
from calledshot.core.tactics.policy import shoots
from calledshot.core.tactics.targets import known_to
from calledshot.rulesets.paradox.combat.defense import why_no_dodge
from calledshot.rulesets.paradox.sheets.character import MENTAL, PHYSICAL, SPIRITUAL
from calledshot.rulesets.paradox.skills.stamina import to_spare
from calledshot.rulesets.paradox.state import Character, Scene
from calledshot.rulesets.paradox.tactics import aiding, grenades, powers
from calledshot.rulesets.paradox.tactics.arsenal import arsenal_of
from calledshot.rulesets.paradox.tactics.intent import (
    AID,
    ATTACK,
    GET_UP,
    GIVE_UP,
    RELOAD,
    RUN,
    TIRED,
    Intent,
    dodging,
    second_wind,
)
from calledshot.rulesets.paradox.tactics.pairing import Pairing, attack_of, sweep_of
from calledshot.rulesets.paradox.tactics.worth import most_dodge
from calledshot.rulesets.paradox.turns import moving
from calledshot.rulesets.paradox.verbs import actions
from calledshot.text.units import METER

_BUNCHED = 8 * METER
_MOST_OTHERS = 3
_KEPT_FOR_A_FIGHT = 3 * TIRED


def maneuver(scene: Scene, c: Character, intent: Intent) -> None:
    """The movement segment."""
    if c.status != "active":
        return
    if c.stamina <= TIRED and c.sheet.living:
        _catch_breath(scene, c, intent)
    elif (dodge := intent.dodge) and dodge.plan > c.dodge and _may_dodge(scene, c):
        perform(scene, dodge)
    if intent.to and movement.pace(scene, c):
        if intent.deed != RUN:
            deeds.move(scene, c, intent.to, "advances")
        elif to_spare(c) > c.strain:
            until = {actions.UNTIL.name: intent.to}
            perform(scene, Action(actions.RUN, c.name, (intent.foe,), until))


def _may_dodge(scene: Scene, c: Character) -> bool:
    """An intent goes by how one stood as a shared phase began, and a leg may be lost since."""
    return not (c.hidden or why_no_dodge(scene.state, c))


def travel(scene: Scene, c: Character, step: Callable[[int], Point], manner: str) -> None:
    """Get up, or else go on: at a run, unless one move is enough or stamina is short."""
    pace = movement.pace(scene, c)
    if c.prone and not pace:
        perform(scene, Action(actions.STAND, c.name))
        return
    near = step(pace)
    kept = 0 if scene.state.goals else _KEPT_FOR_A_FIGHT
    far = step(moving.RUN * pace) if to_spare(c) > c.strain + kept else near
    if far == near == (c.x, c.y) and to_spare(c) > c.strain:
        far = step(moving.RUN * pace)  # One move may be too little for a climb.
    if far != near:
        _weave(scene, c)
        perform(scene, Action(actions.RUN, c.name, (), {actions.TO.name: far}, None, manner))
    elif near != (c.x, c.y):
        deeds.move(scene, c, near, manner)


def _weave(scene: Scene, c: Character) -> None:
    """One who runs loses no attack by a dodge. It is worth the stamina if a gun is about."""
    sheet, state = c.sheet, scene.state
    if sheet.weights.haste < 2 and (c.rides or not any(map(shoots, known_to(scene, c)))):
        return
    points = most_dodge(state.house, sheet, running=True) if sheet.weights.dodge else 0
    spare = to_spare(c) > points + 2 * c.strain + _KEPT_FOR_A_FIGHT
    able = spare and points > c.dodge and not c.acted and _may_dodge(scene, c)
    if able and (dodge := dodging(c.name, points)):
        perform(scene, dodge)


def _catch_breath(scene: Scene, c: Character, intent: Intent) -> None:
    least = intent.pairing.match.least_stamina if intent.pairing else 0
    needed = max(c.sheet.physical.limit, least)
    for realm in (MENTAL, SPIRITUAL):
        if to_spare(c) < needed + c.strain and (points := second_wind(c, (realm,))):
            values = {
                actions.GAIN.name: points,
                actions.FROM.name: realm,
                actions.INTO.name: PHYSICAL,
            }
            action = Action(actions.TRANSFER, c.name, (), values)
            if scene.why:  # `perform` records only verbs that need an actor who is awake.
                scene.why.begin(action, [])
            perform(scene, action)


def act(scene: Scene, c: Character, intent: Intent) -> None:
    """The action segment. One who chose a target fires, though it may fall in the same instant."""
    state, pairing = scene.state, intent.pairing
    if intent.deed != ATTACK or pairing is None:
        _do_otherwise(scene, c, intent)
        return
    foe, index, late = state.combatants[intent.foe], pairing.wielder.index, False
    if c.fumbled and _has_let_go(c, index):
        deeds.draw(scene, c, index)
        return
    if intent.to or c.moved or state.shared:
        pairing, late = _as_it_is_now(scene, c, foe, pairing)
        if pairing is None:
            return
    match = pairing.match
    others = _bunched(scene, c, foe, pairing) if match.sweeps else ()
    choices = match.usual
    if others or c.dodge != match.dodge or foe.dodge != match.foe_dodge:
        choices = match.choices(c.dodge, foe.dodge, len(others))
    if state.mission and match.bursts and attacks.endangers_a_friend(scene, c, foe):
        # Each round that misses may stray.
        choices = [choice for choice in choices if choice.rounds <= 1] or choices
    spare = to_spare(c)
    for choice in choices:
        if choice.stamina <= spare and (not choice.rounds or choice.rounds <= c.gear[index].rounds):
            if choice.targets == 1:
                action = attack_of(pairing, choice, late)
                break
            if sweep := sweep_of(pairing, choice, late, c.dodge, others):
                action = sweep
                break
    else:
        if scene.why:
            scene.why.tell(f"{c.name} finds no opening against {foe.name}.", c, foe, public=True)
        return
    if index == EMPTY_HANDED:
        deeds.draw(scene, c, index)
    perform(scene, action)
    if not choice.plan.ranged and foe.target != c.name:
        foe.target = ""  # Being struck at makes anyone think again.


def _as_it_is_now(
    scene: Scene, c: Character, foe: Character, pairing: Pairing
) -> tuple[Pairing | None, bool]:
    """What is left of an attack once others have moved, and whether it comes as the foe leaves."""
    state, by, match = scene.state, pairing.wielder, pairing.match
    if line := sight.clear_line(state, c, foe, by.nature):
        (far, shelter, light), late = line, foe.status == "fled"
    else:
        far, shelter, _, hindered, light, blind, walled, _ = sight.line(state, c, foe, by.nature)
        if blind or walled:
            if scene.why:
                scene.why.tell(f"{c.name} has lost the line to {foe.name}.", c, foe, public=True)
            return None, False
        if hindered:
            attacks.fizzles(scene, c, by.nature, foe)
            return None, False
        late = True
    if late and foe.name not in state.shared:
        return None, False
    if c.stood or foe.stood:
        far = distance(c.stood or c, foe.stood or foe)
    if shelter or pairing.cover or state.terrain.matters or not match.near < far <= match.far:
        pairing = arsenal_of(state, c).at(by.index).along((far, shelter, light), foe)
    return pairing, late


def _has_let_go(c: Character, index: int) -> bool:
    in_hand = (c.stood or c).in_hand
    return index not in (EMPTY_HANDED, in_hand) and c.gear[index].name == c.fumbled


def _bunched(scene: Scene, c: Character, foe: Character, pairing: Pairing) -> tuple[Pairing, ...]:
    """The enemies who stand near a target, and are worth a share of its burst."""
    if c.sheet.prefers and answers_to(foe, c.sheet.prefers):
        return ()
    by, enough = pairing.wielder, pairing.match.worth / 2
    others: tuple[Pairing, ...] = ()
    for other in scene.foes_around(c, foe, _BUNCHED):
        if other is foe or hypot(other.x - foe.x, other.y - foe.y) > _BUNCHED or other.ducked:
            continue
        line = sight.clear_line(scene.state, c, other, by.nature)
        if not line or other.sheet.body is not foe.sheet.body:
            continue
        if c.stood or other.stood:
            line = distance(c.stood or c, other.stood or other), line[1], line[2]
        theirs = by.along(line, other)
        if theirs.match.ready and theirs.match.worth > enough:
            others += (theirs,)
            if len(others) == _MOST_OTHERS:
                break
    return others


def _do_otherwise(scene: Scene, c: Character, intent: Intent) -> None:
    if intent.deed == RELOAD:
        deeds.reload(scene, c, intent.weapon)
    elif intent.lob:
        grenades.lob(scene, c, intent.lob)
    elif intent.power:
        powers.use(scene, c, scene.state.combatants[intent.foe], intent.power)
    elif intent.deed == AID:
        aiding.give(scene, c, scene.state.combatants[intent.foe])
    elif intent.deed == GET_UP:
        perform(scene, Action(actions.STAND, c.name))
    elif intent.deed == GIVE_UP:
        if scene.why and c.status == "active":
            scene.why.tell(f"{c.name} has no arm left to fight with.", c, public=True)
        deeds.flee(scene, c)
