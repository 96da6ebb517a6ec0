// Builds elements. Strings only ever become text nodes and attribute values, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Sets attributes, removes those that are false or null, and listens with the functions.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/** @template {Element} E @param {E} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child != null && child !== "");
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** Like `fill`, but an unchanged list is left alone, and so keeps its focus. @param {Element} element @param {(Child | Child[])[]} children */
export function refill(element, ...children) {
  const next = fill(/** @type {Element} */ (element.cloneNode()), ...children);
  if (!next.isEqualNode(element)) element.replaceChildren(...next.childNodes);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const el = (tag, attributes = {}, ...children) =>
  fill(set(document.createElement(tag), attributes), ...children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Whether a key press is meant for a field or a dialog, and not for the board. @param {KeyboardEvent} event */
export const isTyping = (event) =>
  event.ctrlKey ||
  event.metaKey ||
  event.altKey ||
  (event.target instanceof Element && event.target.closest("input, textarea, select, dialog") !== null);
