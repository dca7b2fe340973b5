"""Odds and rankings, as the terminal shows them."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from calledshot.analysis.odds import Fate, Odds, Preview
from calledshot.analysis.ranking import Ranking
from calledshot.analysis.wording import percent
from calledshot.cli import charts
from calledshot.cli.output import text
from calledshot.cli.story import STATUS_STYLES
from calledshot.core.state import State
from calledshot.text.names import listed, plural
from calledshot.text.numbers import show

MOST_IN_FULL = 3
"""So many targets have their damage drawn. Anyone else gets a status and averages."""
MOST_CHOICES = 15
MOST_REPEATS_SHOWN = 20


def show_odds(console: Console, state: State, odds: Odds, before: Preview, explain: bool) -> None:
    times = f", {odds.repeat} times" if odds.repeat > 1 else ""
    console.print(text(odds.command, "bold") + times)
    for line in before.lines:
        if line.kind == "note":
            source = f" [{line.label}: {line.rule}]" if explain else ""
            console.print(Padding(text(line.text + source, "dim"), (0, 0, 0, 2), expand=False))
    if odds.rolls:
        label = "Hit" if odds.rolls <= 1 else "At least one hit"
        console.print(Text(f"\n{label}  ", "bold") + _chance(odds.hit, odds.exact))
    if odds.rolls > 1 or odds.fired > 1:
        fired = f", {show(odds.fired)} rounds fired" if odds.fired else ""
        console.print(f"On average {show(odds.hits)} of {show(odds.rolls)} rolls hit{fired}.")
    for place, name in enumerate(odds.concerned):
        fate = odds.fates[name]
        uncertain = len(fate.status) > 1 or any(len(spread) > 1 for spread in fate.damage.values())
        leading = place == 0 or (place < MOST_IN_FULL and bool(fate.areas))
        _show_fate(console, state, name, odds, in_full=uncertain and leading)
    if not odds.concerned:
        console.print("\nThis cannot change anyone's status or wounds.")
        if odds.command.lower().startswith("roll "):
            console.print("For the chance of each total: calledshot roll DICE --odds", style="dim")
    for (done, reason), chance in list(odds.stops.items())[:MOST_REPEATS_SHOWN]:
        when = "It" if chance == 1 else f"In {percent(chance)} of cases it"
        console.print(text(f"\n{when} is refused after {plural(done, 'time')}: {reason}", "yellow"))
    if odds.samples:
        console.print(
            f"\nAn estimate from {odds.samples:,} samples, good to about "
            f"{100 / odds.samples**0.5:.0f} in 100: there are too many outcomes to count.",
            style="yellow",
        )


def _chance(chance: Fraction, exact: bool) -> Text:
    return charts.bar(chance) + f" {percent(chance)}  " + charts.fraction(chance, exact)


def _show_fate(console: Console, state: State, name: str, odds: Odds, in_full: bool) -> None:
    fate = odds.fates[name]
    console.print(text(f"\n{name}", "bold"))
    grid = Table.grid("", "", Column(justify="right"), Column(min_width=1), padding=(0, 2))
    for status, chance in fate.status.items():
        bar = charts.bar(chance, STATUS_STYLES.get(status, "magenta"))
        grid.add_row(status, bar, percent(chance), charts.fraction(chance, odds.exact))
    parts = [grid]
    if in_full and len(fate.out_after) > 1 and any(fate.out_after):
        parts.append(_repeats(fate))
    if in_full and fate.areas:
        parts.append(_areas(state, name, odds))
    averages: list[str] = []
    for kind, chances in fate.damage.items():
        label = kind.replace("_", " ")
        if in_full and not averages:
            parts.append(charts.spread(chances, odds.exact, label.capitalize()))
        averages.append(f"{show(fate.mean(kind))} {label}")
    for place, part in enumerate(parts):
        console.print(Padding(part, (1 if place else 0, 0, 0, 2), expand=False))
    if averages:
        console.print(text(f"  Taken on average: {listed(averages)}."))


def _repeats(fate: Fate) -> Table:
    count = len(fate.out_after)
    step = (count - 1) // MOST_REPEATS_SHOWN + 1
    rows = [
        (str(times), charts.bar(chance, "red"), percent(chance))
        for times, chance in enumerate(fate.out_after, 1)
        if times % step == 0 or times in (1, count)
    ]
    return charts.table(("After", "", "Out of the fight"), rows, words=0)


def _areas(state: State, name: str, odds: Odds) -> Table:
    body = state.setup.rules.card(state, state.combatants[name]).body
    names = {area.key: " ".join(dict.fromkeys((area.key, area.name))) for area in body}
    areas, once = odds.fates[name].areas, odds.rolls <= 1
    tallest = max(areas.values())
    rows = [
        (
            names.get(area, area),
            charts.bar(hits / tallest, track=False),
            percent(hits) if once else f"{float(hits):.2f}",
        )
        for area, hits in areas.items()
    ]
    return charts.table(("Area hit", "", "Chance" if once else "Average hits"), rows)


def show_ranking(console: Console, ranking: Ranking, chosen: bool) -> None:
    console.print(text(f"{ranking.actor}'s options, the best first", "bold"))
    if not chosen:
        console.print("No one is up yet. Name someone else with --actor.", style="dim")
    risky = any(choice.risk for choice in ranking.choices)
    alike: dict[tuple[str, ...], list[str]] = {}
    for choice in ranking.choices:
        figures = (
            choice.options + ("" if choice.odds.exact else " (estimate)"),
            percent(choice.odds.hit),
            percent(choice.drops),
            f"{choice.harm:.0%}",
            show(choice.odds.fired, 1),
            *([percent(choice.risk)] if risky else []),
        )
        alike.setdefault(figures, []).append(choice.target)
    rows = [(_targets(names), *figures) for figures, names in alike.items()][:MOST_CHOICES]
    if not rows:
        reasons = dict.fromkeys(ranking.refused.values()) or ["No enemy can be attacked."]
        charts.notes(console, "No attack is possible now", reasons)
        return
    heads = "Target", "Options", "Hit", "Drops", "Harm", "Ammo", *(["Risk"] if risky else [])
    console.print("", charts.table(heads, rows, words=2), "", sep="\n")
    legend = "Drops: the target is out of the fight. Harm: the share of its health that it loses."
    if risky:
        legend += f" Risk: {ranking.actor} or a friend is dropped."
    if more := len(alike) - len(rows):
        legend += f" Not shown: {plural(more, 'weaker option')}; narrow them with --target."
    if ranking.left_out:
        legend += f" Farther enemies not weighed: {ranking.left_out}."
    console.print(text(legend, "dim"))
    console.print(text(f"\nThe best: {ranking.choices[0].odds.command}"), soft_wrap=True)


def _targets(names: list[str]) -> str:
    """`Boss, Ganger 1, 2, 3`."""
    names = sorted(set(names), key=lambda name: (name.rstrip("0123456789"), len(name), name))
    shown = names[:1]
    for before, name in pairwise(names):
        group, _, number = name.rpartition(" ")
        same = number.isdecimal() and before.rpartition(" ")[0] == group
        shown.append(number if same else name)
    return ", ".join(shown)
