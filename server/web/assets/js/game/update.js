// The pure function that changes a followed game's state for each event.

import { asPremove, playPremove } from "../board/premove.js";
import { INTRO, isIntro, LATEST, stepTo, updateReplay } from "../replay/state.js";
import { otherRole, ROLES, roleOf } from "../roles.js";
import {
  canMove,
  canPremove,
  FRESH_FOR_EACH_GAME,
  isHeld,
  isMidDuel,
  isPaused,
  isWonFirstOfDuel,
  movesMade,
  myRole,
  NO_TOURNAMENT,
  OFFERS,
  ownPlies,
} from "./state.js";

/** @typedef {import("./state.js").Followed} Followed */
/**
 * What the page adds to a message from the server.
 * @typedef {object} Arrival
 * @property {number} at When the message arrived.
 * @property {boolean} [own] Whether the reader has just declined or withdrawn an offer, in any tab.
 * @property {boolean} [offered] Whether this tab last saw the reader's offer of a rematch open in this game.
 * @property {boolean} [fromPage] Whether this is no message, but the game that came with the page.
 */
/**
 * @typedef {(ServerMessage & Arrival)
 *   | import("../replay/state.js").ReplayEvent
 *   | {type: "follow", id: string}
 *   | {type: "resync"}
 *   | {type: "visibility", hidden: boolean}
 *   | {type: "not-found", id: string}
 *   | {type: "time-for-next"}
 *   | {type: "queue", id: string}
 *   | {type: "house", house: House}
 *   | {type: "sealed"}
 *   | {type: "cross", wall: number, at: number}
 *   | {type: "premove", walls: number[]}
 *   | {type: "refused", move: Followed["pending"], at: number}
 *   | {type: "tick", at: number}} GameEvent
 */

const DAY_MS = 86_400_000;

/**
 * @param {Followed} before
 * @param {GameEvent} event
 * @returns {Followed}
 */
export function update(before, event) {
  const changed = applyEvent(updateUnfinished(before, event), event);
  const after = settlePremove(before, moveOn(before, changed), event);
  const watching = (after.watching || needsSnapshot(before, after, event)) && mayWatch(after);
  return watching === after.watching ? after : { ...after, watching };
}

/**
 * Whether the event calls for watching the game afresh, which the server answers with a snapshot.
 * @param {Followed} before
 * @param {Followed} after
 * @param {GameEvent} event
 */
export function needsSnapshot(before, after, event) {
  if (event.type === "follow" || event.type === "resync") return true;
  // While the tab was hidden, the device may have slept and stopped the page's clock.
  if (event.type === "visibility") return !event.hidden;
  return after.id !== before.id || (after.behind && !before.behind);
}

/**
 * A player who watches a game counts as present at it. So a hidden tab watches only a game that is under
 * way, or else a rematch or a held game could start with nobody looking.
 * @param {Followed} state
 */
function mayWatch(state) {
  if (!state.id) return false;
  if (!state.hidden) return true;
  if (!state.game || state.fromPage || isHeld(state)) return false;
  return !state.game.result || isMidDuel(state);
}

/**
 * @param {Followed} state
 * @param {string} id
 * @returns {Followed}
 */
const follow = (state, id) => ({
  ...state,
  id,
  actions: [],
  pending: null,
  premove: [],
  upNext: "",
  heldBack: false,
});

/**
 * @param {Followed} state
 * @param {Game} game
 * @param {number} wall
 * @param {number} at
 * @returns {Followed}
 */
const makeMove = (state, { version }, wall, at) => ({
  ...state,
  pending: { version, wall },
  pendingAt: at,
  now: at,
});

/**
 * The version that the game has once the pending move has landed.
 * @param {Followed} state
 */
const versionMade = ({ game, pending }) => (game?.version ?? 0) + (pending ? 1 : 0);

/**
 * Keeps the premove while the position that it was chosen in stands, plays it after exactly one reply to that
 * position, and drops it after any other change. So it does not matter which messages brought the change.
 * @param {Followed} before
 * @param {Followed} after
 * @param {GameEvent} event
 * @returns {Followed}
 */
