"""The pages: the report, character sheets and the GM's screen. Each needs no other file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from calledshot.analysis import embedding
from calledshot.core.combatant import Combatant
from calledshot.core.commands.forms import usage
from calledshot.core.plugins.tables import every_table
from calledshot.core.state import State
from calledshot.export.record import Record
from calledshot.game.journal.passages import is_major
from calledshot.text import pages
from calledshot.text.units import show_length

MOST_ON_SCREEN = 12
MOST_IN_A_GROUP = 4
MOST_BOXES = 60


class Arm(NamedTuple):
    name: str
    figures: str
    bands: str
    rounds: int
    capacity: int


def report(record: Record) -> str:
    replays, viewer = record.replays(), embedding.viewer()
    return _page("report", record, is_major=is_major, replays=replays, viewer=viewer)


def sheets(record: Record) -> str:
    """One for each combatant whose numbers the reader may see."""
    return _page("sheets", record, people=[record.state.combatants[name] for name in record.cards])


def screen(record: Record) -> str:
    state = record.state
    rules = state.setup.rules
    groups: dict[object, list[Combatant]] = {}
    for c in state.combatants.values():
        weapons = (item.weapon for item in c.gear)
        groups.setdefault((c.side, c.hidden, c.arrives, c.sheet, *weapons), []).append(c)
    tables = {table.name: table for table in every_table(rules.package)}
    shown = list(groups.values())[:MOST_ON_SCREEN]
    house_rules = state.setup.house_rules.items()
    return _page(
        "screen",
        record,
        groups=[(group, _conditions(record, group)) for group in shown],
        left_off=sum(map(len, list(groups.values())[MOST_ON_SCREEN:])),
        tables=[tables[name] for name in rules.screen_tables],
        switches=[
            (name, value) for name, value in house_rules if not isinstance(value, dict | list)
        ],
        verbs=[(usage(verb), verb) for plugin in state.setup.plugins for verb in plugin.verbs],
    )


def _conditions(record: Record, group: list[Combatant]) -> list[str]:
    """The lines of a group's condition: one for all, or else each member's own."""

    def condition(c: Combatant) -> list[str]:
        meters = record.cards[c.name].meters[:2]
        figures = [f"{meter.label.lower()} {meter.value}/{meter.maximum}" for meter in meters]
        return figures if c.status == "active" else [c.status]

    if all(condition(c) == condition(group[0]) for c in group):
        return condition(group[0])
    lines = [f"{c.name}: {', '.join(condition(c))}" for c in group]
    return lines if len(lines) <= MOST_IN_A_GROUP else [*lines[: MOST_IN_A_GROUP - 1], "…"]


def _arms(state: State, c: Combatant) -> Iterator[Arm]:
    rules = state.setup.rules
    for index, item in enumerate(c.gear):
        holding = c.copy()
        holding.in_hand = index
        bands = [
            f"{band.name} ≤ {show_length(band.limit, rules.unit)}".replace(" ", "\xa0")
            for band in rules.bands(state, holding)
        ]
        figures = ", ".join(filter(None, (rules.stat_line(item.weapon), item.load)))
        yield Arm(item.name, figures, ", ".join(bands), item.rounds, item.weapon.capacity)


def _page(name: str, record: Record, **values: object) -> str:
    return pages.render(
        "calledshot.export",
        f"pages/{name}.html",
        record=record,
        stats=record.state.setup.rules.stats,
        arms=lambda c: list(_arms(record.state, c)),
        most_boxes=MOST_BOXES,
        **values,
    )
