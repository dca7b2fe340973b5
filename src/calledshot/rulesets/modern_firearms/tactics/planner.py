"""Every way of attacking one enemy, with its worth and its first step."""

from __future__ import annotations

from functools import cache
from math import ceil, dist

from calledshot.core import attacks, cover, movement, sides
from calledshot.core.combatant import EMPTY_HANDED
from calledshot.core.memo import remembered
from calledshot.core.space import Point, distance, routes, sight
from calledshot.core.space.sight import LineOfFire
from calledshot.core.tactics.policy import FAIR, LAST_RESORT, POOR, Prospect
from calledshot.rulesets.modern_firearms.combat import attack, brawling, motion, plan
from calledshot.rulesets.modern_firearms.combat.plan import Sighting
from calledshot.rulesets.modern_firearms.harm import points_left
from calledshot.rulesets.modern_firearms.sheets.character import ShooterSheet
from calledshot.rulesets.modern_firearms.sheets.guns import Gun
from calledshot.rulesets.modern_firearms.sheets.weapons import REACH
from calledshot.rulesets.modern_firearms.state import POSTURES, Scene, Shooter
from calledshot.rulesets.modern_firearms.tactics.intents import Arming, Intent, ways_to_arm
from calledshot.rulesets.modern_firearms.tactics.worth import Volley, best_volley, mean_harm
from calledshot.rulesets.modern_firearms.turns import costs, order
from calledshot.text.units import FOOT

A_COUNT_LATER = 0.95
FAIR_CHANCE = 25
COVER_IS_WORTH = 25
"""In counts: what leaving it adds to the cost of closing in."""
ARMS_LENGTH = 3 * FOOT
BETTER_STANCES = {
    "none": ("standing", "kneeling", "prone"),
    "standing": ("kneeling", "prone"),
    "kneeling": ("prone",),
}
ROOM_NEEDED = {"standing": REACH + 1, "kneeling": 10 * FOOT, "prone": 30 * FOOT}
"""No one settles into a stance at an enemy's feet, though the book would reward it."""
SCRATCH = 2
"""Less average damage than this is a reason to get closer."""
SIDESTEP = 6 * FOOT
RELUCTANCE = 0.3
"""What a blow is worth to one whose gun would also serve."""
FRIEND_IN_THE_WAY = 0.7
"""What a shot is worth when a miss may hit a friend."""
THROUGH_COVER = 0.25
"""The least that a shot is worth against cover that wears away."""


@cache
def _discount(patience: float) -> float:
    return round(float(A_COUNT_LATER ** (1 / patience)), 2)


@remembered(32768)
def _volley(
    short_bursts: bool,
    sheet: ShooterSheet,
    gun: Gun,
    chance: int,
    recoil: int,
    loaded: int,
    enough: int,
    friend_near: bool,
) -> Volley:
    """The best that the gun, its rounds and the shooter's habits allow."""
    most, fewest = min(loaded, plan.most_rounds(gun)), plan.fewest_rounds(gun, short_bursts)
    if friend_near or (gun.fire.automatic and "automatic fire" in sheet.avoids):
        most = min(most, fewest)
    elif gun.fire.automatic and (sheet.weights.bold or not gun.selector):
        fewest = max(fewest, gun.fire.rounds if sheet.weights.bold else 2)
    most, patience = min(most, max(fewest, enough)), _discount(sheet.weights.patience)
    fewest = min(fewest, most)
    volley = best_volley(gun, chance, recoil, plan.kick(sheet, gun), fewest, most, patience)
    if "steadying" in sheet.avoids and volley.steady and chance > recoil:
        return volley._replace(steady=0, rounds=fewest)
    return volley