function settlePremove(before, after, event) {
  const { game, house, premove } = after;
  if (!premove.length || !game || !house) return after;
  const cleared = { ...after, premove: [] };
  // The end of the game needs no other notice. Nor does a pause, after which the reader may think otherwise.
  if (!game.turn || isPaused(game)) return cleared;
  const chosenAfter = String(movesMade(before));
  const steps = versionMade(after) - versionMade(before);
  if (steps === 0 && String(movesMade(after)) === chosenAfter && canPremove(after)) return after;

  const isReply = steps === 1 && String(game.moves.slice(0, -1)) === chosenAfter && canMove(after);
  // A snapshot can bring a slow game's reply days later, when the reader opens a device that has slept.
  const mayBeForgotten = event.type === "snapshot" && !game.clock;
  if (!isReply || mayBeForgotten) return { ...cleared, droppedPremove: { wall: premove[0], why: "changed" } };
  const { wall, dropped } = playPremove(premove, house, game.moves, game.legal);
  return dropped ? { ...cleared, droppedPremove: dropped } : makeMove(cleared, game, wall, after.now);
}

/**
 * Goes on to the game after this one, now or (by setting `upNext`) once the page sends `time-for-next`.
 * @param {Followed} before
 * @param {Followed} after
 * @returns {Followed}
 */
function moveOn(before, after) {
  const { game } = after;
  const nextId = game?.next_game_id;
  if (!game || !nextId || game.id !== after.id) return after;
  if (game.id !== before.game?.id) {
    // The reader has opened this game after the next began. They are sent on only if that one cannot wait.
    const isAwaited = after.unfinished.includes(nextId) && (isWonFirstOfDuel(game) || game.clock);
    return isAwaited ? follow(after, nextId) : after;
  }
  if (!before.game.next_game_id) return { ...after, upNext: nextId };
  const hasCaughtUp = after.heldBack && after.replay.ply === null;
  return hasCaughtUp ? follow(after, nextId) : after;
}

/**
 * @param {Followed} state
 * @param {GameEvent} event
 * @returns {Followed}
 */
function updateUnfinished(state, event) {
  const { unfinished, me } = state;
  const adding = (/** @type {string} */ id) =>
    unfinished.includes(id) ? state : { ...state, unfinished: [...unfinished, id] };
  switch (event.type) {
    case "your_games":
      return { ...state, unfinished: event.game_ids };
    case "game_ready":
      return adding(event.game_id);
    case "snapshot":
      return !event.game.result && roleOf(event.game, me) ? adding(event.game.id) : state;
    case "ended":
      if (!unfinished.includes(event.game_id)) return state;
      return { ...state, unfinished: unfinished.filter((id) => id !== event.game_id) };
    default:
      return state;
  }
}

/**
 * @param {Followed} state
 * @param {GameEvent} event
 * @returns {Followed}
 */
function applyEvent(state, event) {
  switch (event.type) {
    case "follow":
      return follow(state, event.id);
    case "visibility":
      return { ...state, hidden: event.hidden };
    case "queue":
      return { ...state, queued: event.id };
    case "snapshot":
      return takeSnapshot(state, event);
    default:
      return state.game ? applyToGame(state, state.game, event) : state;
  }
}

/**
 * For the events that mean nothing until a game is on show.
 * @param {Followed} state
 * @param {Game} game
 * @param {GameEvent} event
 * @returns {Followed}
 */
