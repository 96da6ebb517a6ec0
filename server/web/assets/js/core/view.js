// Views describe elements as plain data, and `draw` changes only what differs from the last time.
// Strings only ever become text nodes and attribute values, never markup.

/**
 * Attributes, which are left out when false or null, and:
 * - `key`, which tells an item of a list from the others
 * - `onclick` and the like, for listeners
 * - `.value` and the like, for properties that the reader can change too
 * - `drawn`, called with the element, and whether it is new, once the whole view is in place
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any, isNew?: any) => unknown)>} Props
 */
/** @template P @typedef {{element: Element, show(props: P): void, destroy(): void}} Component */
/** @typedef {{tag: string | (new () => Component<any>), props: any, children: View[]}} Shape */
/** @typedef {Shape | string | number | false | null | undefined | ViewList} View */
/** @typedef {{[index: number]: View, length: number}} ViewList */
/**
 * @typedef {{shape: Shape | string, node: Node, children: Map<string, Drawn>, part?: Component<any>}} Drawn
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Element, Map<string, Drawn>>} */
const roots = new WeakMap();

/**
 * @param {string} tag
 * @param {Props} props
 * @param {View[]} children
 * @returns {Shape}
 */
export const h = (tag, props = {}, ...children) => ({ tag, props, children });

/**
 * A part that looks after its own element. It is destroyed when it leaves the view.
 * @template P
 * @param {new () => Component<P>} kind
 * @param {P & {key?: string}} props
 * @returns {Shape}
 */
export const component = (kind, props) => ({ tag: kind, props, children: [] });

/**
 * Makes `root` show `view`. If the focus was on something that has gone, it stays nearby.
 * @param {Element} root
 * @param {View} view
 */
export function draw(root, view) {
  const around = [];
  for (let node = document.activeElement; node && root.contains(node); node = node.parentElement) {
    around.push(node);
  }
  /** @type {(() => void)[]} */
  const afterwards = [];
  roots.set(root, drawChildren(root, roots.get(root) ?? new Map(), [view], afterwards));
  const nearest = around.find((node) => node.isConnected);
  if (nearest !== around[0] && nearest instanceof HTMLElement) {
    if (!nearest.hasAttribute("tabindex")) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }
  for (const callback of afterwards) callback();
}

/**
 * Each child with the name of its place. One that is left out keeps its place, so the others stay put.
 * @param {View[]} views
 * @returns {Generator<[string, Shape | string]>}
 */
function* places(views, path = "") {
  for (const [index, view] of views.entries()) {
    if (Array.isArray(view)) yield* places(view, `${path}${index}.`);
    else if (typeof view === "number" || (view && typeof view === "string")) yield [path + index, `${view}`];
    else if (view && typeof view === "object" && "tag" in view) {
      yield [path + (view.props.key == null ? index : `=${view.props.key}`), view];
    }
  }
}

/** @param {Shape | string} shape */
const kindOf = (shape) => typeof shape === "string" || shape.tag;

/**
 * It compares with what was drawn, and not with the page, so a translator's words are left in place.
 * @param {Element} parent
 * @param {Map<string, Drawn>} before
 * @param {View[]} views
 * @param {(() => void)[]} afterwards
 */
function drawChildren(parent, before, views, afterwards) {
  /** @type {Map<string, Drawn>} */
  const after = new Map();
  const earlier = before.values();
  let changed = false;
  for (const [place, shape] of places(views)) {
    const old = before.get(place);
    const kept = old && kindOf(old.shape) === kindOf(shape) ? old : undefined;
    const drawn = kept ?? create(shape, parent);
    changed ||= drawn !== earlier.next().value || (typeof shape === "string" && shape !== drawn.shape);
    update(drawn, shape, !kept, afterwards);
    after.set(place, drawn);
  }
  if (changed || after.size !== before.size) {
    for (const [place, old] of before) if (after.get(place) !== old) destroy(old);
    arrange(parent, new Set([...after.values()].map(({ node }) => node)));
  }
  return after;
}

/**
 * Moves as little as it can, since an element that is moved loses the focus.
 * @param {Element} parent
 * @param {Set<Node>} nodes
 */
function arrange(parent, nodes) {
  for (const child of [...parent.childNodes]) if (!nodes.has(child)) child.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Shape | string} shape
 * @param {Element} parent
 * @returns {Drawn}
 */
function create(shape, parent) {
  const children = new Map();
  if (typeof shape === "string") return { shape, node: new Text(shape), children };
  const { tag } = shape;
  if (typeof tag !== "string") {
    const part = new tag();
    return { shape, node: part.element, children, part };
  }
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return { shape, node: isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag), children };
}

/**
 * @param {Drawn} drawn
 * @param {Shape | string} shape
 * @param {boolean} isNew
 * @param {(() => void)[]} afterwards
 */
function update(drawn, shape, isNew, afterwards) {
  const before = drawn.shape;
  drawn.shape = shape;
  if (typeof shape === "string") {
    if (shape !== before) drawn.node.nodeValue = shape;
  } else if (drawn.part) drawn.part.show(shape.props);
  else {
    const element = /** @type {HTMLElement} */ (drawn.node);
    const old = isNew ? {} : /** @type {Shape} */ (before).props;
    drawn.children = drawChildren(element, drawn.children, shape.children, afterwards);
    for (const name of Object.keys({ ...old, ...shape.props })) {
      const value = shape.props[name];
      if (name === "key" || (value === old[name] && name !== "drawn" && name[0] !== ".")) continue;
      if (name === "drawn") afterwards.push(() => value?.(element, isNew));
      else setProp(element, name, value, old[name]);
    }
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 * @param {any} old
 */
function setProp(element, name, value, old) {
  if (name.startsWith("on")) {
    if (old) element.removeEventListener(name.slice(2), old);
    if (value) element.addEventListener(name.slice(2), value);
  } else if (name[0] === ".") {
    if (Reflect.get(element, name.slice(1)) !== value) Reflect.set(element, name.slice(1), value);
  }
  // The page's security policy refuses a style attribute.
  else if (name === "style") element.style.cssText = value || "";
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** @param {Drawn} drawn */
function destroy(drawn) {
  drawn.part?.destroy();
  drawn.children.forEach(destroy);
}

/**
 * A `class` attribute of those names that are given.
 * @param {unknown[]} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
