// All that the game page and the TV do beside drawing: they follow one game, send the reader's moves, play
// sounds, load the review, and go on to the next game.

import { dropWork } from "../core/actions.js";
import { call, isServerPause, refusalCode } from "../core/api.js";
import { context } from "../core/context.js";
import { notify } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { remembered } from "../core/storage.js";
import { Store } from "../core/store.js";
import { playTime } from "../core/time.js";
import { setTitle } from "../core/title.js";
import { t } from "../core/words.js";
import { nextGame } from "../inbox/state.js";
import { inbox, noteVisit, setShownGame } from "../inbox/store.js";
import { loadReview, runReplay } from "../replay/effects.js";
import { followGame } from "./follow.js";
import { announceChanges } from "./news.js";
import {
  canMove,
  initialState,
  isHeld,
  isPlayingTimed,
  isWonFirstOfDuel,
  mayStudy,
  myRole,
  ownPlies,
  shownTimes,
} from "./state.js";
import { watchItsTournament } from "./tournament.js";
import { update } from "./update.js";
import { gameTitle } from "./view.js";

/** @typedef {import("./state.js").Followed} Followed */
/** @typedef {import("./follow.js").GameStore} GameStore */

const TICK_MS = 100;
/** Long enough to read how a duel's first game ended. */
const BETWEEN_DUEL_GAMES_MS = 3000;
/** An offer that goes this soon after the reader has declined one, in any tab, went because of that. */
const DECLINING_MS = 3000;
const declinedAt = remembered("declined", 0);
/** The game in which this tab last saw the reader's offer of a rematch open. */
const offeredIn = remembered("offered", "", "tab");

export class GamePage {
  /** @param {Link} link @param {{reviews: boolean}} options Whether to load the review of a finished game. */
  constructor(link, { reviews }) {
    const store = new Store({ ...initialState("", context.me?.id), hidden: document.hidden }, update);
    this.link = link;
    this.store = store;

    followGame(link, store, "game", (message) => {
      const answersOwnRequest = message.type === "offers" && message.ref !== undefined;
      const hasJustDeclined = Math.abs(Date.now() - declinedAt.get()) < DECLINING_MS;
      return { own: answersOwnRequest || hasJustDeclined, offered: offeredIn.get() === store.state.id };
    });
    link.on("your_games", (message) => store.send({ ...message, at: playTime() }));
    link.on("game_ready", (message) => store.send({ ...message, at: playTime() }));
    store.scope.listen(document, "visibilitychange", () =>
      store.send({ type: "visibility", hidden: document.hidden }),
    );
    store.scope.every(TICK_MS, () => tick(store));

    store.watch((before) => announceChanges(before, store.state));
    if (reviews) loadReviews(store);
    sendMoves(link, store);
    timeNextGame(store);
    shareWithInbox(store);
    store.watch((before, event) => {
      const { state } = store;
      rememberForLaterPages(before, state);
      link.setUrgent(isPlayingTimed(state) && !!state.game?.clock);
      showTitle(state);
      // The game on show can go missing only if the site has gone back to a backup. A reload says so.
      if (event.type === "not-found" && event.id === state.game?.id) location.reload();
    });
    watchItsTournament(store);
    runReplay(store, (state) => this.played(state));
  }

  /**
   * The game as the replay's views take it, or null until the game and its house have come.
   * @param {Followed} state
   * @returns {import("../replay/effects.js").Played | null}
   */
  played(state) {
    const { game, house, replay } = state;
    if (!game || !house) return null;
    return {
      house,
      moves: game.moves,
      opening: game.opening.length,
      times: game.move_times_ms,
      result: game.result,
      over: mayStudy(state),
      replay,
      send: this.store.send,
    };
  }

  /**
   * Shows the game `id`.
   * @param {string} id
   */
  follow(id) {
    this.store.send({ type: "follow", id });
  }

  /**
   * Asks the server for an action, such as resigning, in the game on show.
   * @param {import("./callout.js").Action} type
   */
  ask(type) {
    const { id, game } = this.store.state;
    declinedAt.set(type === "decline" ? Date.now() : 0);
    return this.link.ask({ type, game_id: id, version: game?.version ?? 0 });
  }
}

/**
 * Moves the state's time on, if the page would then look different.
 * @param {GameStore} store
 */
function tick({ state, send }) {
  const now = playTime();
  if (shownTimes({ ...state, now }) !== shownTimes(state)) send({ type: "tick", at: now });
}

/** @param {Followed} state */
function showTitle(state) {
  if (!state.game) return;
  const players = gameTitle(state.game);
  setTitle(canMove(state) && !isHeld(state) ? `${t("your-turn")} · ${players}` : players);
}

