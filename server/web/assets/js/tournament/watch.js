// Watching a tournament on the page's one socket. Each wish is sent again on every connection.

import { forget, load } from "../core/actions.js";
import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";

/** @typedef {import("../core/scope.js").Scope} Scope */

/** @type {Set<() => void>} */
const wishes = new Set();

/** Gets the news of all that is watched at once, without waiting for the next second. */
export function askAgain() {
  for (const ask of wishes) ask();
}

/**
 * A refusal that may pass is waited out, or the page would stand still without saying so.
 * @param {string} name Of its load.
 * @param {() => ClientMessage} message
 * @param {Scope} [scope]
 */
function wish(name, message, scope) {
  const link = pageLink();
  const read = () => link.ask(message());
  const ask = () => link.isOpen && load(name, read);
  wishes.add(ask);
  scope?.onEnd(() => {
    wishes.delete(ask);
    forget(name);
  });
  link.onOpen(ask, scope);
  return ask;
}

/**
 * Tells one page of the table, now and as it changes.
 * @param {string} id
 * @param {(tournament: Tournament) => unknown} onTournament
 * @param {{offset?: number, limit?: number, scope?: Scope}} options
 * @returns {(offset: number) => void} Turns to the page that begins at that row.
 */
export function watchTournament(id, onTournament, { offset = 0, limit, scope } = {}) {
  const link = pageLink();
  link.on("tournament", ({ tournament }) => tournament.id === id && onTournament(tournament), scope);
  const ask = wish(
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
 * Tells where a player stands, now and as it changes. A socket can watch its reader, and one other.
 * @param {string} id
 * @param {(entrant: Entrant) => unknown} onEntrant
 * @param {{playerId?: string, scope?: Scope}} options Without a player it is the reader, who need not have entered.
 */
export function watchEntrant(id, onEntrant, { playerId, scope } = {}) {
  const link = pageLink();
  const isAskedFor = (/** @type {Entrant} */ entrant) =>
    entrant.tournament.id === id && entrant.player_id === (playerId ?? context.me?.id ?? null);
  link.on("entrant", ({ entrant }) => isAskedFor(entrant) && onEntrant(entrant), scope);
  const name = playerId ? "other-entrant" : "own-entrant";
  wish(name, () => ({ type: "watch_entrant", tournament_id: id, player_id: playerId }), scope);
}
