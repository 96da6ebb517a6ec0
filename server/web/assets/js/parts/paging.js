// The API's lists, a page at a time. Going back to a list brings as many pages as the reader had open.

import { errorText, load } from "../core/actions.js";
import { savedInHistory, saveInHistory } from "../core/address.js";
import { call } from "../core/api.js";
import { h } from "../core/view.js";
import { button, loadStatus } from "./buttons.js";
import { softNote } from "./sections.js";

/**
 * The pages that have been read so far. `readPage` reads the page after a cursor, or with null the first.
 * @template T
 * @typedef {Page<T> & {name: string, readPage: (after: string | null) => Promise<Page<T>>}} List
 */

/**
 * @template T
 * @param {List<T>} list
 * @returns {Promise<List<T>>}
 */
async function withNextPage(list) {
  const { items, next } = await list.readPage(list.next);
  return { ...list, items: [...list.items, ...items], next };
}

/**
 * Reads a list from its start, with as many pages as the reader had open.
 * @template T
 * @param {Pick<List<T>, "name" | "readPage">} source
 */
export async function readList({ name, readPage }) {
  let list = await withNextPage({ name, readPage, items: [], next: null });
  while (list.next && list.items.length < savedInHistory(name)) list = await withNextPage(list);
  return list;
}

/**
 * @template {ListRoute} R
 * @param {string} name Tells the list from the page's other lists, and names its `load`.
 * @param {R} route
 * @param {RequestOf<R>["query"]} [query]
 * @param {Record<string, string>} [path] The ids in the route.
 * @returns {Promise<List<ItemOf<R>>>}
 */
export function getList(name, route, query, path) {
  // TypeScript cannot tell that every list takes `after`, so this one call is not checked.
  const callList = /** @type {(route: R, request: object) => Promise<Page<ItemOf<R>>>} */ (
    /** @type {unknown} */ (call)
  );
  return readList({ name, readPage: (after) => callList(route, { path, query: { ...query, after } }) });
}

/**
 * Reads a list again, after something in it has changed.
 * @template T
 * @param {List<T>} list
 * @param {(list: List<T>) => unknown} onList
 */
export const reloadList = (list, onList) => load(list.name, () => readList(list), onList);

/**
 * A list's items, with a button that reads the next page.
 * @template T
 * @param {List<T>} list
 * @param {(longer: List<T>) => unknown} onMore
 * @param {{item: (item: T) => View, style: string, empty?: string}} options
 *   `empty` is the key of what to say if there are no items.
 */
export function pagedList(list, onMore, { item, style, empty }) {
  if (!list.items.length) return empty && softNote(empty);
  const keep = (/** @type {List<T>} */ longer) => {
    saveInHistory(list.name, longer.items.length);
    onMore(longer);
  };
  const more = () => load(list.name, () => withNextPage(list), keep);
  return h(
    "div",
    { class: "stack" },
    h("div", { class: style }, list.items.map(item)),
    list.next && [button("more", more, { name: list.name }), errorText(list.name) && loadStatus(list.name)],
  );
}
