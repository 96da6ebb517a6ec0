// The routes of tournaments.

import { call, get } from "../core/api.js";

/** A tournament's path, both as a page and in the API. @param {string} id @param {string[]} parts */
export const tournamentPath = (id, ...parts) =>
  ["/tournaments", ...[id, ...parts].map(encodeURIComponent)].join("/");

/** @param {{status?: "current" | "finished", player?: string, after?: string | null, limit?: string}} filter @returns {Promise<Page<TournamentSummary>>} */
export const listTournaments = (filter) => get("/tournaments", filter);

/** @param {Partial<Schemas["TournamentTerms"]>} terms @returns {Promise<Tournament>} */
export const createTournament = (terms) => call("POST", "/tournaments", terms);

/** @param {string} id @param {{offset?: number, limit?: number}} rows @returns {Promise<Tournament>} */
export const getTournament = (id, { offset, limit } = {}) =>
  get(tournamentPath(id), { offset: offset?.toString(), limit: limit?.toString() });

/** @param {string} id @param {{player?: string, round?: number, after?: string | null, limit?: number}} filter @returns {Promise<Page<Pairing>>} */
export const getPairings = (id, { player, round, after, limit } = {}) =>
  get(tournamentPath(id, "pairings"), { player, round: round?.toString(), after, limit: limit?.toString() });

/** @param {string} id @returns {Promise<Schemas["TournamentAddress"]>} */
export const getAddress = (id) => get(tournamentPath(id, "address"));

/** @param {string} id @returns {Promise<Schemas["Questions"]>} */
export const getQuestions = (id) => get(tournamentPath(id, "questions"));

/** @param {string} id @param {string} [name] @returns {Promise<Entrant>} */
export const enter = (id, name) => call("POST", tournamentPath(id, "players"), { name });

/** @param {string} id @param {string} playerId @returns {Promise<Entrant>} */
export const getEntrant = (id, playerId) => get(tournamentPath(id, "players", playerId));

/** @param {string} id @param {string} playerId @param {Schemas["EntrantChange"]} change @returns {Promise<Entrant>} */
export const changeEntrant = (id, playerId, change) =>
  call("PATCH", tournamentPath(id, "players", playerId), change);

/** Withdraws the reader, or removes somebody else. @param {string} id @param {string} playerId @returns {Promise<unknown>} */
export const removeEntrant = (id, playerId) => call("DELETE", tournamentPath(id, "players", playerId));

/** Starts the round after the one that the reader has seen, so a second press starts no other. @param {TournamentSummary} seen @returns {Promise<unknown>} */
export const startRound = ({ id, round }) => call("POST", tournamentPath(id, "rounds"), { round: round + 1 });

/** @param {string} id @param {Schemas["TournamentChange"]} change @returns {Promise<unknown>} */
export const changeTournament = (id, change) => call("PATCH", tournamentPath(id), change);

/** Ends the game of that pairing which the reader has seen. @param {string} id @param {Pairing} seen @param {string} [winnerId] @returns {Promise<unknown>} */
export const rule = (id, { number, game_ids }, winnerId) =>
  call("POST", tournamentPath(id, "rulings"), {
    pairing: number,
    game_id: game_ids.at(-1),
    winner_id: winnerId,
  });

/** @param {string} id @returns {Promise<unknown>} */
export const endTournament = (id) => call("POST", tournamentPath(id, "end"));

/** @param {string} id @param {string} [playerId] Without it, the pass makes an organiser. @returns {Promise<Schemas["Pass"]>} */
export const makePass = (id, playerId) => call("POST", tournamentPath(id, "passes"), { player_id: playerId });

/** Finds a tournament by its code, or redeems a pass. @param {string} code @returns {Promise<TournamentSummary>} */
export const useCode = (code) => call("POST", "/codes", { code });
