"""Steps and combatants, as the terminal shows them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from textwrap import TextWrapper
from typing import Any

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from calledshot.cli.output import text
from calledshot.core.combatant import Combatant
from calledshot.core.display import BodyArea, Meter
from calledshot.core.state import State
from calledshot.core.views import facts
from calledshot.core.working import Line
from calledshot.game.journal.passages import is_major, passages_of
from calledshot.game.journal.step import Step
from calledshot.text.names import listed, plural

STATUS_STYLES = {"active": "green", "unconscious": "yellow", "dying": "red", "dead": "bold red"}
AREA_STYLES = {
    "whole": "dim",
    "hurt": "yellow",
    "critical": "bold red",
    "unusable": "red",
    "destroyed": "bold white on red",
}
GOAL_MARKS = {"open": ("○", "yellow"), "met": ("✓", "green"), "failed": ("✗", "red")}
BAR = 10


def show_steps(console: Console, steps: Iterable[Step], explain: bool) -> None:
    parts = (step.lines for step in steps) if explain else passages_of(steps)
    show_lines(console, (line for part in parts for line in part), explain)


def show_lines(console: Console, lines: Iterable[Line], explain: bool, fog: bool = False) -> None:
    """With `fog`, what the players did not see is marked, for a GM who reads the story out."""
    for line in lines:
        if line.kind == "heading":
            major = is_major(line)
            if major:
                console.print()
            say(console, line.text, "bold cyan" if major else "cyan", 0 if major else 1)
        elif line.kind == "story":
            say(console, line.text + " (unseen)" * (fog and _needs_mark(line)), indent=2)
        elif line.kind == "flag":
            say(console, f"! {line.text}", "yellow", 2)
        elif explain:
            say(console, f"{line.text} [{line.label}: {line.rule}]", "dim", 6)


def _needs_mark(line: Line) -> bool:
    return line.fogged and not line.text.endswith(", unseen.")


def say(console: Console, sentence: object, style: str = "", indent: int = 0) -> None:
    """A terminal gets it wrapped between words. A pipe gets it whole, to be searched."""
    margin = " " * indent
    for part in str(sentence).split("\n"):
        if console.is_terminal and len(part) + indent > console.width:
            wrap = TextWrapper(
                console.width, "", margin + "  ", break_on_hyphens=False, break_long_words=False
            )
            shown = wrap.fill(margin + part)
        else:
            shown = margin + part
        console.print(text(shown, style), soft_wrap=True)


def show_cards(console: Console, state: State, names: Iterable[str] = ()) -> None:
    """The condition of some, or of everyone, with a body chart where the rule set has one."""
    cards = [_card(state, state.combatants[name]) for name in names or state.combatants]
    console.print(Columns(cards, equal=True))


def show_goals(console: Console, state: State) -> None:
    """A line for each: how it stands, and the rounds that are left."""
    for goal in facts.of_goals(state):
        mark, style = GOAL_MARKS[goal["status"]]
        say(console, f"{mark} {goal['side']}: {goal['text']} ({standing_of(goal)})", style)


def standing_of(goal: Mapping[str, Any]) -> str:
    left = goal["rounds_left"]
    return str(goal["progress"]) + ("" if left is None else f"; {plural(left, 'round')} left")


def status(c: Combatant) -> Text:
    return text(c.status, STATUS_STYLES.get(c.status, "magenta"))


def tags(state: State, c: Combatant) -> list[str]:
    """All of a combatant's passing states, in a word or two each."""
    known = facts.of_combatant(state, c)
    found = [*state.setup.rules.card(state, c).tags]
    for name, stage in known["conditions"].items():
        if not any(name.casefold() in tag.casefold() for tag in found):
            found.append(name if stage == "active" else f"{name} ({stage})")
    if "behind" in known:
        wear = f" ({known['cover']['dp']} DP)" if "cover" in known else ""
        found.append(f"{'ducked ' if c.ducked else ''}behind {known['behind']}{wear}")
    when_true = {
        f"carries the {listed(known.get('carries', ()))}": "carries" in known,
        f"orders: {known.get('orders')}": "orders" in known and c.status == "active",
        "holding": c.holding,
        "hidden": c.hidden,
        "out of sight": "unseen" in known,
        f"arrives in round {c.arrives}": c.arrives,
        f"rides {c.rides}": c.rides,
    }
    return list(dict.fromkeys(found + [tag for tag, holds in when_true.items() if holds]))


def _card(state: State, c: Combatant) -> Panel:
    card, known = state.setup.rules.card(state, c), facts.of_combatant(state, c)
    x, y = (round(along, 1) for along in known["at"])
    parts: list[RenderableType] = [
        Text.assemble(text(f"{c.side}, ", "dim"), status(c), text(f", at {x}, {y}", "dim"))
    ]
    grid = Table.grid(padding=(0, 1))
    for meter in card.meters:
        grid.add_row(text(meter.label), bar(meter), text(f"{meter.value}/{meter.maximum}"))
    parts.append(grid)
    if card.body:
        parts.append(_body_chart(card.body))
    parts += [text(f"{name}: {rounds} left", "dim") for name, rounds in known["ammo"].items()]
    parts += [text(tag, "italic") for tag in tags(state, c)]
    return Panel(Group(*parts), title=text(c.name, "bold"), title_align="left", width=39)


def bar(meter: Meter) -> Text:
    share = min(max(meter.value / meter.maximum, 0), 1) if meter.maximum else 0
    return gauge(share, BAR, meter.rising)


def gauge(share: float, width: int, rising: bool = False) -> Text:
    """A bar that is never quite empty or quite full unless its share is."""
    filled = max(min(round(share * width), width - (share < 1)), share > 0)
    left = 1 - share if rising else share
    style = "green" if left > 0.6 else "yellow" if left > 0.3 else "red"
    return Text("█" * filled, style) + Text("░" * (width - filled), "dim")


def _body_chart(body: tuple[BodyArea, ...]) -> Table:
    chart = Table.grid(padding=(0, 1))
    for area in body:
        style = AREA_STYLES[area.condition]
        word = "" if area.condition in ("whole", "hurt") else area.condition
        cells = (f"{area.key} {area.name}", f"{area.wounds}/{area.limit}", word)
        chart.add_row(*(text(cell, style) for cell in cells))
    return chart
