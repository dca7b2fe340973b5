"""What an export is made from: the game as the GM knows it, or as the players saw it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from calledshot.core import sides
from calledshot.core.display import Card
from calledshot.core.state import State
from calledshot.core.views import facts
from calledshot.core.working import Line
from calledshot.errors import Refused
from calledshot.export import replay
from calledshot.game.campaign import fights
from calledshot.game.journal.passages import passages_of
from calledshot.game.journal.step import Step
from calledshot.game.players.view import PlayersView
from calledshot.game.session import Session


class Standing(NamedTuple):
    """One combatant at the end."""

    name: str
    side: str
    status: str
    condition: str


@dataclass(frozen=True)
class Record:
    state: State
    revision: int
    steps: list[Step]
    facts: dict[str, Any]
    cards: dict[str, Card]
    """Of those whose numbers the reader may see."""
    for_players: bool
    outcome: str
    chapters: tuple[fights.Chapter, ...] = ()
    """The fights that the steps are of, if there are several."""
    replays: Callable[[], replay.Replays | None] = lambda: None
    """Makes them, which takes a look at every moment."""

    @classmethod
    def of(
        cls, game: Session, for_players: bool, fight: int | None = None, since: int | None = None
    ) -> Record:
        """All of it; or one `fight` and how everyone stood after it; or from step `since` on."""
        look, chapters = game.look(0), fights.of(game)
        chosen = chapters[-1] if fight is None else fights.numbered(game, fight)
        first, state = 1 if fight is None else chosen.first, look.state
        if since is not None and not 1 <= since <= chosen.last:
            whose = "the game" if fight is None else f"fight {fight}"
            raise Refused(f"There is no step {since} to start from: {whose} ends at {chosen.last}.")
        if chosen.number < len(chapters):
            state = fights.as_seen_by(game.state_after(chosen.last), state.players)
        first = max(first, since or 1)
        steps, told = game.steps(first, chosen.last), chapters[: chosen.number]
        covered = tuple(each for each in told if each.last >= first)
        return replace(
            cls.of_state(state, for_players),
            revision=look.revision,
            steps=PlayersView(state).steps(steps) if for_players else steps,
            outcome=chosen.told(for_players).outcome,
            chapters=covered if covered[1:] else (),
            replays=partial(replay.of_game, game, told, first, state, for_players),
        )

    @classmethod
    def of_state(cls, state: State, for_players: bool = False) -> Record:
        """How things stand, with no log."""
        if for_players:
            view = PlayersView(state)
            known, cards = view.facts(), {n: card for n in view.seen if (card := view.card(n))}
        else:
            known = facts.of_state(state)
            cards = {name: state.setup.rules.card(state, c) for name, c in state.combatants.items()}
        ending = fights.told_of(state, for_players, "stands").outcome
        return cls(state, 0, [], known, cards, for_players, ending)

    @property
    def title(self) -> str:
        return self._marked(str(self.facts["name"] or "The fight"))

    @property
    def heading(self) -> str:
        """Of a report. One over several fights is not named for the last."""
        if not self.chapters:
            return self.title
        first, *between, last = (each.number for each in self.chapters)
        return self._marked(f"Fights {first} {'to' if between else 'and'} {last}")

    def _marked(self, name: str) -> str:
        return name + " (players' copy)" * self.for_players

    @property
    def summary(self) -> str:
        return f"{self.games}." if self.chapters else f"{self.games}. {self.outcome}"

    @property
    def contents(self) -> list[tuple[str, str]]:
        """The heading and the outcome of each fight, if there are several."""
        mine = self.for_players
        return [(each.heading(mine), each.told(mine).outcome) for each in self.chapters]

    @property
    def caution(self) -> str:
        return "" if self.for_players else "The GM's copy, with secrets."

    @property
    def games(self) -> str:
        return " with ".join(plugin.title for plugin in self.state.setup.plugins)

    @property
    def passages(self) -> list[list[Line]]:
        """The log, cut at each step and heading, less the headings under which nothing happened."""
        if not self.chapters:
            return passages_of(self.steps)
        passages = []
        for each, (heading, outcome) in zip(self.chapters, self.contents, strict=True):
            told = passages_of(
                step for step in self.steps if each.first <= step.number <= each.last
            )
            told = [[line for line in lines if not _is_new_fight(line)] for lines in told]
            passages += [[Line("heading", heading)], *filter(None, told)]
            passages += [[Line("story", outcome)]] if outcome else []
        return passages

    @property
    def standings(self) -> list[Standing]:
        return [
            Standing(name, known["side"], known["status"], self._condition(name, known))
            for name, known in self.facts["combatants"].items()
        ]

    @property
    def rows(self) -> list[tuple[Standing, list[Standing]]]:
        """One for each combatant, or for a numbered group, which comes with its members."""
        each, rows = {row.name: row for row in self.standings}, []
        for label, group in sides.in_rows(self.state.combatants[name] for name in each).items():
            members = [each[c.name] for c in group]
            counts = ", ".join(f"{n} {s}" for s, n in Counter(m.status for m in members).items())
            whole = Standing(label, group[0].side, "", counts)
            rows.append((whole, members) if members[1:] else (members[0], []))
        return rows

    @property
    def goals(self) -> list[tuple[str, ...]]:
        """Whose, what, its status, and how it stands."""
        keys = "side", "text", "status", "progress"
        return [tuple(goal[key] for key in keys) for goal in self.facts.get("goals", ())]

    def _condition(self, name: str, known: dict[str, Any]) -> str:
        card = self.cards.get(name)
        carries = [f"carries the {item}" for item in known.get("carries", ())]
        if card is None:
            return ", ".join([known["health"]] * (known["health"] != known["status"]) + carries)
        parts = [f"{meter.label.lower()} {meter.value}/{meter.maximum}" for meter in card.meters]
        parts += [
            f"{area.name} {area.wounds} ({area.condition})" for area in card.body if area.wounds
        ]
        return ", ".join([*parts, *known["conditions"], *carries])


def _is_new_fight(line: Line) -> bool:
    return line.kind == "heading" and line.text.startswith("A new fight")
