/** Finding room on a map for the names of its zones and walls. One that has none is left out. */

import { bounds, toScreen } from "./view.js";

/** @import {Terrain} from "../prep/shapes.js" */
/** @import {View} from "./view.js" */

/** In pixels a meter. Below it, the names of walls would cover the map. */
const LEAST_FOR_WALLS = 12;
const LINE = 13;
/** Half of what a token takes up, in pixels. */
const TOKEN = 12;
const MOST = 80;

const ruler = document.createElement("canvas").getContext("2d");
/** @type {Map<string, number>} */
const widths = new Map();

/** @param {string} text */
function widthOf(text) {
  if (ruler && !widths.has(text)) {
    ruler.font = `11px ${getComputedStyle(document.body).fontFamily}`;
    widths.set(text, ruler.measureText(text).width + 6);
  }
  return widths.get(text) ?? text.length * 7;
}

/**
 * Each is on the screen, and lies over no other and no token. It is cut to its name if need be.
 * @param {Terrain} terrain
 * @param {View} view
 * @param {number[][]} occupied
 */
export function fitCaptions(terrain, view, occupied) {
  const { width, height } = view;
  const ofWalls = view.scale < LEAST_FOR_WALLS ? [] : terrain.captions;
  if (!ofWalls.length && !terrain.zones.length) return [];
  const taken = occupied
    .map((at) => toScreen(view, at))
    .map(([x, y]) => ({ text: "", x, y, wide: TOKEN, tall: TOKEN }));
  const fit = (/** @type {string} */ text, /** @type {(half: number) => number[][]} */ spots) => {
    if (taken.length - occupied.length >= MOST) return false;
    const [wide, tall] = [widthOf(text) / 2, LINE / 2];
    const free = spots(wide).find(
      ([x, y]) =>
        Math.abs(x - width / 2) <= width / 2 - wide &&
        Math.abs(y - height / 2) <= height / 2 - tall &&
        taken.every((o) => Math.abs(o.y - y) >= o.tall + tall || Math.abs(o.x - x) > o.wide + wide),
    );
    if (free) taken.push({ text, x: free[0], y: free[1], wide, tall });
    return !!free;
  };
  const forms = (/** @type {string} */ text) => [...new Set([text, text.split(" · ")[0]])];

  for (const { caption, corners } of terrain.zones.filter((zone) => zone.caption).reverse()) {
    const [xs, ys] = bounds(corners.map((corner) => toScreen(view, corner)));
    const [left, right] = [Math.max(xs[0], 0), Math.min(xs[1], width)];
    const [top, bottom] = [Math.max(ys[0], 0), Math.min(ys[1], height)];
    if (left > right || top > bottom) continue;
    const x = (left + right) / 2;
    const rows = bottom - top > 2 * LINE ? [top + LINE, bottom - LINE] : [];
    const inside = (/** @type {number} */ half) =>
      (2 * half > right - left + LINE ? [] : [x, right - half - 2, left + half + 2]).flatMap((at) =>
        [...rows, (top + bottom) / 2].map((y) => [at, y]),
      );
    const beside = (/** @type {number} */ half) => [
      [right + half + 2, (top + bottom) / 2],
      [x, bottom + LINE / 2 + 2],
      [x, top - LINE / 2 - 2],
    ];
    [inside, beside].some((spots) => forms(caption).some((text) => fit(text, spots)));
  }
  for (const { text, upright, ...at } of ofWalls) {
    const [x, y] = toScreen(view, [at.x, at.y]);
    if (x < 0 || y < 0 || x > width || y > height) continue;
    const beside = (/** @type {number} */ half) =>
      [1, -1].map((side) => (upright ? [x + side * (half + 6), y] : [x, y + side * LINE]));
    forms(text).some((form) => fit(form, beside));
  }
  return taken.slice(occupied.length);
}
