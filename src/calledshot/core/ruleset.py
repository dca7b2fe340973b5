"""What a rule set or an add-on declares, and the named points at which the core calls it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from calledshot.core.combatant import Combatant, Cover, Modifier
from calledshot.core.display import Band, Card, Gait, Marker, Slot
from calledshot.core.rules import Catalog, Rule
from calledshot.core.sheets import (
    ArmorPiece,
    Influence,
    Nature,
    Sheet,
    SheetEntry,
    Weapon,
    WeaponEntry,
)
from calledshot.core.space import Point, body
from calledshot.core.state import State
from calledshot.core.switches import Switches
from calledshot.errors import Refused
from calledshot.text.entries import Entry
from calledshot.text.names import fold, in_words, listed, matches
from calledshot.text.units import METER

if TYPE_CHECKING:
    from calledshot.core.commands.declarations import Action, Option, Verb
    from calledshot.core.scene import Scene
    from calledshot.core.tactics.policy import Menu
    from calledshot.dice.sources import Dice

S = TypeVar("S", bound=State)
C = TypeVar("C", bound=Combatant)
T = TypeVar("T")

Deed = Literal[
    "move", "drag", "draw", "reload", "cover", "hold", "drop", "pickup", "give", "door", "work"
]
"""The shared actions, whose cost in time each rule set decides.

