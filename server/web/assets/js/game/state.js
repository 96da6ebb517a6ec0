// A followed game, as its events leave it. Times are those of `playTime`, never the
// device's date, and come in the events.

import { INTRO, isIntro, LATEST, stepTo, updateReplay } from "../replay/state.js";
import { other, ROLES, roleOf } from "../roles.js";
import { endedPairing } from "../tournament/state.js";

/**
 * @typedef {object} Followed
 * @property {string} id The game that is wanted. Until its snapshot comes, `game` is the one before.
 * @property {string | undefined} me The reader's id.
 * @property {Game | null} game
 * @property {House | null} house
 * @property {Schemas["Action"][]} actions What the server says that the reader may do.
 * @property {{version: number, wall: number} | null} pending A move that has been made here and has not landed.
 * @property {boolean} behind Whether an event was missed, so that a snapshot is needed.
 * @property {string} note The message about what last became of an offer, or "".
 * @property {Due | null} due In a slow game.
 * @property {string} queued Another game in which the reader is to move, or "".
 * @property {string} tournamentId Of the tournament that the game is part of, or "".
 * @property {Entrant | null} entrant The reader's part in that tournament.
 * @property {Tournament | null} tournament How its round is going, once this game's duel is over.
 * @property {boolean} sealed Whether the review was refused, because others are still playing in this house.
 * @property {boolean} cameLast Whether the latest snapshot showed the game over, with none after it.
 * @property {number} now
 * @property {number} clockAt When `game.clock` was true.
 * @property {number} presenceAt When `game.presence` was true.
 * @property {import("../replay/state.js").Replay} replay
 */
/** @typedef {{days: number, at: number, warningMs: number}} Due `at` is when the mover's time runs out. */
/**
 * `own` is set when the reader has just declined or withdrawn an offer, in any tab, and `offered` when
 * this tab last saw a rematch offer of theirs open in that game.
 * @typedef {{at: number, own?: boolean, offered?: boolean}} Heard
 */
/**
 * @typedef {(ServerMessage & Heard)
 *   | import("../replay/state.js").ReplayEvent
 *   | {type: "follow" | "queue", id: string}
 *   | {type: "house", house: House}
 *   | {type: "sealed"}
 *   | {type: "cross", wall: number}
 *   | {type: "refused", move: Followed["pending"]}
 *   | {type: "tick", at: number}} GameEvent
 */

/** The messages that `update` takes. */
export const GAME_MESSAGES = /** @type {const} */ ([
  "snapshot",
  "moved",
  "ended",
  "clock",
  "deadline",
  "presence",
  "watchers",
  "offers",
  "actions",
  "chat",
  "chat_hidden",
  "waiting_for_house",
  "in_tournament",
]);
export const OFFERS = /** @type {const} */ (["takeback", "rematch"]);
export const HURRY_MS = 10_000;
const DAY_MS = 86_400_000;

const UNSEEN = {
  actions: [],
  pending: null,
  behind: false,
  note: "",
  due: null,
  sealed: false,
  replay: LATEST,
};
const NO_TOURNAMENT = { tournamentId: "", entrant: null, tournament: null };

/** @param {string} id @param {string | undefined} me @returns {Followed} */
export const following = (id, me) => ({
  ...UNSEEN,
  ...NO_TOURNAMENT,
  id,
  me,
  cameLast: false,
  game: null,
  house: null,
  queued: "",
  now: 0,
  clockAt: 0,
  presenceAt: 0,
});

/** How many moves the players have made themselves. @param {Game} game */
export const ownPlies = ({ moves, opening }) => moves.length - opening.length;

/** @param {Followed} state */
export const myRole = ({ game, me }) => (game ? roleOf(game, me) : undefined);

/** @param {Followed} state */
export const canMove = (state) =>
  !state.pending && state.game?.id === state.id && state.game.turn === myRole(state);

/** Whether the game cannot be left for later. @param {Followed} state */
export const isTimed = ({ game, tournamentId }) => !!(game?.clock || tournamentId);

/** Whether a tournament's duel has ended with the game on show. A forfeit ends it after one game. @param {Followed} state */
export const endsPairing = ({ game, tournamentId, entrant, cameLast }) =>
  !!(game && tournamentId) && !game.next_game_id && (cameLast || !!endedPairing(entrant, game.id));

/** Whether a timed game is being held until both players are at the board. @param {Followed} state */
export function isHeld({ game }) {
  if (!game?.clock || !game.presence || game.result || ownPlies(game) > 1) return false;
  // After a takeback the clocks run, even from the first move.
  if (game.version > game.moves.length) return false;
  const { present, abort_in_ms } = game.presence;
  return abort_in_ms == null && !(present.gangster && present.sheriff);
}

