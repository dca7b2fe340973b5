"""The routes that say whose link this is, and make the players' links."""

from __future__ import annotations

import asyncio

import segno
from fastapi import APIRouter, Request, Response

from calledshot.analysis import simulate
from calledshot.core.campaign import offstage
from calledshot.core.state import State
from calledshot.export.formats import FORMATS
from calledshot.game.campaign.party import members
from calledshot.game.players.seats import Seat, link_for, seat_of
from calledshot.game.players.view import PlayersView
from calledshot.text.names import pick
from calledshot.web.prep.kit import unit_of
from calledshot.web.replies import Json
from calledshot.web.routes.access import GM_ONLY, Caller, OpenTable, TheHost
from calledshot.web.views import dangers
from calledshot.web.views.shapes import AboutJson, LinkJson, SessionJson

_ONLY_HERE = (
    "The data folder cannot be written, so the old links still open your other games. "
    "Replace them there too."
)

router = APIRouter()


def link(url: str, token: str, page: str = "") -> str:
    """A token goes after `#`, which a browser never sends or logs."""
    return f"{url}/{page}#token={token}"


@router.get("/session")
async def session(viewer: Caller, host: TheHost) -> Response:
    state = host.table and host.table.game.state
    if state and viewer.gm:
        packed = await asyncio.to_thread(simulate.pack, state)
        for share, worker in enumerate(workers := host.calculators_for(state)):
            worker.warm(dangers.warm_up, packed, share, len(workers))
    seat = seat_of(state, viewer.character) if state and viewer.character else Seat("")
    game = _about(state, viewer.gm) if state else None
    name, absent = seat
    resting = await asyncio.to_thread(_is_resting, state, name) if state and name else False
    return Json(
        SessionJson(gm=viewer.gm, character=name, absent=absent, resting=resting, game=game)
    )


def _is_resting(state: State, character: str) -> bool:
    waited = state.round and state.round_ends is None
    return bool(character in offstage.benched(state) or waited or PlayersView(state).outcome())


def _about(state: State, gm: bool) -> AboutJson:
    return {
        "rules": " + ".join(plugin.title for plugin in state.setup.plugins),
        "unit": unit_of(state.setup),
        "downloads": [(kind, form.title, form.gm_only) for kind, form in FORMATS.items() if gm],
    }


@router.get("/links", dependencies=[GM_ONLY])
def players_link(
    request: Request, host: TheHost, table: OpenTable, character: str = "", network: str = ""
) -> Response:
    state, keys = table.game.state, host.keys
    party = [c.name for c in members(state)]
    token = keys.players
    if character:
        token = keys.for_character(link_for(state, pick(character, party, "character")))
    urls = host.urls or [str(request.base_url).rstrip("/")]
    url = link(network if network in urls else urls[0], token)
    qr = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return Json(LinkJson(token=token, url=url, qr=qr, networks=host.urls, characters=party))


@router.delete("/links", dependencies=[GM_ONLY])
async def replace_links(host: TheHost) -> Response:
    warning = {} if await host.replace_players_links() else {"warning": _ONLY_HERE}
    return Json({"player_token": host.keys.players, **warning})
