"""Where a thing is that goals and orders speak of: an item, or else a piece of gear."""

from __future__ import annotations

from dataclasses import dataclass

from calledshot.core.combatant import Combatant
from calledshot.core.missions.records import Item
from calledshot.core.state import State


@dataclass(slots=True)
class Whereabouts:
    x: int
    y: int
    holder: Combatant | None


def all_of(state: State) -> tuple[Item, ...]:
    return state.mission.items if state.mission else ()


def lying(state: State) -> list[Item]:
    return [item for item in all_of(state) if not item.holder]


def held_by(state: State, c: Combatant) -> list[str]:
    return [item.name for item in all_of(state) if item.holder == c.name]


def names(state: State) -> list[str]:
    gear = [item.weapon.name for c in state.combatants.values() for item in c.gear]
    dropped = [each.item.weapon.name for each in state.ground]
    return list(dict.fromkeys((*(item.name for item in all_of(state)), *gear, *dropped)))


def find(state: State, name: str) -> Whereabouts | None:
    if holder := holder_of(state, name):
        return Whereabouts(holder.x, holder.y, holder)
    for item in all_of(state):
        if item.name == name:
            return Whereabouts(item.x, item.y, None)
    dropped = (each for each in state.ground if each.item.weapon.name == name)
    return next((Whereabouts(each.x, each.y, None) for each in dropped), None)


def holder_of(state: State, name: str) -> Combatant | None:
    for item in all_of(state):
        if item.name == name:
            return state.combatants.get(item.holder)
    for c in state.combatants.values():
        if any(carried.weapon.name == name for carried in c.gear):
            return c
    return None


def hand(state: State, name: str, c: Combatant, keeps: bool = True) -> None:
    """Give an item to a combatant; or unless it `keeps` it, leave it where that one stands."""
    assert state.mission
    moved = Item(name, c.x, c.y, c.name if keeps else "")
    items = tuple(moved if item.name == name else item for item in state.mission.items)
    state.mission = state.mission._replace(items=items)
