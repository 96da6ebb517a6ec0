// Keeps a store in step with one game on the server, across reconnections and missed messages. The game page
// and the TV have one such store (see page.js), and a tournament's wall has one for each board.

import { dropWork, load } from "../core/actions.js";
import { getHouse, refusalCode } from "../core/api.js";
import { playTime } from "../core/time.js";
import { needsSnapshot } from "./update.js";

/**
 * @typedef {import("../core/store.js").Store<import("./state.js").Followed, import("./update.js").GameEvent>} GameStore
 */

/** The server's messages that `update` takes. */
const MESSAGE_TYPES = /** @type {const} */ ([
  "snapshot",
  "moved",
  "ended",
  "clock",
  "deadline",
  "presence",
  "watchers",
  "offers",
  "actions",
  "chat",
  "chat_hidden",
  "waiting_for_house",
  "in_tournament",
]);

/**
 * Has the socket watch the game that the store's state names, until the store's scope ends. A `follow`
 * event changes the game.
 * @param {Link} link
 * @param {GameStore} store
 * @param {string} name
 *   Tells this follower from the page's others. Its loads are `NAME watch` and `NAME house`.
 * @param {(message: ServerMessage) => Partial<import("./update.js").Arrival>} [describe]
 *   Gives fields to add to a message.
 */
export function followGame(link, store, name, describe) {
  const { scope, send } = store;
  for (const type of MESSAGE_TYPES) {
    link.on(type, (message) => send({ ...message, at: playTime(), ...describe?.(message) }), scope);
  }

  /** @param {string} id */
  async function watch(id) {
    try {
      await link.ask({ type: "watch", game_id: id });
    } catch (error) {
      if (refusalCode(error) === "game_not_found") send({ type: "not-found", id });
      throw error;
    }
  }
  const unwatch = (/** @type {string} */ id) => link.send({ type: "unwatch", game_id: id });

  store.watch((before, event) => {
    const after = store.state;
    const hasLeft = after.id !== before.id || (before.watching && !after.watching);
    if (before.id && hasLeft) unwatch(before.id);
    if (after.watching && link.isOpen && needsSnapshot(before, after, event)) {
      load(`${name} watch`, () => watch(after.id));
    }
  }, scope);
  scope.onEnd(() => {
    dropWork(`${name} watch`);
    unwatch(store.state.id);
  });
  loadHouses(store, name);
  link.onOpen(() => send({ type: "resync" }), scope);
}

/**
 * Loads the house of each game that the store is given, until its scope ends.
 * @param {GameStore} store
 * @param {string} name
 */
export function loadHouses(store, name) {
  store.watch((before) => {
    const { game, house } = store.state;
    if (!game || game.id === before.game?.id || house) return;
    load(
      `${name} house`,
      () => getHouse(game.house_id),
      (house) => store.send({ type: "house", house }),
    );
  }, store.scope);
  store.scope.onEnd(() => dropWork(`${name} house`));
}
