"""How tactics spend a turn's AP: close in, get down, reload, aim, attack and dodge."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil

from calledshot.core import cover, exposure, gear, movement, outcome, sides, turns
from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.commands.declarations import Action
from calledshot.core.perform import perform
from calledshot.core.space import Point, distance, routes, sight
from calledshot.core.tactics import deeds, duties, loop
from calledshot.core.tactics.targets import in_view
from calledshot.rulesets.opposed_d20 import book
from calledshot.rulesets.opposed_d20.combat import plan, stance
from calledshot.rulesets.opposed_d20.combat.plan import Matchup, Plan
from calledshot.rulesets.opposed_d20.state import Fighter, Scene, State, weapon_of
from calledshot.rulesets.opposed_d20.tactics import decide, listing, places, worth
from calledshot.rulesets.opposed_d20.tactics.decide import Chore, Intent
from calledshot.rulesets.opposed_d20.tactics.worth import Mark
from calledshot.rulesets.opposed_d20.turns.costs import effort, farthest, stride
from calledshot.rulesets.opposed_d20.verbs.actions import AIM, CHANGE_POSITION, DODGE
from calledshot.rulesets.opposed_d20.verbs.attack import ATTACK
from calledshot.text.units import MILLIMETER


def act(scene: Scene, c: Fighter, intent: Intent | Chore) -> None:
    if isinstance(intent, Chore):
        if intent.reloads:
            deeds.reload(scene, c, c.in_hand, duck=False)
        _use_the_rest(scene, c)
        return
    if c.holding:
        _fire_held(scene, c, intent)
        return
    choice: Intent | None = intent
    while choice and c.ap and c.status == "active":
        _engage(scene, c, choice)
        if sides.is_foe(scene.state, c, choice.foe):
            if not (decide.is_empty(c, choice.weapon) and c.in_hand == choice.weapon):
                break
            again = decide.choose(scene, c, intent.stay)
            choice = again if again and again.weapon != choice.weapon else None
        else:
            choice = decide.choose(scene, c, intent.stay)
    _use_the_rest(scene, c)


def travel(scene: Scene, c: Fighter, step: Callable[[int], Point], manner: str) -> None:
    """Get up, and go as far as the AP allow. Any that are left meet whoever has come into view."""
    state = scene.state
    if c.position != "standing" and not c.rides and c.ap >= state.house.ap_costs.position:
        _take_position(scene, c, "standing")
    had = c.ap
    if movement.pace(scene, c) and (to := step(farthest(state, c))) != (c.x, c.y):
        deeds.move(scene, c, to, manner)
    waiting = [o for o in scene.foes(c) if o.holding and sight.sees(state, o, c)]
    loop.use_held_actions(scene, [o for o in waiting if o.watchful])
    owed = any(o.holding and not o.watchful for o in waiting)
    if not sides.fights(state, c):
        return
    stay = bool(state.mission or c.sheet.orders)  # Or the chase might undo the errand.
    if c.ap and c.status == "active" and not owed and (intent := decide.choose(scene, c, stay)):
        act(scene, c, intent)
    elif stay and 0 < c.ap < had and c.status == "active" and not (owed or in_view(scene, c)):
        errand, _ = duties.by_duty(scene, c)  # Such as picking up what one came for.
        if errand and outcome.contested(state):
            errand()
    _use_the_rest(scene, c)


def _fire_held(scene: Scene, c: Fighter, intent: Intent) -> None:
    foe, index = intent.foe, intent.weapon
    if m := _matchup(scene.state, c, foe, index):
        if index != EMPTY_HANDED:
            deeds.draw(scene, c, index)
        aim = c.aim if index == c.in_hand else 0
        if planned := worth.single(m, worth.mark_of(scene, c, foe), c.ap, aim):
            _attack(scene, c, foe, index, planned)


def _engage(scene: Scene, c: Fighter, intent: Intent) -> None:
    """Go after one enemy with one weapon, until either is spent or the turn is."""
    state, (foe, index, limit, stay, spot, walk, stands) = scene.state, intent
    costs = state.house.ap_costs
    if not sides.is_foe(state, c, foe):
        return
    if stands and c.position != "standing" and c.ap >= costs.position:
        _take_position(scene, c, "standing")
    if index not in (c.in_hand, EMPTY_HANDED):
        if c.ap < costs.draw:
            return
        deeds.draw(scene, c, index)
    melee = weapon_of(c, index).kind == book.MELEE
    if spot:
        _stand_up(scene, c)
        length = farthest(state, c)
        deeds.move(scene, c, routes.along(state, c, spot.x, spot.y, length), "moves clear,")
    elif (walk or distance(c, foe) > limit) and not stay:
        _close_in(scene, c, foe, limit, melee, walk)
        if distance(c, foe) > limit:
            return
    elif melee:
        _stand_up(scene, c)
    else:
        _get_down(scene, c, foe, stay)
    reserve = None
    while foe.status == "active" and c.status == "active":
        if decide.is_empty(c, index) and not _reload(scene, c, index):
            return
        if c.ap <= (reserve or 0) or (m := _matchup(state, c, foe, index)) is None:
            return
        mark = worth.mark_of(scene, c, foe)
        if reserve is None:
            reserve = _dodge_reserve(scene, c, foe, m, mark)
        ap = c.ap - reserve
        aim = c.aim if index == c.in_hand else 0
        more_aim, planned = worth.next_step(m, mark, ap, _rounds(c, m, ap), aim)
        unseen = c.hidden or c.ducked
        if more_aim and c.ducked:
            _await_holders(scene, c)
            deeds.take_cover(scene, c, cover.way_up(state, c))
        if more_aim:
            perform(scene, Action(AIM, c.name, (), {"ap": more_aim}))
        if planned is None:
            return
        _attack(scene, c, foe, index, planned)
        if unseen:
            watching = [other for other in scene.foes(c) if other.holding and other.watchful]
            loop.use_held_actions(scene, [*watching])


def _await_holders(scene: Scene, c: Fighter) -> None:
    """Whatever brings one up from full cover gives a holder the first shot, as an attack does."""
    if c.ducked and scene.by_tactics and exposure.watchers(scene.state, c):
        raise exposure.Rising


def _matchup(state: State, c: Fighter, foe: Fighter, index: int) -> Matchup | None:
    """The attack from where the two now stand, if it can be made."""
    weapon = weapon_of(c, index)
    line = sight.line(state, c, foe, weapon.nature)
    band = plan.band_at(weapon, line.distance, line.light)
    if band == len(weapon.limits[line.light]) or not line.clear:
        return None
    return plan.matchup(state, c, foe, weapon, band, line)


def _rounds(c: Fighter, m: Matchup, ap: int) -> int:
    """The most attacks that these AP and the rounds in hand could make."""
    return min(c.gear[c.in_hand].rounds, ap) if m.weapon.capacity else ap


def _attack(scene: Scene, c: Fighter, foe: Fighter, index: int, planned: Plan) -> None:
    values = listing.attack_values(deeds.weapon_name(c, index), planned.shot, planned.location)
    perform(scene, Action(ATTACK, c.name, (foe.name,), values, (index, planned)))


def _reload(scene: Scene, c: Fighter, index: int) -> bool:
    costs = scene.state.house.ap_costs
    if c.ap < costs.reload or gear.next_load(c.gear[index]) is None:
        return False
    hides = stance.may_duck(scene.state, c) and not stance.too_low(scene.state, c)
    duck = hides and c.ap - costs.reload < costs.snap
    deeds.reload(scene, c, index, duck=duck)
    return not (duck and c.ducked)


def _stand_up(scene: Scene, c: Fighter) -> None:
    if c.position != "standing" and c.ap > scene.state.house.ap_costs.position:
        _take_position(scene, c, "standing")


def _take_position(scene: Scene, c: Fighter, position: str) -> None:
    if position == "standing":
        _await_holders(scene, c)
    perform(scene, Action(CHANGE_POSITION, c.name, (), {"position": position}))


def set_out(scene: Scene, c: Fighter, to: Point) -> None:
    """Get up for a move, if that and lying down again cost no more than crawling would."""
    state = scene.state
    _await_holders(scene, c)
    if c.position == "prone" and not c.rides and c.sheet.stride:
        walk = routes.route(state, c, *to).length / stride(state, c)
        if ceil(walk) + 2 * state.house.ap_costs.position <= ceil(walk * effort(state, c)):
            _stand_up(scene, c)


def _close_in(scene: Scene, c: Fighter, foe: Fighter, limit: int, melee: bool, walk: int) -> None:
    _stand_up(scene, c)
    # A step off the axes is rounded down, so it may need a little more than the gap.
    slack = MILLIMETER if c.x != foe.x and c.y != foe.y else 0
    gap = walk or routes.route(scene.state, c, foe.x, foe.y).length - limit + slack
    if length := min(gap, farthest(scene.state, c)):
        verb = "advances"
        if melee and length == gap:
            verb = "charges" if length > scene.rules.reach else "steps in"
        if (to := routes.along(scene.state, c, foe.x, foe.y, length)) != (c.x, c.y):
            deeds.move(scene, c, to, verb)


def _get_down(scene: Scene, c: Fighter, foe: Fighter, on_an_errand: bool) -> None:
    """Against a shooter, lie flat, or crouch with a bow. Always get low enough for the cover."""
    state = scene.state
    if c.position == "prone" or c.ap <= state.house.ap_costs.position or c.rides:
        return
    shelter, lowest = sight.cover(state, foe, c), c.position
    if (
        not c.sheet.weights.bold
        and worth.GOING_PRONE not in c.sheet.avoids
        and c.sheet.stride
        and (shelter or not on_an_errand)
        and (shelter or not turns.is_surprised(state, foe))
        and weapon_of(foe, foe.in_hand).kind != book.MELEE
        and distance(c, foe) > scene.rules.reach
        and not scene.riders(c)
    ):
        lowest = "crouching" if weapon_of(c, c.in_hand).kind == "bow" else "prone"
    if shelter and shelter.position:
        lowest = max(lowest, shelter.position, key=book.POSITIONS.__getitem__)
    flat = not state.terrain.matters
    for position in ("prone", "crouching"):
        lower = book.POSITIONS[c.position] < book.POSITIONS[position] <= book.POSITIONS[lowest]
        if lower and (flat or places.keeps_line(state, c, foe, position)):
            _take_position(scene, c, position)


def _dodge_reserve(scene: Scene, c: Fighter, foe: Fighter, m: Matchup, mark: Mark) -> int:
    """The AP to keep for dodging, against a foe who is likely to answer."""
    most = min(c.sheet.weights.dodge - c.next_dodge, c.ap - 1)
    if most <= 0 or c.sheet.weights.bold or worth.DODGING in c.sheet.avoids:
        return 0
    if foe.target and foe.target != c.name:
        return 0
    if (answer := _matchup(scene.state, foe, c, foe.in_hand)) is None:
        return 0
    own = worth.mark_of(scene, foe, c)
    return worth.dodging(m, mark, c.ap, _rounds(c, m, c.ap), c.aim, answer, own, most)


def _use_the_rest(scene: Scene, c: Fighter) -> None:
    """AP that buy no attack go to aim for the bold, and otherwise to dodging."""
    if not (c.ap and c.status == "active" and scene.foes(c)):
        return
    room = worth.most_aim(c.sheet, weapon_of(c, c.in_hand)) - c.aim
    dodges = c.sheet.stride and worth.DODGING not in c.sheet.avoids
    steady = (c.sheet.weights.bold or not dodges) and not c.ducked
    if steady and room > 0 and not decide.is_empty(c, c.in_hand):
        perform(scene, Action(AIM, c.name, (), {"ap": min(c.ap, room)}))
    elif dodges:
        perform(scene, Action(DODGE, c.name, (), {"ap": c.ap}))
