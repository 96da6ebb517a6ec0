// Watching a tournament on the page's socket.

import { dropWork, load } from "../core/actions.js";
import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";

/** @typedef {import("../core/scope.js").Scope} Scope */

/**
 * For each thing that is watched, the function that sends its request.
 * @type {Set<() => void>}
 */
const subscriptions = new Set();

/**
 * Asks for everything that is watched again. After a change, that is quicker than the server's next update,
 * which comes once a second.
 */
export function refreshWatched() {
  for (const ask of subscriptions) ask();
}

/**
 * Sends a request to watch something, now and on every connection, until `scope` ends. It is a `load`, so a
 * temporary refusal is retried. Returns the function that sends it.
 * @param {string} name The name of that load.
 * @param {() => ClientMessage} message
 * @param {Scope} [scope]
 */
function subscribe(name, message, scope) {
  const link = pageLink();
  const read = () => link.ask(message());
  const ask = () => link.isOpen && load(name, read);
  subscriptions.add(ask);
  scope?.onEnd(() => {
    subscriptions.delete(ask);
    dropWork(name);
  });
  link.onOpen(ask, scope);
  return ask;
}

/**
 * Calls `onTournament` with one page of the standings, now and whenever it changes.
 * @param {string} id
 * @param {(tournament: Tournament) => unknown} onTournament
 * @param {{offset?: number, limit?: number, scope?: Scope}} options
 * @returns {(offset: number) => void} Turns to the page that begins at that row.
 */
export function watchTournament(id, onTournament, { offset = 0, limit, scope } = {}) {
  const link = pageLink();
  link.on("tournament", ({ tournament }) => tournament.id === id && onTournament(tournament), scope);
  const ask = subscribe(
    "tournament",
    () => ({ type: "watch_tournament", tournament_id: id, offset, limit }),
    scope,
  );
  return (row) => {
    offset = row;
    ask();
  };
}

/**
 * Calls `onEntrant` with where a player stands, now and whenever that changes. A socket can watch its reader
 * and one other player.
 * @param {string} id
 * @param {(entrant: Entrant) => unknown} onEntrant
 * @param {{playerId?: string, scope?: Scope}} options Without a player it is the reader, who need not have
 *   entered.
 */
export function watchEntrant(id, onEntrant, { playerId, scope } = {}) {
  const link = pageLink();
  const isAskedFor = (/** @type {Entrant} */ entrant) =>
    entrant.tournament.id === id && entrant.player_id === (playerId ?? context.me?.id ?? null);
  link.on("entrant", ({ entrant }) => isAskedFor(entrant) && onEntrant(entrant), scope);
  const name = playerId ? "other-entrant" : "own-entrant";
  subscribe(name, () => ({ type: "watch_entrant", tournament_id: id, player_id: playerId }), scope);
}
