// The API's lists, a page at a time. Going back to a list brings as many pages as the reader had open.

import { load, troubleOf } from "../core/actions.js";
import { note, noted } from "../core/address.js";
import { get } from "../core/api.js";
import { h } from "../core/view.js";
import { button, waiting } from "./buttons.js";
import { softNote } from "./sections.js";

/** @template T @typedef {Page<T> & {name: string, path: string, params: import("../core/api.js").Params}} List */

/** @template T @param {List<T>} list @returns {Promise<List<T>>} */
async function withNextPage(list) {
  /** @type {Page<T>} */
  const { items, next } = await get(list.path, { ...list.params, after: list.next });
  return { ...list, items: [...list.items, ...items], next };
}

/**
 * @template T
 * @param {string} name Tells it from the page's other lists, and names its load.
 * @param {string} path
 * @param {import("../core/api.js").Params} params
 * @returns {Promise<List<T>>}
 */
export async function getList(name, path, params) {
  let list = await withNextPage(/** @type {List<T>} */ ({ name, path, params, items: [], next: null }));
  while (list.next && list.items.length < noted(name)) list = await withNextPage(list);
  return list;
}

/**
 * @template T
 * @param {List<T>} list
 * @param {(longer: List<T>) => unknown} onMore
 * @param {{item: (item: T) => View, style: string, empty: string}} look
 */
export function pagedList(list, onMore, { item, style, empty }) {
  if (!list.items.length) return softNote(empty);
  const keep = (/** @type {List<T>} */ longer) => {
    note(list.name, longer.items.length);
    onMore(longer);
  };
  const more = () => load(list.name, () => withNextPage(list), keep);
  return h(
    "div",
    { class: "stack" },
    h("div", { class: style }, list.items.map(item)),
    list.next && [button("more", more, { name: list.name }), troubleOf(list.name) && waiting(list.name)],
  );
}
