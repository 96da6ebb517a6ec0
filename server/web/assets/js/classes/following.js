// The class that a page is about, kept up to date.

import { reload } from "../core/address.js";
import { refusalCode } from "../core/api.js";
import { pathId } from "../core/context.js";
import { liveAnswer } from "../core/live.js";
import { simpleStore } from "../core/store.js";
import { mustLoad } from "../frame.js";

/** Resolves once the class has been read. `change` sends a request that answers with the class. */
export async function followClass() {
  const id = pathId();
  /** @type {import("../core/store.js").Store<Schemas["Class"], Partial<Schemas["Class"]>> | undefined} */
  let store;
  // The class has been deleted, or the reader has left it. The server's page then says so.
  const onRefusal = (/** @type {unknown} */ error) =>
    store && refusalCode(error) === "class_not_found" && reload();
  const onAnswer = (/** @type {Schemas["Class"]} */ latest) =>
    store?.send({ open_until: undefined, ...latest });
  const live = liveAnswer("class", "GET /classes/{id}", { path: { id } }, onAnswer, { onRefusal });
  store = simpleStore(await mustLoad(live.read));
  return { store, change: live.replaceBy, refresh: live.refresh };
}

/**
 * Groups digits so that they are easy to copy, as in "123 456 789".
 * @param {string} digits
 */
export const grouped = (digits) => digits.replace(digits.length > 9 ? /\d{4}\B/g : /\d{3}\B/g, "$& ");

/** An address as people type it. @param {string} link */
export const withoutScheme = (link) => link.replace(/^http:\/\/|^https:\/\/(?!.*:\d)/, "");
