// The routes of tournaments.

import { call } from "../core/api.js";
import { context } from "../core/context.js";

/**
 * The path of a tournament's page, or of one of its files.
 * @param {string} id
 * @param {string[]} parts
 */
export const tournamentPath = (id, ...parts) =>
  ["/tournaments", ...[id, ...parts].map(encodeURIComponent)].join("/");

/** @param {RequestOf<"GET /tournaments">["query"]} query */
export const listTournaments = (query) => call("GET /tournaments", { query });

/** @param {RequestOf<"POST /tournaments">["body"]} terms */
export const createTournament = (terms) => call("POST /tournaments", { body: terms });

/**
 * @param {string} id
 * @param {{offset?: number, limit?: number}} rows The rows of the standings to include.
 */
export const getTournament = (id, rows) => call("GET /tournaments/{id}", { path: { id }, query: rows });

/**
 * The pairings of one player or of one round, oldest first.
 * @param {string} id
 * @param {{player?: string, round?: number}} search
 * @param {string} [after]
 * @returns {Promise<Pairing[]>}
 */
export async function getAllPairings(id, search, after) {
  const query = { ...search, after, limit: 100 };
  const { items, next } = await call("GET /tournaments/{id}/pairings", { path: { id }, query });
  return next ? [...items, ...(await getAllPairings(id, search, next))] : items;
}

/**
 * The address at which other devices can join.
 * @param {string} id
 */
export const getAddress = (id) => call("GET /tournaments/{id}/address", { path: { id } });

/** @param {string} id */
export const getQuestions = (id) => call("GET /tournaments/{id}/questions", { path: { id } });

/** @param {string} id @param {string} [name] */
export const enterTournament = (id, name) =>
  call("POST /tournaments/{id}/players", { path: { id }, body: { name } });

/** @param {string} id @param {string} player */
export const getEntrant = (id, player) =>
  call("GET /tournaments/{id}/players/{player}", { path: { id, player } });

/**
 * The reader's own part, or null for a visitor.
 * @param {string} id
 */
export const getOwnEntrant = (id) => context.me && getEntrant(id, context.me.id);

/**
 * @param {string} id
 * @param {string} player
 * @param {Schemas["EntrantChange"]} change
 */
export const changeEntrant = (id, player, change) =>
  call("PATCH /tournaments/{id}/players/{player}", { path: { id, player }, body: change });

/**
 * Withdraws the reader, or removes somebody else.
 * @param {string} id
 * @param {string} player
 */
export const removeEntrant = (id, player) =>
  call("DELETE /tournaments/{id}/players/{player}", { path: { id, player } });

/**
 * Starts the round after the one that the reader has seen, so a second press starts no other.
 * @param {TournamentSummary} seen
 */
export const startRound = ({ id, round }) =>
  call("POST /tournaments/{id}/rounds", { path: { id }, body: { round: round + 1 } });

/** @param {string} id @param {Schemas["TournamentChange"]} change */
export const changeTournament = (id, change) =>
  call("PATCH /tournaments/{id}", { path: { id }, body: change });

/**
 * Ends a game by the organiser's decision. The request names the game that they saw, so no later game is
 * ended by mistake.
 * @param {string} id
 * @param {Pairing} seen
 * @param {string} [winnerId]
 */
export const giveRuling = (id, { number, game_ids }, winnerId) =>
  call("POST /tournaments/{id}/rulings", {
    path: { id },
    body: { pairing: number, game_id: game_ids.at(-1), winner_id: winnerId },
  });

/** @param {string} id @param {Schemas["Correction"]} correction */
export const correctResult = (id, correction) =>
  call("POST /tournaments/{id}/corrections", { path: { id }, body: correction });

/**
 * The request names the game that the organiser saw, so a second press does not restart the new game.
 * @param {string} id
 * @param {Pairing} seen
 */
export const replayDuel = (id, { number, game_ids }) =>
  call("POST /tournaments/{id}/replays", {
    path: { id },
    body: { pairing: number, game_id: game_ids.at(-1) },
  });

/** @param {string} id @param {Schemas["PaperDuel"]} duel */
export const addPaperDuel = (id, duel) =>
  call("POST /tournaments/{id}/pairings", { path: { id }, body: duel });

/** @param {string} id @param {number} number */
export const removePairing = (id, number) =>
  call("DELETE /tournaments/{id}/pairings/{number}", { path: { id, number } });

/** @param {string} id @param {string[]} playerIds */
export const enterPupils = (id, playerIds) =>
  call("POST /tournaments/{id}/entrants", { path: { id }, body: { player_ids: playerIds } });

/** @param {string} id */
export const endTournament = (id) => call("POST /tournaments/{id}/end", { path: { id } });

/**
 * Makes a pass, which gives another device a player's place.
 * @param {string} id
 * @param {string} [playerId] Without it, the pass makes an organiser.
 */
export const makePass = (id, playerId) =>
  call("POST /tournaments/{id}/passes", { path: { id }, body: { player_id: playerId } });

/**
 * Finds a tournament by its code, or redeems a pass.
 * @param {string} code
 */
export const useCode = (code) => call("POST /codes", { body: { code } });