class Planner:
    __slots__ = (
        "c",
        "friend_near",
        "options",
        "pace",
        "patience",
        "scene",
        "state",
        "stay",
        "waiting",
    )

    def __init__(self, scene: Scene, c: Shooter, stay: bool) -> None:
        self.scene, self.state, self.c = scene, scene.state, c
        self.stay = stay and not scene.at_post
        """Whether only an attack or its aim will do: it is held, or the core is making a move."""
        driven = c.rides and costs.under_way(self.state, motion.carrier(self.state, c))
        self.pace = 0 if stay or driven else movement.pace(scene, c)
        self.patience = _discount(c.sheet.weights.patience)
        """What a hit is worth a count from now, as a share of its worth at once."""
        self.options: list[Prospect] = []
        self.waiting = False
        """Whether a gun is ready for someone who is out of sight."""
        self.friend_near = False
        """Whether a miss at the foe now being weighed may hit a friend."""

    def offer(self, hits: float, harm: float, delay: int, intent: Intent, fair: bool) -> None:
        if hits <= 0 or harm <= 0 or (self.stay and intent.step not in ("aim", "fire", "strike")):
            return
        share = min(harm / max(points_left(intent.foe), 1), 1)
        # `hits` are all that are to come, the later counting for less; this is a turn's part.
        worth = hits * share * (1 - self.patience**costs.TURN_COUNTS)
        rank = FAIR if fair else POOR
        if intent.step != "move":
            # Getting ready on the spot is of a piece with steadying, which `hits` have allowed for.
            worth *= self.patience**delay
            self.options.append(Prospect(intent, intent.foe, worth, 0, False, rank))
            return
        rank = LAST_RESORT if intent.weapon == EMPTY_HANDED else rank
        self.options.append(
            Prospect(intent, intent.foe, worth, delay / costs.TURN_COUNTS, True, rank)
        )

    def weigh_guns(self, foe: Shooter) -> None:
        c, line = self.c, sight.line(self.state, self.c, foe)
        if line.hindered:
            return
        ways = ways_to_arm(c, foe)
        if line.walled or (line.blind and not line.blocked):
            # Seen through a wall, and so not to be shot from here.
            if ways and self.pace and (step := self.approach(foe, ways[0].weapon, self.pace)):
                self.offer(THROUGH_COVER, 1, COVER_IS_WORTH, step, False)
            return
        if line.blocked and any(not way.first for way in ways):
            self.waiting = True
            return
        self.friend_near = attacks.endangers_a_friend(self.scene, c, foe)
        chance = 0
        for way in ways:
            chance = max(chance, self.weigh_gun(foe, line, way))
        settled = bool(c.cover or c.behind) or c.stance == "mounted"
        good_enough = 101 if c.sheet.weights.bold else FAIR_CHANCE
        if settled or "closing in" in c.sheet.avoids:
            good_enough = 1
        if self.pace and chance < good_enough:
            for way in ways:
                self.weigh_closing_in(foe, line, way, COVER_IS_WORTH * settled)

    def weigh_gun(self, foe: Shooter, line: LineOfFire, way: Arming) -> int:
        """Gives the best chance from here, or 0 if a hit would hardly matter."""
        index, gun, delay, first = way
        seen = plan.sight_on(self.state, self.c, foe, line, gun)
        harm = mean_harm(gun, seen.band, foe.sheet) if seen else 0
        if not (seen and harm):
            return 0
        if gun.round.spreads and self.endangers_friends(gun, foe):
            if self.pace and (aside := first or self.sidestep(foe, index)):
                self.weigh(index, gun, seen, delay + costs.TURN_COUNTS, aside, "none")
            return 100
        chance = self.weigh_from_here(index, gun, seen, delay, first)
        return chance if harm >= SCRATCH else 0

    def weigh_closing_in(
        self, foe: Shooter, line: LineOfFire, way: Arming, reluctance: int
    ) -> None:
        c, (index, gun, delay, first) = self.c, way
        walk = routes.route(self.state, c, foe.x, foe.y).length
        stance = "none" if c.stance == "none" else "standing"
        for band, limit in enumerate(gun.limits):
            if band and line.distance > max(limit, REACH):
                nearer = Sighting(foe, limit, band, line.cover, motion.STILL, line.light)
                counts = (walk - limit) * costs.TURN_COUNTS // self.pace + 1 + reluctance
                if step := self.approach(foe, index, walk - limit):
                    self.weigh(index, gun, nearer, delay + counts, first or step, stance)

    def weigh_from_here(
        self, index: int, gun: Gun, seen: Sighting, delay: int, ready: Intent | None
    ) -> int:
        """Weigh all that can be done without moving. Gives the best chance against one at rest."""
        c, foe = self.c, seen.target
        if self.stay and not c.holding:
            seen = seen._replace(motion=seen.motion._replace(shooter=True))
        stance, as_is = c.stance, self.weigh(index, gun, seen, delay, ready, c.stance)
        if self.stay:
            return 0
        better = () if c.rides or "stances" in c.sheet.avoids else BETTER_STANCES.get(c.stance, ())
        for each in better:
            if seen.distance < ROOM_NEEDED[each] or not (low := self.from_stance(seen, each)):
                continue
            stance = each
            counts = costs.stance_counts(self.state.house, c.stance, stance)
            intent = ready or Intent("stance", foe, index, word=stance)
            self.weigh(index, gun, low, delay + counts, intent, stance)
        if seen.motion is not motion.STILL:
            at_rest = seen._replace(motion=motion.Motion(unstable=c.sheet.unstable))
            can_track = c.sheet.perception > 0 and "tracking" not in c.sheet.avoids
            if seen.motion.target and c.tracking != foe.name and can_track:
                tries = 100 / min(c.sheet.perception, 100)
                counts = int(motion.TRACKING_COUNTS * tries)
                intent = ready or Intent("track", foe, index)
                self.weigh(index, gun, seen, delay + counts, intent, c.stance, tracked=True)
            if not self.options:  # No shot can hit while they move, so be ready for when they stop.
                self.weigh(index, gun, at_rest, delay, ready, c.stance, hold_fire=True)
            if not self.options and stance != c.stance:
                intent = ready or Intent("stance", foe, index, word=stance)
                self.weigh(index, gun, at_rest, delay, intent, stance)
            seen = at_rest
        elif stance == c.stance:
            return as_is
        return plan.chance(c, index, gun, seen, stance, False)

    def from_stance(self, seen: Sighting, stance: str) -> Sighting | None:
        """A target as it looks from a stance; None if the line is lost.

        The line must hold even if the foe gets as low, or the two would bob up and down for ever.
        """
        if not (self.state.terrain.matters and stance in POSTURES):
            return seen
        c, foe = self.c.copy(), seen.target.copy()
        c.stance, foe.attacked = stance, ()
        line = sight.line(self.state, c, foe)
        foe.stance = stance
        kept = line.clear and sight.line(self.state, c, foe).clear
        return seen._replace(cover=line.cover) if kept else None

    def weigh(
        self,
        index: int,
        gun: Gun,
        seen: Sighting,
        delay: int,
        first: Intent | None,
        stance: str,
        tracked: bool = False,
        hold_fire: bool = False,
    ) -> int:
        """Weigh shooting after `delay` counts that begin with `first`, and give the chance."""
        c, foe, house = self.c, seen.target, self.state.house
        chance = plan.chance(c, index, gun, seen, stance, tracked)
        if chance <= 0 or not (harm := mean_harm(gun, seen.band, foe.sheet)):
            return chance
        turning, targeting = plan.aiming_counts(c, gun, foe, seen.band)
        if first and first.step in ("draw", "reload"):
            targeting = gun.targeting_speed
        recoil = order.steadied(order.recoil_at(c, self.state.count), delay + targeting)
        item, enough = c.gear[index], ceil(points_left(foe) / harm) + (chance - recoil < 100)
        loaded = item.rounds or item.weapon.capacity
        volley = _volley(
            house.short_bursts, c.sheet, gun, chance, recoil, loaded, enough, self.friend_near
        )
        if first is None:
            if targeting and (hold_fire or volley.steady or house.aim_first):
                first = Intent("aim", foe, index)
            elif volley.steady or hold_fire:
                first = Intent("steady", foe, index, volley.steady or 2)
            else:
                first = Intent("fire", foe, index, volley.rounds)
        hits = volley.worth
        if seen.cover:
            hits *= max(1 - cover.lands_on(seen.cover) / 100, THROUGH_COVER if seen.cover.dp else 0)
        if self.friend_near:
            hits *= FRIEND_IN_THE_WAY
        self.offer(hits, harm, delay + turning + targeting, first, chance >= FAIR_CHANCE)
        return chance

    def lie_in_wait(self, foe: Shooter) -> Intent | None:
        """Aim where one in full cover will rise, so that a held action can fire at once."""
        c, gun = self.c, self.c.gun(self.c.in_hand)
        if self.stay or not (gun and c.gear[c.in_hand].rounds and self.state.house.aim_first):
            return None
        band = gun.band_at(distance(c, foe)) if foe.ducked else None
        if band is None or plan.is_acquired(c, foe, band):
            return None
        return Intent("aim", foe, c.in_hand)

    def weigh_blows(self, foe: Shooter, reluctant: bool) -> None:
        c, state = self.c, self.state
        line = sight.line(state, c, foe, "melee")
        close = line.distance <= REACH and not (line.blocked or line.blind)
        if not (close or self.pace):
            return
        walk = routes.route(state, c, foe.x, foe.y).length
        hands = () if c.sheet.vehicle else (EMPTY_HANDED,)
        for index in (*(i for i, item in enumerate(c.gear) if item.weapon.dice), *hands):
            armed = index != EMPTY_HANDED
            chance = (
                (RELUCTANCE if reluctant else 1)
                * min(brawling.needed(state, c, index, foe, line.light), 100)
                / 100
            )
            dice = brawling.dice_of(state, c, index)
            # A high roll is weighed too, so that a blow that only sometimes tells is still tried.
            rolls = (round(dice.mean) + c.sheet.wdb,) * 9 + (dice.high + c.sheet.wdb,)
            harm = sum(sum(brawling.harm_of(foe.sheet, max(n, 0), armed)) for n in rolls) / 10
            delay = c.gear[index].weapon.draw if armed and index != c.in_hand else 0
            if close:
                intent = Intent("draw" if delay else "strike", foe, index)
            elif step := self.approach(foe, index, walk - ARMS_LENGTH):
                intent = step
            else:
                return
            delay += max(walk - REACH, 0) // c.sheet.run
            self.offer(
                chance / (1 - self.patience**state.house.blow_counts),
                harm,
                delay,
                intent,
                chance > 0.1,
            )

    def approach(self, foe: Shooter, index: int, length: int) -> Intent | None:
        """None if there is no route, or walking would bring the foe no nearer."""
        way = routes.route(self.state, self.c, foe.x, foe.y)
        gap = way.length - ARMS_LENGTH
        if not way.found or min(gap, length) < 0:
            return None
        far_off = length > 6 * self.pace and not costs.bars_leaps(self.state)
        stride = self.pace * (3 if far_off else 1)
        step = min((length // FOOT + 1) * FOOT, stride, gap)
        # One who is up on the same count may be coming too, and the two must not pass each other.
        comes = foe.sheet.weights.bold or foe.gun(foe.in_hand) is None or gap <= self.pace
        if comes and foe.name in self.state.acting:
            step = min(step, max(gap // 2, min(gap, ARMS_LENGTH)))
        return self.move(foe, index, routes.along(self.state, self.c, foe.x, foe.y, step))

    def move(self, foe: Shooter, index: int, to: Point) -> Intent | None:
        return None if to == (self.c.x, self.c.y) else Intent("move", foe, index, to=to)

    def sidestep(self, foe: Shooter, index: int) -> Intent | None:
        c = self.c
        aside = (c.x, c.y), (c.x - (foe.y - c.y), c.y + (foe.x - c.x))
        length = min(SIDESTEP, self.pace)
        if not self.state.terrain.matters:
            return self.move(foe, index, routes.along(self.state, c, *aside[1], length))
        to = routes.follow(self.state, c, aside, length)
        return self.move(foe, index, to) if dist(aside[0], to) >= FOOT else None

    def endangers_friends(self, gun: Gun, foe: Shooter) -> bool:
        caught = attack.in_spread(self.state, self.c, gun, foe)
        return not all(sides.hostile(self.state, self.c.side, other.side) for other in caught)
