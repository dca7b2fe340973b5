"""The ways in which a side might play otherwise, each as flags and in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from calledshot.analysis import styles
from calledshot.core import sides
from calledshot.core.combatant import Combatant
from calledshot.core.commands import parser
from calledshot.core.commands.words import quote
from calledshot.core.state import State
from calledshot.core.verbs.table import verbs_of
from calledshot.core.weights import CARELESS, CHOICES
from calledshot.errors import Refused
from calledshot.text.names import listed

EVERYONE = "everyone"
_MOST_GROUPS = 5

_STYLES = {
    "aggressive": "fights aggressively",
    "careful": "fights carefully",
    CARELESS: "takes plain shots at the nearest enemy",
    "coward": "plays safe and runs when hurt",
}
_WEIGHTS = {
    "caution": ("takes more risks", "takes fewer risks"),
    "dodge": ("dodges less", "dodges more"),
    "patience": ("attacks without getting ready", "takes time to get ready"),
    "reluctance": ("moves for any better shot", "keeps to a good place"),
    "menace": ("picks the easiest target", "picks the most dangerous target"),
    "spread": ("fires where the others do", "spreads fire"),
    "haste": ("fights before seeing to the goal", "makes for the goal without stopping"),
    "lurk": ("goes looking for the enemy", "waits for the enemy to come"),
    "retreat": ("stands and shoots", "backs away while shooting"),
    "maiming": ("aims at a limb only with a fair chance", "aims at limbs whenever it pays"),
}
"""What less of a weight, and more of it, looks like."""
_TEMPERS = (
    {"haste": max, "dodge": max},
    {"retreat": max},
    {"caution": max, "reluctance": max, "lurk": max, "dodge": max},
    {"spread": min, "menace": max, "haste": min},
    {"dodge": min, "reluctance": min},
    {"haste": max, "caution": min, "patience": min},
)
"""Weights that go together: a dash, kiting, a siege, focused fire, all-out attack, a rush."""
_ORDERS = {
    "hold": "holds position",
    "go": "makes for the {}",
    "fetch": "goes for the {}",
    "guard": "guards {}",
    "none": "drops any orders",
}


class Tweak(NamedTuple):
    who: str
    """A name, a group or `EVERYONE`."""
    key: str
    """Two tweaks of one `who` and `key` rule each other out."""
    does: str
    tactics: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()


class Plan(NamedTuple):
    tweaks: tuple[Tweak, ...] = ()

    def joined(self, other: Plan) -> Plan:
        """Where they differ, this one stands. What is for everyone comes first, to be overruled."""
        tweaks = {(tweak.who, tweak.key): tweak for tweak in (*other.tweaks, *self.tweaks)}
        return Plan(tuple(sorted(tweaks.values(), key=lambda t: (t.who != EVERYONE, t))))

    def without(self, tweak: Tweak) -> Plan:
        return Plan(tuple(each for each in self.tweaks if each != tweak))

    def applied(self, state: State) -> State:
        settings = (setting for tweak in self.tweaks for setting in tweak.settings)
        return styles.varied(state, settings, (s for tweak in self.tweaks for s in tweak.tactics))

    @property
    def flags(self) -> list[str]:
        given = [("--set", setting) for tweak in self.tweaks for setting in tweak.settings]
        given += [("--tactics", style) for tweak in self.tweaks for style in tweak.tactics]
        return [word for pair in given for word in pair]

    @property
    def story(self) -> str:
        deeds: dict[str, list[str]] = {}
        for tweak in self.tweaks:
            deeds.setdefault(tweak.who, []).append(tweak.does)
        told = (f"{who[:1].upper()}{who[1:]} {listed(does)}." for who, does in deeds.items())
        return " ".join(told) or "No plan that was tried beats playing it as written."


class Camp:
    """A side and its allies, and what they might do."""

    def __init__(self, state: State, names: Sequence[str]) -> None:
        self.state, self.names = state, names
        standing = [c for c in state.combatants.values() if c.status == "active"]
        self._members = [c for c in standing if c.side in names]
        self._fighters = [c for c in self._members if sides.fights(state, c)]
        self._foes = [c for c in standing if sides.hostile(state, names[0], c.side)]

    def in_style(self, style: str) -> Plan:
        tactics = tuple(f"{side}={style}" for side in self.names)
        return Plan((Tweak(EVERYONE, "tactics", _STYLES[style], tactics),))

    def plans(self) -> list[Plan]:
        """Each differs from the encounter in one way. Those that may matter most come first."""
        if not self._fighters:
            return list(self._single_orders())
        sweeping = self._tempers(), self._orders(), self._dashes(), self._styles(), self._targets()
        detailed = self._single_orders(), self._habits(), self._weights()
        plans = (
            plan for kinds in (sweeping, detailed) for row in zip_longest(*kinds) for plan in row
        )
        return list(dict.fromkeys(plan.joined(Plan()) for plan in plans if plan and plan.tweaks))

    def _styles(self) -> Iterator[Plan]:
        for style in _STYLES:
            if any(c.sheet.style != style for c in self._fighters):
                yield self.in_style(style)
        if any(c.sheet.nerve for c in self._fighters):
            yield self._setting(EVERYONE, self._fighters, "flee", "never", "fights to the end")

    def _habits(self) -> Iterator[Plan]:
        for habit in self.state.setup.rules.avoidable:
            if any(habit not in c.sheet.avoids for c in self._fighters):
                tactics = tuple(f"{side}=no {habit}" for side in self.names)
                yield Plan((Tweak(EVERYONE, habit, f"avoids {habit}", tactics),))

    def _tempers(self) -> Iterator[Plan]:
        for temper in _TEMPERS:
            parts = (self._weight(n, end(CHOICES[n])) for n, end in temper.items() if n in CHOICES)
            yield Plan(tuple(tweak for part in parts for tweak in part.tweaks))

    def _weights(self) -> Iterator[Plan]:
        return (self._weight(name, value) for name, values in CHOICES.items() for value in values)

    def _weight(self, name: str, value: float) -> Plan:
        now = [getattr(c.sheet.weights, name) for c in self._fighters]
        state = self.state
        moot = {
            "haste": not state.mission,
            "lurk": not state.terrain.matters,
            "maiming": all(state.setup.rules.injuries(c)[1] is None for c in self._foes),
        }
        if set(now) == {value} or moot.get(name):
            return Plan()
        words = _WEIGHTS.get(name, (f"has less {name}", f"has more {name}"))
        does = words[value > sum(now) / len(now)]
        return self._setting(EVERYONE, self._members, f"weights.{name}", f"{value:g}", does)

    def _targets(self) -> Iterator[Plan]:
        groups = _groups([c for c in self._foes if self.state.setup.rules.fights(c)])
        for name in list(groups)[:_MOST_GROUPS] if len(groups) > 1 else ():
            does = f"attacks {'any ' * (len(groups[name]) > 1)}{name} first"
            yield self._setting(EVERYONE, self._fighters, "target", name, does)

    def _orders(self) -> Iterator[Plan]:
        orders = styles.orders_for(self.state, self.names[0])
        written = any(c.sheet.orders for c in self._fighters)
        for order in (*orders, *["none"] * written, *(f"guard {ward}" for ward in self._wards())):
            yield self._ordered(EVERYONE, self._fighters, order)

    def _dashes(self) -> Iterator[Plan]:
        """Everyone goes for an item at once, flat out."""
        haste = self._weight("haste", max(CHOICES["haste"]))
        for order in styles.orders_for(self.state, self.names[0]):
            if order.startswith("fetch"):
                yield self._ordered(EVERYONE, self._fighters, order).joined(haste)

    def _single_orders(self) -> Iterator[Plan]:
        groups = list(_groups(self._members).items())[:_MOST_GROUPS]
        for order in styles.orders_for(self.state, self.names[0]) if len(groups) > 1 else ():
            for name, members in groups:
                yield self._ordered(f"each {name}" if members[1:] else name, members, order)

    def _wards(self) -> list[str]:
        """Those of the camp on whom a goal turns."""
        goals = self.state.goals
        named = (c for goal in goals if goal.who for c in sides.named(self.state, goal.who))
        return list(dict.fromkeys(c.name for c in named if c in self._members))[:1]

    def _ordered(self, who: str, members: list[Combatant], order: str) -> Plan:
        kind, _, what = order.partition(" ")
        members = [c for c in members if (kind, what) != ("guard", c.name)]
        if all(" ".join(c.sheet.orders or ("none",)).strip() == order for c in members):
            return Plan()
        return self._setting(who, members, "orders", order, _ORDERS[kind].format(what))

    def _setting(self, who: str, members: list[Combatant], key: str, value: str, does: str) -> Plan:
        settings = tuple(f"{quote(word)} {key}={quote(value)}" for word in self._words(members))
        return Plan((Tweak(who, key, does, (), settings),))

    def _words(self, members: list[Combatant]) -> Iterator[str]:
        """Sides, groups and names that `set` takes for just these."""
        left = dict.fromkeys(c.name for c in members)
        for word in dict.fromkeys((*(c.side for c in members), *map(sides.group_of, members))):
            if (meant := self._meant(word)) and all(name in left for name in meant):
                left = {name: None for name in left if name not in meant}
                yield word
        yield from left

    def _meant(self, word: str) -> tuple[str, ...]:
        """A word that abbreviates one combatant's name means that one, though it is a side's."""
        try:
            line = f"set {quote(word)} flee=never"
            return parser.parse(self.state, line, verbs_of(self.state.setup)).targets
        except Refused:
            return ()


def _groups(combatants: Iterable[Combatant]) -> dict[str, list[Combatant]]:
    groups: dict[str, list[Combatant]] = {}
    for c in combatants:
        groups.setdefault(sides.group_of(c), []).append(c)
    return {name if some[1:] else some[0].name: some for name, some in groups.items()}
