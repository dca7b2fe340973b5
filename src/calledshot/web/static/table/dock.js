/** Under the map: who acts, what they can do, and the form of the chosen verb. */

import { h } from "../lib/dom.js";
import { capitalized, quote } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { createStore } from "../lib/store.js";
import { button, form, iconButton, select } from "../lib/widgets.js";
import { adviceButton, advicePanel } from "./advice.js";
import { askForm, othersRolling } from "./asks.js";
import { attackBody } from "./attack.js";
import * as composer from "./composer.js";
import { actorName, draft } from "./composer.js";
import { send } from "./connection.js";
import { rollFields, verbBody } from "./forms.js";
import { groupChoices } from "./group.js";
import { length, range } from "./lengths.js";
import { attackLine, story } from "./log.js";
import { hasFog } from "./scenery.js";
import { colorOf, figure, foesOf, isMyTurn, store, watch, whoIsUp } from "./store.js";

/** @import {Entry, Figure, Shot, Verb} from "../lib/shapes.js" */

const NEAREST_SHOWN = 6;
const MOST_TOLD = 4;
const MOST_RECALLED = 3;
const OVER = "The fight is over.";
/** Verbs that have a place of their own on the screen. */
const ELSEWHERE = ["attack", "next", "auto", "undo", "redo", "amend", "help"];

/** These come first, from the last of them back. */
const COMMONEST = ["heal", "damage", "hold", "draw", "reload", "cover", "move"];

/** The step with which a player's last turn ended, or the last fight, or that the page opened at. */
const waited = createStore({ since: 0 });

watch(({ board, log }) => {
  if (!board.game || board.outcome || board.acting.includes(store.session.character)) {
    waited.update({ since: (board.game ? log : store.log).at(-1)?.number ?? 0 });
  }
});

export function dock() {
  const { gm, character, absent } = store.session;
  const [asking, others] = [askForm(), othersRolling()];
  if (!gm && !character) return h("div.watching.narrow-only", null, others, latest());
  const verb = composer.currentVerb();
  const able = composer.mayAct();
  const offers = () =>
    draft.group.length ? groupChoices(group, foes) : choices(figure(actorName()));
  const actions = () => (verb ? verbForm(verb) : (advicePanel() ?? offers()));
  return h(
    "section.dock",
    { "aria-label": "Actions", class: !asking && !able && "waiting" },
    others,
    !asking && firstShots(),
    asking ??
      (able ? actions() : [latest(), h("p.muted", { role: "status" }, absent || waiting())]),
  );
}

/** Whoever holds an action fires before an enemy who has just risen can. */
function firstShots() {
  const { gm, character, absent } = store.session;
  const owed = store.board.shots.filter(({ holder }) => gm || (holder === character && !absent));
  const offer = (/** @type {Shot} */ { holder, target, command }) =>
    button(gm ? `${holder} fires at ${target}` : `Fire at ${target}`, () => send(command), {
      class: "primary",
      icon: "target",
    });
  const risen = [...new Set(owed.map(({ target }) => target))];
  const told = `${risen.join(", ")} ${risen[1] ? "rise" : "rises"} from cover. A held action comes first.`;
  return (
    owed.length > 0 &&
    h("div.row.wrap.first-shots", null, h("b", { role: "status" }, told), owed.map(offer))
  );
}

function waiting() {
  if (store.board.outcome) return OVER;
  const up = whoIsUp();
  return `${up ? `${up.name} is up. ` : ""}Your actions appear here on your turn.`;
}

/** What a player who may act is told. */
function cue() {
  if (store.board.outcome) return OVER;
  return isMyTurn() ? "Your turn" : "You hold an action: use it at any time.";
}

/**
 * The attacks on a player's character since their turn. Enemies' turns go by too fast to read.
 * @param {Entry} last It is told anyway.
 */
function recalled(last) {
  const { character } = store.session;
  return store.log
    .filter((e) => e !== last && e.number > waited.since && character && e.target === character)
    .slice(-MOST_RECALLED)
    .map((entry) => story(entry)[attackLine(entry)]);
}

/** What has just happened. The log has the rest of a long story. */
function latest() {
  const last = store.log.findLast((entry) => entry.lines.some((line) => line.kind === "story"));
  if (!last) return null;
  const told = story(last);
  // What led up to an attack is left out before what came of it.
  const room = told.length > MOST_TOLD ? MOST_TOLD - 1 : told.length;
  const first = Math.min(attackLine(last), told.length - room);
  const shown = told.slice(first, first + room);
  const more = told.length - shown.length;
  return h(
    "div.latest",
    { role: "status" },
    recalled(last),
    shown,
    more > 0 && h("span.told.muted", null, `… and ${more} more lines in the log.`),
  );
}

/** @param {Verb} [verb] */
function actorPicker(verb) {
  const name = actorName();
  const style = colorOf(figure(name)?.side ?? "");
  if (!store.session.gm) return h("b.actor-name.clip", { style }, name);
  if (draft.group.length) return h("b.clip", null, `${draft.group.length} selected`);
  const names = store.board.figures.map((one) => one.name);
  const props = { class: "actor-name", style, "aria-label": "Who acts" };
  if (verb?.actor !== "optional") return select(name, names, composer.actAs, props);
  const pick = (/** @type {string} */ chosen) => {
    composer.fillIn("", chosen ? "" : "no one");
    composer.actAs(chosen || name);
  };
  return select(draft.values[""] ? "" : name, [["", "No one"], ...names], pick, props);
}

/** @param {Verb} verb */
function lacksDoors({ options }) {
  return options.some(
    ({ name, required, choices }) => name === "door" && required && !choices.length,
  );
}

