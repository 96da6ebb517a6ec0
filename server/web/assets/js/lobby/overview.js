// What can be joined and watched, for the home page, the list of live games and the TV.

import { answerInPage } from "../core/api.js";
import { pageLink } from "../core/link.js";

/**
 * Calls `onLists` with the public lobbies and games, and `onPeople` with the number of people online. They
 * are called at once with what came with the page, and then after every change.
 * @param {(lists: {lobbies: Lobby[], live: Game[]}) => unknown} onLists
 * @param {(people: number) => unknown} [onPeople]
 */
export function watchOverview(onLists, onPeople) {
  const link = pageLink();
  link.onOpen(() => link.send({ type: "watch_lobbies" }));
  link.on("lobbies", onLists);
  link.on("online", ({ people }) => onPeople?.(people));
  const first = answerInPage("GET /overview", {});
  if (!first) return;
  onLists(first);
  onPeople?.(first.people);
}
