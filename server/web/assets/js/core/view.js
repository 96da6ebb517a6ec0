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
/**
 * A part of a view that draws its own element.
 * @template P
 * @typedef {{element: Element, show(props: P): void, destroy(): void}} Component
 */
/**
 * The description of one element or component.
 * @typedef {{tag: string | (new () => Component<any>), props: any, children: View[]}} Shape
 */
/**
 * Anything that can be drawn. False, null and undefined draw nothing.
 * @typedef {Shape | string | number | false | null | undefined | ViewList} View
 */
/** @typedef {{[index: number]: View, length: number}} ViewList */
/**
 * What was last drawn for a shape, to compare the next view with.
 * @typedef {{shape: Shape | string, node: Node, children: Map<string, Drawn>, part?: Component<any>}} Drawn
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Element, Map<string, Drawn>>} */
const roots = new WeakMap();

/**
 * Describes an element: `h("a", { href }, "Text")`.
 * @param {string} tag
 * @param {Props} props
 * @param {View[]} children
 * @returns {Shape}
 */
export const h = (tag, props = {}, ...children) => ({ tag, props, children });

/**
 * Describes a component. An instance of `kind` is made when it enters the view, is given the props at each
 * drawing, and is destroyed when it leaves.
 * @template P
 * @param {new () => Component<P>} kind
 * @param {P & {key?: string}} props
 * @returns {Shape}
 */
export const component = (kind, props) => ({ tag: kind, props, children: [] });

/**
 * Makes `root` show `view`. If the focused element is removed, its nearest remaining ancestor gets the focus.
 * @param {Element} root
 * @param {View} view
 */
export function draw(root, view) {
  const focusAndAncestors = [];
  for (let node = document.activeElement; node && root.contains(node); node = node.parentElement) {
    focusAndAncestors.push(node);
  }
  /** @type {(() => void)[]} */
  const afterwards = [];
  roots.set(root, drawChildren(root, roots.get(root) ?? new Map(), [view], afterwards));
  const nearest = focusAndAncestors.find((node) => node.isConnected);
  if (nearest !== focusAndAncestors[0] && nearest instanceof HTMLElement) {
    if (!nearest.hasAttribute("tabindex")) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }
  for (const callback of afterwards) callback();
}

/**
 * Flattens nested lists of children, and gives each child a name: its `key`, or else its index. A child that
 * draws nothing still uses up an index, so the others keep their names.
 * @param {View[]} views
 * @returns {Generator<[string, Shape | string]>}
 */
function* keyedChildren(views, path = "") {
  for (const [index, view] of views.entries()) {
    if (Array.isArray(view)) yield* keyedChildren(view, `${path}${index}.`);
    else if (typeof view === "number" || (view && typeof view === "string")) yield [path + index, `${view}`];
    else if (view && typeof view === "object" && "tag" in view) {
      yield [path + (view.props.key == null ? index : `=${view.props.key}`), view];
    }
  }
}

/**
 * The tag, or for any text `true`. A node is reused only for a shape of the same kind.
 * @param {Shape | string} shape
 */
const kindOf = (shape) => typeof shape === "string" || shape.tag;

/**
 * Draws an element's children, and returns them by name. It compares with the last view and not with the
 * page, so text that the browser has translated is left in place.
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
  for (const [place, shape] of keyedChildren(views)) {
    const old = before.get(place);
    const kept = old && kindOf(old.shape) === kindOf(shape) ? old : undefined;
    const drawn = kept ?? create(shape, parent);
    const hasMoved = drawn !== earlier.next().value;
    const hasNewText = typeof shape === "string" && shape !== drawn.shape;
    changed ||= hasMoved || hasNewText;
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
 * Makes `nodes` the children of `parent`. It moves as few as it can, since an element that is moved loses the
 * focus.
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
    return;
  }
  if (drawn.part) return drawn.part.show(shape.props);

  const element = /** @type {HTMLElement} */ (drawn.node);
  const old = isNew ? {} : /** @type {Shape} */ (before).props;
  drawn.children = drawChildren(element, drawn.children, shape.children, afterwards);
  for (const name of Object.keys({ ...old, ...shape.props })) {
    if (name === "key") continue;
    const value = shape.props[name];
    // The reader may have changed a property such as `.value`, so it is checked at every drawing.
    const mayDiffer = value !== old[name] || name[0] === ".";
    if (name === "drawn") afterwards.push(() => value?.(element, isNew));
    else if (mayDiffer) setProp(element, name, value, old[name]);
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
 * Joins class names, leaving out any that is false or empty.
 * @param {unknown[]} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
