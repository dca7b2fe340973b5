"""Rolling a planned attack, and following it through cover, block and armor."""

from __future__ import annotations

from calledshot.core import attacks, cover, gear
from calledshot.core.combatant import EMPTY_HANDED, Cover
from calledshot.core.space import sight
from calledshot.errors import Refused
from calledshot.rulesets.paradox.book import cite
from calledshot.rulesets.paradox.combat import plan as plans
from calledshot.rulesets.paradox.combat.cover import in_the_way
from calledshot.rulesets.paradox.combat.defense import (
    ARM,
    Block,
    blocking_area,
    blocks,
    break_item,
    can_afford,
    gets_past,
)
from calledshot.rulesets.paradox.combat.fire_modes import FEWEST_ROUNDS
from calledshot.rulesets.paradox.combat.knockdown import knock_back
from calledshot.rulesets.paradox.combat.plan import Attack, Plan, blows_on
from calledshot.rulesets.paradox.harm.blows import Blow, blow, remnant
from calledshot.rulesets.paradox.harm.damage import OVERFLOW, harm
from calledshot.rulesets.paradox.harm.wounds import can_wield
from calledshot.rulesets.paradox.sheets.ammunition import LOADED
from calledshot.rulesets.paradox.sheets.weapons import BARE_HANDS, GUN, KINDS, MELEE
from calledshot.rulesets.paradox.skills.stamina import spend, to_spare
from calledshot.rulesets.paradox.state import Character, Scene
from calledshot.rulesets.paradox.story import attack as story
from calledshot.rulesets.paradox.story.skills import explain
from calledshot.rulesets.paradox.turns.costs import use_action
from calledshot.text.names import plural


def open_fire(scene: Scene, attacker: Character, index: int, plan: Plan) -> None:
    """Pay for an attack with the weapon at `index` in the attacker's gear."""
    if attacker.hidden or attacker.ducked:
        attacks.show_self(scene, attacker)
    spend(scene, attacker, plan.cost * plan.tests)
    if scene.why:
        story.paid(scene.why, attacker, plan)
    if plan.ranged:
        gear.fire(scene, attacker, index, plan.attack.rounds)


