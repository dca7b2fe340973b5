/** What lies under the tokens: the background picture, and the terrain. */

import { api, request } from "../lib/api.js";
import { h, memo, painted } from "../lib/dom.js";
import { fogKey, fogLayer } from "../lib/fog.js";
import { sendable, slimMap } from "../lib/slimming.js";
import { createStore } from "../lib/store.js";
import { OPEN_FIELD, terrainKey, terrainLayer, transformOf } from "../lib/terrain.js";
import { button, chooseFiles, complain, dialog, field, typedIn } from "../lib/widgets.js";
import { camera, frame, keepWallsInSight, toWorld } from "./camera.js";
import { change } from "./connection.js";
import { eyes, shown, watchShown } from "./eyes.js";
import { unit } from "./lengths.js";
import { store } from "./store.js";
import { areCoarserThan, missingTiles, mosaic, wantTiles } from "./tiles.js";

/** @import {Placement, Scenery} from "../lib/shapes.js" */
/** @import {Tile} from "./tiles.js" */

const ground = createStore({
  scenery: /** @type {Scenery} */ ({ ...OPEN_FIELD, picture: null, pinned: false, plan: "" }),
  picture: { id: "", url: "" },
  /** The version that has come. */
  loaded: "",
});

/** The version that has been asked for, and in what detail. */
let wanted = "";

watchShown(fetchScenery);

/** The pixels a meter that the map is shown at, in steps. Tiles are no finer than that. */
function detail() {
  return 2 ** Math.ceil(Math.log2(camera.scale * devicePixelRatio));
}

async function fetchScenery() {
  await painted(); // The news comes first, and by then the map has its scale.
  const [version, pixels] = [shown().scenery, detail()];
  const mine = `${version} ${pixels}`;
  if (isBlurred() ? wanted === mine : wanted.startsWith(`${version} `)) return;
  wanted = mine;
  try {
    /** @type {Scenery} */
    const fresh = await api(
      "GET",
      `/api/scenery?detail=${pixels}${eyes.board ? "&players=yes" : ""}`,
    );
    if (fresh.picture && !fresh.tiles && fresh.picture.id !== ground.picture.id) {
      const blob = await (await request("GET", "/api/picture")).blob();
      URL.revokeObjectURL(ground.picture.url);
      ground.update({ picture: { id: fresh.picture.id, url: URL.createObjectURL(blob) } });
    }
    if (wanted !== mine) return;
    wantTiles(fresh.tiles ?? [], pixels, () => {
      ground.update({ scenery: fresh, loaded: version });
      if (!store.session.gm) keepWallsInSight(fresh.fog ? fresh.walls : []);
    });
  } catch {
    wanted = "";
  }
}

/** Whether the map has been zoomed in on since its tiles came. */
function isBlurred() {
  return areCoarserThan(detail());
}

/**
 * @param {import("../lib/dom.js").Child} paint What colors the floor, under the walls.
 * @param {number[][]} occupied The places that captions keep clear of.
 */
export function sceneryLayer(paint, occupied) {
  const { scenery, picture, loaded } = ground;
  if (isBlurred() && wanted) fetchScenery();
  const whole = scenery.picture && !scenery.tiles && { ...scenery.picture, url: picture.url };
  const parts = whole ? [whole] : mosaic.tiles;
  const laid = parts.map(({ url, x, y, width, height }) => [url, x, y, width, height]);
  const image = (/** @type {Tile} */ { x, y, width, height, url }) =>
    h("image", {
      key: url,
      x,
      y: -y - height,
      width,
      height,
      href: url,
      preserveAspectRatio: "none",
    });
  return h(
    "g.scenery",
    { "aria-busy": loaded !== shown().scenery || isBlurred() || missingTiles().length > 0 },
    h(
      "g.picture",
      { transform: transformOf(camera) },
      memo("g", "parts", laid, () => h("g", null, parts.map(image))),
    ),
    fogLayer(scenery.fog, camera),
    paint,
    terrainLayer(scenery, scenery.plan, camera, "table", occupied),
  );
}

export function backdrop() {
  const { picture, pinned } = ground.scenery;
  return picture && { ...picture, pinned, url: ground.picture.url };
}

export function hasFog() {
  return !!ground.scenery.fog;
}

export function sceneryKey() {
  return terrainKey(ground.scenery, fogKey(ground.scenery.fog));
}

/**
 * Put a picture behind all that is now in sight, or a Universal VTT map at its own scale.
 * @param {File[]} files
 */
export async function setBackground([file]) {
  if (/\.(dd2vtt|df2vtt|uvtt)$/i.test(file.name)) {
    const query = new URLSearchParams({ name: file.name });
    await change(async () => {
      const answer = await api("PUT", `/api/map?${query}`, await slimMap(file));
      const { width = 0, height = 0 } = answer.picture ?? {};
      frame([{ x: 0, y: 0 }, { x: width, y: height }, ...store.board.figures]);
      return answer;
    });
    return;
  }
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap)
    return complain(`${file.name} is not a PNG, JPEG or WebP picture, or a Universal VTT map.`);
  const [near, far] = [toWorld({ x: 0, y: 0 }), toWorld({ x: camera.width, y: camera.height })];
  const size = Math.max((far.x - near.x) / bitmap.width, (near.y - far.y) / bitmap.height);
  const [width, height] = [bitmap.width * size, bitmap.height * size];
  const query = queryOf({ x: camera.x - width / 2, y: camera.y - height / 2, width, height });
  await change(async () => api("PUT", `/api/picture?${query}`, await sendable(file, bitmap)));
}

/** @param {Omit<Placement, "id">} placement */
export function queryOf({ x, y, width, height }) {
  return `x=${x.toFixed(4)}&y=${y.toFixed(4)}&width=${width.toFixed(4)}&height=${height.toFixed(4)}`;
}

/** @param {Placement} placed */
function placementFields(placed) {
  const { name, meters } = unit();
  const box = (/** @type {"x" | "y" | "width"} */ part, /** @type {string} */ label) => {
    const onchange = (/** @type {Event} */ event) => {
      const moved = { ...placed, [part]: Number(typedIn(event)) * meters };
      moved.height = (placed.height * moved.width) / placed.width;
      change(() => api("PATCH", `/api/picture?${queryOf(moved)}`));
    };
    const defaultValue = Number((placed[part] / meters).toFixed(2));
    return field(
      `${label}, in ${name}`,
      h("input", { type: "number", step: "any", defaultValue, onchange }),
    );
  };
  return h(
    "div.fields",
    { key: placed.id },
    box("width", "Width"),
    box("x", "Left edge"),
    box("y", "Bottom edge"),
  );
}

export function openPicture() {
  // Any file may be chosen, because iOS grays out an ending that is named and unknown to it.
  const pick = () => chooseFiles("", setBackground);
  const remove = () => change(() => api("DELETE", "/api/picture"));
  dialog("Background", () => [
    h(
      "p.muted",
      null,
      "Choose a picture or a Universal VTT map, or drop one on the page. The players see it too, but for what fog hides.",
    ),
    ground.scenery.pinned
      ? h("p.help", null, "A map dropped here has 5 ft squares. The map verb takes square=.")
      : ground.scenery.picture && placementFields(ground.scenery.picture),
    h(
      "div.row",
      null,
      button("Choose a file", pick, { icon: "upload", class: "primary" }),
      ground.scenery.picture && button("Remove", remove, { icon: "trash" }),
    ),
  ]);
}
