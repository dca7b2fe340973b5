"""The game at one moment, written out once for each audience however many pages are open."""

from __future__ import annotations

from typing import Any, NamedTuple

from calledshot.core.state import State
from calledshot.core.views import facts
from calledshot.game.journal.step import Step, is_sneaking, withheld
from calledshot.game.players.seats import Seat, seat_of
from calledshot.game.players.view import PlayersView
from calledshot.game.session import Look
from calledshot.web.live.asks import Lapsed, Waiting
from calledshot.web.live.scenery import Scenery
from calledshot.web.replies import to_json
from calledshot.web.views import boards
from calledshot.web.views.shapes import (
    AskJson,
    ControlsJson,
    Fields,
    FigureJson,
    TableJson,
    UpdateJson,
)

Data = dict[str, Any]
Eyes = str | None
"""All who have the same see the same: None is the GM, and a name one who is sneaking."""

_LAPSED_TOLD = 5


class Audience(NamedTuple):
    gm: bool
    page: bool
    """Whether it wants what the page draws, and not the documented `state` and `steps`."""
    link: str | None = None
    """Whose link it is, if a character's."""


class Edition:
    def __init__(
        self,
        game_id: str,
        look: Look,
        waiting: list[Waiting],
        lapsed: list[Lapsed],
        scenery: Scenery,
        previous: Edition | None,
    ) -> None:
        self.look = look
        self.scenery = scenery
        self.serial: int = previous.serial + 1 if previous else 0
        self.steps = look.steps[-1].number if look.steps else 0
        self._game_id = game_id
        self._waiting, self._lapsed = waiting, lapsed
        self._kept = previous.steps if previous and self._continues(previous) else None
        self._views: dict[str, PlayersView] = {}
        self._facts: dict[Eyes, Data] = {}
        self._figures: dict[Eyes, list[FigureJson]] = {}
        self._figures_before: dict[Eyes, list[FigureJson]] = previous._figures if previous else {}
        self._events: dict[tuple[Eyes, bool, bool], str] = {}

    def seat(self, audience: Audience) -> Seat:
        return Seat("") if audience.link is None else seat_of(self.look.state, audience.link)

    def view(self, audience: Audience) -> PlayersView | None:
        """None for the GM."""
        if (eyes := self._eyes(audience)) is None:
            return None
        if eyes not in self._views:
            self._views[eyes] = PlayersView(self.look.state, eyes)
        return self._views[eyes]

    def document(self, audience: Audience) -> Data:
        return {**self._shared(audience, True), **self._own(audience)}

    def event(self, audience: Audience, whole: bool) -> bytes:
        """Unless `whole`, it leaves out what one who has the edition before already knows."""
        key = self._eyes(audience), audience.page, whole
        if key not in self._events:
            self._events[key] = to_json(self._shared(audience, whole))
        data = self._events[key]
        if own := self._own(audience):
            data = f"{data[:-1]},{to_json(own)[1:]}"
        return f"id: {self.look.revision}\ndata: {data}\n\n".encode()

    def asks(self, audience: Audience) -> list[AskJson]:
        """Every roll that is wanted, of those that this audience may know of."""
        view = self.view(audience)
        return [ask for waiting in self._waiting for ask in boards.asks(*waiting, view)]

    def _eyes(self, audience: Audience) -> Eyes:
        if audience.gm:
            return None
        name, absent = self.seat(audience)
        return name if not absent and is_sneaking(self.look.state, name) else ""

    def _own(self, audience: Audience) -> Data:
        wanted = audience.page and audience.link is not None
        return {"seat": Fields(self.seat(audience))} if wanted else {}

    def _shared(self, audience: Audience, whole: bool) -> UpdateJson | Data:
        view, kept = self.view(audience), None if whole else self._kept
        steps = [step for step in self.look.steps if step.number > (kept or 0)]
        steps = view.steps(steps) if view else steps
        if audience.page:
            return UpdateJson(revision=self.look.revision, table=self._table(audience, steps, kept))
        shown = [step.to_json() for step in steps]
        return {"revision": self.look.revision, "state": self._state(audience), "steps": shown}

    def _state(self, audience: Audience) -> Data:
        eyes, view = self._eyes(audience), self.view(audience)
        if eyes not in self._facts:
            self._facts[eyes] = view.facts() if view else facts.of_state(self.look.state)
        return self._facts[eyes]

    def _table(self, audience: Audience, steps: list[Step], kept: int | None) -> TableJson:
        look, eyes, view = self.look, self._eyes(audience), self.view(audience)
        if eyes not in self._figures:
            self._figures[eyes] = boards.figures(look.state, self._state(audience), view)
        before = [] if kept is None else self._figures_before.get(eyes, [])
        known = {figure["name"]: figure for figure in before}
        return {
            **boards.fight(look.state, self._state(audience), view),
            **(ControlsJson() if view else _controls(look)),
            "game": self._game_id,
            "scenery": self.scenery.version(audience.gm),
            "plan": self.scenery.drawing.seen_by(audience.gm).plan,
            "asks": self.asks(audience),
            "lapsed": {
                ask["id"]: "" if view else why
                for waiting, why in self._lapsed[-_LAPSED_TOLD:]
                for ask in boards.asks(*waiting, view)
            },
            "figures": [f["name"] if known.get(f["name"]) == f else f for f in self._figures[eyes]],
            "log": [boards.entry(step) for step in steps],
            "keep": kept,
            "earlier": self.steps > len(look.steps),
        }

    def _continues(self, previous: Edition) -> bool:
        """Whether every earlier step still stands, and reads the same to everyone."""
        before, now = previous.look, self.look
        if now.revision == before.revision:
            return True
        return (
            (now.revision, self.steps) == (before.revision + 1, previous.steps + 1)
            and now.steps[-2:-1] == before.steps[-1:]
            and now.state.players == before.state.players
            and now.state.renamed == before.state.renamed
            and _sneaks(now.state) == _sneaks(before.state)
            and withheld(now.state) == withheld(before.state)
        )


def _sneaks(state: State) -> set[str]:
    return {name for name in withheld(state) if is_sneaking(state, name)}


def _controls(look: Look) -> ControlsJson:
    """How the GM's buttons stand."""
    state = look.state
    asked = (c.side for c in state.combatants.values() if look.asking.asks(state, c.name))
    return {"undo": look.can_undo, "redo": look.can_redo, "real_dice": [*dict.fromkeys(asked)]}
