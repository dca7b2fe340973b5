"""What tactics chose for one turn, kept so that the turn can be played again as it was."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from calledshot.core import exposure, sides
from calledshot.core.combatant import Combatant
from calledshot.core.perform import perform
from calledshot.core.scene import Scene
from calledshot.core.space import sight
from calledshot.core.state import State
from calledshot.core.tactics import loop
from calledshot.core.working import Line, Mind, Script, Working
from calledshot.errors import Refused


def play(scene: Scene[State]) -> None:
    """Let tactics play and end the turn of whoever is up, and leave its script in the working."""
    who = scene.state.acting[0]
    if scene.rules.has_moved(c := scene.state.combatants[who]):
        scene.rooted = c
    with _recording(scene, who):
        next(loop.playing(scene, at_table=True), None)
    if (why := scene.why) and scene.state.acting[:1] == (who,) and exposure.shots_owed(scene.state):
        why.flag(f"{who}'s turn is not over. Take the shot or not, then go on with: auto")


def lying_in_wait(state: State, c: Combatant) -> list[Combatant]:
    """The enemies whom tactics have set to hold, and who do not see `c` now."""
    holders = (o for o in state.combatants.values() if o.holding and o.watchful)
    hostile = (o for o in holders if sides.hostile(state, c.side, o.side))
    return [o for o in hostile if c.hidden or not sight.sees(state, o, c)]


def react(scene: Scene[State], c: Combatant, waiting: list[Combatant]) -> None:
    """Those who lay in wait fire, if a person's command has just shown `c` to them."""
    still = lying_in_wait(scene.state, c)
    if c.status == "active" and (firing := [o for o in waiting if o not in still]):
        with _recording(scene, ""):
            loop.use_held_actions(scene, firing)


@contextmanager
def _recording(scene: Scene[State], who: str) -> Iterator[None]:
    state, why = scene.state, scene.why
    before = set(_minds(state))
    if why:
        why.end()
        why.performed.clear()
    yield
    if why and scene.rules.tactics.performs:
        minds = tuple(mind for mind in _minds(state) if mind.name == who or mind not in before)
        ends = bool(who) and state.acting[:1] != (who,)
        postscript = why.since_the_last_action()
        why.script = Script(who, tuple(why.performed), postscript, minds, ends, state.beliefs)


def replay(scene: Scene[State], script: Script) -> None:
    """Play a script again. Refuses if that has become impossible, or absurd."""
    state, why = scene.state, scene.why
    assert why is not None
    why.performed.clear()
    why.end()
    for action, standing, preface in script.actions:
        for name in standing:
            if (status := state.combatants[name].status) != "active":
                raise Refused(f"{name} is {status} by then.")
        _retell(state, why, preface)
        told = len(why.lines)
        perform(scene, action)
        for line in (line for line in why.lines[told:] if line.breach):
            raise Refused(line.text)
    _retell(state, why, script.postscript)
    for name, target, watchful in script.minds:
        if c := state.combatants.get(name):
            c.target, c.watchful = target if target in state.combatants else "", watchful
    state.acting, state.beliefs = state.acting[script.ends :], script.beliefs
    why.script = script._replace(actions=tuple(why.performed))


def _minds(state: State) -> list[Mind]:
    return [Mind(c.name, c.target, c.watchful) for c in state.combatants.values()]


def _retell(state: State, why: Working, lines: Iterable[Line]) -> None:
    for line in lines:
        why.add(line, tuple(state.combatants[n] for n in line.about if n in state.combatants))
