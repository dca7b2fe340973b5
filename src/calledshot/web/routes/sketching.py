"""The routes that change nothing, and give the map something to draw."""

from __future__ import annotations

import asyncio
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from calledshot.analysis import simulate
from calledshot.core.commands.words import LONGEST_COMMAND
from calledshot.core.state import State
from calledshot.errors import Refused
from calledshot.text.names import quoted
from calledshot.text.units import METER
from calledshot.web.replies import Json, Missing
from calledshot.web.routes.access import GM_ONLY, By, OpenTable, TheHost
from calledshot.web.views import dangers, sketches
from calledshot.web.views.map_shapes import ReachJson

router = APIRouter()


class Sketched(BaseModel):
    command: Annotated[str, Field(max_length=LONGEST_COMMAND)]
    dragged: bool = False
    slack: Annotated[float, Field(ge=0, le=1e6)] = 0
    """In meters: how far the drag may have gone past where it was meant to."""


@router.post("/sketch")
def sketch(by: By, table: OpenTable, draft: Sketched) -> Response:
    slack = round(draft.slack * METER)
    return Json(sketches.sketch(table.game.state, draft.command, by, draft.dragged, slack))


@router.get("/reach")
def reach(by: By, table: OpenTable, actor: str = "") -> Response:
    """A player gets that of their own character, whoever is named."""
    state = table.game.state
    return Json(ReachJson(gaits=sketches.reach_of(state, by or _found(state, actor), by)))


@router.get("/doors")
def doors(by: By, table: OpenTable, actor: str = "") -> Response:
    return Json({"doors": sketches.doors(table.game.state, by or actor, by)})


@router.get("/danger", dependencies=[GM_ONLY])
async def danger(host: TheHost, table: OpenTable, actor: str) -> Response:
    state = table.game.state
    packed = await asyncio.to_thread(simulate.pack, state)
    name, workers = _found(state, actor), host.calculators_for(state)
    shares = (w.run(dangers.survey, packed, name, n, len(workers)) for n, w in enumerate(workers))
    surveys = []
    for found in await asyncio.gather(*shares):
        if isinstance(found, str):
            raise Refused(found)
        surveys.append(found)
    return Json(await asyncio.to_thread(dangers.danger_map, state, name, surveys))


def _found(state: State, name: str) -> str:
    if name not in state.combatants:
        raise Missing(f"No one is called {quoted(name)}.")
    return name
