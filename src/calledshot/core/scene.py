"""All that a rule is given: the state, the dice, and perhaps a recorder."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from calledshot.core import sides
from calledshot.core.combatant import DROPPED, Combatant, Status
from calledshot.core.space import Placed
from calledshot.core.space.crowd import Crowd
from calledshot.core.state import State
from calledshot.core.working import Working
from calledshot.dice.sources import Dice

if TYPE_CHECKING:
    from calledshot.core.ruleset import RuleSet

S = TypeVar("S", bound=State, covariant=True)
C = TypeVar("C", bound=Combatant)

AttackRoll = tuple[str, str, bool, Mapping[str, Any]]
"""The attacker, the target, whether the roll succeeded, and the rule set's own facts about it."""


class Scene(Generic[S]):
    """Lasts for one command, or for one simulated fight. Only `state` outlives it."""

    __slots__ = (
        "_foes",
        "_hostile",
        "_riders",
        "at_post",
        "attacks",
        "busy",
        "by_tactics",
        "changes",
        "crowds",
        "dealt",
        "dice",
        "fired",
        "judged",
        "reviewed",
        "rooted",
        "rules",
        "seen",
        "state",
        "why",
    )

    def __init__(self, state: S, dice: Dice, why: Working | None = None) -> None:
        self.state = state
        self.dice = dice
        self.why = why
        if why:
            why.modifier_rules = state.setup.modifier_rules
        self.rules: RuleSet[Any, Any] = state.setup.rules
        self.attacks: list[AttackRoll] = []
        """A rule appends one entry for each attack roll."""
        self.dealt: dict[str, int] = defaultdict(int)
        """Damage done, by attacker. A rule adds to it."""
        self.fired: dict[str, int] = defaultdict(int)
        """Rounds spent, by shooter."""
        self.changes = 0
        """Rises whenever who is in the fight changes."""
        self.reviewed = -1
        """`changes`, when the goals were last looked at."""
        self.judged: object = None
        """`changes` and the mission, when it was last found undecided."""
        self.busy = False
        """Whether tactics have found anything to do this round."""
        self.at_post = False
        """Whether it is duty that keeps the one who is deciding still, and not a move to come."""
        self.rooted: Combatant | None = None
        """One whom a person has moved, and whose turn tactics are to finish from there."""
        self.by_tactics = False
        """Whether tactics are playing a turn, which someone who holds an action may interrupt."""
        self.seen: tuple[Combatant, list[Any]] | None = None
        """One who is choosing a turn on terrain, and the enemies in that one's view."""
        self.crowds: dict[str, Crowd[Any]] = {}
        """A side's foes, once they have been searched as a crowd. Whoever moves one tells these."""
        self._foes: dict[str, list[Any]] = {}
        self._hostile: dict[str, list[str]] = {}
        self._riders: dict[str, list[Any]] | None = None

    def foes(self, of: C) -> list[C]:
        """The enemies whom a combatant can see standing, in file order. Do not change the list."""
        foes = self._foes.get(of.side)
        if foes is None:
            foes = self._foes[of.side] = sides.foes(self.state, of)
        return foes

    def hostile_to(self, side: str) -> list[str]:
        """The sides that fight one, whether or not any of them is standing."""
        if side not in self._hostile:
            present = dict.fromkeys(c.side for c in self.state.combatants.values())
            self._hostile[side] = [one for one in present if sides.hostile(self.state, one, side)]
        return self._hostile[side]

    def crowd(self, of: C) -> Crowd[C]:
        """The same enemies, ready to be searched by place."""
        if of.side not in self.crowds:
            self.crowds[of.side] = Crowd(self.foes(of))
        return self.crowds[of.side]

    def foes_around(self, of: C, spot: Placed, reach: int) -> list[C]:
        """All of `foes` who are within reach of a spot, and perhaps any of the rest."""
        if self.crowds and (crowd := self.crowds.get(of.side)):
            return crowd.around(spot, reach)
        return self._foes.get(of.side) or self.foes(of)

    def riders(self, of: C) -> Sequence[C]:
        """Those who ride on a combatant."""
        if self._riders is None:
            self._riders = {}
            for c in self.state.combatants.values():
                if c.rides:
                    self._riders.setdefault(c.rides, []).append(c)
        return self._riders.get(of.name, ())

    def regroup(self) -> None:
        """Call after changing who exists, is hidden, is present, rides or is on which side."""
        self._foes, self.crowds, self._hostile = {}, {}, {}
        self._riders = None
        self.changes += 1

    def set_status(self, c: Combatant, status: Status) -> None:
        """The one way to change a status. It keeps the turn order and the lists of foes true."""
        if status == c.status:
            return
        c.status = status
        self.changes += 1
        if status == "active":
            self._foes, self.crowds = {}, {}
            return
        for crowd in self.crowds.values():
            crowd.remove(c)
        for side, foes in self._foes.items():
            if c in foes:
                foes = self._foes[side] = foes.copy()  # Someone may be going through the old list.
                foes.remove(c)
        c.holding = False
        acting = self.state.acting
        waiting = c.name in acting and c.name != acting[0]
        if waiting and not (status in DROPPED and self.rules.simultaneous):
            self.state.acting = tuple(name for name in acting if name != c.name)


class Stage(NamedTuple):
    """One shot, bullet or victim of a command: `run(scene, *args)`.

    A stage may return further stages, which run before the rest. Exact odds merge equal states
    between stages, so `run` is a plain function and `args` hold names and values, not combatants.
    """

    run: Callable[..., Iterable[Stage] | None]
    touches: tuple[str, ...] | None
    """Everyone whose changing state it, or a stage that it returns, uses. None is anyone."""
    args: tuple[Hashable, ...] = ()


class Upkeep(Stage):
    """A stage that changes nothing that odds report, so they skip it if nothing comes after."""

    __slots__ = ()


Stages = Iterable[Stage] | None


def run_stages(scene: Scene[State], stages: Stages) -> None:
    """Play stages in order, with all that follow from them."""
    pending = [*stages][::-1] if stages else []
    while pending:
        stage = pending.pop()
        if more := stage.run(scene, *stage.args):
            pending += [*more][::-1]
