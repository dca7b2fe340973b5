"""The board: whose turn it is, who is next, and everyone's condition, a line each."""

from __future__ import annotations

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text

from calledshot.cli import story
from calledshot.cli.output import text
from calledshot.core import outcome, turns
from calledshot.core.combatant import EMPTY_HANDED, Combatant
from calledshot.core.display import Meter
from calledshot.core.state import State
from calledshot.text.units import show_duration

_NEXT_AT_MOST = 4
_BAR = 6


def coming(state: State) -> list[str]:
    """The turns still to come this round, by name, beginning with whoever is up."""
    slots = state.setup.rules.track(state) if state.acting else ()
    later = [name for slot in slots for name in slot.names]
    for name in state.acting:
        if name in later:
            later.remove(name)
    standing = {c.name for c in turns.standing(state)}
    return [*state.acting, *(name for name in later if name in standing)]


def turn_line(state: State) -> Text:
    decided = outcome.of(state)
    over = f"  {decided.why}" if decided else ""
    if not state.acting:
        clock = f" The clock is at {show_duration(state.ms)}." if state.ms else ""
        return text(f"No one is up.{clock} Type initiative to start a round.{over}", "cyan")
    slots = state.setup.rules.track(state)
    up, *later = coming(state)
    # Only a numbered stop, such as a phase or a count, says more than who is up.
    numbered = slots and up in slots[0].names and any(map(str.isdigit, slots[0].label))
    label = f", {slots[0].label.lower()}" if numbered else ""
    following = ", ".join(later[:_NEXT_AT_MOST]) + ("…" if len(later) > _NEXT_AT_MOST else "")
    return Text.assemble(
        text(f"Round {state.round}{label}.", "cyan"),
        "  Up: ",
        text(up, "bold"),
        text(f".  Next: {following or 'a new round'}{'' if following.endswith('…') else '.'}"),
        text(over, "bold yellow"),
    )


def rows(state: State, combatants: Iterable[Combatant]) -> Table:
    table = Table.grid(padding=(0, 1))
    for _ in range(4):
        table.add_column(no_wrap=True, max_width=24)
    table.add_column(overflow="fold")
    for c in combatants:
        is_up = state.acting[:1] == (c.name,)
        down = "" if c.status == "active" else "dim"
        table.add_row(
            Text("▶" if is_up else " ", "bold cyan"),
            text(c.name, "bold" if is_up else down),
            text(c.side, "blue" if c.side == state.players else "magenta"),
            story.gauge(state.setup.rules.health(c), _BAR),
            Text(", ").join(_condition(state, c)),
        )
    return table


def _spent(meter: Meter) -> int:
    return meter.value if meter.rising else meter.maximum - meter.value


def _condition(state: State, c: Combatant) -> list[Text]:
    card = state.setup.rules.card(state, c)
    parts = [] if c.status == "active" else [story.status(c)]
    # The first meter always, the second once it has moved, and the others once they matter.
    parts += [
        text(f"{meter.label.lower()} {meter.value}/{meter.maximum}")
        for place, meter in enumerate(card.meters)
        if not place or _spent(meter) > (meter.maximum / 4 if place > 1 else 0)
    ]
    parts += [
        text(f"{area.name} {area.wounds}/{area.limit}", story.AREA_STYLES[area.condition])
        for area in card.body
        if area.condition != "whole"
    ]
    if c.status == "active" and c.in_hand != EMPTY_HANDED:
        held = c.gear[c.in_hand]
        rounds = f" {held.rounds}/{held.weapon.capacity}" if held.weapon.capacity else ""
        parts.append(text(held.name + rounds, "red" if rounds and not held.rounds else "dim"))
    return parts + [text(tag, "italic") for tag in story.tags(state, c)]
