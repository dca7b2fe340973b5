/** The picture under fog. It comes in tiles, and one is fetched again only when more of it shows. */

import { request } from "../lib/api.js";
import { createStore } from "../lib/store.js";

/** @import {Placement} from "../lib/shapes.js" */
/** @typedef {Placement & {url: string}} Tile */

const MOST_AT_ONCE = 32;
const RETRY_MS = 2000;
const PATIENCE_MS = 300;

/** What is drawn. A tile stays until the one that takes its place has come. */
export const mosaic = createStore({ tiles: /** @type {Tile[]} */ ([]) });

/** What is on its way. It is no store, as the page need not be drawn again for it. */
const order = {
  wanted: /** @type {Placement[]} */ ([]),
  /** The pixels a meter for which those were listed. */
  detail: 0,
  fetching: false,
  ready: /** @type {(() => void) | null} */ (null),
};

/**
 * It waits a moment for the new ones, so that the map is drawn once, with the fog off them.
 * @param {Placement[]} wanted
 * @param {number} detail
 * @param {() => void} ready Is called as they are laid, or when the moment is over.
 */
export function wantTiles(wanted, detail, ready) {
  Object.assign(order, { wanted, detail, ready });
  if (!missingTiles().length) return lay(new Map());
  setTimeout(() => order.ready === ready && lay(new Map()), PATIENCE_MS);
  catchUp();
}

/** @param {number} detail */
export function areCoarserThan(detail) {
  return order.wanted.length > 0 && order.detail < detail;
}

/** @param {Map<string, HTMLImageElement>} come By the ids of their tiles. */
function lay(come) {
  const had = new Map(mosaic.tiles.map((tile) => [tile.id, tile.url]));
  const present = order.wanted.flatMap((place) => {
    const url = come.get(place.id)?.src ?? had.get(place.id);
    return url ? { ...place, url } : [];
  });
  const late = order.wanted.filter(({ id }) => !come.has(id) && !had.has(id));
  const isStandIn = (/** @type {Tile} */ old) =>
    !present.some(({ id }) => id === old.id) && late.some((place) => overlap(place, old));
  const tiles = [...mosaic.tiles.filter(isStandIn), ...present];
  const held = [...mosaic.tiles.map(({ url }) => url), ...[...come.values()].map(({ src }) => src)];
  for (const url of held) if (!tiles.some((tile) => tile.url === url)) URL.revokeObjectURL(url);
  mosaic.update({ tiles });
  order.ready?.();
  order.ready = null;
}

/**
 * Whether one lies over the other's middle. They may be of two sizes.
 * @param {Placement[]} two
 */
function overlap(...two) {
  const [small, large] = two.sort((a, b) => a.width * a.height - b.width * b.height);
  const [x, y] = [small.x + small.width / 2 - large.x, small.y + small.height / 2 - large.y];
  return x >= 0 && x <= large.width && y >= 0 && y <= large.height;
}

export function missingTiles() {
  const have = new Set(mosaic.tiles.map(({ id }) => id));
  return order.wanted.map(({ id }) => id).filter((id) => !have.has(id));
}

/**
 * They are loaded before they are laid, or each would leave a hole and then be painted on its own.
 * @param {Response} reply
 */
async function picturesIn(reply) {
  /** @type {Map<string, HTMLImageElement>} */
  const pictures = new Map();
  const loads = [...(await reply.formData())].map(([id, file]) => {
    const picture = new Image();
    pictures.set(id, picture);
    picture.src = URL.createObjectURL(/** @type {Blob} */ (file));
    return new Promise((done) => Object.assign(picture, { onload: done, onerror: done }));
  });
  await Promise.all(loads);
  return pictures;
}

/** One request is out at a time, so a player's command never waits behind many. */
async function catchUp() {
  const ids = missingTiles().slice(0, MOST_AT_ONCE);
  if (order.fetching || !ids.length) return;
  order.fetching = true;
  const { wanted, detail } = order;
  const asked = request("GET", `/api/tiles?ids=${ids}&detail=${detail}`);
  const come = await asked.then(picturesIn).catch(() => new Map());
  lay(come);
  order.fetching = false;
  const stuck = wanted === order.wanted && !ids.some((id) => come.has(id));
  setTimeout(catchUp, stuck ? RETRY_MS : 0);
}
