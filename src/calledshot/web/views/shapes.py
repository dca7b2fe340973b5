"""The JSON that the table and the first screen are sent. Lengths are in meters.

`scripts/browser_types.py` writes the browser's types from these.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, NotRequired, TypedDict, TypeVar

from calledshot.analysis.advice import Advice
from calledshot.core.display import BodyArea, Meter, Slot
from calledshot.core.views.floor_plan import TerrainJson
from calledshot.dice.given import Rolled
from calledshot.files.bundled import ExampleJson
from calledshot.game.dice.ask import RequestJson
from calledshot.game.players.seats import Seat
from calledshot.web.prep.shapes import OfferJson, UnitJson

Record = TypeVar("Record", bound=NamedTuple)


class Fields(dict[str, Any], Generic[Record]):
    """A named tuple as an object."""

    def __init__(self, record: Record) -> None:
        super().__init__(record._asdict())


# The game


class CardJson(TypedDict):
    meters: list[Fields[Meter]]
    body: list[Fields[BodyArea]]
    figure: str
    tags: Sequence[str]


class WeaponJson(TypedDict):
    name: str
    rounds: int
    capacity: int
    load: str
    held: bool
    consumable: bool


class BandJson(TypedDict):
    name: str
    limit: float


class FigureJson(TypedDict):
    """A combatant. Players get the optional parts only for their own side."""

    name: str
    side: str
    status: str
    x: float
    y: float
    look: str
    """How hurt, in a word."""
    cover: str
    conditions: list[str]
    group: NotRequired[str]
    """The row that it shares with the rest of a large numbered group."""
    carries: NotRequired[list[str]]
    z: NotRequired[float]
    """Its height, if it has one. Players get this for everyone."""
    last_seen: NotRequired[bool]
    """It is only the players' mark of someone who has gone out of their sight."""
    unseen: NotRequired[bool]
    """For the GM: fog keeps it from the players."""
    hidden: NotRequired[bool]
    holding: NotRequired[bool]
    arrives: NotRequired[int]
    health: NotRequired[float]
    card: NotRequired[CardJson]
    bands: NotRequired[list[BandJson]]
    weapons: NotRequired[list[WeaponJson]]


class MarkerJson(TypedDict):
    kind: str
    name: str
    detail: str
    x: float
    y: float
    radius: float


class LineJson(TypedDict):
    kind: str
    text: str
    rule: NotRequired[str]
    label: NotRequired[str]
    offer: NotRequired[str]
    secret: NotRequired[bool]


class EntryJson(TypedDict):
    number: int
    command: str
    lines: list[LineJson]
    dice: list[Fields[Rolled]]
    hits: list[bool]
    stopped: int
    target: str
    markers: list[MarkerJson]


class RollJson(RequestJson):
    id: str
    lines: list[LineJson]


class AskJson(RollJson):
    by: str


class ShotJson(TypedDict):
    holder: str
    target: str
    command: str


class GoalJson(TypedDict):
    side: str
    kind: str
    text: str
    status: str
    progress: str
    rounds_left: int | None


class EndingJson(TypedDict):
    winner: str | None
    winners: list[str]
    why: str


class FightJson(TypedDict):
    name: str
    round: int
    clock: str
    acting: list[str]
    sides: list[str]
    """The players' first."""
    colors: dict[str, int]
    """Each side's place in the palette, which is the same on every page."""
    players: str
    """Their side."""
    enemies: dict[str, list[str]]
    """The sides that each side fights."""
    camps: list[list[str]]
    """The sides that can win, with allies together."""
    no_line: list[str]
    """The enemies whom a wall keeps from the first of those who are acting."""
    destinations: list[tuple[float, float]]
    """The corners of the zones that the goals name."""
    outcome: EndingJson | None
    goals: list[GoalJson]
    """Players get only their own."""
    remarks: dict[str, str]
    """For some sides, a word such as "neutral"."""
    track: list[Fields[Slot]]
    markers: list[MarkerJson]
    shots: list[ShotJson]
    """Who holds an action, and may fire first at an enemy who has just risen."""


class ControlsJson(TypedDict, total=False):
    undo: bool
    redo: bool
    real_dice: list[str]
    """The sides that roll their own."""


