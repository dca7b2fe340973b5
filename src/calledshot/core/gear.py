"""Hands and gear: drawing, firing, reloading, dropping and handing over."""

from __future__ import annotations

from collections.abc import Collection

from calledshot.core.combatant import EMPTY_HANDED, Carried, Combatant
from calledshot.core.memo import remembered
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.sheets import Weapon
from calledshot.core.state import Dropped, State
from calledshot.errors import Refused
from calledshot.text.names import Taken, hint, matches, pick, plural, quoted

HANDS = SHARED.ours(
    "hands-and-gear",
    "Hands and gear",
    "Naming another weapon in an attack draws it. What is dropped stays on the map, and is picked "
    "up or handed over within reach, with its rounds and spares.",
)
SPARE_ROUNDS = SHARED.ours(
    "spare-rounds",
    "Spare rounds",
    "Spare rounds are unlimited unless the weapon lists them, and are then counted by load. "
    "Changing the load puts the rounds taken out back among the spares.",
)

BARE_HANDS = ("hands", "bare hands", "fists", "unarmed", "none")

Gear = tuple[Carried[Weapon], ...]


def find(c: Combatant, typed: str) -> int:
    """The index in `gear` of a weapon named in a command; EMPTY_HANDED for bare hands."""
    for index, item in enumerate(c.gear):
        if item.name == typed:
            return index
    names = [item.name for item in c.gear]
    if not matches(typed, names) and matches(typed, BARE_HANDS):
        return EMPTY_HANDED
    if not matches(typed, names, abbreviate=True):
        words = [name for name in names if matches(typed, name.split())]
        if len(words) == 1:
            return names.index(words[0])
        advice = hint(typed, names) if names else f"{c.name} carries nothing."
        raise Refused(f"{c.name} does not have {quoted(typed)}. {advice}")
    return names.index(pick(typed, names, "weapon", abbreviate=True))


def chosen(c: Combatant, typed: str | None) -> int:
    """The weapon that a command names, or else the one in hand."""
    return c.in_hand if typed is None else find(c, typed)


def unused_name(name: str, taken: Collection[str]) -> str:
    """The name, numbered if it is taken."""
    return Taken(taken).give(name)


def fresh(weapon: Weapon) -> Carried[Weapon]:
    return Carried(weapon, weapon.name, weapon.capacity, weapon.load, weapon.spares)


def put(c: Combatant, index: int, item: Carried[Weapon]) -> None:
    c.gear = _replaced(c.gear, index, item)


def _replaced(gear: Gear, index: int, item: Carried[Weapon]) -> Gear:
    return (*gear[:index], item, *gear[index + 1 :])


def add(c: Combatant, *items: Carried[Weapon]) -> int:
    """Stow items, and give the last one's index. Consumables of one kind are counted together."""
    gear, names, index = [*c.gear], Taken(own.name for own in c.gear), EMPTY_HANDED
    stacks = {id(own.weapon): place for place, own in reversed([*enumerate(gear)])}
    for item in items:
        if item.weapon.consumable and id(item.weapon) in stacks:
            index = stacks[id(item.weapon)]
            gear[index] = gear[index]._replace(rounds=gear[index].rounds + item.rounds)
        else:
            index = stacks[id(item.weapon)] = len(gear)
            gear.append(item._replace(name=names.give(item.weapon.name)))
    c.gear = tuple(gear)
    return index


def receive(c: Combatant, item: Carried[Weapon]) -> int:
    """As `add`, but an empty hand takes it, unless it is a consumable."""
    index = add(c, item)
    if c.in_hand == EMPTY_HANDED and not item.weapon.consumable:
        c.in_hand = index
    return index


def remove(c: Combatant, index: int, count: int | None = None) -> Carried[Weapon]:
    """Take an item away; of a consumable, `count` of them if that is given."""
    item = c.gear[index]
    if count is not None and item.weapon.consumable:
        if count > item.rounds:
            raise Refused(f"{c.name} has only {item.rounds} of the {item.name}.")
        if count < item.rounds:
            put(c, index, item._replace(rounds=item.rounds - count))
            return item._replace(rounds=count)
    c.gear = c.gear[:index] + c.gear[index + 1 :]
    if c.in_hand >= index:
        c.in_hand = EMPTY_HANDED if c.in_hand == index else c.in_hand - 1
    return item


