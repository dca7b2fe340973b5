"""The steps that an attack has in every rule set."""

from __future__ import annotations

from typing import Any, TypeVar

from calledshot.core import cover, gear, sides, turns, walls
from calledshot.core.combatant import EMPTY_HANDED, Combatant
from calledshot.core.commands import options
from calledshot.core.commands.declarations import Action
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.sheets import Nature
from calledshot.core.space import Placed, body, distance, sight, viewing
from calledshot.core.space.sight import LineOfFire
from calledshot.core.state import State
from calledshot.core.turns import AMBUSH
from calledshot.core.working import Working
from calledshot.errors import Refused

STRAY_SHOT = SHARED.ours(
    "stray-shot",
    "Shooting into a melee",
    "When a shot misses someone who has an enemy within reach, roll a d10 after the attack's own "
    "dice. The target's nearest neighbor is hit on a 1, the next on a 2, and so on up to 5. The "
    "stray_shots switch turns this off.",
)
MOST_NEIGHBORS = 5

C = TypeVar("C", bound=Combatant)


def line_up(
    state: State, attacker: Combatant, target: Combatant, nature: Nature, action: Action
) -> LineOfFire:
    """The line of an attack, with what the GM overrules. Refuses one that cannot be made."""
    if target is attacker:
        raise Refused(f"{attacker.name} is the attacker. Name someone else as the target.")
    check_present(target, "cannot be attacked")
    line, given = sight.line(state, attacker, target, nature), action.values
    if line.walled or given.get(options.COVER.name) is False:
        line = _in_the_open(state, attacker, target, line)
    if line.blocked:
        raise Refused(
            f"{line.blocked}, and cannot be shot directly. Hold for a shot, or flank with cover=no."
        )
    if options.DISTANCE.name in given:
        line = line._replace(distance=given[options.DISTANCE.name])
    return line


def _in_the_open(
    state: State, attacker: Combatant, target: Combatant, line: LineOfFire
) -> LineOfFire:
    light = viewing.gloom(state, attacker, target)[0] if state.terrain.matters else ""
    return LineOfFire(line.distance, hindered=line.hindered, light=light)


def check_present(c: Combatant, otherwise: str) -> None:
    """Refuse to do something to one who has yet to arrive, or has fled."""
    if c.arrives or c.status == "fled":
        gone = f"does not arrive until round {c.arrives}" if c.arrives else "has fled"
        raise Refused(f"{c.name} {gone}, and {otherwise}.")


def across_terrain(scene: Scene[State], attacker: Combatant, action: Action) -> None:
    """What an attack does about walls before any die: lean out, break glass, and say what hides."""
    state, why = scene.state, scene.why
    index = gear.chosen(attacker, action.get(options.WEAPON))
    nature = "melee" if index == EMPTY_HANDED else attacker.gear[index].weapon.nature
    if nature == "melee" and action.values.get("thrown"):
        nature = "missile"
    for name in action.targets:
        target = state.combatants[name]
        if not state.terrain.matters:
            if why and (wall := walls.between(state, attacker, target)):
                what = "a closed door" if wall.kind == "door" else "a wall"
                told = f"The line of fire from {attacker.name} to {target.name} crosses {what}."
                why.flag(told, attacker, target)
        elif action.verb.name == "attack" and action.get(options.COVER, True):
            line = sight.line(state, attacker, target, nature)
            if why:
                _explain(why, attacker, target, line, target.name == action.targets[0])
            if not line.blocked:
                if nature != "melee":
                    attacker.leaning = line.lean or attacker.leaning
                for pane in viewing.look_at(state, attacker, target, True).found.panes:
                    walls.break_pane(scene, state.terrain.walls[pane])


def _explain(
    why: Working, attacker: Combatant, target: Combatant, line: LineOfFire, first: bool
) -> None:
    if line.walled:
        why.bar(f"{line.blocked}.", attacker, target)
        why.note(walls.WALLS, "by the GM's word, it is resolved as in the open", attacker)
        return
    if line.lean and not line.blocked and (first or not attacker.leaning):
        why.tell(f"{attacker.name} leans out.", attacker, public=True)
    hidden: dict[str, int] = {}
    for layer in line.cover.layers if line.cover else ():
        hidden[layer.noun] = hidden.get(layer.noun, 0) | layer.hides
    for noun, parts in hidden.items():
        why.note(walls.WALLS, f"the {noun} hides {body.in_words(parts)}", attacker)
    if line.blind:
        why.note(walls.LIGHT, "the target cannot be seen, so the attack is blind", attacker)