/**
 * Sends each pending move. Sending one twice is safe, since a move lands at most once on its version.
 * @param {Link} link
 * @param {GameStore} store
 */
function sendMoves(link, store) {
  /** @param {string} gameId @param {{version: number, wall: number}} move */
  async function sendMove(gameId, move) {
    try {
      await link.ask({ type: "move", game_id: gameId, ...move });
    } catch (error) {
      // Offline, the move stays pending, and the snapshot after reconnecting shows whether it landed.
      if (refusalCode(error) === "offline" || store.state.pending !== move) return;
      // The same goes for a pause of the server, but after a short one the snapshot must be asked for.
      if (isServerPause(error)) return store.send({ type: "resync" });
      store.send({ type: "refused", move, at: playTime() });
      notify(t("move-undone"), " ", error instanceof Error && error.message);
    }
  }
  store.watch((before, event) => {
    const { game, pending } = store.state;
    if (!game || !pending) return;
    // A move that is still pending after a snapshot has never reached the server.
    const wasLost = event.type === "snapshot" && event.game.id === game.id;
    if (pending !== before.pending || wasLost) sendMove(game.id, pending);
  });
}

/**
 * Sends `time-for-next` when the game that is `upNext` should replace the one on show.
 * @param {GameStore} store
 */
function timeNextGame(store) {
  const timer = new Scope();
  store.watch((before) => {
    const { game, upNext } = store.state;
    if (upNext === before.upNext) return;
    timer.end();
    if (!game || !upNext) return;
    timer.after(isWonFirstOfDuel(game) ? BETWEEN_DUEL_GAMES_MS : 0, () =>
      store.send({ type: "time-for-next" }),
    );
  });
}

/**
 * Tells the inbox which game it can leave to this page, and learns from it where else the reader is to move.
 * @param {GameStore} store
 */
function shareWithInbox(store) {
  store.watch(() => {
    const { id, upNext, watching } = store.state;
    setShownGame({ id: upNext || id, watching, playingTimed: isPlayingTimed(store.state) });
  });
  inbox.watch(() => {
    const id = nextGame(inbox.state);
    if (id !== store.state.queued) store.send({ type: "queue", id });
  });
}

/**
 * Stores that the reader has been at this board, and whether their offer of a rematch is open.
 * @param {Followed} before
 * @param {Followed} after
 */
function rememberForLaterPages(before, after) {
  const { game } = after;
  const me = myRole(after);
  const isUnchanged = game === before.game && after.tournamentId === before.tournamentId;
  if (!game || !me || isUnchanged) return;
  // The board shows before the socket has opened, and the reader may press Back by then.
  const isSeen = after.fromPage ? !document.hidden : after.watching;
  if (isPlayingTimed(after) && isSeen) noteVisit(game.id, true);
  if (after.fromPage) return;
  if (game.offers?.rematch === me) offeredIn.set(game.id);
  else if (offeredIn.get() === game.id) offeredIn.set("");
}

/**
 * The game's review, or null while its house is sealed.
 * @param {string} id
 * @param {{wait?: boolean}} query
 */
async function getReview(id, query) {
  try {
    return await call("GET /games/{id}/review", { path: { id }, query });
  } catch (error) {
    if (refusalCode(error) === "house_sealed") return null;
    throw error;
  }
}

/**
 * A text that changes whenever a tournament may have unsealed a house.
 * @param {Followed} state
 */
const roundStage = ({ tournament }) =>
  tournament && `${tournament.status} ${tournament.round} ${!tournament.playing}`;

/** @param {Followed} state */
const canShowReview = (state) => !!state.house && mayStudy(state);

/**
 * Loads each game's review once it can be shown, and again if its house may have been unsealed.
 * @param {GameStore} store
 */
function loadReviews(store) {
  store.watch((before) => {
    const after = store.state;
    const { game } = after;
    if (!game) return;
    const wasRestored = after.note === "game-restored" && before.note !== after.note;
    const isAnotherGame = game.id !== before.game?.id || wasRestored;
    if (isAnotherGame) dropWork("review");
    if (ownPlies(game) < 2 || !canShowReview(after)) return;
    const mayBeUnsealed = after.sealed && !after.replay.review && roundStage(after) !== roundStage(before);
    if (isAnotherGame || !canShowReview(before) || mayBeUnsealed) {
      loadReview(
        (query) => getReview(game.id, query),
        (review) => store.send(review ? { type: "review", review } : { type: "sealed" }),
      );
    }
  });
}
