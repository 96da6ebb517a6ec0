// The routes of tournaments.

import { call } from "../core/api.js";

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

/** @param {string} id @param {RequestOf<"GET /tournaments/{id}/pairings">["query"]} query */
export const getPairings = (id, query) => call("GET /tournaments/{id}/pairings", { path: { id }, query });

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
