"""Looking after oneself: keeping clear of blades, finding a better place, and getting away."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import cos, hypot, inf, pi, sin

from calledshot.core import movement, sides, walls
from calledshot.core.combatant import Combatant
from calledshot.core.commands.declarations import Action
from calledshot.core.perform import perform
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.space import Point, distance, routes, sight
from calledshot.core.space.sight import LineOfFire
from calledshot.core.state import State
from calledshot.core.tactics import deeds
from calledshot.core.tactics.errands import Errand
from calledshot.core.tactics.policy import LAST_RESORT, Menu, can_fire, shoots
from calledshot.core.tactics.targets import C, candidates, in_view
from calledshot.core.verbs import doors, places
from calledshot.text.units import METER

SAFETY = SHARED.ours(
    "tactics-and-safety",
    "Tactics and safety",
    "Where a step costs no attack, a careful shooter backs away from a blade. On meeting a gunman, "
    "one steps to any place near by that a wall, a height or the dark makes better. One who can "
    "harm no enemy, and can be harmed, drags a fallen friend clear, shuts a door, gets down or "
    "keeps away while others fight on; and alone, flees if there is a way out.",
)

_WITHIN_A_LUNGE = 15 * METER
_HEADINGS = tuple((cos(n * pi / 3), sin(n * pi / 3)) for n in range(6))
_A_STEP = 3 * METER
_WORTH_A_STEP = 0.25
_GLOOM = {"": 0.0, "dim": 0.15, "dark": 0.5}
_A_DANGER = 0.02
_AWAY = 30 * METER
_FOES_FEARED = 12


def step(
    scene: Scene[State], c: Combatant, menu: Menu, seen: list[Combatant], target: str
) -> Errand | None:
    """A shooter's short move before the attack, if one is worth making."""
    weights, state = c.sheet.weights, scene.state
    if menu.free_step and ((errand := back_away(scene, c, seen)) or weights.retreat):
        return errand
    if c.cover or c.behind or weights.bold or not state.terrain.matters or not _is_free(c):
        return None
    return None if state.combatants.get(target) in seen else _take_position(scene, c)


def back_away(
    scene: Scene[State], c: Combatant, seen: list[Combatant] | None = None
) -> Errand | None:
    """A step back from a blade, or from anyone if the style says so. It must cost no attack."""
    weights = c.sheet.weights
    if weights.retreat:
        return _retreat(scene, c) if _is_free(c) else None
    if c.cover or c.behind or weights.bold:
        return None
    near, x = scene.foes_around(c, c, _WITHIN_A_LUNGE) if seen is None else seen, c.x
    for foe in near:
        if abs(foe.x - x) <= _WITHIN_A_LUNGE and not shoots(foe):
            lunges = _lunges(scene, c, near) if _is_free(c) else None
            return _give_ground(scene, c, lunges) if lunges else None
    return None


def _is_free(c: Combatant) -> bool:
    """Whether it is a shooter who can take a step, and loses nothing by it."""
    return not (c.rides or c.hidden) and can_fire(c)


def _retreat(scene: Scene[State], c: Combatant) -> Errand | None:
    """Toward where the enemy is farthest, by any door or window, if there is still a shot."""
    state, foes, pace = scene.state, candidates(scene, c, 4), movement.pace(scene, c)
    if not (foes and pace):
        return None

    def room(at: Point) -> float:
        return min([hypot(at[0] - o.x, at[1] - o.y) for o in foes])

    reach = c.gear[c.in_hand].weapon.reach
    ahead = ((c.x + int(pace * dx), c.y + int(pace * dy)) for dx, dy in _HEADINGS)
    for far in sorted(ahead, key=room, reverse=True)[:2]:
        if not routes.route(state, c, *far).found:
            continue
        to = routes.along(state, c, *far, pace - 2)
        there = moved(state, c, to)
        if any(distance(there, o) <= reach and sight.clear(state, there, o) for o in foes):
            return partial(_move, scene, c, to, "backs away")
    return None


