"""What a simulation assumes, and what it ignores, in sentences."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict

from calledshot.core import outcome, sides, walls
from calledshot.core.combatant import Carried, Combatant
from calledshot.core.missions import items
from calledshot.core.missions.records import Mission
from calledshot.core.sheets import Weapon
from calledshot.core.space.features import FOR_GOOD
from calledshot.core.state import State
from calledshot.core.tactics import loop
from calledshot.core.views import facts
from calledshot.core.weights import CARELESS, STYLES, WeightsEntry
from calledshot.text.names import listed, some_of

MOST_NAMED = 6


def assumptions(state: State) -> list[str]:
    """The tactics that a simulation plays, and whatever in the encounter it makes no use of."""
    habits: dict[str, list[Combatant]] = defaultdict(list)
    for c in state.combatants.values():
        if c.status == "active" and c.sheet.fights and not sides.is_neutral(state, c):
            habits[_tactics_of(c)].append(c)
    told = [
        f"Tactics for {'everyone' if len(habits) == 1 else _names(group)}: {tactics}."
        for tactics, group in habits.items()
    ]
    told += _of_mission(state)
    routs = state.mission and any(side.breaks for side in state.mission.sides)
    if not (routs or any(c.sheet.nerve for c in state.combatants.values())):
        told.append("No sheet says when to flee, so only those who can no longer fight give up.")
    if state.round:
        told.append(f"Each fight goes on from round {state.round}, as the game stands.")
    if house_rules := state.setup.house_rules:
        switches = (
            f"{name} (a table)" if isinstance(value, list | dict) else f"{name}={value}"
            for name, value in house_rules.items()
        )
        told.append(f"House rules: {listed(switches)}.")
    if hidden := [c for c in state.combatants.values() if c.hidden]:
        told.append(f"No one searches for the hidden ({_names(hidden)}), who show by attacking.")
    if state.ground or items.lying(state):
        orders = (c.sheet.orders for c in state.combatants.values())
        wanted = any(g.item for g in state.goals) or any(o and o.kind == "fetch" for o in orders)
        but = ", but for what a goal or an order names" * wanted
        told.append(f"Gear on the ground stays there{but}.")
    told += _of_supplies(state)
    told += _of_terrain(state)
    told += [sentence for plugin in state.setup.plugins for sentence in plugin.ignored(state)]
    return [*told, _ending(state)]


def _ending(state: State) -> str:
    stalled = f"after {loop.IDLE_ROUNDS} idle rounds or {loop.HARMLESS_ROUNDS} harmless ones"
    if state.mission and (decided := outcome.of(state)):
        return f"This fight is decided already, so nothing is played. {decided.why}"
    if not state.goals:
        return (
            "A fight stops when one side is left standing, so the dying may yet be saved or lost. "
            f"It is a draw if no side is, or {stalled}."
        )
    timed = any(goal.last_round for goal in state.goals)
    return (
        "A fight stops once the goals decide it, so the dying may yet be saved or lost. It is a "
        f"draw if every side has lost, if enemies win at once, or {stalled}"
        + " when no goal's round is still to come" * timed
        + "."
    )


def _of_mission(state: State) -> list[str]:
    """What goals, orders and the sides' own keys make of the tactics."""
    mission, told = state.mission or Mission(), []
    standing = [c for c in state.combatants.values() if c.status == "active"]
    if any(goal.status == "open" and goal.kind != "protect" for goal in mission.goals):
        told.append(
            "Each side shares out its own goals, and knows its enemies' goals and works against "
            "them. No one bluffs, bargains or takes a hostage."
        )
    ordered: dict[str, list[Combatant]] = defaultdict(list)
    for c in standing:
        if c.sheet.orders:
            ordered[" ".join(c.sheet.orders).strip()].append(c)
    if ordered:
        orders = "; ".join(f"{_names(group)}: {order}" for order, group in ordered.items())
        told.append(f"Orders come before goals, while they can be carried out ({orders}).")
    if neutral := [c for c in standing if sides.is_neutral(state, c)]:
        told.append(f"Neutrals ({_names(neutral)}) hide or run, and are hit only by mischance.")
    if idle := [c for c in standing if not c.sheet.fights and not sides.is_neutral(state, c)]:
        told.append(f"Those who never attack ({_names(idle)}) keep no side in the fight.")
    present = facts.sides(state)
    teams = (tuple(s for s in present if sides.friendly(state, side, s)) for side in present)
    told += [f"Allies ({listed(t)}) each count a win." for t in dict.fromkeys(teams) if t[1:]]
    for side in mission.sides:
        if side.breaks and side.name in present:
            share = side.breaks[0] / side.breaks[1]
            led = f", or {share / 2:.0%} with {side.leader} among them" * bool(side.leader)
            told.append(f"All of {side.name} flee once {share:.0%} of them are down{led}.")
    return told


def _of_supplies(state: State) -> list[str]:
    endless = [
        c
        for c in state.combatants.values()
        if c.status == "active" and sides.fights(state, c) and any(map(_never_runs_out, c.gear))
    ]
    told = f"With no count of spare rounds, ammunition never runs out ({_names(endless)})."
    return [told] if endless else []


def _never_runs_out(item: Carried[Weapon]) -> bool:
    weapon = item.weapon
    counted = weapon.consumable or (weapon.capacity and item.spares is not None)
    return weapon.nature != "melee" and not counted


def _of_terrain(state: State) -> list[str]:
    layout, told = state.terrain.layout, []
    if state.terrain.matters:
        told.append(
            "Tactics know the plan of the map, but only the enemies whom their side has seen or "
            "heard fire, and go looking for the rest. They never smash a wall or window, throw "
            "smoke or shoot blind. They take the shortest way even past an enemy, and shut a door "
            "only to hide."
        )
        ridden = {c.rides for c in state.combatants.values()}
        mounts = [c for c in state.combatants.values() if c.name in ridden]
        if mounts and layout.walls:
            told.append(f"Whatever is ridden ({_names(mounts)}) fits wherever a person does.")
        if secret := [wall.name for wall in layout.walls if walls.is_secret(state, wall)]:
            told.append(
                f"The side {state.players} finds no secret door ({some_of(secret, MOST_NAMED)}) "
                "until an enemy opens it."
            )
        doors = (wall for wall in layout.walls if wall.locked == FOR_GOOD)
        if locked := [wall.name for wall in doors if walls.is_locked(state, wall)]:
            told.append(f"No one unlocks a door for them ({some_of(locked, MOST_NAMED)}).")
    elif layout.extent:
        told.append("The terrain is only drawn (terrain: drawn), so each fight is in the open.")
    if layout.fog:
        told.append("fog: yes only hides things from the players, so it changes nothing here.")
    return told


def _tactics_of(c: Combatant) -> str:
    sheet = c.sheet
    parts = [sheet.style]
    if sheet.style != CARELESS:
        parts += [f"no {habit}" for habit in sorted(sheet.avoids)]
    usual, own = asdict(STYLES[sheet.style]), asdict(sheet.weights)
    parts += [
        f"{name} {own[name]:g}" for name in WeightsEntry.model_fields if own[name] != usual[name]
    ]
    if sheet.prefers:
        parts.append(f"after {sheet.prefers} first")
    if nerve := sheet.nerve:
        when = [f"at {float(nerve.health):.0%} health"] if nerve.health is not None else []
        parts.append(f"fleeing {listed(when + ['when alone'] * nerve.alone, 'or')}")
    return ", ".join(parts)


def _names(group: list[Combatant]) -> str:
    return some_of((c.name for c in group), MOST_NAMED)