function applyToGame(state, game, event) {
  switch (event.type) {
    case "house":
      return event.house.id === game.house_id ? { ...state, house: event.house } : state;
    case "tick":
      return { ...state, now: event.at };
    case "cross":
      if (!canMove(state) || !game.legal.includes(event.wall)) return state;
      return makeMove(state, game, event.wall, event.at);
    case "premove":
      if (!canPremove(state) || !state.house) return state;
      return { ...state, premove: asPremove(state.house, movesMade(state), event.walls) };
    case "refused":
      return event.move === state.pending ? { ...state, pending: null, now: event.at } : state;
    case "time-for-next": {
      const isLookingBack = !myRole(state) && state.replay.ply !== null;
      return isLookingBack ? { ...state, heldBack: true } : follow(state, state.upNext);
    }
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
  if ("game_id" in event) {
    return event.game_id === game.id ? takeMessage({ ...state, now: event.at }, game, event) : state;
  }
  const replay = updateReplay(state.replay, event, game.moves);
  return replay === state.replay ? state : { ...state, replay };
}

/**
 * @param {Followed} state
 * @param {ServerMessageOf<"snapshot"> & Arrival} snapshot
 * @returns {Followed}
 */
function takeSnapshot(state, snapshot) {
  const { at, fromPage = false } = snapshot;
  const game = fromPage ? withReaderPresent(snapshot.game, state.me) : snapshot.game;
  const shown = state.game;
  if (game.id !== state.id) {
    // The server sends the snapshot of a rematch, or of a duel's second game, without being asked.
    if (!shown || snapshot.previous_game_id !== shown.id) return state;
    return { ...state, game: { ...shown, next_game_id: game.id, offers: null }, actions: [], note: "" };
  }
  const cameLast = !!game.result && !game.next_game_id;
  const synced = { ...state, game, fromPage, cameLast, behind: false, now: at, clockAt: at, presenceAt: at };

  if (game.id !== shown?.id) {
    // A duel's second game is in the same tournament as its first.
    const followsShown = shown?.next_game_id === game.id;
    const isAboutToBegin = game.opening.length > 0 && ownPlies(game) < 2 && !game.result;
    return {
      ...synced,
      ...FRESH_FOR_EACH_GAME,
      ...(followsShown ? {} : NO_TOURNAMENT),
      house: state.house?.id === game.house_id ? state.house : null,
      replay: isAboutToBegin ? INTRO : LATEST,
      note: lapsedOfferNote(snapshot),
    };
  }
  if (isRestored(shown, game)) return { ...synced, ...FRESH_FOR_EACH_GAME, note: "game-restored" };
  if (game.version === shown.version && !game.result === !shown.result) {
    const note = lapsedOfferNote(snapshot) || offerNote(state, game.offers, snapshot.own);
    // The array of moves is kept, since the replay takes a new array to mean that a move was made.
    return { ...synced, game: { ...game, moves: shown.moves }, note: game.next_game_id ? "" : note };
  }
  // Only a takeback makes the version run further ahead of the number of moves.
  const wasTakenBack = game.version - game.moves.length > shown.version - shown.moves.length;
  return {
    ...synced,
    pending: null,
    note: wasTakenBack ? "taken-back" : "",
    replay: replayAfter(state, game.moves),
  };
}

/**
 * The game as it will be once the page's socket watches it. Without this, a page would begin by saying that
 * its own reader is away.
 * @param {Game} game
 * @param {string | undefined} me
 * @returns {Game}
 */
function withReaderPresent(game, me) {
  const role = roleOf(game, me);
  if (!role || !game.presence) return game;
  const present = { ...game.presence.present, [role]: true };
  const awaited = game.presence.awaited && { ...game.presence.awaited, [role]: false };
  return { ...game, presence: { ...game.presence, present, awaited } };
}

/**
 * The note for a reader whose offer of a rematch has gone while they were away, or "".
 * @param {ServerMessageOf<"snapshot"> & Arrival} snapshot
 */
function lapsedOfferNote({ game, offered, own }) {
  const isGone = !game.offers?.rematch && !game.next_game_id;
  return offered && !own && game.clock && isGone ? "rematch-lapsed" : "";
}

/**
 * Whether the site has gone back to a backup. Snapshots come in order, so nothing else can undo what the
 * page has already shown.
 * @param {Game} shown
 * @param {Game} game
 */
function isRestored(shown, game) {
  if (game.version < shown.version) return true;
  const hasOtherMoves = String(game.moves) !== String(shown.moves);
  if (!shown.result) return game.version === shown.version && hasOtherMoves;
  const hasOtherResult =
    game.result?.winner !== shown.result.winner || game.result?.reason !== shown.result.reason;
  return hasOtherMoves || hasOtherResult;
}

/**
 * The replay once the game's moves have changed. A player jumps to the latest position, unless the opening
 * is still being played out. A spectator stays at the move that they have stepped to.
 * @param {Followed} state
 * @param {number[]} moves
 */
function replayAfter(state, moves) {
  const { replay } = state;
  const jumpsToLatest = myRole(state) && !isIntro(replay);
  // Only a game that was over has variations, and its moves change only if the site goes back to a backup.
  return stepTo(
    { ...replay, tried: null, tree: LATEST.tree },
    jumpsToLatest ? Infinity : (replay.ply ?? Infinity),
    moves,
  );
}

/**
 * The state's `note` once the open offers have become `offers`. It says why an offer has gone.
 * @param {Followed} state
 * @param {Game["offers"]} offers
 * @param {boolean | undefined} isOwnDoing Whether the reader has removed the offer, and so needs no note.
 */
function offerNote(state, offers, isOwnDoing) {
  if (OFFERS.some((offer) => offers?.[offer])) return "";
  const me = myRole(state);
  const earlierOffers = state.game?.offers;
  const goneOffer = OFFERS.find((offer) => earlierOffers?.[offer]);
  if (!me || !goneOffer) return state.note;
  if (isOwnDoing) return "";
  if (earlierOffers?.[goneOffer] === me) return `${goneOffer}-declined`;
  const hasOpponentLeft = state.game?.clock && state.game.presence?.present[otherRole(me)] === false;
  return goneOffer === "rematch" && hasOpponentLeft ? "rematch-left" : `${goneOffer}-withdrawn`;
}

/**
 * For a message about the game on show.
 * @param {Followed} state
 * @param {Game} game
 * @param {ServerMessage & Arrival} message
 * @returns {Followed}
 */
function takeMessage(state, game, message) {
  const withGame = (/** @type {Partial<Game>} */ changes) => ({ ...state, game: { ...game, ...changes } });
  switch (message.type) {
    case "moved":
      return takeMove(state, game, message);
    case "ended":
      return takeEnding(state, game, message);
    case "clock":
      return { ...withGame({ clock: message.clock }), clockAt: message.at };
    case "deadline": {
      const { days_per_move, left_ms, warning_ms } = message;
      return { ...state, deadline: { days: days_per_move, at: message.at + left_ms, warningMs: warning_ms } };
    }
    case "presence":
      return { ...withGame({ presence: message.presence }), presenceAt: message.at };
    case "offers":
      return { ...withGame({ offers: message.offers }), note: offerNote(state, message.offers, message.own) };
    case "actions":
      return { ...state, actions: message.actions };
    case "in_tournament":
      return { ...state, tournamentId: message.tournament_id };
    case "watchers":
      return withGame({ watchers: message.count });
    case "chat": {
      const otherLines = (game.chat ?? []).filter((line) => line.id !== message.line.id);
      return withGame({ chat: [...otherLines, message.line] });
    }
    case "chat_hidden":
      return withGame({ chat: game.chat?.filter((line) => line.id !== message.line_id) });
    default:
      return state;
  }
}

/**
 * @param {Followed} state
 * @param {Game} game
 * @param {ServerMessageOf<"moved"> & Arrival} message
 * @returns {Followed}
 */
function takeMove(state, game, message) {
  const { version, turn, legal, surrenders, role, clock, at } = message;
  if (version <= game.version) return state;
  if (version > game.version + 1) return { ...state, behind: true };
  const moves = [...game.moves, message.wall];
  return {
    ...state,
    game: {
      ...game,
      version,
      turn,
      legal,
      surrenders,
      clock,
      moves,
      offers: null,
      at: { ...game.at, [role]: message.to },
      move_times_ms: [...game.move_times_ms, message.took_ms],
      clocks_ms: clock ? [...game.clocks_ms, clock[`${role}_ms`]] : [],
    },
    deadline: state.deadline && { ...state.deadline, at: at + state.deadline.days * DAY_MS },
    clockAt: at,
    pending: null,
    note: "",
    replay: replayAfter(state, moves),
  };
}

/**
 * @param {Followed} state
 * @param {Game} game
 * @param {ServerMessageOf<"ended"> & Arrival} message
 * @returns {Followed}
 */
function takeEnding(state, game, { result, duel, clock, at }) {
  // If the game was known to be over, its players already have their new ratings.
  const ratingChanges = game.result ? null : duel?.rating_changes;
  const players = { ...game.players };
  for (const role of ROLES) {
    const { rating } = players[role];
    if (!rating || !ratingChanges) continue;
    players[role] = { ...players[role], rating: { ...rating, value: rating.value + ratingChanges[role] } };
  }
  return {
    ...state,
    game: { ...game, result, duel, clock, players, turn: null, legal: [], offers: null },
    clockAt: at,
    pending: null,
    note: "",
    replay: isIntro(state.replay) ? LATEST : replayAfter(state, game.moves),
  };
}
