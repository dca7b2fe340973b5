"""The one policy: whom to fight and how, among the options that a rule set lists and values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from typing import Any

from calledshot.core import gear
from calledshot.core.combatant import EMPTY_HANDED, Combatant
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.sides import answers_to, is_foe
from calledshot.core.space import distance
from calledshot.core.state import State
from calledshot.core.tactics.targets import C, candidates, in_view, is_in_view
from calledshot.text.units import METER

POLICY = SHARED.ours(
    "policy",
    "How tactics choose",
    "Tactics take the attack that should drop someone soonest, counting the turns to get ready. "
    "They favor the dangerous, and one who is upon them, and pass over one whom enough friends are "
    "already after. They keep to a target while they can attack it from where they are. A move "
    "must pay for the fire that it draws, and no one charges a gun bare-handed for a poor chance.",
)

LAST_RESORT, WAITING, POOR, FAIR = range(4)
"""The ranks of options. Any of a higher rank is taken before all of a lower."""

_LOYALTY = 1.02
"""Enough to keep to one target among equals."""
_BACK_TURNED = 0.05
_HARMLESS = 0.1
"""The threat that even a harmless enemy is held to be."""
_ARMED = 0.2
"""The threat of an armed enemy, where a rule set does not say."""
_A_CROWD = 4
"""So many more than two on one target halve its appeal, however little each can do."""
_FORLORN = 0.15
_UNDER_FIRE = 4
_ALL_AS_NEAR = 3.0 * METER
"""Added to each distance, so that a step more or less matters little."""
_IN_COVER = 0.6
_DISARMED, _UNARMED = 0.2, 0.6
_MOST_WEIGHED = 24


@dataclass(slots=True)
class Prospect:
    """One way to deal with one enemy."""

    intent: Any
    """What the rule set's `act` is given for its first turn. None is to wait."""
    foe: Combatant
    worth: float
    """The share of an enemy that each turn of it should put down, once it is under way."""
    delay: float = 0
    """The turns until then."""
    moves: bool = False
    """Whether those turns, or any cover, are given up for a move."""
    rank: int = FAIR
    threat: float | None = None
    """What a turn of that enemy's is worth in return."""


@dataclass(frozen=True, slots=True)
class Menu:
    """What a rule set offers the policy. `stay` means that an option must need no move."""

    options: Callable[[Any, Any, Any, bool], Sequence[Prospect]]
    """Of the scene, the combatant, one enemy and `stay`."""
    others: Callable[[Any, Any, float], Iterable[Prospect]] | None = None
    """Those that are not about one enemy alone, such as a grenade, if worth more than so much."""
    free_step: bool = False
    """Whether one can move at `pace` and attack no worse for it."""
    urgent: Callable[[Any, Any], Any] | None = None
    """The intent, if any, that comes before a move to a better place, such as saving a life."""


def choose(scene: Scene[State], c: Combatant, stay: bool, menu: Menu, keeps: bool = True) -> Any:
    """The intent of the best option, or None. Unless it `keeps` to its target, it looks around."""
    state, weights = scene.state, c.sheet.weights
    known, best = state.combatants.get(c.target), None
    if known and not is_in_view(scene, c, known):
        known = None
    if known and (best := _best(scene, c, menu.options(scene, c, known, stay), False)):
        settled = keeps and best.rank == FAIR and not (best.moves or c.sheet.prefers)
        if settled and known.sheet.fights and (not (upon := _upon(scene, c)) or known in upon):
            return best.intent
    if not (near := candidates(scene, c, weights.choices)):
        c.target = ""
        return None
    found = [best] if best and (known in near or not c.sheet.prefers) else []
    for foe in near:
        if foe is not known:
            found += menu.options(scene, c, foe, stay)
    if len(in_view(scene, c)) > len(near) and all(o.rank == LAST_RESORT for o in found):
        rest = sorted(in_view(scene, c), key=lambda foe: distance(c, foe))[:_MOST_WEIGHED]
        found += [o for foe in rest if foe not in near for o in menu.options(scene, c, foe, stay)]
    if menu.others:
        ready = [o.worth for o in found if o.rank == FAIR and not o.delay]
        found += menu.others(scene, c, max(ready, default=0))
    best = _best(scene, c, found, True)
    c.target = best.foe.name if best else ""
    return best and best.intent


def target(scene: Scene[State], c: C, appeal: Mapping[Any, float]) -> C | None:
    """The present target, or the likeliest next one, for the many turns that need no `choose`.

    `appeal` is the worth of the weapon in hand, at its best, against each sheet.
    """
    foe: Any = scene.state.combatants.get(c.target)
    if (
        foe is None
        or not is_foe(scene.state, c, foe)
        or (foe.in_hand == EMPTY_HANDED and foe.gear)
        # A stand-in is kept only until the preferred target shows.
        or (c.sheet.prefers and not answers_to(foe, c.sheet.prefers))
    ):
        if (foe := _likeliest(scene, c, appeal)) is None:
            return None
        c.target = foe.name
    found: C = foe
    return found


