// The lists that only moderators can read.

import { load } from "../core/actions.js";
import { getList } from "../parts/paging.js";

/** @template T @typedef {import("../parts/paging.js").List<T>} List */

/** @template T @param {string} name @param {import("../core/api.js").Params} params @returns {Promise<List<T>>} */
export const getItems = (name, params = {}) => getList(name, `/moderation/${name}`, params);

/** Reads a list afresh, with as many pages as are open. @template T @param {List<T>} list @param {(list: List<T>) => unknown} onList */
export const reread = ({ name, path, params }, onList) =>
  load(name, () => getList(name, path, params), onList);