class TableJson(FightJson, ControlsJson):
    game: str
    """Changes when another game is opened."""
    scenery: str
    """Changes when the terrain, the fog or the picture does."""
    plan: str
    """Changes only when the terrain does."""
    asks: list[AskJson]
    lapsed: dict[str, str]
    """The latest requests to be dropped, by id, each with the reason."""
    figures: list[FigureJson | str]
    """One that has not changed is only named."""
    log: list[EntryJson]
    keep: int | None
    """How many earlier steps stand as they were, if that is known."""
    earlier: bool
    """Whether there are steps before those in `log`."""


class UpdateJson(TypedDict):
    revision: int
    table: TableJson
    seat: NotRequired[Fields[Seat]]


class EstimateJson(TypedDict):
    revision: int
    fights: int
    shares: dict[str, float]
    """Allies each have the whole of the share that they win together."""
    drawn: float
    margin: float


class ChanceJson(EstimateJson):
    history: list[tuple[int, dict[str, float]]]


class PlacementJson(TypedDict):
    id: str
    x: float
    y: float
    width: float
    height: float


class SceneryJson(TerrainJson):
    picture: PlacementJson | None
    pinned: bool
    plan: str
    """It changes when the walls and zones do, and not with the fog alone."""
    tiles: list[PlacementJson] | None
    """Under fog, the players get the picture in these parts, with only the pixels seen."""


# Putting a command together


class OptionJson(TypedDict):
    name: str
    label: str
    form: str
    help: str
    required: bool
    choices: list[str]
    open: bool


class VerbJson(TypedDict):
    name: str
    summary: str
    actor: str
    targets: tuple[int, int]
    action: bool
    groups: bool
    """Whether several can act at once."""
    fields: bool
    verbatim: bool
    examples: Sequence[str]
    subject: str
    options: list[OptionJson]
    modifiers: list[str]
    """The options that shift a roll."""
    takes: list[str] | None
    """Who can be a target, if not everyone."""
    at_hand: dict[str, str]
    """Subjects that get a button of their own, by its words."""
    direct: bool
    """Whether it acts on the game as a whole, and so has no preview or dice."""
    owner: str
    """The rule set or add-on that declares it, if it is not shared."""


class OutlookJson(TypedDict):
    refusal: str
    needs: int | None
    dice: str
    cost: str
    breach: NotRequired[bool]
    picked: NotRequired[bool]
    lines: list[LineJson]


class WayJson(OutlookJson):
    command: str
    options: str
    values: dict[str, str]
    title: str
    weapon: str


class OddsJson(TypedDict):
    hit: float
    drops: float
    risk: float
    worth: float
    exact: bool
    fractions: str


class CompletionJson(TypedDict):
    line: str
    text: str
    help: str


# Looking things up


class AdviceJson(Advice):
    revision: int


class LookJson(TypedDict, total=False):
    """A `title`, with any of `steps`, `rows` under `heads`, and `notes`; or a `sheet`."""

    sheet: str
    title: str
    steps: list[EntryJson]
    working: bool
    heads: list[str]
    rows: Sequence[Sequence[str]]
    notes: list[str]


class ValueJson(TypedDict):
    name: str
    label: str
    value: str
    choices: Sequence[str]
    help: str
    file: NotRequired[bool]


class SheetJson(TypedDict):
    stats: list[tuple[str, str]]
    groups: list[tuple[str, list[ValueJson]]]


class StockJson(TypedDict):
    stock: dict[str, list[OfferJson]]


class TopicJson(TypedDict):
    kind: str
    game: str
    id: str
    title: str
    text: str
    label: str
    rows: Sequence[dict[str, str]]
    house: str
    columns: list[str]
    """A browser would put the rows' keys that are numbers first."""


# Links and games


class AboutJson(TypedDict):
    rules: str
    unit: UnitJson
    downloads: list[tuple[str, str, bool]]
    """The kind and title of each, and whether it is for the GM alone."""


class SessionJson(TypedDict):
    gm: bool
    character: str
    absent: str
    """Why a character's link can only watch, if so."""
    resting: bool
    """Whether it is a character's, and that one is on the bench or between fights."""
    game: AboutJson | None


class LinkJson(TypedDict):
    token: str
    url: str
    qr: list[str]
    networks: Sequence[str]
    characters: list[str]


class RecentJson(TypedDict):
    id: str
    name: str
    rules: str
    detail: str
    played: float
    open: bool
    file: str


class ShowpieceJson(TypedDict):
    """The example that the first screen leads with."""

    name: str
    about: str
    terrain: TerrainJson
    people: list[tuple[float, float, str]]
    """Where each stands, and their side."""


class GamesJson(TypedDict):
    showpiece: ShowpieceJson
    examples: list[ExampleJson]
    recent: list[RecentJson]
