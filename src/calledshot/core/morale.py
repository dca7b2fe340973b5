"""When nerve breaks, and leaving the fight."""

from __future__ import annotations

from calledshot.core import cover, movement, sides
from calledshot.core.combatant import Combatant
from calledshot.core.rules import SHARED
from calledshot.core.scene import Scene
from calledshot.core.state import State

FLEEING = SHARED.ours(
    "fleeing",
    "Fleeing and surrender",
    "One whose nerve breaks, as the sheet's `flee` says, leaves the fight on that turn, or "
    "surrenders if unable to move. A mount goes with its last rider. "
    "A coward flees at 75% health, or as the last of a side.",
)


def loses_nerve(scene: Scene[State], c: Combatant) -> bool:
    nerve = c.sheet.nerve
    if scene.state.mission and sides.record(scene.state, c.side).broken:
        return sides.fights(scene.state, c)
    if nerve is None:
        return False
    if nerve.health is not None and scene.rules.health(c) <= nerve.line:
        return True
    return nerve.alone and sides.is_the_last(scene.state, c)


def flee(scene: Scene[State], c: Combatant) -> None:
    if c.status != "active":
        return
    mount = movement.mount_of(scene.state, c)
    gets_away = mount is not None or scene.rules.can_move(scene.state, c)
    if scene.why:
        scene.why.tell(f"{c.name} {'flees' if gets_away else 'surrenders'}.", c, public=True)
        scene.why.note(FLEEING, f"{c.name}'s nerve breaks", c)
    scene.set_status(c, "fled" if gets_away else "surrendered")
    aboard = scene.riders(c) if gets_away and cover.shelters(scene.state, c) else ()
    for rider in [rider for rider in aboard if rider.status == "active"]:
        if scene.why:
            scene.why.tell(f"{c.name} carries {rider.name} away.", c, rider, public=True)
        scene.set_status(rider, "fled")
    if (
        mount
        and sides.friendly(scene.state, mount.side, c.side)
        and all(r.status != "active" for r in scene.riders(mount))
    ):
        if scene.why:
            scene.why.tell(f"{mount.name} carries {c.name} away.", c, mount, public=True)
        scene.set_status(mount, "fled")
