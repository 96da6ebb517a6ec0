// Watching a tournament on the page's one socket. Each wish is sent again on every connection.

import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";

/** @typedef {import("../core/scope.js").Scope} Scope */

/** @type {Set<() => void>} */
const wishes = new Set();

/** Gets the news of all that is watched at once, without waiting for the next second. */
export function askAgain() {
  for (const ask of wishes) ask();
}

/** @param {() => void} ask @param {Scope} [scope] */
function wish(ask, scope) {
  wishes.add(ask);
  scope?.onEnd(() => wishes.delete(ask));
  pageLink().onOpen(ask, scope);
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
  const ask = () => link.send({ type: "watch_tournament", tournament_id: id, offset, limit });
  link.on("tournament", ({ tournament }) => tournament.id === id && onTournament(tournament), scope);
  wish(ask, scope);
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
  wish(() => link.send({ type: "watch_entrant", tournament_id: id, player_id: playerId }), scope);
}
