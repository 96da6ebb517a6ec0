// Keeps one game on the page, across reconnections and into the games that follow it.

import { forget, load } from "../core/actions.js";
import { call, codeOf, getHouse, isPause } from "../core/api.js";
import { context } from "../core/context.js";
import { notify } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { remembered } from "../core/storage.js";
import { Store } from "../core/store.js";
import { playTime } from "../core/time.js";
import { setTitle } from "../core/title.js";
import { t } from "../core/words.js";
import { nextGame } from "../inbox/state.js";
import { inbox, noteVisit, setTable } from "../inbox/store.js";
import { driveReplay, loadReview } from "../replay/drive.js";
import { roleOf } from "../roles.js";
import { tellNews } from "./news.js";
import {
  canMove,
  endsPairing,
  following,
  GAME_MESSAGES,
  isHeld,
  isTimed,
  myRole,
  ownPlies,
  shownTimes,
  update,
} from "./state.js";
import { watchItsTournament } from "./tournament.js";
import { gameTitle } from "./view.js";

/** @typedef {import("./state.js").Followed} Followed */

const TICK_MS = 100;
/** Long enough to read how a duel's first game ended. */
const INTERVAL_MS = 3000;
/** An offer that goes this soon after the reader's own "no" went because of it. */
const DECLINING_MS = 3000;
const declinedAt = remembered("declined", 0);
/** The game in which this tab last saw a rematch offer of the reader's open. */
const offeredIn = remembered("offered", "", "tab");

/** Null while the house is sealed. @param {string} id @param {{wait?: boolean}} query */
const getReview = (id, query) =>
  call("GET /games/{id}/review", { path: { id }, query }).catch((error) =>
    codeOf(error) === "house_sealed" ? null : Promise.reject(error),
  );

/** Changes whenever a tournament may have let go of a house. @param {Followed} state */
const roundStage = ({ tournament }) =>
  tournament && `${tournament.status} ${tournament.round} ${!tournament.playing}`;

export class Follower {
  store = new Store(following("", context.me?.id), update);
  /** The reader's unfinished games, as far as this socket has heard. @type {Set<string>} */
  #unfinished = new Set();
  /** Ends when another game is wanted. */
  #visit = new Scope();
  /** Whether the next game began while a spectator had stepped back. */
  #heldBack = false;
  /** Whether the socket follows the game, or will once it is open. */
  #isSeated = false;
  /** The game on show, or the one that is about to take its place. The inbox leaves that to this page. */
  #tableId = "";