`door` costs what drawing a weapon does. `work`, at a lock or on a wall, takes the action.
"""


class Settable(NamedTuple):
    """A changing value that the GM can correct with `set`."""

    value: object
    """As it would be typed: text, a number or a truth value."""
    write: Callable[[str], None]
    """Reads what was typed and stores it, or refuses."""


@dataclass(frozen=True, slots=True)
class Tactics:
    """How a rule set plays a turn. Each part is called with the scene and the combatant."""

    decide: Callable[[Any, Any, bool], Any]
    """Choose an intent, without rolling dice or changing anything but `c.target`.

    None means that nothing useful can be done. If the third argument is true, it must need no move.
    """
    act: Callable[[Any, Any, Any], None]
    """Carry out an intent. Others may have moved or fallen since, yet nothing may be refused."""
    maneuver: Callable[[Any, Any, Any], None] | None = None
    """The part of an intent that comes before anyone in a simultaneous group acts."""
    performs: bool = True
    """Whether it changes the state through `perform` alone, so that its turns can be typed."""
    travel: Callable[[Any, Any, Callable[[int], Point], str], None] | None = None
    """Spend the turn on going somewhere, with no enemy to deal with. Without it, one move is made.

    The third argument gives the point to which a walk of some length leads; the fourth is `manner`.
    """
    menu: Menu | None = None
    """The options that `decide` gives the policy. With it, the core also sees to safety."""


class Plugin(ABC, Generic[S]):
    """What rule sets and add-ons have in common. Both are found through entry points."""

    name: str
    title: str
    summary: str
    credit: str = ""
    package: str
    """Its folder may hold `tables/*.csv`, `examples/`, `starter.yaml` and `bestiary.yaml`."""
    catalog: Catalog
    verbs: Sequence[Verb] = ()
    """A verb here replaces a shared one of the same name."""
    switches: type[Switches] = Switches
    governs: Mapping[str, str] = {}
    """For each switch, the ids of the rules whose text it overrides, with spaces between."""
    modifier_rules: Mapping[Modifier, Rule] = {}
    """The effects that it imposes, with no end, and the rule that the working cites for each."""
    sheet_entry: type[SheetEntry] = SheetEntry
    encounter_entry: type[Entry] = Entry
    """Its own keys at the top of an encounter, for things that change in play."""
    name_fields: Sequence[str] | None = None
    """Where its own state holds combatants' names, as in "order" or "combatants.aim.target".

    These follow when someone is renamed. If it has state and does not say, no one can be.
    """

    def furnish(self, state: S, entry: Any) -> None:
        """Add what those keys describe to the state. A later encounter calls this again."""

    def furnishings(self, state: S) -> dict[str, Any]:
        """Those keys, written so that `furnish` would make things as they are now."""
        return {}

    def facts(self, state: S) -> dict[str, Any]:
        """Its own part of the JSON state. Players see none of it."""
        return {}

    def markers(self, state: S) -> Iterable[Marker]:
        return ()

    def keep_only(self, state: S, known: Callable[[int, int], bool]) -> None:
        """Take out of a copy of the state each of its things on the map that fog hides."""

    def ignored(self, state: S) -> Iterable[str]:
        """Sentences that name what this encounter holds and tactics never use."""
        return ()

    def settables(self, scene: Scene[S]) -> Mapping[str, Settable]:
        """Its changing values that belong to no combatant, by dotted name."""
        return {}

    def mend(self, scene: Scene[S], within: Callable[[int, int], bool]) -> Iterable[str]:
        """Make whole its damaged objects at the places that `within` accepts, and name them."""
        return ()


class AddOn(Plugin[State], Generic[T]):
    """Rules that join any rule set. Its state is one immutable value of type `state_type`."""

    state_type: Any = None
    blank: T
    """Its state in a game that has not used it yet."""
    wears_cover: bool = False
    """Whether it gives cover defense points, and so answers `wear_cover`."""

    def get(self, state: State) -> T:
        value: T = state.extras[state.setup.add_ons.index(self)]
        return value

    def put(self, state: State, value: T) -> None:
        place = state.setup.add_ons.index(self)
        state.extras = (*state.extras[:place], value, *state.extras[place + 1 :])

    def complete_cover(self, cover: Cover) -> Cover:
        """Fill in cover that was given by name, or refuse it."""
        return cover

    def cover_names(self) -> Iterable[str]:
        return ()

    def wear_cover(
        self, scene: Scene[State], cover: Cover, damage: int, target: Combatant, pierces: bool
    ) -> tuple[Cover | None, int]:
        """What is left of cover that was hit, and the damage that got through, if it `pierces`."""
        return cover, 0

    @property
    def hinders(self) -> bool:
        """Whether it has a `hindrance` of its own."""
        return type(self).hindrance is not AddOn.hindrance

    def hindrance(self, state: State, nature: Nature, start: Point, end: Point) -> str | None:
        """Why a weapon cannot work along this line, as a clause, if it cannot."""
        return None

    def influences(self, state: State, c: Combatant) -> Iterable[Influence]:
        """What now bears on a combatant's sheet. Call `influences.refresh` when it may change."""
        return ()

    def after_move(self, scene: Scene[State], c: Combatant, start: Point) -> None:
        """A combatant has come straight from `start`. One who was simply put there starts there."""

    def on_spell(self, scene: Scene[State], c: Combatant, points: int) -> None:
        """A combatant has used one of its powers."""

    def deadline(self, state: State) -> int | None:
        """The next time on the clock at which `on_deadline` is wanted."""
        return None

    def on_deadline(self, scene: Scene[State]) -> None:
        """The clock has reached the deadline. It must leave a later one, or none."""

    def conditions(self, state: State, c: Combatant) -> dict[str, str]:
        return {}