def shoots(c: Combatant) -> bool:
    return c.in_hand != EMPTY_HANDED and c.gear[c.in_hand].weapon.nature != "melee"


def can_fire(c: Combatant) -> bool:
    """Whether one `shoots`, and has not run out."""
    if not shoots(c):
        return False
    item = c.gear[c.in_hand]
    return bool(item.rounds or not item.weapon.capacity) or gear.next_load(item) is not None


def is_forlorn(c: Combatant, foe: Combatant, worth: float, delay: float) -> bool:
    """Whether a bare-handed charge of so many turns is too poor a chance to face a gun for."""
    return delay >= 1 and worth < _FORLORN * c.sheet.weights.caution * delay and shoots(foe)


def _will_do(c: Combatant, o: Prospect) -> bool:
    charges = o.moves and o.rank == LAST_RESORT
    return o.worth > 0 and not (charges and is_forlorn(c, o.foe, o.worth, o.delay))


def _best(
    scene: Scene[State], c: Combatant, options: Sequence[Prospect], among_foes: bool
) -> Prospect | None:
    """Where enemies and friends stand counts only `among_foes`: one foe's options all share it."""
    if len(options) < 2:
        return options[0] if options and _will_do(c, options[0]) else None
    state, weights, best, highest, most = scene.state, c.sheet.weights, None, -1, 0.0
    upon, after = (_upon(scene, c), _after(state, c)) if among_foes else ([], {})
    for option in options:
        if not _will_do(c, option):
            continue
        foe, worth, delay, threat = option.foe, option.worth, option.delay, option.threat
        if threat is None:
            threat = _ARMED * foe.sheet.fights / (1 + (foe.in_hand == EMPTY_HANDED))
        score = (
            _HARMLESS + threat if weights.menace == 1 else (_HARMLESS + threat) ** weights.menace
        )
        if option.moves:
            if shoots(foe):
                delay *= 1 + _UNDER_FIRE * weights.caution * threat
            score /= weights.reluctance * (2 if c.cover or c.behind else 1)
        score /= 1 / worth + delay / weights.patience
        if foe.name == c.target:
            score *= _LOYALTY
        if friends := after.get(foe.name):
            score *= _crowding(state, friends, worth, weights.spread)
        if upon and foe not in upon:
            score *= _BACK_TURNED
        if not foe.sheet.fights:
            score *= _HARMLESS
        if option.rank > highest or (option.rank == highest and score > most):
            best, highest, most = option, option.rank, score
    return best


def _likeliest(scene: Scene[State], c: Combatant, appeal: Mapping[Any, float]) -> Combatant | None:
    """The preferred target, or else one who is near, armed, in the open and easy to hurt."""
    weights, narrow = c.sheet.weights, c.sheet.prefers or c.sheet.weights.choices == 1
    foes = candidates(scene, c, weights.choices) if narrow else in_view(scene, c)
    if len(foes) < 2:
        return foes[0] if foes else None
    x, y, after, best, most = c.x, c.y, _after(scene.state, c), None, 0.0
    focuses = weights.spread < 0
    for foe in foes:
        worth = appeal[foe.sheet]
        score = worth / (hypot(foe.x - x, foe.y - y) + _ALL_AS_NEAR)
        if score > most or focuses:
            if foe.cover or foe.behind:
                score *= _IN_COVER
            if foe.in_hand == EMPTY_HANDED:
                score *= (_DISARMED if foe.gear else _UNARMED) ** weights.menace
            if foe.name in after:
                score *= _crowding(scene.state, after[foe.name], worth, weights.spread)
            if score > most:
                best, most = foe, score
    return best


def _after(state: State, c: Combatant) -> dict[str, list[str]]:
    """Those of a combatant's side who are after each enemy."""
    found: dict[str, list[str]] = {}
    side = c.side
    for other in state.combatants.values():
        if other.target and other.side == side and other.status == "active" and other is not c:
            found.setdefault(other.target, []).append(other.name)
    return found


def _crowding(state: State, friends: list[str], worth: float, spread: float) -> float:
    """What is left of a target's appeal. Those who fire in the same instant may doom it unseen."""
    if spread < 0:
        return float((1 + len(friends)) ** -spread)
    load = (len(friends) - 2) / _A_CROWD if len(friends) > 2 else 0
    if len(state.acting) > 1 and state.setup.rules.simultaneous:
        load += worth * sum(map(state.acting.__contains__, friends))
    return float((1 + load) ** -spread) if load else 1


def _upon(scene: Scene[State], c: Combatant) -> list[Combatant]:
    """The enemies who are within reach, and mean to strike."""
    reach, x, y, found = scene.rules.reach, c.x, c.y, []
    for foe in scene.foes_around(c, c, reach):
        near = -reach <= foe.x - x <= reach and hypot(foe.x - x, foe.y - y, foe.z - c.z) <= reach
        if near and (foe.target == c.name or not (shoots(foe) or foe.in_hand == EMPTY_HANDED)):
            found.append(foe)
    return found