def batter(scene: Scene, c: Character, index: int) -> int:
    """Pay for the plainest attack with a weapon, and give the wounds that it does to a wall."""
    state, item = scene.state, None if index == EMPTY_HANDED else c.gear[index]
    weapon = item.weapon if item else BARE_HANDS
    if weapon.kind not in KINDS:
        raise Refused(f"The {weapon.name} is not for attack. Use throw.")
    if not can_wield(c, weapon.hands):
        raise Refused(f"{c.name} lacks the arms to use the {weapon.name}.")
    effort = max(1, min(c.sheet.physical.limit, to_spare(c)))
    attack = Attack(weapon, state.house.difficulty, stamina=effort)
    if item and weapon.kind == GUN:
        mode = weapon.modes[0]
        attack = attack._replace(load=LOADED[item.load], mode=mode, rounds=FEWEST_ROUNDS[mode])
    if weapon.kind != MELEE:
        gear.check_rounds(c, index, attack.rounds)
    gear.draw(scene, c, index)
    use_action(scene, c)
    plan = plans.plan(state.setup, c.form, c.sheet, 0, attack, 0)
    open_fire(scene, c, index, plan)
    hit = _unarmored(scene, plan)
    wounds = plan.tests * (hit.wounds + hit.stamina // OVERFLOW)
    if scene.why:
        scene.why.note(cite("barriers"), f"mark {plan.mark} does {plural(wounds, 'wound')}", c)
    return wounds


def resolve(
    scene: Scene,
    attacker: Character,
    target: Character,
    plan: Plan,
    shelter: Cover | None,
    block: Block | None,
    follows: bool,
) -> None:
    """One test of an attack that has been paid for; if it `follows`, not the first."""
    if why := scene.why:
        explain(why, plan.test, attacker, target)  # Previews stop at the roll, and show this.
        why.victim = target.name
    area = scene.dice.read(100, plan.landing, attacker.name, "attack", plan.needs[0])
    scene.attacks.append((attacker.name, target.name, area is not None, plan.facts[area]))
    teller = story.Teller(scene, why, attacker, target, plan, follows) if why else None
    if area is None:
        if teller:
            teller.miss()
        if plan.ranged and (victim := attacks.stray_victim(scene, attacker, target)):
            _stray(scene, attacker, victim, plan)
        return
    if shelter and (shelter := in_the_way(scene.state, target, shelter, area)):
        if teller:
            teller.on_cover(area, shelter)
        _hit_cover(scene, attacker, target, plan, area, shelter)
        return
    if block and block.wary and not can_afford(scene.state, target, plan.mark):
        block = None
    if block and blocks(scene, target, block, plan.mark):
        lost = (target.stood or target).impairment.arms
        on_arm = blocking_area(target.sheet, lost) if block.item == ARM else None
        if teller:
            teller.blocked(area, block, on_arm)
        if on_arm is not None:
            _land(scene, attacker, target, plan, on_arm, plan.blows[on_arm])
        elif block.withstands is not None:
            _hit_item(scene, attacker, target, plan, area, block)
    else:
        if teller:
            teller.hit(area, past_block=block is not None)
        _land(scene, attacker, target, plan, area, plan.blows[area])


def _land(
    scene: Scene, attacker: Character, target: Character, plan: Plan, area: int, hit: Blow
) -> None:
    wounds, stamina, shock = hit
    if wounds or stamina or shock:
        harm(scene, target, area, wounds, stamina, shock)
        scene.dealt[attacker.name] += wounds or stamina or shock
    if plan.knocks_back:
        knock_back(scene, target, attacker, _unarmored(scene, plan))


def _unarmored(scene: Scene, plan: Plan) -> Blow:
    return blow(scene.state.house, plan.attack.weapon, plan.attack.load, plan.mark, 0, plan.strain)


def _hit_item(
    scene: Scene, attacker: Character, target: Character, plan: Plan, area: int, block: Block
) -> None:
    """A blow that is too much for the blocking item breaks it, and goes on."""
    full = max(0, scene.state.house.effects_chart.result(plan.mark) - plan.strain)
    through = gets_past(scene, block, plan.mark, full)
    if through is None:
        return
    break_item(scene, target, block)
    if through:
        hit = plan.blows[area] if through == full else _weakened(scene, target, plan, area, through)
        if scene.why:
            story.goes_through(scene.why, target, block, through, area, hit)
        _land(scene, attacker, target, plan, area, hit)


def _weakened(scene: Scene, target: Character, plan: Plan, area: int, damage: int) -> Blow:
    attack = plan.attack
    return remnant(scene.state.house, attack.weapon, attack.load, damage, target.sheet.armor[area])


def _hit_cover(
    scene: Scene, attacker: Character, target: Character, plan: Plan, area: int, shelter: Cover
) -> None:
    """Cover that wears away may let part of the damage through, which then meets the armor."""
    if hostage := cover.body_hit(scene.state, target, shelter):
        _stray(scene, attacker, hostage, plan, as_cover=True)
        return
    through = 0
    if shelter.dp is not None:
        full = _unarmored(scene, plan)
        through = cover.strike(scene, target, full.wounds or full.stamina, shelter=shelter)
    if not through:
        if scene.why:
            scene.why.stopped += 1
        return
    hit = _weakened(scene, target, plan, area, through)
    if scene.why:
        story.goes_through(scene.why, target, shelter, through, area, hit)
    harm(scene, target, area, *hit)
    scene.dealt[attacker.name] += hit.wounds or hit.stamina


def _stray(
    scene: Scene, attacker: Character, victim: Character, plan: Plan, as_cover: bool = False
) -> None:
    if scene.why:
        scene.why.victim = victim.name
    area = scene.dice.die(10, attacker.name, "area") % 10
    state, attack = scene.state, plan.attack
    walls = sight.cover(state, attacker, victim) if state.terrain.matters and not as_cover else None
    if walls and walls.hides and (wall := in_the_way(state, victim, walls, area)):
        if scene.why:
            scene.why.tell(f"The stray shot hits the {wall.name}.", victim, public=True)
        return
    weapon, load = attack.weapon, attack.load
    hit = blows_on(scene.state.setup, victim.sheet, weapon, load, plan.mark, plan.strain)[area]
    if scene.why:
        story.stray(scene.why, victim, area, hit, as_cover)
    _land(scene, attacker, victim, plan, area, hit)
