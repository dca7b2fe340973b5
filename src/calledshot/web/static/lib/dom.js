/**
 * Describing a page with `h`, and bringing the document into line with `render`.
 *
 * Elements are changed in place, so focus, scrolling and transitions survive a redraw. Text only
 * ever becomes a text node: nothing here can turn what a user typed into markup.
 */

/**
 * Attributes, with these exceptions: `key` tells siblings apart; `class` may be a list whose falsy
 * items are dropped; `style` is an object; `onclick` and the like are handlers; `value` and
 * `checked` are kept as given, while `defaultValue` and `defaultChecked` are left to the user;
 * `created` is called once with the element, when it is in the document.
 * @typedef {Record<string, any>} Props
 */
/**
 * @typedef {object} View
 * @property {string} tag
 * @property {string} name Its key, or else its first class.
 * @property {string} classes
 * @property {Props} props
 * @property {Child[]} children
 * @property {(() => View) | null} lazy
 * @property {unknown} inputs
 */
/** @typedef {View | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Children} Child */
/** @typedef {Child[]} Children */

const SVG = "http://www.w3.org/2000/svg";
const UNWRITTEN = new Set(["key", "class", "created", "value", "checked"]);
/** @type {Props} */
const NO_PROPS = {};

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();
/** @type {Map<string, {tag: string, classes: string, first: string}>} */
const selectors = new Map();

/**
 * @param {string} selector A tag name, which classes may follow: `button.primary`.
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  let { tag, classes, first } = selectors.get(selector) ?? parse(selector);
  if (props?.class) {
    const more = (Array.isArray(props.class) ? props.class : [props.class])
      .filter(Boolean)
      .join(" ");
    classes = classes && more ? `${classes} ${more}` : classes || more;
    first ||= classes.split(" ", 1)[0];
  }
  const name = String(props?.key ?? first);
  return { tag, name, classes, props: props ?? NO_PROPS, children, lazy: null, inputs: null };
}

/** @param {string} selector */
function parse(selector) {
  const [tag, ...classes] = selector.split(".");
  const parts = { tag, classes: classes.join(" "), first: classes[0] ?? "" };
  selectors.set(selector, parts);
  return parts;
}

/**
 * An element that is described again only when its inputs change. Lists are compared item by item
 * and all else by identity, so an input must never be changed in place.
 * @param {string} tag The tag that `describe` gives.
 * @param {string | number} key
 * @param {unknown} inputs
 * @param {() => View} describe
 * @returns {View}
 */
export function memo(tag, key, inputs, describe) {
  const name = String(key);
  return { tag, name, classes: "", props: NO_PROPS, children: [], lazy: describe, inputs };
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
function same(a, b) {
  if (a === b) return true;
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  for (let n = 0; n < a.length; n++) if (a[n] !== b[n] && !same(a[n], b[n])) return false;
  return true;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  fill(parent, children);
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
function fill(parent, children) {
  const views = leaves(children);
  let [done, next] = [0, parent.firstChild];
  // Nearly always, each is where it was.
  for (; next && done < views.length; done++) {
    const view = views[done];
    const before = shown.get(next);
    const text = typeof view === "string";
    if (text ? before : before?.tag !== view.tag || before.name !== view.name) break;
    update(next, view, before);
    next = next.nextSibling;
  }
  if (next || done < views.length) rearrange(parent, next, views.slice(done));
}

/**
 * @param {Element} parent
 * @param {ChildNode | null} first The first of the nodes that these views take the place of.
 * @param {(View | string)[]} views
 */
function rearrange(parent, first, views) {
  const kept = first ? first.previousSibling : parent.lastChild;
  /** @type {Map<string, ChildNode>} */
  const old = new Map();
  const oldKey = namer();
  for (let node = first; node; node = node.nextSibling) old.set(oldKey(shown.get(node)), node);

  const newKey = namer();
  const wanted = views.map((view) => {
    const key = first ? newKey(typeof view === "string" ? undefined : view) : "";
    const node = old.get(key) ?? create(parent, view);
    old.delete(key);
    return { view, node };
  });
  for (const node of old.values()) node.remove();

  let next = kept ? kept.nextSibling : parent.firstChild;
  for (const { view, node } of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    update(node, view, shown.get(node));
  }
}

/**
 * Draw into an element now, and give a function that draws again once the running code is done.
 * @param {Element} root
 * @param {() => Child} describe
 */
export function mount(root, describe) {
  let due = false;
  render(root, describe());
  return () => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      render(root, describe());
    });
  };
}

/** Wait until what has been drawn is on the screen. */
export function painted() {
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}

/** Names siblings by key, or else by their place among those of the same tag and first class. */
function namer() {
  /** @type {Record<string, number>} */
  const counts = {};
  return (/** @type {View | undefined} */ view) => {
    const kind = `${view?.tag}:${view?.name}`;
    counts[kind] = (counts[kind] ?? 0) + 1;
    return `${counts[kind]}:${kind}`;
  };
}

/**
 * @param {Child[]} children
 * @param {(View | string)[]} found
 */
function leaves(children, found = []) {
  for (const child of children) {
    if (Array.isArray(child)) leaves(child, found);
    else if (child || child === 0) found.push(typeof child === "number" ? String(child) : child);
  }
  return found;
}

/**
 * @param {Element} parent
 * @param {View | string} view
 */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const drawn = view.tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
}

/**
 * @param {Node} node
 * @param {View | string} given
 * @param {View | undefined} before
 */
function update(node, given, before) {
  if (typeof given === "string") {
    if (node.nodeValue !== given) node.nodeValue = given;
    return;
  }
  const { name, lazy, inputs } = given;
  if (lazy && before?.lazy && same(before.inputs, inputs)) return;
  const element = /** @type {HTMLElement} */ (node);
  const view = lazy ? { ...lazy(), name, lazy, inputs } : given;
  const { props, classes } = view;
  const old = before?.props ?? NO_PROPS;
  shown.set(element, view);
  if (classes !== (before?.classes ?? "")) write(element, "class", classes || null);
  for (const name in old) {
    if (!(name in props || UNWRITTEN.has(name))) write(element, name, undefined);
  }
  for (const name in props) {
    if (props[name] === old[name] || UNWRITTEN.has(name)) continue;
    write(element, name, props[name], old[name]);
  }
  if (view.tag !== "textarea") fill(element, view.children);
  if ("value" in props) keep(element, "value", props.value, !before);
  if ("checked" in props) keep(element, "checked", props.checked, !before);
  if (!before && props.created) queueMicrotask(() => props.created(element));
}

/**
 * Set what the user can change too.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 * @param {boolean} isNew
 */
function keep(element, name, value, isNew) {
  if (isNew || Reflect.get(element, name) !== value) Reflect.set(element, name, value);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 * @param {any} [was]
 */
function write(element, name, value, was) {
  if (name === "style") {
    for (const part in value) {
      if (value[part] !== was?.[part]) element.style.setProperty(part, value[part]);
    }
  } else if (name.startsWith("on") || name.startsWith("default")) {
    Reflect.set(element, name, value ?? null);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}
