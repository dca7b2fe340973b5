/** Doors that open and close at a click. */

import { api } from "../lib/api.js";
import { h, memo, painted } from "../lib/dom.js";
import { quote, the } from "../lib/format.js";
import { createStore } from "../lib/store.js";
import { transformOf } from "../lib/terrain.js";
import { pathThrough } from "../lib/view.js";
import { complain } from "../lib/widgets.js";
import { camera } from "./camera.js";
import { actorName, mayAct, placeOption } from "./composer.js";
import { send } from "./connection.js";
import { eyes } from "./eyes.js";
import { store, watch } from "./store.js";

/** @import {Door} from "../lib/shapes.js" */

const known = createStore({ doors: /** @type {Door[]} */ ([]), loaded: "" });
let wanted = "";

/** @returns {Promise<Door[]>} */
async function fetchDoors() {
  return (await api("GET", `/api/doors?${new URLSearchParams({ actor: actorName() })}`)).doors;
}

watch(async () => {
  const mine = store.board.plan;
  if (wanted === mine || !mayAct()) return;
  wanted = mine;
  const doors = await painted()
    .then(fetchDoors)
    .catch(() => null);
  if (wanted !== mine) return;
  if (doors) known.update({ doors, loaded: mine });
  else wanted = "";
});

export function doorMiddles() {
  return known.doors.map(({ points: [[x, y], [x2, y2]] }) => ({
    x: (x + x2) / 2,
    y: (y + y2) / 2,
  }));
}

/** The terrain draws the doors. These are only what the pointer finds. */
export function doorLayer() {
  const handle = (/** @type {Door} */ { name, points, open }) =>
    h(
      "path.door-handle",
      { d: pathThrough(points), "data-door": name },
      h("title", null, `${open ? "Close" : "Open"} ${the(name)}`),
    );
  return (
    mayAct() &&
    !placeOption() &&
    !eyes.board &&
    h(
      "g.doors",
      { transform: transformOf(camera) },
      memo("g", "doors", known.loaded, () => h("g", null, known.doors.map(handle))),
    )
  );
}

/**
 * @param {string} name
 * @param {boolean} [freely] Whether the GM does it, though whoever is up is within reach.
 */
export async function swing(name, freely = false) {
  const actor = actorName();
  const door = (await fetchDoors().catch(complain))?.find((one) => one.name === name);
  if (!door) return;
  const who = door.handled && !(freely && store.session.gm) ? ` ${quote(actor)}` : "";
  await send(`${door.open ? "close" : "open"}${who} door=${quote(name)}`);
}