/** @param {Followed} state @param {GameEvent} event @returns {Followed} */
export function update(state, event) {
  const { game } = state;
  if (event.type === "follow") return { ...state, id: event.id, actions: [], pending: null };
  if (event.type === "queue") return { ...state, queued: event.id };
  if (event.type === "snapshot") return takeSnapshot(state, event);
  if (!game) return state;
  switch (event.type) {
    case "house":
      return event.house.id === game.house_id ? { ...state, house: event.house } : state;
    case "tick":
      return { ...state, now: event.at };
    case "cross":
      if (!canMove(state) || !game.legal.includes(event.wall)) return state;
      return { ...state, pending: { version: game.version, wall: event.wall } };
    case "refused":
      return event.move === state.pending ? { ...state, pending: null } : state;
    case "waiting_for_house":
      return { ...state, note: "rematch-building" };
    case "sealed":
      return { ...state, sealed: true };
    case "entrant":
      return event.entrant.tournament.id === state.tournamentId
        ? { ...state, entrant: event.entrant }
        : state;
    case "tournament":
      return event.tournament.id === state.tournamentId ? { ...state, tournament: event.tournament } : state;
  }
  if ("game_id" in event)
    return event.game_id === game.id ? hear({ ...state, now: event.at }, game, event) : state;
  const replay = updateReplay(state.replay, event, game.moves);
  return replay === state.replay ? state : { ...state, replay };
}

/** @param {Followed} state @param {Told<"snapshot"> & Heard} event @returns {Followed} */
function takeSnapshot(state, { game, previous_game_id, at, own, offered }) {
  const before = state.game;
  if (game.id !== state.id) {
    const isNext = before && previous_game_id === before.id;
    return isNext
      ? { ...state, game: { ...before, next_game_id: game.id, offers: null }, actions: [], note: "" }
      : state;
  }
  const cameLast = !!game.result && !game.next_game_id;
  const fresh = { ...state, game, cameLast, behind: false, now: at, clockAt: at, presenceAt: at };
  // Only somebody who has been away learns from a snapshot that their offer has gone.
  const lapsed =
    offered && !own && game.clock && !game.offers?.rematch && !game.next_game_id && "rematch-lapsed";
  if (game.id !== before?.id) {
    const house = state.house?.id === game.house_id ? state.house : null;
    // A duel's second game is in the same tournament as its first.
    const apart = before?.next_game_id !== game.id && NO_TOURNAMENT;
    const isAboutToBegin = game.opening.length > 0 && ownPlies(game) < 2 && !game.result;
    return {
      ...fresh,
      ...UNSEEN,
      ...apart,
      house,
      replay: isAboutToBegin ? INTRO : LATEST,
      note: lapsed || "",
    };
  }
  if (isRestored(before, game)) return { ...fresh, ...UNSEEN, note: "game-restored" };
  if (game.version === before.version && !game.result === !before.result) {
    // The same moves stay the same list, so that a replay can tell stepping from a move.
    const same = { ...game, moves: before.moves };
    return {
      ...fresh,
      game: same,
      note: game.next_game_id ? "" : lapsed || offerNote(state, game.offers, own),
    };
  }
  const takenBack = game.version - game.moves.length > before.version - before.moves.length;
  return { ...fresh, pending: null, note: takenBack ? "taken-back" : "", replay: keepUp(state, game.moves) };
}

/**
 * Snapshots come in order, so one that undoes what was known shows that the site has gone back to a backup.
 * @param {Game} before
 * @param {Game} game
 */
function isRestored(before, game) {
  if (game.version < before.version) return true;
  const hasOtherMoves = String(game.moves) !== String(before.moves);
  if (!before.result) return game.version === before.version && hasOtherMoves;
  return (
    hasOtherMoves ||
    game.result?.winner !== before.result.winner ||
    game.result?.reason !== before.result.reason
  );
}

/** A player must see the position that they are to move in, once the opening has been shown. A spectator stays where they have stepped to. @param {Followed} state @param {number[]} moves */
const keepUp = (state, moves) =>
  stepTo(
    state.replay,
    myRole(state) && !isIntro(state.replay) ? Infinity : (state.replay.ply ?? Infinity),
    moves,
  );