def out_of_sight(state: State, attacker: Combatant, target: Combatant) -> bool:
    """The opposite of `sight.sees`, as plug-ins know it."""
    return not sight.sees(state, attacker, target)


def show_self(scene: Scene[State], attacker: Combatant) -> None:
    """An attacker comes out of hiding, and up from full cover. Call before telling the attack."""
    attacker.ducked = False
    if attacker.hidden:
        attacker.hidden = False
        scene.regroup()
        if scene.why:
            scene.why.tell(f"{attacker.name} strikes from hiding.", attacker, public=True)
            scene.why.note(AMBUSH, f"attacking reveals {attacker.name}", attacker)


def hindrance(state: State, nature: Nature, start: Placed, end: Placed) -> str | None:
    """`sight.hindrance`, as plug-ins know it."""
    return sight.hindrance(state, start, end, nature) or None


def fizzles(scene: Scene[State], attacker: Combatant, nature: Nature, target: Placed) -> bool:
    """Whether an add-on stops this attack. If so it is told, and the rule set rolls nothing."""
    reason = sight.hindrance(scene.state, attacker, target, nature)
    if reason and scene.why:
        scene.why.tell(f"{attacker.name}'s attack fails: {reason}.", attacker, public=True)
    return bool(reason)


def stray_victim(scene: Scene[State], shooter: C, target: C) -> C | None:
    """The neighbor whom a missed shot hits instead, if any. The rule set does the harm."""
    near = melee_around(scene, shooter, target)
    if not near:
        return None
    place = scene.dice.read(10, lambda face: min(face - 1, len(near)), shooter.name, "stray shot")
    victim = near[place] if place < len(near) else None
    if victim and scene.state.terrain.matters:
        shelter = sight.cover(scene.state, shooter, victim)
        victim = None if shelter and shelter.hides == body.ALL else victim
    if scene.why:
        result = f"it hits {victim.name}" if victim else "it hits no one"
        scene.why.note(
            STRAY_SHOT,
            f"into a melee, a neighbor is hit on {len(near)} or less: "
            f"rolled {scene.dice.last[0]}, so {result}",
            shooter,
            *near,
        )
    return victim


def melee_around(scene: Scene[State], shooter: C, target: C) -> list[C]:
    """The target's neighbors, nearest first, if one of them is fighting it."""
    x, y, reach = target.x, target.y, scene.rules.reach
    low, high = x - reach, x + reach
    foes = scene.foes_around(target, target, reach) if scene.crowds else scene.foes(target)
    for foe in foes:
        if low <= foe.x <= high and foe is not shooter:
            dx, dy = foe.x - x, foe.y - y
            if dx * dx + dy * dy <= reach * reach:
                break
    else:
        return []
    if not scene.state.house.stray_shots:
        return []
    near: list[C] = []
    others: list[Any] = scene.foes_around(foe, target, reach)
    if scene.state.mission:  # Neutrals are no one's foes, and are in the way all the same.
        others = [c for c in turns.standing(scene.state) if not c.hidden]
    for c in foes + others:
        if low <= c.x <= high and c is not shooter and c is not target:
            dx, dy = c.x - x, c.y - y
            if dx * dx + dy * dy <= reach * reach and c not in near:
                near.append(c)
    if len(near) > 1:
        near.sort(key=lambda c: distance(c, target))
    return near[:MOST_NEIGHBORS]


def endangers_a_friend(scene: Scene[State], shooter: Combatant, target: Combatant) -> bool:
    """Whether a shot that misses could hit someone who is no enemy."""
    near = melee_around(scene, shooter, target)
    return bool(near) and any(not sides.hostile(scene.state, shooter.side, c.side) for c in near)


def touched(scene: Scene[State], attacker: Combatant, target: Combatant) -> tuple[str, ...]:
    """All whom one shot can change: also neighbors, riders, and those who share the cover."""
    state, everyone = scene.state, [attacker, target, *melee_around(scene, attacker, target)]
    for c in everyone:
        if c.cover or c.behind or scene.riders(c):
            linked = (*scene.riders(c), *(cover.sharing(state, c) if c is not attacker else ()))
            linked += (shield,) if (shield := cover.body_hit(state, c, c.cover)) else ()
            everyone += [other for other in dict.fromkeys(linked) if other not in everyone]
    return tuple([c.name for c in everyone])
