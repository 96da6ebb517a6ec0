// The pieces of a page that has no large board.

import { h } from "../core/view.js";
import { t } from "../core/words.js";

/** @param {View} title @param {View[]} buttons */
export const heading = (title, ...buttons) =>
  h("div", { class: "heading" }, h("h1", {}, title), h("div", { class: "row" }, buttons));

/** @param {string} key @param {View[]} children */
export const section = (key, ...children) =>
  h("section", { class: "stack tight" }, h("h2", {}, t(key)), children);

/**
 * The message `key` as a paragraph in grey.
 * @param {string} key
 * @param {View[]} more
 */
export const softNote = (key, ...more) => h("p", { class: "soft note" }, t(key), " ", more);
