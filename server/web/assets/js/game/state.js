// The state of a followed game, and the questions that views and effects ask about it. update.js changes it.
//
// All times are those of `playTime`, never the device's date. They come in events, so nothing here reads a
// clock.

import { LATEST } from "../replay/state.js";
import { computerLevel, moverOf, ROLES, roleOf } from "../roles.js";
import { endedPairing } from "../tournament/state.js";

/**
 * @typedef {object} Followed
 *
 * What the socket watches:
 * @property {string} id The game to follow. Until its snapshot comes, `game` is still the previous game.
 * @property {boolean} watching Whether the socket watches that game, or will as soon as it is open.
 * @property {boolean} behind Whether a message was missed, so that a new snapshot is needed.
 * @property {boolean} hidden Whether the tab is in the background.
 *
 * The game:
 * @property {string | undefined} me The reader's id.
 * @property {Game | null} game
 * @property {boolean} fromPage Whether `game` came with the page, and the socket has yet to send it. Its
 *   chat, its tournament and the reader's actions are then unknown.
 * @property {House | null} house
 * @property {Schemas["Action"][]} actions What the server says that the reader may do.
 * @property {{version: number, wall: number} | null} pending The reader's move, until the server confirms it.
 * @property {number[]} premove The move that the reader has chosen for their next turn. See board/premove.js.
 * @property {import("../board/premove.js").DroppedPremove | null} droppedPremove
 * @property {string} note The key of a message about what has just happened, such as a declined offer, or "".
 * @property {import("../replay/state.js").Replay} replay
 * @property {boolean} sealed Whether the review was refused, because others are still playing in this house.
 *
 * Time:
 * @property {number} now
 * @property {number} clockAt When `game.clock` was received.
 * @property {number} pendingAt When the pending move was made, which stops the reader's clock.
 * @property {number} presenceAt When `game.presence` was received.
 * @property {Deadline | null} deadline Only a slow game has one.
 *
 * Other games:
 * @property {string} upNext The rematch or second game of a duel that is about to replace this game, or "".
 * @property {boolean} heldBack Whether `upNext` waits, because a spectator is looking at an earlier move.
 * @property {string[]} unfinished The ids of the reader's unfinished games, as far as the socket has said.
 * @property {string} queued Another game in which the reader is to move, or "".
 *
 * The tournament that the game is part of:
 * @property {string} tournamentId Is "" for any other game.
 * @property {Entrant | null} entrant Where the reader stands in the tournament.
 * @property {Tournament | null} tournament Is watched only in an arena, or while the review is `sealed`.
 * @property {boolean} cameLast Whether the latest snapshot showed the game as over, with no game after it.
 */
/**
 * @typedef {object} Deadline
 * @property {number} days How long each move may take.
 * @property {number} at When the mover's time runs out.
 * @property {number} warningMs The mover is warned when this much is left.
 */

/** What one player can offer the other. */
export const OFFERS = /** @type {const} */ (["takeback", "rematch"]);
/** With less than this left, a clock shows tenths and warns its player. */
export const HURRY_MS = 10_000;

/** The fields that start afresh with each game. */
export const FRESH_FOR_EACH_GAME = {
  actions: [],
  pending: null,
  premove: [],
  droppedPremove: null,
  behind: false,
  note: "",
  deadline: null,
  sealed: false,
  replay: LATEST,
};
export const NO_TOURNAMENT = { tournamentId: "", entrant: null, tournament: null };

/**
 * The state before anything is known of the game `id`.
 * @param {string} id
 * @param {string | undefined} me
 * @returns {Followed}
 */
export const initialState = (id, me) => ({
  ...FRESH_FOR_EACH_GAME,
  ...NO_TOURNAMENT,
  id,
  watching: false,
  hidden: false,
  me,
  game: null,
  fromPage: false,
  house: null,
  now: 0,
  clockAt: 0,
  pendingAt: 0,
  presenceAt: 0,
  upNext: "",
  heldBack: false,
  unfinished: [],
  queued: "",
  cameLast: false,
});

/**
 * How many moves the players have made, not counting the opening that the game began after.
 * @param {Game} game
 */
export const ownPlies = ({ moves, opening }) => moves.length - opening.length;

/**
 * Each move adds one to the version, and so does each takeback, which also removes moves.
 * @param {Game} game
 */
export const hadTakeback = ({ version, moves }) => version > moves.length;

/**
 * Undefined for a spectator.
 * @param {Followed} state
 */
export const myRole = ({ game, me }) => (game ? roleOf(game, me) : undefined);

/**
 * Whether a tournament's organiser has paused the game.
 * @param {Game} game
 */
export const isPaused = ({ presence, result }) => !result && !!presence?.paused;

/**
 * Whom a tournament's game waits for, with its clocks stopped.
 * @param {Game} game
 */
export const awaitedRoles = ({ presence, result }) =>
  result ? [] : ROLES.filter((role) => presence?.awaited?.[role]);

/** @param {Followed} state */
export const canMove = (state) =>
  !state.pending && state.game?.id === state.id && state.game.turn === myRole(state) && !isPaused(state.game);

/**
 * Whether the reader is a player who waits for the opponent's move, or for the answer to their own.
 * @param {Followed} state
 */