def _lunges(scene: Scene[State], c: Combatant, foes: list[Combatant]) -> dict[Combatant, int]:
    """Those who could strike next, and from how far."""
    state, rules, lunges = scene.state, scene.rules, {}
    for o in foes:
        if not shoots(o):
            far = hypot(o.x - c.x, o.y - c.y)
            if far <= _WITHIN_A_LUNGE and far <= (lunge := rules.reach + rules.next_pace(state, o)):
                lunges[o] = lunge if o.sheet.fights else 0
    return lunges


def _give_ground(scene: Scene[State], c: Combatant, lunges: dict[Combatant, int]) -> Errand | None:
    """Back away from them, if that costs them the blow."""
    state, rules = scene.state, scene.rules
    # One who acts in the same instant has chosen already, and may not have meant to move.
    if rules.simultaneous and len(state.acting) > 1:
        lunges |= {o: rules.reach for o in lunges if o.name in state.acting}
    here, outnumbered = _room(lunges, (c.x, c.y)), len(lunges) > 1 and rules.simultaneous
    if here > 0 or not (pace := movement.pace(scene, c)) or not (outnumbered or here + pace > 0):
        return None
    to, most = None, here if outnumbered else 0
    for at in _around(state, c, pace):
        if (room := _room(lunges, at)) > most:
            to, most = at, room
    if to is None:
        return None
    there, reach = moved(state, c, to), c.gear[c.in_hand].weapon.reach
    keeps_the_shot = any(
        distance(there, o) <= reach and sight.clear(state, there, o) for o in lunges
    )
    return partial(_move, scene, c, to, "backs away") if keeps_the_shot else None


def _room(lunges: dict[Combatant, int], at: Point) -> float:
    """How far a place is beyond the nearest lunge."""
    (x, y), least = at, inf
    for o, lunge in lunges.items():
        if (room := hypot(x - o.x, y - o.y) - lunge) < least:
            least = room
    return least


def moved(state: State, c: C, to: Point) -> C:
    """A copy, as it would stand there."""
    put(state, there := c.copy(), c, to)
    return there


def put(state: State, copy: Combatant, c: Combatant, to: Point) -> None:
    """Stand a copy of `c` there."""
    (copy.x, copy.y), copy.z, copy.leaning = to, c.z, None
    walls.stand(state.terrain, copy)


def _take_position(scene: Scene[State], c: Combatant) -> Errand | None:
    state, foes = scene.state, [foe for foe in candidates(scene, c, 2) if shoots(foe)]
    if not foes or not (pace := movement.pace(scene, c)):
        return None
    if (exposed := _exposure(state, c, foes, 1)) < 1 - _WORTH_A_STEP:
        return None
    best, most = None, _WORTH_A_STEP - _hidden(sight.line(state, c, foes[0])) - exposed
    there = c.copy()
    for to in _around(state, c, min(pace, _A_STEP)):
        put(state, there, c, to)
        worth = -_exposure(state, there, foes, -most)
        if worth > most and (shot := sight.line(state, there, foes[0])).clear:
            best, most = (to, gain) if (gain := worth - _hidden(shot)) > most else (best, most)
    return best and partial(_move, scene, c, best, "takes up a better position,")


def _exposure(state: State, c: Combatant, foes: list[Combatant], enough: float) -> float:
    """The most that any of some enemies has of a clear shot, or any share from `enough` up."""
    most = 0.0
    for foe in foes:
        if (share := 1 - _hidden(sight.line(state, foe, c))) > most:
            most = share
        if most >= enough:
            break
    return most


def _hidden(line: LineOfFire) -> float:
    """About how much of an attack the terrain takes away."""
    if not line.clear:
        return 1
    return 1 - (1 - _GLOOM[line.light]) * (1 - (sight.share_of(line.cover) if line.cover else 0))


