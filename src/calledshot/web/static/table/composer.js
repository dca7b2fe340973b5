/** The command that is being put together by pointing, and what the server says that it would do. */

import { ApiError, api, encodeFiles, Question } from "../lib/api.js";
import { painted } from "../lib/dom.js";
import { quote } from "../lib/format.js";
import { createStore } from "../lib/store.js";
import { complain } from "../lib/widgets.js";
import { send } from "./connection.js";
import { place } from "./lengths.js";
import { figure, foesOf, isEnemy, isMyTurn, isStanding, store, watch, whoIsUp } from "./store.js";

/** @import {Point} from "./lengths.js" */
/** @import {Odds, Overlay, Verb, Way} from "../lib/shapes.js" */

const TYPING_PAUSE_MS = 150;
/** More targets than any attack has. */
const A_CROWD = 100;

const blank = () => ({
  /** Tells this form from the next one that is opened. */
  id: Symbol(),
  verb: "",
  targets: /** @type {string[]} */ ([]),
  /** Options as typed, by name. */
  values: /** @type {Record<string, string>} */ ({}),
  /** The `FIELD=VALUE` words of a verb that takes any. */
  fields: "",
  /** The way to attack that was picked, as it then was; null is the first that is possible. */
  way: /** @type {Way | null} */ (null),
  ways: /** @type {Way[]} */ ([]),
  odds: /** @type {Record<string, Odds>} */ ({}),
  /** What the map draws of it. */
  sketch: /** @type {Overlay | null} */ (null),
  files: /** @type {Record<string, string>} */ ({}),
  refusal: "",
  expanded: false,
});

export const draft = createStore({
  ...blank(),
  /** The GM's choice of actor, in place of whoever is up. */
  actor: "",
  /** Those whom the GM has selected to act together: none, or several. */
  group: /** @type {string[]} */ ([]),
  verbs: /** @type {Verb[]} */ ([]),
  /** The command that `ways` are for. */
  previewed: "",
  submitting: false,
});

const [previewing, loadingVerbs] = [new Question(), new Question()];

export function actorName() {
  const { gm, character } = store.session;
  if (!gm) return character;
  const { figures, players } = store.board;
  const first = () => figures.find((one) => one.side === players && isStanding(one)) ?? figures[0];
  return (figure(draft.actor) ?? whoIsUp() ?? first())?.name ?? "";
}

/** The GM may always act; a player, on their character's turn. */
export function mayAct() {
  const { gm, character, absent } = store.session;
  return gm || isMyTurn() || (!absent && !!figure(character)?.holding);
}

export function currentVerb() {
  return draft.verbs.find((verb) => verb.name === draft.verb);
}

/**
 * The way that Roll would make. One that was picked holds, but for the options that have been set
 * since. If it has become impossible it is refused, and no other is made in its place.
 * @returns {Way | undefined}
 */
export function chosenWay() {
  const { ways, way } = draft;
  const possible = ways.filter((one) => !one.refusal);
  if (!way) return possible[0] ?? ways[0];
  return possible.find((one) => one.options === way.options) ?? ways.find((one) => one.picked);
}

export function cancel() {
  draft.update(blank());
  revise();
}

/** Close the open form; or with none open, let go of the selection. */
export function backOut() {
  if (draft.verb) cancel();
  else selectGroup([]);
}

/**
 * One alone simply becomes the actor.
 * @param {string[]} names
 */
export function selectGroup(names) {
  cancel();
  draft.update({ group: names.length > 1 ? names : [] });
  if (names.length === 1) actAs(names[0]);
}

/** @param {readonly string[]} names */
export function groupWord(names) {
  return quote(names.join(","));
}

/**
 * Whether a selection can be a verb's actors, or else its targets.
 * @param {Verb} verb
 */
export function takesGroup({ groups, actor, targets }) {
  return actor === "none" ? targets[1] > A_CROWD : groups;
}

/** @param {string} name */
export function actAs(name) {
  draft.update({
    actor: name,
    group: [],
    way: null,
    targets: draft.targets.filter((other) => other !== name),
  });
  loadVerbs();
  revise();
}

/**
 * Open a verb's form.
 * @param {string} name
 * @param {string} [about] Its actor, or its target if it has no actor.
 */