export const canPremove = (state) =>
  state.game?.id === state.id &&
  !!state.game.turn &&
  !!myRole(state) &&
  !isPaused(state.game) &&
  !canMove(state);

/**
 * The game's moves, and the reader's pending one.
 * @param {Followed} state
 */
export const movesMade = ({ game, pending }) => [...(game?.moves ?? []), ...(pending ? [pending.wall] : [])];

/**
 * Whose moves are to be heard after a change. The reader's is heard when they make it, and not again when the
 * server confirms it. Of several moves that come in one snapshot, only the last is heard.
 * @param {Followed} before
 * @param {Followed} after
 */
export function movesToSound(before, after) {
  const [earlier, moves] = [before, after].map(({ game }) => game?.moves ?? []);
  const hasNewMove = moves.length > earlier.length && String(moves) !== String(movesMade(before));
  const hasNewPending = after.pending && after.pending !== before.pending;
  return [
    ...(hasNewMove ? [moverOf(moves.length - 1)] : []),
    ...(hasNewPending ? [moverOf(moves.length)] : []),
  ];
}

/**
 * Whether the game cannot be left for later: it has a clock, or is part of a tournament.
 * @param {Followed} state
 */
export const isTimed = ({ game, tournamentId }) => !!(game?.clock || tournamentId);

/**
 * Whether the reader is a player in a timed game that is not over.
 * @param {Followed} state
 */
export const isPlayingTimed = (state) => isTimed(state) && !state.game?.result && myRole(state) !== undefined;

/**
 * Whether the game on show was the last of a tournament's duel. A forfeit ends a duel after one game.
 * @param {Followed} state
 */
export function endsPairing({ game, tournamentId, entrant, cameLast }) {
  if (!game || !tournamentId || game.next_game_id) return false;
  return cameLast || !!endedPairing(entrant, game.id);
}

/**
 * Whether this is a duel's first game, and it has a winner. An aborted first game has no second.
 * @param {Game} game
 */
export const isWonFirstOfDuel = ({ duel, result }) => duel?.game === 1 && !!result?.winner;

/**
 * Whether a duel's first game is on show, while its second is about to begin or the reader has yet to finish
 * it.
 * @param {Followed} state
 */
export function isMidDuel(state) {
  const { game, unfinished } = state;
  if (!game || !isWonFirstOfDuel(game) || endsPairing(state)) return false;
  return !game.next_game_id || unfinished.includes(game.next_game_id);
}

/**
 * Whether the game is over and may be studied. Study between a duel's games would help with the second.
 * @param {Followed} state
 */
export const mayStudy = (state) => !!state.game?.result && !isMidDuel(state);

/**
 * Whether a game with a clock is waiting for both players to come to the board.
 * @param {Followed} state
 */
export function isHeld({ game }) {
  if (!game?.clock || !game.presence || game.result || ownPlies(game) > 1 || isPaused(game)) return false;
  // After a takeback the clocks run, even from the first move.
  if (hadTakeback(game)) return false;
  const { present, abort_in_ms } = game.presence;
  return abort_in_ms == null && !(present.gangster && present.sheriff);
}

/**
 * The milliseconds on a player's clock, or null in a game without one.
 * @param {Followed} state
 * @param {Role} role
 */
export function timeLeft({ game, now, clockAt, pending, pendingAt }, role) {
  const clock = game?.clock;
  if (!clock) return null;
  // The clock may have been received after a pending move, if that had to be sent again.
  const until = pending ? Math.max(clockAt, pendingAt) : now;
  const elapsedMs = clock.running === role ? until - clockAt : 0;
  return Math.max(0, clock[`${role}_ms`] - elapsedMs);
}

/**
 * The time that the mover of a slow game has left, and whether to warn them.
 * @param {Followed} state
 */
export function slowTime({ game, deadline, now, tournamentId }) {
  if (!deadline || !game?.turn || tournamentId || computerLevel(game)) return null;
  const ms = Math.max(0, deadline.at - now);
  return { ms, isShort: ms <= deadline.warningMs };
}

/**
 * The whole seconds until the game can be claimed or is aborted, or null if that is not coming.
 * @param {Followed} state
 * @param {"claim_in_ms" | "abort_in_ms"} wait
 */
export function secondsUntil({ game, now, presenceAt }, wait) {
  const waitMs = game?.result ? null : game?.presence?.[wait];
  if (waitMs == null) return null;
  const elapsedMs = now - presenceAt;
  return Math.max(0, Math.ceil((waitMs - elapsedMs) / 1000));
}

/**
 * Every time on the page, rounded as it is shown. While this text stays the same, a tick needs no drawing.
 * @param {Followed} state
 */
export function shownTimes(state) {
  const clocks = ROLES.map((role) => {
    const ms = timeLeft(state, role) ?? 0;
    return Math.floor(ms / (ms < HURRY_MS ? 100 : 1000));
  });
  const minutes = Math.ceil((slowTime(state)?.ms ?? 0) / 60_000);
  return String([clocks, minutes, secondsUntil(state, "claim_in_ms"), secondsUntil(state, "abort_in_ms")]);
}
