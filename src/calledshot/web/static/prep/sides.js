/** Which side is the players'. Once that is known, only the GM changes it. */

import { folded } from "./paths.js";

/** @import {Entry} from "./types.js" */

export const [HEROES, FOES] = ["party", "enemies"];

/**
 * @param {Entry} entry
 * @param {unknown} side
 */
export function isOn(entry, side) {
  return folded(entry.side) === folded(side);
}

/**
 * Left unsaid, it would be the first combatant's, and would change with whoever comes first.
 * @param {Entry} encounter
 */
export function pinPlayers(encounter) {
  /** @type {Entry[]} */
  const everyone = encounter.combatants ?? [];
  const first = everyone.find((one) => one.side && !isOn(one, FOES) && Number(one.count) !== 0);
  if (first) encounter.players ||= first.side;
}

/**
 * A side whose members have all taken one new name is still the players', or still surprised.
 * It is not if they have joined others, who may be the enemy.
 * @param {Entry} before
 * @param {Entry} after With the same combatants in the same order, and any newcomers last.
 */
export function followSides(before, after) {
  /** @type {Entry[][]} */
  const [old, now] = [before.combatants ?? [], after.combatants];
  for (const key of ["players", "surprised"].filter((name) => before[name])) {
    const wasOn = old.map((entry) => isOn(entry, before[key]));
    const side = now[wasOn.indexOf(true)]?.side;
    const whole = side && wasOn.every((member, place) => member === isOn(now[place], side));
    after[key] = whole ? side : before[key];
  }
  if (!before.players) delete after.players;
}