/** @param {Followed} state @param {Game["offers"]} offers @param {boolean | undefined} own */
function offerNote(state, offers, own) {
  const [me, before] = [myRole(state), state.game?.offers];
  if (OFFERS.some((what) => offers?.[what])) return "";
  const gone = OFFERS.find((what) => before?.[what]);
  if (!me || !gone) return state.note;
  if (own) return "";
  if (before?.[gone] === me) return `${gone}-declined`;
  const hasLeft = state.game?.clock && state.game.presence?.present[other(me)] === false;
  return gone === "rematch" && hasLeft ? "rematch-left" : `${gone}-withdrawn`;
}

/** @param {Followed} state @param {Game} game @param {ServerMessage & Heard} message @returns {Followed} */
function hear(state, game, message) {
  const changed = (/** @type {Partial<Game>} */ changes) => ({ ...state, game: { ...game, ...changes } });
  switch (message.type) {
    case "moved": {
      const { version, turn, legal, surrenders, role, clock } = message;
      if (version <= game.version) return state;
      if (version > game.version + 1) return { ...state, behind: true };
      const moves = [...game.moves, message.wall];
      const next = changed({
        ...{ version, turn, legal, surrenders, clock, moves, offers: null },
        at: { ...game.at, [role]: message.to },
        move_times_ms: [...game.move_times_ms, message.took_ms],
        clocks_ms: clock ? [...game.clocks_ms, clock[`${role}_ms`]] : [],
      });
      const due = state.due && { ...state.due, at: message.at + state.due.days * DAY_MS };
      return { ...next, due, clockAt: message.at, pending: null, note: "", replay: keepUp(state, moves) };
    }
    case "ended": {
      const { result, duel, clock } = message;
      const changes = duel?.rating_changes;
      const rerated = ROLES.map((role) => {
        const { rating } = game.players[role];
        const after =
          rating && changes && !game.result ? { ...rating, value: rating.value + changes[role] } : rating;
        return [role, { ...game.players[role], rating: after }];
      });
      const next = changed({
        result,
        duel,
        clock,
        turn: null,
        legal: [],
        offers: null,
        players: Object.fromEntries(rerated),
      });
      const replay = isIntro(state.replay) ? LATEST : keepUp(state, game.moves);
      return { ...next, clockAt: message.at, pending: null, note: "", replay };
    }
    case "clock":
      return { ...changed({ clock: message.clock }), clockAt: message.at };
    case "deadline": {
      const { days_per_move: days, left_ms, warning_ms: warningMs } = message;
      return { ...state, due: { days, at: message.at + left_ms, warningMs } };
    }
    case "presence":
      return { ...changed({ presence: message.presence }), presenceAt: message.at };
    case "offers":
      return { ...changed({ offers: message.offers }), note: offerNote(state, message.offers, message.own) };
    case "actions":
      return { ...state, actions: message.actions };
    case "in_tournament":
      return { ...state, tournamentId: message.tournament_id };
    case "watchers":
      return changed({ watchers: message.count });
    case "chat":
      return changed({
        chat: [...(game.chat ?? []).filter(({ id }) => id !== message.line.id), message.line],
      });
    case "chat_hidden":
      return changed({ chat: game.chat?.filter((line) => line.id !== message.line_id) });
    default:
      return state;
  }
}

/** @param {Followed} state @param {Role} role */
export function timeLeft({ game, now, clockAt }, role) {
  const clock = game?.clock;
  return clock ? Math.max(0, clock[`${role}_ms`] - (clock.running === role ? now - clockAt : 0)) : null;
}

/** What the mover of a slow game has left, and whether to warn them. @param {Followed} state */
export function slowTime({ game, due, now, tournamentId }) {
  if (!due || !game?.turn || tournamentId) return null;
  const ms = Math.max(0, due.at - now);
  return { ms, isShort: ms <= due.warningMs };
}

/** Whole seconds until a wait is over, or null if there is none. @param {Followed} state @param {"claim_in_ms" | "abort_in_ms"} wait */
export function secondsUntil({ game, now, presenceAt }, wait) {
  const ms = game?.result ? null : game?.presence?.[wait];
  return ms == null ? null : Math.max(0, Math.ceil((ms - (now - presenceAt)) / 1000));
}

/** All that the page shows of the time. While this stays the same, there is nothing to draw. @param {Followed} state */
export function shownTimes(state) {
  const faces = ROLES.map((role) => timeLeft(state, role) ?? 0).map((ms) =>
    Math.floor(ms / (ms < HURRY_MS ? 100 : 1000)),
  );
  const minutes = Math.ceil((slowTime(state)?.ms ?? 0) / 60_000);
  return String([faces, minutes, secondsUntil(state, "claim_in_ms"), secondsUntil(state, "abort_in_ms")]);
}
