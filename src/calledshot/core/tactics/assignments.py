"""Sharing out a side's goals, and what it must deny the enemy, among its combatants."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import hypot
from typing import Literal

from calledshot.core import sides
from calledshot.core.combatant import Combatant
from calledshot.core.missions import goals, items
from calledshot.core.missions.records import Goal
from calledshot.core.space import routes
from calledshot.core.state import State
from calledshot.text.names import matches


@dataclass(slots=True)
class Duty:
    kind: Literal["post", "endure", "fetch", "hand on", "go", "guard", "watch", "deny"]
    what: str = ""
    """The item, zone or combatant that it is about."""
    goal: Goal | None = None
    """None if it is an order, or is otherwise not to be put off."""


def duty_of(state: State, c: Combatant) -> Duty | None:
    """The most pressing."""
    if not (state.mission or c.sheet.orders):
        return None
    camp = sides.camp_of(state, c.side)
    own: list[Goal] = []
    others: list[Goal] = []
    for goal in state.goals:
        if goal.status == "open":
            (own if goal.side in camp else others).append(goal)
    if own and (duty := _as_a_carrier(state, c, own)):
        return duty
    if c.sheet.orders and (duty := next(_ordered(state, c), None)):
        return duty
    if sides.is_neutral(state, c):
        return None
    fights = sides.fights(state, c)
    duty = _fetching(state, c, own, fights) or _getting_there(state, c, own, others, fights)
    return _defensive(state, c, own, others) if fights and not duty else duty


def _as_a_carrier(state: State, c: Combatant, own: list[Goal]) -> Duty | None:
    for goal in own:
        if goal.kind == "bring" and (holder := items.holder_of(state, goal.item)):
            if holder is c and not (c.rides or _is_mobile(state, c)):
                return Duty("hand on", goal.item)
            if holder.status == "active" and _takes(c, holder):
                return Duty("go", goal.zone)
    return None


def _fetching(state: State, c: Combatant, own: list[Goal], fights: bool) -> Duty | None:
    """To fetch an item, or else to escort the first who fetches or has one."""
    escort = None
    for goal in own:
        if goal.kind == "bring" and (place := items.find(state, goal.item)):
            ward = place.holder
            if ward is None or ward.status != "active":
                ward = _runner(state, goal, place)
            if ward is c:
                return Duty("fetch", goal.item, goal)
            if fights and ward and not escort and sides.friendly(state, c.side, ward.side):
                escort = Duty("guard", ward.name, goal)
    return escort


def _getting_there(
    state: State, c: Combatant, own: list[Goal], others: list[Goal], fights: bool
) -> Duty | None:
    for goal in own:
        if goal.kind != "reach":
            continue
        bound = [o for o in sides.meant_by(state, goal) if o.status == "active"]
        if any(_takes(c, o) for o in bound):
            return Duty("go", goal.zone, goal)
        if not (goal.who or c.gear) and any(o.rides == c.name for o in state.combatants.values()):
            return Duty("post")  # A mount goes where it is ridden.
        for o in bound if fights else ():
            if not (o.arrives or goals.is_in(state, o, goal.zone)):
                return Duty("guard", o.name, goal)
    for goal in others:
        if goal.kind == "reach" and goal.who and c in sides.meant_by(state, goal):
            return Duty("go", goal.zone, goal)
    return None


def _defensive(state: State, c: Combatant, own: list[Goal], others: list[Goal]) -> Duty | None:
    for goal in own:
        if goal.kind == "hold":
            return Duty("go", goal.zone)
    for goal in own:
        for ward in _standing(state, goal.who) if goal.kind == "protect" else ():
            helpless = not ward.sheet.fights and sides.friendly(state, c.side, ward.side)
            if helpless and c is _minder(state, c, ward):
                return Duty("guard", ward.name, goal)
    hunts: list[Goal] = []
    for goal in others:
        if not sides.hostile(state, c.side, goal.side):
            continue
        place = items.find(state, goal.item) if goal.kind == "bring" else None
        if place and (place.holder is None or sides.friendly(state, c.side, place.holder.side)):
            return Duty("watch", goal.item, goal)
        if goal.kind == "hold":
            return Duty("go", goal.zone, goal._replace(by=goal.until))
        if goal.zone:
            return Duty("deny", goal.zone, goal)
        if goal.kind == "defeat":
            hunts.append(goal)
    return _lasting(state, c, own, hunts)


def _lasting(state: State, c: Combatant, own: list[Goal], hunts: list[Goal]) -> Duty | None:
    """With no one to defeat: to guard whoever the enemy hunts, or to stay alive."""
    kinds = [goal.kind for goal in own]
    if "defeat" in kinds:
        return None
    for goal in hunts:
        hunted = [o for o in _standing(state, goal.who) if sides.friendly(state, c.side, o.side)]
        if hunted and c not in hunted:
            return Duty("guard", hunted[0].name, goal)
        if hunted and (goal.by or len(hunted) <= len(_fighters(state, c.side)) // 2):
            return Duty("endure")
    return Duty("endure") if "survive" in kinds else None


def _ordered(state: State, c: Combatant) -> Iterator[Duty]:
    """An order that cannot be carried out gives way to the goals, as does `fetch` once done."""
    kind, what = c.sheet.orders or ("", "")
    if kind == "hold":
        yield Duty("post")
    elif kind == "go":
        zones = [zone.name for zone in (*state.terrain.layout.zones, *state.site.smoke)]
        yield from (Duty("go", zone) for zone in matches(what, zones))
    elif kind == "guard":
        wards = (o for o in sides.named(state, what) if o is not c and not o.arrives)
        yield from (Duty("guard", o.name) for o in wards if o.status == "active")
    elif kind == "fetch":
        for name in matches(what, items.names(state)):
            place = items.find(state, name)
            lies = place and (place.holder is None or place.holder.status != "active")
            if lies and _is_mobile(state, c):
                yield Duty("fetch", name)


def _takes(c: Combatant, other: Combatant) -> bool:
    """Whether the other goes where `c` does: as itself, its mount, or a fellow rider."""
    return other is c or (bool(c.rides) and c.rides in (other.name, other.rides))


def _is_mobile(state: State, c: Combatant) -> bool:
    return state.setup.rules.ground_covered(state, c) > 0


def _standing(state: State, who: str) -> list[Combatant]:
    return [c for c in sides.named(state, who) if c.status == "active" and not c.arrives]


def _able(state: State, side: str) -> list[Combatant]:
    """Those of a side and its allies who are here and standing, less any vehicles."""
    camp = sides.camp_of(state, side)
    return [
        c
        for c in state.combatants.values()
        if c.side in camp and c.status == "active" and not c.arrives
        if state.setup.rules.fights(c) or not c.sheet.fights
    ]


def _fighters(state: State, side: str) -> list[Combatant]:
    return [c for c in _able(state, side) if c.sheet.fights]


def _minder(state: State, c: Combatant, ward: Combatant) -> Combatant | None:
    """The nearest with no orders, if the side has two others to do the fighting."""
    free = [o for o in _fighters(state, c.side) if not o.sheet.orders and _is_mobile(state, o)]
    return _nearest(state, free, ward.x, ward.y) if len(free) > 2 else None


def _runner(state: State, goal: Goal, place: items.Whereabouts) -> Combatant | None:
    """Whoever is under orders to fetch it, or else the nearest with no others; fighters first."""
    told, fighters, others = list[Combatant](), list[Combatant](), list[Combatant]()
    for c in _able(state, goal.side):
        orders = c.sheet.orders
        if orders and orders.kind == "fetch" and matches(orders.what, [goal.item]):
            told.append(c)
        elif not (orders and any(_ordered(state, c))):
            (fighters if c.sheet.fights else others).append(c)
    for among in (told, fighters, others):
        if among and (runner := _nearest(state, among, place.x, place.y)):
            return runner
    return None


def _nearest(state: State, among: list[Combatant], x: int, y: int) -> Combatant | None:
    """Of those who can move. By the way there, or two on a wall's sides would swap the job."""
    best, least = None, 0
    away = {c: hypot(c.x - x, c.y - y) for c in among}
    for c in sorted(away, key=away.__getitem__):
        if best and away[c] >= least:
            break
        way = routes.route(state, c, x, y, picks=True)
        if way.found and (best is None or way.length < least) and _is_mobile(state, c):
            best, least = c, way.length
    return best