/** @param {Figure | undefined} actor */
function choices(actor) {
  const { gm } = store.session;
  const verbs = draft.verbs
    .filter((verb) => !ELSEWHERE.includes(verb.name) && !lacksDoors(verb))
    .sort((a, b) => COMMONEST.indexOf(b.name) - COMMONEST.indexOf(a.name));
  const open = (/** @type {Verb} */ verb) =>
    button(capitalized(verb.name), () => composer.begin(verb.name), {
      class: "small",
      title: verb.summary,
    });
  const atHand = verbs.flatMap(({ name, subject, at_hand }) =>
    Object.entries(at_hand).map(([words, thing]) =>
      button(words, () => send(`${name} ${quote(actorName())} ${subject}=${quote(thing)}`)),
    ),
  );
  const deeds = verbs.filter((verb) => verb.action || verb.actor === "up");
  const tools = verbs.filter((verb) => !deeds.includes(verb));
  const owners = [...new Set(tools.map((verb) => verb.owner))];
  const turn = store.board.acting.includes(actorName()) ? "is up" : "out of turn";
  const more = () => draft.update({ expanded: !draft.expanded });
  return [
    h(
      "div.dock-head",
      null,
      actorPicker(),
      h("span.muted.grow", null, gm ? store.board.acting.length > 0 && turn : cue()),
      isMyTurn() && button("End turn", () => send("next"), { icon: "next", class: "primary" }),
      gm && actor && adviceButton(actor),
      gm && button("GM tools", more, { class: "small", "aria-pressed": draft.expanded }),
    ),
    h(
      "div.dock-body.choices",
      null,
      draft.expanded &&
        owners.map((owner) =>
          group(owner || "Table", tools.filter((verb) => verb.owner === owner).map(open)),
        ),
      !draft.expanded && atHand.length > 0 && group("At hand", atHand),
      !draft.expanded && actor && group("Attack", foes(foesOf(actor), composer.choose, actor)),
      !draft.expanded && group("Or", deeds.map(open)),
      !draft.expanded && latest(),
    ),
  ];
}

/**
 * @param {string} title
 * @param {import("../lib/dom.js").Child} items
 */
function group(title, items) {
  return h("div.group", null, h("span.eyebrow", null, title), h("div.row.wrap", null, items));
}

/**
 * @param {Figure[]} all
 * @param {(name: string) => unknown} pick
 * @param {Figure} [actor]
 */
function foes(all, pick, actor) {
  const { acting, no_line } = store.board;
  const isCutOff = (/** @type {Figure} */ { name }) =>
    actor?.name === acting[0] && no_line.includes(name);
  const nearest = all
    .toSorted((a, b) => Number(isCutOff(a)) - Number(isCutOff(b)))
    .slice(0, actor ? NEAREST_SHOWN : undefined);
  if (actor && store.session.gm && !store.board.enemies[actor.side]?.length)
    return h("span.muted", null, `${actor.name} has no enemies.`);
  if (!nearest.length)
    return h(
      "span.muted",
      null,
      `No enemy is ${store.session.gm || !hasFog() ? "standing" : "in sight"}.`,
    );
  return nearest.map((foe) =>
    h(
      "button.button.foe",
      { type: "button", style: colorOf(foe.side), onclick: () => pick(foe.name) },
      icon("target"),
      h("span.clip", null, foe.name),
      actor &&
        h(
          "span.help",
          null,
          foe.last_seen && "last seen, ",
          length(range(actor, foe)),
          isCutOff(foe) && ", no line",
        ),
    ),
  );
}

/** @param {Verb} verb */
function verbForm(verb) {
  const attacking = verb.name === "attack";
  const rolls = attacking || !!composer.chosenWay()?.dice || !!draft.values.rolls;
  const label = rolls ? "Roll" : capitalized(verb.name);
  return form(
    { key: verb.name, "aria-label": capitalized(verb.name) },
    composer.submit,
    h(
      "div.dock-head",
      null,
      !attacking && h("h2", null, capitalized(verb.name)),
      verb.actor !== "none" && actorPicker(verb),
      verb.targets[1] > 0 && verb.takes?.length !== 0 && targets(verb),
      h("span.grow.help.clip", { title: verb.summary }, !attacking && verb.summary),
      iconButton("close", "Cancel", composer.cancel),
    ),
    attacking ? attackBody(verb) : verbBody(verb),
    h(
      "div.dock-foot",
      null,
      rollFields(verb, rolls),
      button(label, null, { class: "primary go", icon: rolls ? "dice" : "check" }),
    ),
  );
}

/** @param {Verb} verb */
function targets(verb) {
  const actor = figure(actorName());
  const several = verb.targets[1] > 1;
  const chosen = draft.targets.flatMap((name) => figure(name) ?? []);
  const others = (verb.takes ?? store.board.figures.map((one) => one.name)).filter(
    (name) => !draft.targets.includes(name) && (verb.actor === "none" || name !== actor?.name),
  );
  const prompt = chosen.length ? (several ? "Add…" : "Change…") : "Choose who…";
  return [
    verb.actor !== "none" && icon("arrow"),
    chosen.map((one) =>
      h(
        "button.target-name",
        {
          type: "button",
          style: colorOf(one.side),
          title: `Leave ${one.name} out`,
          onclick: () => composer.target(one.name, true),
        },
        h("b.clip", null, one.name),
        actor &&
          verb.actor !== "none" &&
          !draft.group.length &&
          h("span.help", null, length(range(actor, one))),
      ),
    ),
    select("", [["", prompt], ...others], (name) => composer.target(name, several), {
      class: "add-target",
      "aria-label": "Target",
    }),
  ];
}