  /** @param {Link} link @param {{reviews: boolean}} page */
  constructor(link, page) {
    this.link = link;
    this.page = page;
    const { store } = this;
    link.on("your_games", ({ game_ids }) => (this.#unfinished = new Set(game_ids)));
    link.on(
      "snapshot",
      ({ game }) => !game.result && roleOf(game, context.me?.id) && this.#unfinished.add(game.id),
    );
    for (const type of GAME_MESSAGES) {
      link.on(type, (message) => {
        const own = message.ref !== undefined && type === "offers";
        const justDeclined = Math.abs(Date.now() - declinedAt.get()) < DECLINING_MS;
        const offered = offeredIn.get() === store.state.id;
        store.send({ ...message, at: playTime(), own: own || justDeclined, offered });
      });
    }
    link.on("game_ready", ({ game_id }) => this.#unfinished.add(game_id));
    link.on("ended", ({ game_id }) => this.#unfinished.delete(game_id));
    link.onOpen(() => this.#watch());
    // The page's clock may stop while a device sleeps.
    store.scope.listen(document, "visibilitychange", () =>
      document.hidden ? this.#stepAway() : this.#watch(),
    );
    inbox.watch(() => {
      const id = nextGame(inbox.state);
      if (id !== store.state.queued) store.send({ type: "queue", id });
    });
    store.scope.every(TICK_MS, () => {
      const at = playTime();
      if (shownTimes({ ...store.state, now: at }) !== shownTimes(store.state))
        store.send({ type: "tick", at });
    });
    store.watch((before, event) => {
      tellNews(before, store.state);
      this.#fetchFor(before, store.state);
      this.#moveOn(before, store.state);
      const { pending, game, behind } = store.state;
      // A snapshot that leaves a move pending shows that it never arrived.
      const resends = event.type === "snapshot" && event.game.id === game?.id;
      if (game && pending && (pending !== before.pending || resends)) this.#move(game.id, pending);
      if (behind && !before.behind) this.#watch();
      this.#noteFor(before, store.state);
      this.#stepAway();
      link.setUrgent(this.#isRacing() && !!game?.clock);
      if (game)
        setTitle(
          canMove(store.state) && !isHeld(store.state)
            ? `${t("your-turn")} · ${gameTitle(game)}`
            : gameTitle(game),
        );
    });
    watchItsTournament(store);
    driveReplay(store, (state) => this.played(state));
  }

  /** @param {Followed} state @returns {import("../replay/drive.js").Played | null} */
  played({ game, house, replay }) {
    if (!game || !house) return null;
    // Study between a duel's two games would be help with the second.
    const over = !!game.result && !this.#isMidDuel(game);
    return {
      house,
      moves: game.moves,
      opening: game.opening.length,
      times: game.move_times_ms,
      result: game.result,
      over,
      replay,
      send: this.store.send,
    };
  }

  /** @param {string} id */
  follow(id) {
    const left = this.store.state.id;
    this.#visit.end();
    this.#heldBack = false;
    this.#tableId = id;
    if (left && left !== id) this.link.send({ type: "unwatch", game_id: left });
    this.store.send({ type: "follow", id });
    this.#watch(id);
  }

  /** @param {import("./callout.js").Action} type */
  ask(type) {
    const { id, game } = this.store.state;
    declinedAt.set(type === "decline" ? Date.now() : 0);
    return this.link.ask({ type, game_id: id, version: game?.version ?? 0 });
  }

  /** @param {Game} game */
  #isMidDuel({ duel, result, next_game_id }) {
    if (endsPairing(this.store.state)) return false;
    return duel?.game === 1 && !!result?.winner && (!next_game_id || this.#unfinished.has(next_game_id));
  }

  #isRacing() {
    const { state } = this.store;
    return isTimed(state) && !state.game?.result && myRole(state) !== undefined;
  }

  /**
   * A hidden tab stays only at a game that is under way. At any other it would pass for a player who is
   * there, and a rematch or a held game would start against them.
   */
  #maySit() {
    const { state } = this.store;
    if (!document.hidden) return true;
    if (!state.game || isHeld(state)) return false;
    return !state.game.result || this.#isMidDuel(state.game);
  }

  #stepAway() {
    if (this.#isSeated && !this.#maySit()) {
      this.#isSeated = false;
      this.link.send({ type: "unwatch", game_id: this.store.state.id });
    }
    this.#tellInbox();
  }

  #tellInbox() {
    setTable({ id: this.#tableId, seated: this.#isSeated, racing: this.#isRacing() });
  }

  #watch(id = this.store.state.id) {
    this.#isSeated = !!id && this.#maySit();
    this.#tellInbox();
    if (this.#isSeated && this.link.isOpen)
      load(
        "watch",
        () => this.link.ask({ type: "watch", game_id: id }).catch((error) => this.#noteLoss(id, error)),
        () => {},
      );
  }

  /** A game on show is missing only if the site has gone back to a backup from before it. A reload says so. @param {string} id @param {unknown} error */
  #noteLoss(id, error) {
    if (codeOf(error) === "game_not_found" && this.store.state.game?.id === id) location.reload();
    throw error;
  }

  /** What later pages need to know. @param {Followed} before @param {Followed} after */
  #noteFor(before, after) {
    const [{ game }, me] = [after, myRole(after)];
    if (!game || !me || (game === before.game && after.tournamentId === before.tournamentId)) return;
    if (isTimed(after) && !game.result && this.#isSeated) noteVisit(game.id, true);
    if (game.offers?.rematch === me) offeredIn.set(game.id);
    else if (offeredIn.get() === game.id) offeredIn.set("");
  }

  /** Sending twice is safe: a move lands at most once on its version. @param {string} game_id @param {{version: number, wall: number}} move */
  async #move(game_id, move) {
    try {
      await this.link.ask({ type: "move", game_id, ...move });
    } catch (error) {
      // Offline, it stays pending, and the next snapshot settles it.
      if (codeOf(error) === "offline" || this.store.state.pending !== move) return;
      // So it does in a pause. A short one may bring no snapshot unasked.
      if (isPause(error)) return this.#watch();
      this.store.send({ type: "refused", move });
      notify(t("move-undone"), " ", error instanceof Error && error.message);
    }
  }

  /** @param {Followed} before @param {Followed} after */
  #fetchFor(before, after) {
    const [{ game, house }, { send }] = [after, this.store];
    if (!game) return;
    const isNew = game.id !== before.game?.id;
    if (isNew) forget("review");
    if (isNew && !house)
      load(
        "house",
        () => getHouse(game.house_id),
        (house) => send({ type: "house", house }),
      );
    const isOver = (/** @type {Followed} */ state) => this.played(state)?.over;
    const isUnsealed = after.sealed && !after.replay.review && roundStage(after) !== roundStage(before);
    const isRestored = after.note === "game-restored" && before.note !== after.note;
    if (isRestored) forget("review");
    const isDue = isNew || !isOver(before) || isUnsealed || isRestored;
    if (this.page.reviews && ownPlies(game) > 1 && isOver(after) && isDue)
      loadReview(
        (query) => getReview(game.id, query),
        (review) => send(review ? { type: "review", review } : { type: "sealed" }),
      );
  }

  /** @param {Followed} before @param {Followed} after */
  #moveOn(before, after) {
    const { game, replay } = after;
    const [next, isPlayer] = [game?.next_game_id, myRole(after) !== undefined];
    if (!game || !next || game.id !== after.id) return;
    const isDuel = game.duel?.game === 1 && !!game.result?.winner;
    if (game.id !== before.game?.id) {
      // The page was opened or reloaded after the next game began, where the reader is awaited.
      if (this.#unfinished.has(next) && (isDuel || game.clock)) this.follow(next);
    } else if (!before.game.next_game_id) {
      this.#tableId = next;
      this.#visit.after(isDuel ? INTERVAL_MS : 0, () => {
        this.#heldBack = !isPlayer && this.store.state.replay.ply !== null;
        if (!this.#heldBack) this.follow(next);
      });
    } else if (this.#heldBack && replay.ply === null) this.follow(next);
  }
}
