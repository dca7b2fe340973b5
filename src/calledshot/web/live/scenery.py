"""What lies under the tokens. It is large and seldom changes, so pages fetch it apart."""

from __future__ import annotations

import secrets
from hashlib import blake2b
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from calledshot.core import fog
from calledshot.core.state import State
from calledshot.core.views import floor_plan
from calledshot.core.views.floor_plan import TerrainJson
from calledshot.errors import Refused
from calledshot.files.maps import picture_type
from calledshot.game.session import Look, Session
from calledshot.text.units import meters
from calledshot.web.replies import to_json
from calledshot.web.views.shapes import PlacementJson, SceneryJson

if TYPE_CHECKING:
    from calledshot.web.live.tiles import Mosaic

_PLACE, _CONTENT = "web/picture-place", "web/picture"
_THIS_RUN = secrets.token_hex(4)

Coordinate = Annotated[float, Field(ge=-1e8, le=1e8)]
Extent = Annotated[float, Field(gt=0, le=1e8)]


class Placement(BaseModel):
    """A picture's bottom left corner and size, in meters."""

    x: Coordinate
    y: Coordinate
    width: Extent
    height: Extent


class Picture(Placement):
    id: str
    key: str
    """Where the game stores its bytes."""
    over: str = ""
    """The battle map that it was laid over. A later map replaces it."""

    def to_json(self) -> PlacementJson:
        return {"x": self.x, "y": self.y, "width": self.width, "height": self.height, "id": self.id}


class Seen(NamedTuple):
    """The terrain, with digests of it. So they tell of no change that cannot be seen."""

    terrain: TerrainJson
    plan: str
    fog: str


class Drawing:
    """The terrain as the GM and as the players see it, each worked out when first wanted."""

    def __init__(self, state: State, before: Drawing | None) -> None:
        self.state = state = fog.surveyed(state)
        self._plans: dict[bool, tuple[object, TerrainJson, str]] = (
            dict(before._plans) if before else {}
        )
        self._made: dict[bool, Seen] = {}

    def seen_by(self, gm: bool) -> Seen:
        if gm not in self._made:
            state, known = self.state if gm else fog.imagined(self.state), self.state.fog
            key = state.terrain, state.site, state.setup.rules
            if self._plans.get(gm, (None,))[0] != key:
                plan = floor_plan.plan(state, gm)
                self._plans[gm] = key, plan, _digest(to_json(plan).encode())
            _, plan, digest = self._plans[gm]
            by_hand = (known.revealed, known.hidden) if known and gm else ()
            areas = " ".join((known.explored, known.sight, *by_hand)) if known else ""
            self._made[gm] = Seen(
                floor_plan.with_fog(plan, known, gm), digest, _digest(areas.encode())
            )
        return self._made[gm]


class Scenery(NamedTuple):
    drawing: Drawing
    picture: Picture | None
    is_pinned: bool
    """Whether the picture is a battle map's own, which must stay under its walls."""
    changes: int = 0
    """How often the picture has changed since the game was opened."""
    mosaic: Mosaic | None = None
    """Under fog, all of the picture that the players can get."""

    @property
    def explored(self) -> str:
        known = self.drawing.state.fog
        return known.explored if known else ""

    def version(self, gm: bool) -> str:
        return _digest(f"{self.drawing.seen_by(gm)[1:]} {self.placement(gm)}".encode())

    def placement(self, gm: bool) -> PlacementJson | None:
        """A picture's own id is a digest of all its pixels, so under fog it has another."""
        if self.picture and self.drawing.state.fog and not gm:
            return self.picture.to_json() | {"id": f"{_THIS_RUN}-{self.changes}"}
        return self.picture.to_json() if self.picture else None

    def to_json(self, gm: bool, detail: float | None = None) -> SceneryJson:
        """`detail` is the pixels a meter at which the page shows the map."""
        (drawn, plan, _), pinned = self.drawing.seen_by(gm), self.is_pinned and gm
        tiles = None
        if self.mosaic and not gm:
            tiles = [tile.place for tile in self.mosaic.at(detail).tiles(self.explored).values()]
        return {
            **drawn,
            "plan": plan,
            "picture": self.placement(gm),
            "pinned": pinned,
            "tiles": tiles,
        }


def scenery_of(game: Session, look: Look, before: Scenery | None = None) -> Scenery:
    state, picture = look.state, _own_picture(game, look) or _of_battle_map(look)
    pinned = bool(state.terrain.walls and picture and picture.key != _CONTENT)
    same = before is None or before.picture == picture
    changes = before.changes + (not same) if before else 0
    scenery = Scenery(Drawing(state, before and before.drawing), picture, pinned, changes)
    if not (picture and state.terrain.layout.fog and (place := scenery.placement(gm=False))):
        return scenery
    from calledshot.web.live.tiles import Mosaic  # Slow to load, and few games need it.

    kept = before and same and before.mosaic
    return scenery._replace(mosaic=kept or Mosaic(lambda: game.get(picture.key) or b"", place))


def lay(game: Session, content: bytes, place: Placement) -> None:
    """Make a picture the background."""
    if not picture_type(content):
        raise Refused("The background must be a PNG, JPEG or WebP picture.")
    game.put(_CONTENT, content)
    _keep(game, Picture(id=_digest(content), key=_CONTENT, **place.model_dump()))


def shift(game: Session, place: Placement) -> None:
    scenery = scenery_of(game, game.look(0))
    if scenery.picture is None:
        raise Refused("There is no background picture to move.")
    if scenery.is_pinned:
        raise Refused("A battle map's picture stays under its walls.")
    _keep(game, scenery.picture.model_copy(update=place.model_dump()))


def clear(game: Session) -> None:
    """Take away the GM's own picture, or else the battle map."""
    picture = scenery_of(game, game.look(0)).picture
    if picture is None or picture.key != _CONTENT:
        game.do("map none", uploads={})
    else:
        game.put(_PLACE, None)
        game.put(_CONTENT, None)


def _keep(game: Session, picture: Picture) -> None:
    over = {"over": _map_key(game.look(0))}
    game.put(_PLACE, picture.model_copy(update=over).model_dump_json().encode())


def _own_picture(game: Session, look: Look) -> Picture | None:
    try:
        picture = Picture.model_validate_json(game.get(_PLACE) or b"")
    except ValidationError:
        return None
    return picture if picture.over == _map_key(look) else None


def _of_battle_map(look: Look) -> Picture | None:
    if look.backdrop is None:
        return None
    key, width, height = _map_key(look), meters(look.backdrop.width), meters(look.backdrop.height)
    x, y = meters(look.backdrop.x), meters(look.backdrop.y)
    return Picture(id=_digest(key.encode()), key=key, x=x, y=y, width=width, height=height)


def _map_key(look: Look) -> str:
    return look.backdrop.key if look.backdrop else ""


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=8).hexdigest()
