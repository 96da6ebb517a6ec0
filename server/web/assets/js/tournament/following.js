// Following one player through the rounds, from game to game. Each tab follows at most one.

import { requestRedraw } from "../core/actions.js";
import { Scope } from "../core/scope.js";
import { remembered } from "../core/storage.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { roleOf } from "../roles.js";
import { liveGameId } from "./state.js";
import { watchEntrant } from "./watch.js";

/**
 * `shown` is the last game that the reader was taken to, so that Back does not lead there again.
 * @typedef {{tournamentId: string, playerId: string, name: string, shown: string}} FollowedEntrant
 */

const followedEntrant = remembered("followed-entrant", /** @type {FollowedEntrant | null} */ (null), "tab");
const watching = new Scope();

/** @param {string} tournamentId */
export const followedIn = (tournamentId) =>
  followedEntrant.get()?.tournamentId === tournamentId ? followedEntrant.get() : null;

/** @param {FollowedEntrant | null} wanted */
export function setFollowed(wanted) {
  watching.end();
  followedEntrant.set(wanted);
  requestRedraw();
}

/**
 * Calls `onGame` once for each new game of whoever is followed.
 * @param {string} tournamentId
 * @param {(id: string, pairing: Pairing) => unknown} onGame
 */
export function watchFollowed(tournamentId, onGame) {
  watching.end();
  const followed = followedIn(tournamentId);
  if (!followed) return;
  const onEntrant = (/** @type {Entrant} */ { pairing }) => {
    const id = liveGameId(pairing);
    if (!pairing || !id || id === followedEntrant.get()?.shown) return;
    followedEntrant.set({ ...followed, shown: id });
    onGame(id, pairing);
  };
  watchEntrant(tournamentId, onEntrant, { playerId: followed.playerId, scope: watching });
}

/**
 * Takes the page of a game on to the next duel of whoever is followed.
 * @param {import("../game/page.js").GamePage} page
 */
export function followAcrossDuels(page) {
  const { store } = page;
  const onGame = (/** @type {string} */ next, /** @type {Pairing} */ pairing) => {
    const { id, game, me } = store.state;
    const isPlaying = game && !game.result && roleOf(game, me);
    // Within a duel the page goes on by itself, after a look at how the first game ended.
    if (!isPlaying && !pairing.game_ids.includes(id)) page.follow(next);
  };
  store.watch(({ tournamentId }) => {
    if (tournamentId !== store.state.tournamentId) watchFollowed(store.state.tournamentId, onGame);
  });
}

/**
 * Says who is followed, if anybody is.
 * @param {string} tournamentId
 */
export function followingNote(tournamentId) {
  const followed = followedIn(tournamentId);
  return (
    followed &&
    h(
      "div",
      { class: "row following" },
      h("span", {}, t("following-entrant", followed)),
      button("stop-following", () => setFollowed(null)),
    )
  );
}
