"""The routes that list games, open one, and write one out."""

from __future__ import annotations

import asyncio
import json
import re
import tempfile
from pathlib import Path, PureWindowsPath
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel

from calledshot.core import registry
from calledshot.errors import Refused
from calledshot.export import formats
from calledshot.files import bundled, encounters
from calledshot.game import home, opening
from calledshot.game.database import is_game
from calledshot.game.errors import Unusable
from calledshot.game.game import Game
from calledshot.text.names import lookup, plural
from calledshot.web.access import GM_ONLY, Files, OpenTable, Reader, TheHost
from calledshot.web.replies import Json, Missing, attachment
from calledshot.web.table import game_id

MOST_RECENT = 8
_ENCOUNTER_ENDINGS = (".yaml", ".yml", ".json")

router = APIRouter(dependencies=[GM_ONLY])


class Source(BaseModel):
    """One of the first four. None of them is a path."""

    example: str = ""
    recent: str = ""
    encounter: dict[str, Any] | None = None
    files: Files = {}
    seed: int | None = None


@router.get("/games")
def games(host: TheHost) -> Response:
    plugins: list[Any] = [*registry.rule_sets(), *registry.add_ons()]
    titles = {plugin.name: plugin.title for plugin in plugins}
    examples = [
        example
        | {"rules": titles.get(example["rules"], example["rules"])}
        | {"add_ons": [titles.get(name, name) for name in example["add_ons"]]}
        for example in bundled.summaries()
    ]
    recent = [
        {
            "id": game_id(game.path),
            "name": game.name,
            "rules": titles.get(game.rules, game.rules),
            "detail": f"round {game.round}, {plural(game.steps, 'step')}"
            if game.round
            else plural(game.steps, "step"),
            "played": game.played,
            "open": host.table is not None and host.table.id == game_id(game.path),
        }
        for game in home.recent(MOST_RECENT)
    ]
    return Json({"examples": examples, "recent": recent})


@router.post("/games")
async def open_game(reader: Reader, host: TheHost, source: Source) -> Response:
    table = host.table
    if table is None or table.id != source.recent or table.game.is_adrift:
        try:
            table = await host.open(await asyncio.to_thread(_game, source))
        except Unusable as refusal:
            raise Refused.of(refusal.problems) from None
    return Json(table.edition.document(reader))


def _game(source: Source) -> Game:
    if source.example:
        example = lookup(source.example, bundled.examples(), "example")
        return opening.open_source(example, seed=source.seed)
    if source.recent:
        known = {game_id(game.path): game.path for game in home.recent(4 * MOST_RECENT)}
        if source.recent not in known:
            raise Missing("That game is no longer where it was saved.")
        return opening.open_source(known[source.recent])
    if source.encounter is not None:
        files = source.files | {"encounter.json": json.dumps(source.encounter).encode()}
        return opening.start(encounters.load_upload("encounter.json", files), seed=source.seed)
    if not source.files:
        raise Refused("Say what to open: an example, a recent game, an encounter or files.")
    return _saved_game(source.files) or _upload(source.files, source.seed)


def _saved_game(files: dict[str, bytes]) -> Game | None:
    """An uploaded saved game goes on as a copy in the data folder."""
    (name, content), *others = files.items()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(content)
        if others or not is_game(path):
            return None
        try:
            return opening.open_source(path, home.new_path(PureWindowsPath(name).stem))
        except Refused as refusal:
            raise Refused.of(p._replace(file=name) for p in refusal.problems) from None


def _upload(files: dict[str, bytes], seed: int | None) -> Game:
    return opening.start(encounters.load_upload(encounter_name(files), files), seed=seed)


def encounter_name(files: dict[str, bytes]) -> str:
    """The encounter is the document that no other of the files names."""

    def unlikeliness(name: str) -> tuple[bool, bool]:
        path = PureWindowsPath(name)
        named = any(path.name.encode() in files[other] for other in files if other != name)
        return path.suffix.lower() not in _ENCOUNTER_ENDINGS, named

    return min(files, key=unlikeliness)


@router.get("/downloads/{kind}")
def download(table: OpenTable, kind: str, players: bool = False) -> Response:
    form = lookup(kind, formats.FORMATS, "format")
    words = re.findall(r"\w+", f"{table.game.state.name} {kind}".lower())
    content = formats.render(table.game, form, players)
    return attachment("-".join(words)[-80:] + form.extensions[0], content, form.media_type)
