// What can be joined and watched, for the home page, the list of live games and the TV.

import { answerInPage } from "../core/api.js";
import { pageLink } from "../core/link.js";

/**
 * What came with the page. It is undefined until the first watcher has asked.
 * @type {Schemas["Overview"] | null | undefined}
 */
let first;

/**
 * Calls `onLists` with those who wait and the public games, and `onPeople` with the number of people online.
 * They are called at once with what came with the page, and then after every change.
 * @param {(lists: Omit<Schemas["Overview"], "people">) => unknown} onLists
 * @param {(people: number) => unknown} [onPeople]
 */
export function watchOverview(onLists, onPeople) {
  const link = pageLink();
  if (first === undefined) {
    first = answerInPage("GET /overview", {}) ?? null;
    link.onOpen(() => link.send({ type: "watch_lobbies" }));
  }
  link.on("lobbies", onLists);
  link.on("online", ({ people }) => onPeople?.(people));
  if (!first) return;
  onLists(first);
  onPeople?.(first.people);
}
