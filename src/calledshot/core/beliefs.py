"""What each side has seen or heard of its enemies. Tactics know no more than this."""

from __future__ import annotations

from collections.abc import Sequence

from calledshot.core.combatant import Combatant
from calledshot.core.scene import Scene
from calledshot.core.state import Belief, State


def of(state: State, side: str) -> Belief:
    for belief in state.beliefs:
        if belief.side == side:
            return belief
    return Belief(side)


def keep(state: State, belief: Belief) -> None:
    others = (other for other in state.beliefs if other.side != belief.side)
    state.beliefs = tuple(sorted((*others, belief)))


def see(state: State, side: str, foes: Sequence[Combatant]) -> None:
    """Note where some enemies are. News makes the whole map worth searching again."""
    known = of(state, side).last_seen
    for foe in foes:
        if (foe.name, foe.x, foe.y) not in known:
            leads = {lead[0]: lead for lead in known} | {o.name: (o.name, o.x, o.y) for o in foes}
            keep(state, Belief(side, tuple(leads.values())))
            return


def hear(scene: Scene[State], attacker: Combatant) -> None:
    for side in scene.hostile_to(attacker.side):
        see(scene.state, side, [attacker])