def let_fall(state: State, c: Combatant, index: int, count: int | None = None) -> Carried[Weapon]:
    """Leave an item on the ground, at no cost."""
    item = remove(c, index, count)
    state.ground = (*state.ground, Dropped(item, c.x, c.y, c.name if c.hidden else ""))
    return item


def draw(scene: Scene[State], c: Combatant, index: int) -> None:
    """Ready a weapon, unless it is already in hand."""
    if index == c.in_hand:
        return
    if index != EMPTY_HANDED:
        scene.rules.spend(scene, c, "draw", index)
        if scene.why:
            scene.why.tell(f"{c.name} draws the {c.gear[index].name}.", c, public=True)
    c.in_hand = index


def check_rounds(c: Combatant, index: int, rounds: int) -> None:
    """Refuse to fire more rounds than a weapon holds."""
    item = c.gear[index]
    if not item.weapon.capacity or item.rounds >= rounds:
        return
    if item.weapon.consumable:
        raise Refused(f"{c.name} has no {item.name} left.")
    if not item.rounds:
        raise Refused(f"{c.name}'s {item.name} has no ammunition. Reload it first.")
    raise Refused(
        f"{c.name}'s {item.name} has ammunition for {plural(item.rounds, 'round')}, and that takes "
        f"{rounds}. Reload, or fire fewer."
    )


def fire(scene: Scene[State], c: Combatant, index: int, rounds: int) -> None:
    """Spend rounds that the weapon is known to hold."""
    scene.fired[c.name] += rounds
    c.gear = _after_firing(c.gear, index, rounds)


@remembered(8192)
def _after_firing(gear: Gear, index: int, rounds: int) -> Gear:
    item = gear[index]
    fired = item._replace(rounds=item.rounds - rounds) if item.weapon.capacity else item
    return _replaced(gear, index, fired)


def next_load(item: Carried[Weapon]) -> str | None:
    """The load with which to refill a weapon: its own while that lasts. None if there is none."""
    if item.weapon.consumable or not item.weapon.capacity:
        return None
    if item.spares is None:
        return item.load
    loads = [load for load, count in item.spares if count]
    return item.load if item.load in loads else next(iter(loads), None)


def reload(scene: Scene[State], c: Combatant, index: int, load: str | None = None) -> None:
    """One reload action, with the given load or else the next one."""
    item = c.gear[index]
    if item.weapon.consumable or not item.weapon.capacity:
        raise Refused(f"The {item.name} takes no ammunition.")
    if load is None:
        load = next_load(item) if not item.rounds else item.load
    kept = item.rounds if load == item.load else 0
    if kept >= item.weapon.capacity:
        raise Refused(f"{c.name}'s {item.name} is already full.")
    rounds = min(item.weapon.capacity - kept, scene.rules.reload_size(c, item.weapon))
    spares = item.spares
    if load is None or (spares is not None and not dict(spares).get(load)):
        kind = f"{load} " if load else ""
        raise Refused(f"{c.name} has no spare {kind}ammunition for the {item.name}.")
    if spares is not None:
        left = dict(spares)
        rounds = min(rounds, left[load])
        left[load] -= rounds
        left[item.load] = left.get(item.load, 0) + item.rounds - kept
        spares = tuple(left.items())
    scene.rules.spend(scene, c, "reload", index)
    put(c, index, Carried(item.weapon, item.name, kept + rounds, load, spares))
    if scene.why:
        done = f"{c.name} reloads the {item.name}"
        loaded = plural(kept + rounds, f"{load} round".strip())
        scene.why.tell(f"{done}: {loaded}.", c, public=f"{done}.")
        if spares is not None:
            scene.why.note(SPARE_ROUNDS, f"{plural(dict(spares)[load], 'spare round')} left", c)
