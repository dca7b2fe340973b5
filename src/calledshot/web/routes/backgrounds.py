"""The routes of the map's picture and terrain."""

from __future__ import annotations

import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from calledshot.core.commands.words import quote
from calledshot.files.maps import picture_type
from calledshot.web.live import scenery
from calledshot.web.live.edition import Edition
from calledshot.web.replies import Json, Missing
from calledshot.web.routes.access import GM_ONLY, OpenTable, Reader
from calledshot.web.views.sketch import sketch

router = APIRouter()

Placed = Annotated[scenery.Placement, Query()]
Detail = Annotated[float | None, Query(ge=1e-6, le=1e6)]


@router.get("/scenery")
def terrain_and_picture(reader: Reader, table: OpenTable, detail: Detail = None) -> Response:
    return Json(table.edition.scenery.to_json(reader.gm, detail))


@router.get("/sketch", dependencies=[GM_ONLY])
def to_draw_on(table: OpenTable) -> Response:
    return Json(sketch(table.game.state))


@router.get("/tiles")
def tiles(
    table: OpenTable, ids: Annotated[str, Query(max_length=1000)] = "", detail: Detail = None
) -> Response:
    """Parts of the players' picture under fog, as a form of files. An outdated one is left out."""
    now, boundary = table.edition.scenery, secrets.token_hex(16)
    made = now.mosaic.at(detail).pictures(now.explored, ids.split(",")) if now.mosaic else {}
    head = (
        '--{0}\r\nContent-Disposition: form-data; name="{1}"; filename="{1}"\r\n'
        "Content-Type: image/webp\r\n\r\n"
    )
    parts = (head.format(boundary, id).encode() + part + b"\r\n" for id, part in made.items())
    form = b"".join((*parts, f"--{boundary}--\r\n".encode()))
    return Response(form, media_type=f"multipart/form-data; boundary={boundary}")


@router.get("/picture")
def picture(reader: Reader, table: OpenTable) -> Response:
    """Under fog, a player gets only the pixels that have been seen."""
    now = table.edition.scenery
    if now.mosaic and not reader.gm:
        return Response(now.mosaic.at().whole(now.explored), media_type="image/png")
    placed = now.picture
    content = (placed and table.game.get(placed.key)) or b""
    if not (media_type := picture_type(content)):
        raise Missing("There is no background picture.")
    return Response(content, media_type=media_type)


@router.put("/picture", dependencies=[GM_ONLY])
async def lay(request: Request, table: OpenTable, place: Placed) -> Response:
    content = await request.body()
    return _changed(await table.change(lambda: scenery.lay(table.game, content, place)))


@router.patch("/picture", dependencies=[GM_ONLY])
async def shift(table: OpenTable, place: Placed) -> Response:
    return _changed(await table.change(lambda: scenery.shift(table.game, place)))


@router.delete("/picture", dependencies=[GM_ONLY])
async def clear(table: OpenTable) -> Response:
    return _changed(await table.change(lambda: scenery.clear(table.game)))


@router.put("/map", dependencies=[GM_ONLY])
async def battle_map(request: Request, table: OpenTable, name: str = "map.uvtt") -> Response:
    return _changed(await table.do(f"map {quote(name)}", None, None, {name: await request.body()}))


def _changed(outcome: tuple[object, Edition]) -> Response:
    edition = outcome[1]
    return Json({"revision": edition.look.revision, **edition.scenery.to_json(gm=True)})