export function begin(name, about) {
  draft.update({ ...blank(), verb: name });
  const verb = currentVerb();
  if (about || !verb || !takesGroup(verb)) draft.update({ group: [] });
  else if (verb.actor === "none") draft.update({ targets: [...draft.group] });
  if (about && currentVerb()?.actor === "none") draft.update({ targets: [about] });
  else if (about) actAs(about);
  revise();
  focusSoon(".dock form :is(.dock-body input, .dock-body select, [type=submit])");
}

/**
 * Someone was pointed at: a target for the open form, or else a foe to attack or a friend to act.
 * @param {string} name
 * @param {boolean} [also] Add to the targets.
 * @param {boolean} [selects] Add to the selection, or take out of it.
 */
export function choose(name, also = false, selects = false) {
  if (!mayAct()) return;
  if (selects && store.session.gm) {
    const before = draft.group.length ? draft.group : [actorName()];
    const others = before.filter((other) => other !== name);
    return selectGroup(before.includes(name) ? others : [...others, name]);
  }
  const verb = currentVerb();
  if (!verb) draft.update({ group: [] });
  const friend = !isEnemy(figure(name), figure(actorName())?.side);
  if (verb && verb.name !== "attack") {
    pointAt(verb, name);
  } else if (friend) {
    cancel();
    if (store.session.gm) actAs(name);
  } else {
    if (verb?.name !== "attack") draft.update({ ...blank(), verb: "attack" });
    target(name, also && (verb?.targets[1] ?? 1) > 1);
    focusSoon(".dock [type=submit]");
  }
}

/**
 * Put someone into the open form: as its target, a value of it, its place, or else its actor.
 * @param {Verb} verb
 * @param {string} name
 */
function pointAt(verb, name) {
  const one = figure(name);
  const naming = verb.options.find(({ choices }) => namesEveryone(choices));
  if (verb.targets[1] > 0 && (verb.takes?.includes(name) ?? true)) {
    target(name, verb.targets[1] > 1);
  } else if (naming) {
    setValue(naming.name, name);
  } else if (one && placeOption()) {
    choosePlace(one);
  } else if (verb.actor !== "none" && store.session.gm) {
    fillIn("", "");
    actAs(name);
  }
}

/** @param {string[]} choices */
function namesEveryone(choices) {
  return store.board.figures.every(({ name }) => choices.includes(name));
}

/** Whether the open form takes a target or a place, and not both. */
function takesEither() {
  const verb = currentVerb();
  return !!verb && !!placeOption() && verb.targets[0] === 0;
}

/**
 * @param {string} name
 * @param {boolean} toggle Whether it joins or leaves the other targets, or replaces them.
 */
export function target(name, toggle) {
  const others = toggle ? draft.targets.filter((other) => other !== name) : [];
  draft.update({ targets: toggle && draft.targets.includes(name) ? others : [...others, name] });
  if (takesEither()) fillIn(placeOption() ?? "", "");
  revise();
}

/**
 * Attack the nearest foe, or the next one farther or nearer.
 * @param {1 | -1} step
 */
export function cycleTarget(step) {
  const actor = figure(actorName());
  if (!actor) return;
  const foes = foesOf(actor);
  if (draft.verb !== "attack") cancel();
  const now = foes.findIndex((one) => one.name === draft.targets[0]);
  const next = foes.at(now < 0 ? 0 : (now + step) % foes.length);
  if (next) choose(next.name);
}

/** The option of the open form that takes a place on the map. */
export function placeOption() {
  return currentVerb()?.options.find((option) => option.form === "point")?.name;
}

/** @param {Point} point */
export function choosePlace(point) {
  const name = placeOption();
  if (takesEither()) draft.update({ targets: [] });
  if (name) setValue(name, place(point));
}

/**
 * @param {string} name
 * @param {string} value
 */
export function fillIn(name, value) {
  draft.update({ values: { ...draft.values, [name]: value } });
}

/**
 * Fill in an option, and ask what the command would then do.
 * @param {string} name
 * @param {string} value
 */
export function setValue(name, value) {
  fillIn(name, value);
  if (name !== "rolls") revise(TYPING_PAUSE_MS);
}

/**
 * Give the open form its file, with any others that the file names.
 * @param {File[]} files
 */
export async function attach(files) {
  const main = files.find(({ name }) => /\.(ya?ml|json)$/i.test(name)) ?? files[0];
  draft.update({ files: await encodeFiles(files) });
  setValue(currentVerb()?.subject ?? "", main.name);
}

