// Follows the latest game of each duel on the wall, while the wall is on show.

import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { liveAnswer } from "../core/live.js";
import { Scope } from "../core/scope.js";
import { Store } from "../core/store.js";
import { playTime } from "../core/time.js";
import { followGame, loadHouses } from "../game/follow.js";
import { update } from "../game/update.js";
import { duelsIn, sceneOf } from "./state.js";

/** @typedef {import("../game/follow.js").GameStore} GameStore */

/**
 * Gives each game on the wall a store of its own, and copies every change of it into `display`.
 * @param {import("./state.js").DisplayStore} display
 */
export function followGames(display) {
  const link = pageLink();
  /**
   * By the game's id.
   * @type {Map<string, GameStore>}
   */
  const stores = new Map();

  /** @param {string} id @param {Pairing} duel */
  function start(id, duel) {
    const store = new Store(display.state.games[id], update);
    stores.set(id, store);
    store.watch((before) => {
      if (store.state !== before) display.send({ type: "game", followed: store.state });
    }, store.scope);
    if (duel.player_ids.includes(context.me?.id ?? "")) return showOwnGame(store);
    followGame(link, store, `game ${id}`);
  }

  display.watch(() => {
    const duels = sceneOf(display.state) === "boards" ? duelsIn(display.state.places) : [];
    /** @type {Map<string, Pairing>} */
    const wanted = new Map();
    for (const duel of duels) {
      const latestId = duel.game_ids.at(-1);
      if (latestId) wanted.set(latestId, duel);
    }
    for (const [id, store] of stores) {
      if (wanted.has(id)) continue;
      store.scope.end();
      stores.delete(id);
    }
    for (const [id, duel] of wanted) {
      if (!stores.has(id)) start(id, duel);
    }
  });

  // The server makes a first game's spectators watch the duel's second game too. The wall declines that,
  // and watches the second game once the tournament lists it, if the duel is then still on the wall.
  link.on("snapshot", ({ game }) => {
    if (!stores.get(game.id)?.state.watching) link.send({ type: "unwatch", game_id: game.id });
  });
}

/**
 * Shows the reader's own game without following it, which would count them as present where they cannot move.
 * @param {GameStore} store
 */
function showOwnGame(store) {
  const { id } = store.state;
  const name = `game ${id}`;
  const scope = new Scope();
  store.scope.onEnd(() => scope.end());
  loadHouses(store, name);
  /** @param {Game} game */
  const show = (game) => {
    store.send({ type: "snapshot", game, at: playTime() });
    // A socket watches only a few paths, and a wall may show many of the reader's finished games.
    if (game.result) scope.end();
  };
  liveAnswer(name, "GET /games/{id}", { path: { id } }, show, { scope }).refresh();
}