class RuleSet(Plugin[S], Generic[S, C]):
    """One game's rules. `docs/rule-sets.md` shows how to write one."""

    rank: int = 100
    """Rule sets are listed lowest first, and the first is the default."""
    state_class: type[S]
    combatant_class: type[C]
    shelves: Mapping[str, type[WeaponEntry]]
    """The keys of a combatant that list gear, with each one's entry. `weapons` is the usual one."""
    roll_options: Sequence[Option[int]] = ()
    """Its own modifiers beside `mod`, taken by every roll and by `effect`."""
    bonuses: Sequence[str] = ()
    """The keys of a sheet or a weapon that are written with a sign, so that +3 is a value."""
    skills: Sequence[str] = ()
    """The skills that its rules use, folded. In a roster, a bad cell under one is refused."""
    short_names: Mapping[str, str] = {}
    """Other headings for its keys in a roster, folded, as in {"ref": "reflexes"}."""
    round_length: int
    """In milliseconds."""
    simultaneous: bool = False
    """Whether all in `acting` act at once, so that one who is dropped keeps that turn."""
    unit: int = METER
    """The length in which the game speaks."""
    reach: int = 2 * METER
    """How near is near enough to touch."""
    avoidable: Sequence[str] = ()
    """Habits of its tactics, such as "aimed shots". `decide` drops those in `sheet.avoids`."""
    screen_tables: Sequence[str] = ()
    """The few tables, of 50 rows in all at most, that belong on a one-page GM screen."""
    includes: Sequence[str] = ()
    """Add-ons that are part of its text. They rate and wear the cover that they know, unlisted."""
    workshops: str = ""
    """The module, imported only by `design`, whose `WORKSHOPS` lists its workshops."""

    # Sheets

    @abstractmethod
    def build_sheet(self, entry: Any, house: Any) -> Sheet:
        """A sheet from its validated `sheet_entry`. It may refuse."""

    @abstractmethod
    def build_weapon(self, entry: Any, house: Any) -> Weapon:
        """A weapon from a validated entry of one of the `shelves`. It may refuse."""

    @abstractmethod
    def enlist(self, state: S, c: C) -> None:
        """Give a new combatant its starting values. The fight may already be running."""

    def upgrade_sheet(self, data: dict[str, Any], edition: int) -> dict[str, Any]:
        """A sheet as typed in a game of an older `snapshot.EDITION`, so that it means the same."""
        return data

    def refit(self, scene: Scene[S], c: C, old: Any) -> None:
        """The GM has replaced the sheet `old`. Bring the changing values into line."""

    def sheet_under(self, sheet: Any, influences: frozenset[Influence]) -> Sheet:
        """A sheet as an add-on's influences leave it. Pass over any that these rules lack."""
        unchanged: Sheet = sheet
        return unchanged

    def adjust(self, c: C) -> None:
        """Influences have changed the sheet. Work out again what follows from it, and no more."""

    def read_load(self, weapon: Any, typed: str) -> str:
        """The name of a load that the weapon can take, or a refusal. "" is the ordinary one."""
        raise Refused(f"These rules have no choice of load for the {weapon.name}.")

    def loads(self, weapon: Any) -> Iterable[str]:
        """The loads to offer for a weapon."""
        return ()

    def read_cover(self, cover: Cover) -> Cover:
        """Check the areas that cover protects against this game's body, or refuse them."""
        return cover

    @abstractmethod
    def conjure(self, dice: Dice, state: S) -> dict[str, Any]:
        """A monster with rolled stats: its sheet and weapons, as an encounter would give them."""

    # Belongings

    layers_armor: bool = False
    """Whether the sheet's key `armor` lists pieces that are worn together, or holds just one."""

    def armor(self, sheet: Any) -> Sequence[ArmorPiece]:
        """The pieces that its key `armor` gives. Without this, armor never changes hands."""
        return ()

    def take_off(self, c: C, piece: ArmorPiece) -> dict[str, int]:
        """A piece is coming off. Gives its wear, as the settables that would bring that back."""
        return {}

    def ammunition(self, weapon: Any) -> Hashable:
        """Equal for weapons that fire the same rounds: by `caliber`, `type` or name, as typed."""
        keys = weapon.data if isinstance(weapon.data, Mapping) else {}
        said = (keys[name] for word in ("caliber", "type") for name in matches(word, keys))
        return fold(str(next(said, weapon.name))).replace(" ", "")

    def is_built_in(self, weapon: Any) -> bool:
        """Whether it is part of its bearer, as teeth are, so that `loot` leaves it."""
        return False

    def is_listed(self, weapon: Any) -> bool:
        """For a weapon built from a bare name: whether the rules know it, so `buy` may sell it."""
        return True

    # Turns and time

    def length_of_round(self, state: S) -> int:
        """`round_length`, unless a house rule changes it."""
        return self.round_length

    @abstractmethod
    def start_round(self, scene: Scene[S], fresh: bool) -> None:
        """Roll or reset the order. `fresh` is a fight's first round, or the GM's `initiative`."""

    @abstractmethod
    def next_group(self, scene: Scene[S]) -> Sequence[str] | None:
        """Step to the next phase, turn or count and name who is in it; None ends the round.

        Every call must move on. The core leaves out those who are down, absent or surprised.
        """

    def seat(self, scene: Scene[S], c: C) -> None:
        """Give one combatant a place in the running round. Without this, it waits for the next."""

    def shares_turn(self, state: S) -> bool:
        """Whether one of `acting` who is dropped now keeps the turn."""
        return self.simultaneous

    def keeps_turn(self, state: S, c: C) -> bool:
        """Whether one who is dropped in a shared turn has any of it left."""
        return not c.acted

    def next_whole_round(self, state: S, c: C) -> int:
        """When on the clock a combatant's next whole round of turns begins. A round is running."""
        waits = any(c.name in slot.names for slot in self.track(state))
        to_come = not self.has_begun(state, c) and (c.name in state.acting or waits)
        return state.ms if to_come else state.round_ends or state.ms

    def has_begun(self, state: S, c: C) -> bool:
        """Whether a combatant who still has a turn in this round has already acted in it."""
        return c.name in state.acting and c.acted

    def begin_turn(self, scene: Scene[S], c: C) -> None:
        """Called for each of a group as the group comes up."""

    @abstractmethod
    def spend(self, scene: Scene[S], c: C, deed: Deed, amount: int) -> None:
        """Charge for a shared action, before it is done. Tell a `breach`; refuse the impossible.

        `amount` is the distance of a move or drag, and the index in `gear` of a draw or reload.
        """

    def reload_size(self, c: C, weapon: Any) -> int:
        """How many rounds one reload puts in."""
        return int(weapon.capacity)

    def pass_time(self, scene: Scene[S], until: int, waiting: bool) -> bool:
        """Move the clock to `until`, with all that time does. True stops a wait early."""
        scene.state.ms = until
        return False

    def not_healed(self, state: S, c: C, before: Mapping[str, int]) -> str | None:
        """After a long wait, what a combatant still bears and why. `before` is its `harm` then."""
        borne = {kind: amount for kind, amount in self.harm(c).items() if amount > 0}
        if not borne or self.harm(c) != before:
            return None
        still = listed(f"{amount} {kind}" for kind, amount in borne.items())
        return f"{c.name} is still hurt ({still}): time heals nothing in {self.title}. Use heal."

    def end_fight(self, scene: Scene[S]) -> None:
        """The next encounter is beginning. Forget initiative and the like, but no wounds."""

    # Terrain

    def posture(self, c: C) -> float:
        """How tall a combatant is now: `body.STANDING`, `CROUCHING` or `PRONE`."""
        return body.STANDING

    def weapon_side(self, c: C) -> int:
        """The arm that shows when it fires: `body.RIGHT` or `LEFT`."""
        return body.RIGHT

    def fall(self, scene: Scene[S], c: C, height: int) -> None:
        """A combatant has gone over an edge. Do the harm, if these rules have any for that."""

    def smash(self, scene: Scene[S], c: C, index: int) -> int:
        """Pay for one attack on a wall within reach, which cannot miss. Gives its damage."""
        raise Refused(f"{self.title} has no rule for attacking a wall. Use wall NAME damage=N.")

    # Tactics

    @abstractmethod
    def pace(self, state: S, c: C) -> int:
        """How far a combatant can move on its own this turn and still act; 0 if it cannot move."""

    def next_pace(self, state: S, c: C) -> int:
        """Its `pace` in a turn that is still to come."""
        return self.pace(state, c)

    def attacks_from_afar(self, c: C) -> bool:
        """Whether one who is looking for an enemy need only get a view."""
        return any(item.weapon.nature != "melee" for item in c.gear)

    def has_moved(self, c: C) -> bool:
        """Whether it has used some of this turn's move, if `pace` does not allow for that."""
        return False

    @cached_property
    def tactics(self) -> Tactics:
        """Set this. One that does not is played by its methods `decide`, `maneuver` and `act`."""
        own: Any = self
        return Tactics(own.decide, own.act, getattr(own, "maneuver", None), performs=False)

    def finesse(self) -> Iterable[str]:
        """The habits that the careless do without."""
        return self.avoidable

    def may_duck(self, state: S, c: C) -> bool:
        """Whether these rules let one who has cover get fully behind it."""
        return True

    def set_out(self, scene: Scene[S], c: C, to: Point) -> None:
        """Tactics are about to move. Perform what should come first, such as getting up."""

    def list_attacks(self, state: S, c: C, target: C) -> Iterable[Action]:
        """The ways to attack one target that are worth comparing."""
        return ()

    def list_actions(self, state: S, c: C, foes: Sequence[C]) -> Iterable[Action]:
        """Its other own actions that are worth considering. The core leaves out the illegal."""
        return ()

    def ways_to_attack(self, state: S, attacker: C, target: C) -> Iterable[str]:
        """`list_attacks` for one that has only words for them, such as "weapon=SMG mode=burst"."""
        return ()

    def ground_covered(self, state: S, c: C) -> int:
        """The farthest that a combatant could go in one round, doing nothing else."""
        return self.pace(state, c)

    def can_move(self, state: S, c: C) -> bool:
        """Whether it could get away as it is, even if this turn's move is used up."""
        return self.ground_covered(state, c) > 0

    def fights(self, c: C) -> bool:
        """False for one who cannot keep a side in the fight, such as an unarmed vehicle."""
        return True

    # Showing and correcting

    @abstractmethod
    def describe(self, state: S, c: C) -> dict[str, Any]:
        """Its own part of a combatant's JSON. A `conditions` key is merged with the core's."""

    @abstractmethod
    def card(self, state: S, c: C) -> Card: ...

    @abstractmethod
    def health(self, c: C) -> float:
        """From 1, unhurt, to 0, out of the fight. No rule but the choice to flee reads it."""

    @abstractmethod
    def harm(self, c: C) -> dict[str, int]:
        """The damage borne so far, by kind, the gravest first. Odds report how it rises."""

    def injuries(self, c: C) -> tuple[int, int | None]:
        """For simulations: its gravest `harm`, and its lost limbs, if these rules have those."""
        return next(iter(self.harm(c).values()), 0), None

    @abstractmethod
    def track(self, state: S) -> Sequence[Slot]:
        """The turns still to come this round, beginning with the current one."""

    def stats(self, c: C) -> Mapping[str, str]:
        """What a printed sheet lists, by label: stats, skills and armor, with derived values."""
        return {name: in_words(value) for name, value in c.sheet.data.items() if name != "notes"}

    def stat_line(self, weapon: Any) -> str:
        """A weapon's figures in one short line, less its range bands and rounds."""
        return ""

    def bands(self, state: S, c: C) -> Sequence[Band]:
        """The range bands of the weapon in hand."""
        return ()

    def gaits(self, state: S, c: C) -> Sequence[Gait]:
        """The ways to move in what is left of a combatant's turn, the shortest first."""
        mount: Any = state.combatants.get(c.rides)
        mover = mount if mount and mount.status == "active" else c
        return (Gait("move", self.pace(state, mover), "move"),)

    def sheltered(self, cover: Cover) -> Iterable[int]:
        """The areas of the humanoid chart, from 0 to 9, that cover hides."""
        hides = cover.hides or body.ALL & ~sum(map(body.mask, set(cover.exposes)))
        return (area for area, parts in enumerate(body.CHART) if hides & parts)

    def cover_kind(self, cover: Cover) -> Hashable:
        """The same for any two walls that hide alike, as these rules see it."""
        return cover.hides

    def reserves(self, state: S, c: C) -> tuple[int, ...]:
        """What is left of each amount that drops a combatant by running out. Harm adds up in it."""
        return (round(1000 * self.health(c)),)

    @abstractmethod
    def settables_of(self, scene: Scene[S], c: C) -> Mapping[str, Settable]:
        """A combatant's changing values, by dotted name."""

    @abstractmethod
    def review(self, scene: Scene[S], c: C) -> None:
        """The GM has set a value. Give the combatant the status that its values now call for."""