/** The command so far, without its real dice or its way to attack. */
function written() {
  const verb = currentVerb();
  if (!verb) return "";
  if (verb.verbatim) return `${verb.name} ${draft.values[verb.subject] ?? ""}`;
  const named = verb.actor !== "none" && !(verb.actor === "optional" && draft.values[""]);
  const actors = draft.group.length ? draft.group : [actorName()];
  const names = [...(named ? [groupWord(actors)] : []), ...draft.targets.map(quote)];
  const options = Object.entries(draft.values)
    .filter(([name, value]) => name && name !== "rolls" && value.trim())
    .map(([name, value]) => `${name}=${quote(value.trim())}`);
  return [verb.name, ...names, ...options, draft.fields].join(" ").trim();
}

function isComplete() {
  const verb = currentVerb();
  return (
    !!verb &&
    draft.targets.length >= verb.targets[0] &&
    (!verb.fields || verb.direct || !!draft.fields.trim()) &&
    verb.options.every((option) => !option.required || draft.values[option.name]?.trim())
  );
}

/** Ask what the draft, as it now is, would do. */
export function revise(pause = 0) {
  previewing.drop();
  draft.update({ odds: {} });
  if (isComplete() && !currentVerb()?.direct) previewing.after(pause, preview);
  else draft.update({ ways: [], refusal: "", sketch: null });
}

async function loadWays(/** @type {AbortSignal | undefined} */ signal) {
  const command = written();
  const { ways } = await api(
    "POST",
    "/api/preview",
    { command, picked: draft.way?.values },
    signal,
  );
  draft.update({ ways, refusal: "", previewed: command });
}

/** @param {AbortSignal} signal */
async function loadSketch(signal) {
  const drawn = currentVerb()?.actor !== "none" ? draft.targets.length : 0;
  const asked = (drawn || placeOption()) && { command: written() };
  const sketch = asked ? await api("POST", "/api/sketch", asked, signal).catch(() => null) : null;
  if (!signal.aborted) draft.update({ sketch });
}

async function preview() {
  const signal = previewing.begin();
  loadSketch(signal);
  try {
    await loadWays(signal);
    const commands = draft.ways.filter((way) => way.dice).map((way) => way.command);
    if (!store.session.gm || !commands.length) return;
    draft.update({ odds: (await api("POST", "/api/odds", { commands }, signal)).odds });
  } catch (error) {
    if (error instanceof ApiError) draft.update({ ways: [], refusal: error.message });
    else complain(error);
  }
}

export async function submit() {
  if (draft.submitting) return;
  draft.update({ submitting: true });
  const { id } = draft;
  // The next key is a shortcut, and must not land in a box of the form that is on its way.
  const box = document.activeElement?.closest("input, select");
  if (box instanceof HTMLElement) box.blur();
  const attacking = draft.verb === "attack";
  if (attacking && draft.previewed !== written()) await loadWays(undefined).catch(() => {});
  // With no preview to go by, the way that was picked is still the one that is asked for.
  const picked = `${written()} ${draft.way?.options ?? ""}`.trim();
  const command = (attacking && draft.previewed === written() && chosenWay()?.command) || picked;
  const rolls = draft.values.rolls?.trim();
  const taken = await send(rolls ? `${command} rolls=${quote(rolls)}` : command, draft.files);
  draft.update({ submitting: false });
  if (draft.id !== id) return;
  if (taken) cancel();
  else if (box instanceof HTMLElement) box.focus();
}

/** @param {string} selector */
function focusSoon(selector) {
  queueMicrotask(() =>
    /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus(),
  );
}

async function loadVerbs() {
  if (!mayAct()) return;
  const signal = loadingVerbs.begin();
  const query = new URLSearchParams({ actor: actorName() });
  const answer = await api("GET", `/api/verbs?${query}`).catch(() => null);
  if (!answer || signal.aborted) return;
  // A target that was pointed at before the first verbs came has had no form and no preview.
  const early = draft.verb && !currentVerb();
  draft.update({ verbs: answer.verbs });
  if (!early) return;
  revise();
  focusSoon(".dock [type=submit]");
}

watch(({ board: before }) => {
  const { round, acting } = store.board;
  const newTurn = round !== before.round || acting[0] !== before.acting[0];
  if (newTurn && (store.session.gm || !mayAct()))
    draft.update({ ...blank(), actor: "", group: [] });
  const group = draft.group.filter(figure);
  draft.update({ targets: draft.targets.filter(figure), group: group.length > 1 ? group : [] });
  painted().then(loadVerbs);
  revise();
});