def _around(state: State, c: Combatant, length: int) -> Iterator[Point]:
    """The places that one straight step of a length leads to, on every side."""
    for dx, dy in _HEADINGS:
        to = c.x + int((length - 2) * dx), c.y + int((length - 2) * dy)
        if not state.terrain.matters:
            yield to
        elif (stop := routes.flight(state, c, *to, height=c.z)) != (c.x, c.y):
            way = routes.route(state, c, *stop)
            if way.found and way.length <= length:
                yield stop


def _move(scene: Scene[State], c: Combatant, to: Point, manner: str) -> None:
    if c.status == "active":
        deeds.move(scene, c, to, manner)


def is_outmatched(scene: Scene[State], c: Combatant, menu: Menu) -> bool:
    """Whether one who has found nothing to do can be harmed, and has nothing to wait for."""
    state, seen = scene.state, in_view(scene, c)
    if not seen or c.hidden or c.status != "active" or len(seen) < len(scene.foes(c)):
        return False
    feared = sorted(seen, key=partial(distance, c))[:_FOES_FEARED]
    up = c.copy()
    up.ducked = False
    for foe in feared:
        line = sight.line(state, up, foe)
        if foe.ducked or not line.clear:
            return False
        if any(o.worth and o.rank > LAST_RESORT for o in menu.options(scene, up, foe, False)):
            return False
    return any(
        option.worth >= _A_DANGER and option.rank > LAST_RESORT and option.intent is not None
        for foe in feared
        if sides.fights(state, foe)
        for option in menu.options(scene, foe, up, False)
    )


def has_friends_fighting(state: State, c: Combatant) -> bool:
    for o in sides.friends(state, c):
        if o.status == "active" and (o.target or o.arrives) and sides.fights(state, o):
            return True
    return False


def drag_clear(scene: Scene[State], c: Combatant) -> Errand | None:
    """Take a fallen friend who is within reach away from an enemy who is still near."""
    state, reach = scene.state, scene.rules.reach
    for friend in sides.friends(state, c):
        if friend.status in ("unconscious", "dying") and distance(c, friend) <= reach:
            if not any(distance(c, foe) < _AWAY // 2 for foe in in_view(scene, c)):
                return None
            action = Action(deeds.shared(state, places.DRAG, c).verb, c.name, (friend.name,))
            if movement.pace(scene, c) and deeds.is_legal(state, action):
                return partial(_attempt, scene, action)
    return None


def shut_out(scene: Scene[State], c: Combatant, foes: list[Combatant]) -> Errand | None:
    """Close a door within reach, if then none of some enemies would see."""
    state = scene.state
    for name in doors.within_reach(state, c) if state.site.opened else ():
        if name in state.site.opened:
            trial, action = state.copy(()), deeds.shared(state, doors.CLOSE, c, door=name)
            walls.set_open(trial, state.terrain.walls[name], False)
            if not any(sight.notices(trial, foe, c) for foe in foes) and deeds.is_legal(
                state, action
            ):
                return partial(_attempt, scene, action)
    return None


def has_a_way_out(scene: Scene[State], c: Combatant) -> bool:
    state = scene.state
    if not movement.pace(scene, c) and not scene.rules.ground_covered(state, c):
        return False
    if not state.terrain.matters or not (extent := state.terrain.layout.extent):
        return True
    return routes.route(state, c, extent[0] - _AWAY, extent[1] - _AWAY).found


def _attempt(scene: Scene[State], action: Action) -> None:
    """Others who moved in the same instant may have spoiled it."""
    if deeds.is_legal(scene.state, action):
        perform(scene, action)


def give_up(scene: Scene[State], c: Combatant) -> None:
    if scene.why and c.status == "active":
        scene.why.tell(f"{c.name} can harm no one.", c, public=True)
        scene.why.note(SAFETY, f"{c.name} is outmatched", c)
    deeds.flee(scene, c)
