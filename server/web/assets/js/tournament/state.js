// What a tournament's state means for one player, and what happens next by itself.

/**
 * What a player is doing or waiting for. The less obvious ones:
 * - `stranger` has not entered, and `early` has entered before the start
 * - `busy` is paired but still in another game, and `awaiting` waits for such an opponent
 * - `paused` has paused themselves, and `held` was paused by an organiser
 * - `paper` has a duel to play on paper
 * - `seeking` waits for an opponent in an arena
 * - `between` waits for the next round, `late` too has missed this one, and `done` will get no more games
 * @typedef {"finished" | "playing" | "busy" | "awaiting" | "stranger" | "removed" | "withdrawn" | "held"
 *   | "paused" | "early" | "seeking" | "bye" | "done" | "between" | "late" | "paper"} Situation
 */

/** The most rows of the standings that the server sends at once. */
export const MOST_ROWS = 100;

/**
 * The game that is being played in a pairing, or "".
 * @param {Pairing | null | undefined} pairing
 */
export const liveGameId = (pairing) => (pairing && !pairing.points && pairing.game_ids.at(-1)) || "";

/**
 * The entrant's latest pairing, if it is over and `gameId` was its last game.
 * @param {Entrant | null} entrant
 * @param {string} gameId
 */
export const endedPairing = (entrant, gameId) =>
  entrant?.pairing?.points && entrant.pairing.game_ids.at(-1) === gameId ? entrant.pairing : null;

/**
 * A pairing as one of its players sees it. A bye has no opponent.
 * @param {Pairing} pairing
 * @param {string | null} playerId
 */
export function sideOf({ player_ids, players, points }, playerId) {
  const own = player_ids.indexOf(playerId ?? "");
  return {
    opponent: /** @type {Player | undefined} */ (players[1 - own]),
    score: points && { won: points[own], lost: points[1 - own] ?? 0 },
  };
}

/**
 * A player who has paused during a duel is still `playing`, since the duel must be finished.
 * @param {Entrant} entrant
 * @returns {Situation}
 */
export function situationOf({ tournament, player_id, standing, pairing }) {
  if (tournament.status === "finished") return "finished";
  if (!standing) return "stranger";
  const { state } = standing;
  if (state === "removed" || state === "withdrawn") return state;
  if (liveGameId(pairing)) return "playing";
  if (pairing && !pairing.points && tournament.on_paper) return "paper";
  if (pairing && !pairing.points) return pairing.waiting_for?.includes(player_id ?? "") ? "busy" : "awaiting";
  const isInRound = pairing?.round === tournament.round;
  if (isInRound && pairing.players.length === 1 && state === "active") return "bye";
  if (tournament.status === "running" && !tournament.pairs_more) return "done";
  if (state === "paused" || state === "held") return state;
  if (tournament.status === "open") return "early";
  if (tournament.system === "arena") return "seeking";
  return isInRound ? "between" : "late";
}

/**
 * Whether the entrant's next game can begin at any moment. A device that had gone to sleep would miss it.
 * @param {Entrant | null} entrant
 */
export function expectsGame(entrant) {
  if (!entrant?.standing) return false;
  const { status, system, starts_at, on_paper } = entrant.tournament;
  const { state } = entrant.standing;
  const isPaired = state === "active" || (state === "paused" && system === "round_robin");
  if (!isPaired || on_paper) return false;
  return status === "running" || (status === "open" && !starts_at);
}

/**
 * What will happen by itself, and how long after the server's `now`. The device's own date may be wrong.
 * During a pause, the time stays as it was when the pause began.
 * @param {Tournament} tournament
 * @returns {{what: "start" | "round" | "end", ms: number} | null}
 */
export function upcoming({ status, system, now, paused_at, starts_at, next_round_at, ends_at }) {
  // An arena's next round is only a change of house, so it counts down to its end instead.
  const whileRunning = system === "arena" ? "end" : "round";
  const what = status === "open" ? "start" : whileRunning;
  const time = { start: starts_at, round: next_round_at, end: ends_at }[what];
  return time && status !== "finished" ? { what, ms: Date.parse(time) - Date.parse(paused_at ?? now) } : null;
}

/**
 * The duels to show beside the table: those of the latest round, or an arena's that are in play.
 * @param {Tournament} tournament
 */
export const currentPairings = ({ pairings, system, round }) =>
  pairings.filter((pairing) => (system === "arena" ? !pairing.points : pairing.round === round));

/**
 * The latest pairing of each player in the table's rows, which is what the socket sends. An answer over HTTP
 * has earlier pairings too, and those of other rows.
 * @param {Tournament} tournament
 */
export function latestPairings({ standings, pairings }) {
  /** @type {Map<string, Pairing>} */
  const latest = new Map();
  for (const pairing of pairings) {
    for (const { id } of pairing.players) latest.set(id, pairing);
  }
  const shown = new Set(standings.map(({ player }) => latest.get(player.id)));
  return pairings.filter((pairing) => shown.has(pairing));
}
