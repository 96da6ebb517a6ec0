// An embedded game. It follows a live one to its end, and never goes on to a rematch, since the page round
// the frame is about this game.

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { load } from "../core/actions.js";
import { call, refusalCode } from "../core/api.js";
import { hashNumber } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { simpleStore } from "../core/store.js";
import { firstAnswersTime, playTime } from "../core/time.js";
import { classes, h } from "../core/view.js";
import { clockFace, endingText, playerName, t } from "../core/words.js";
import { moveText } from "../replay/moves.js";
import { ROLES } from "../roles.js";
import { controls, embeddedId, listenForSteps, loadingView, loadWithHouse } from "./parts.js";

/**
 * @typedef {object} Watched
 * @property {Game} [game]
 * @property {House} [house]
 * @property {number} ply How many moves are on the board. At Infinity it keeps up with the game.
 * @property {number} clockAt When `game.clock` was received, in `playTime`.
 * @property {number} now
 */
/** @typedef {import("../core/store.js").Store<Watched, Partial<Watched>>} WatchedStore */

const TICK_MS = 250;

export function showGame() {
  const ply = hashNumber() >= 0 ? hashNumber() : Infinity;
  const store = simpleStore(/** @type {Watched} */ ({ ply, clockAt: firstAnswersTime(), now: playTime() }));

  const plies = () => store.state.game?.moves.length ?? 0;
  const stepTo = (/** @type {number} */ ply) =>
    store.send({ ply: ply < plies() ? Math.max(0, ply) : Infinity });
  listenForSteps(() => Math.min(store.state.ply, plies()), stepTo);
  loadWithHouse(
    () => call("GET /games/{id}", { path: { id: embeddedId() } }),
    (game, house) => {
      store.send({ game, house });
      if (!game.result) follow(store, game.id);
    },
  );
  store.show((state) => view(state, stepTo));
}

/**
 * Keeps the store's game in step with the server, and closes the socket once the game is over.
 * @param {WatchedStore} store
 * @param {string} id
 */
function follow(store, id) {
  const link = pageLink();
  const watch = () =>
    load("watch", () =>
      link.ask({ type: "watch", game_id: id }).catch((error) => {
        // The site has gone back to a backup from before this game. The page then says that there is none.
        if (refusalCode(error) === "game_not_found") location.reload();
        throw error;
      }),
    );

  /** @param {string} gameId @param {Partial<Game>} changes */
  function change(gameId, changes) {
    const { game } = store.state;
    if (gameId !== id || !game) return;
    store.send({ game: { ...game, ...changes }, clockAt: playTime(), now: playTime() });
    if (changes.result) {
      clearInterval(ticker);
      link.end();
    }
  }
  link.on("snapshot", ({ game }) => change(game.id, game));
  link.on("clock", ({ game_id, clock }) => change(game_id, { clock }));
  link.on("ended", ({ game_id, result, clock }) => change(game_id, { result, clock, turn: null }));
  link.on("moved", ({ game_id, version, wall, turn, clock }) => {
    const { version: shown = 0, moves = [] } = store.state.game ?? {};
    if (version === shown + 1) change(game_id, { version, moves: [...moves, wall], turn, clock });
    else if (version > shown) watch();
  });
  link.onOpen(watch);
  // While the tab was hidden, the device may have slept and stopped the page's clock.
  store.scope.onVisible(() => link.isOpen && watch());
  const ticker = setInterval(
    () => store.state.game?.clock?.running && store.send({ now: playTime() }),
    TICK_MS,
  );
}

/**
 * @param {Watched} state
 * @param {Game} game
 * @param {Role} role
 */
function seat({ now, clockAt }, { players, clock, turn, result }, role) {
  const elapsedMs = clock?.running === role ? now - clockAt : 0;
  const name = playerName(players[role]);
  return h(
    "div",
    { class: classes("player", role, turn === role && "moving") },
    emblem(role),
    h("b", { dir: "auto", title: name }, name),
    clock &&
      !result &&
      h(
        "span",
        { class: "time", translate: "no" },
        clockFace(Math.max(0, clock[`${role}_ms`] - elapsedMs), false),
      ),
  );
}

/** @param {Watched} state @param {(ply: number) => void} stepTo */
function view(state, stepTo) {
  const { game, house } = state;
  if (!game || !house) return loadingView();
  const moves = game.moves.slice(0, state.ply);
  const isLatest = moves.length === game.moves.length;
  const result = isLatest ? game.result : null;
  let words = moveText(house, moves);
  if (result) words = endingText(result);
  else if (isLatest && game.turn) words = t("to-move", { role: game.turn });

  const path = `/games/${game.id}${isLatest ? "" : `#${moves.length}`}`;
  return h(
    "div",
    { class: "embed game" },
    h("h1", { class: "unseen" }, document.title),
    h(
      "div",
      { class: "players" },
      ROLES.map((role) => seat(state, game, role)),
    ),
    board({ house, moves, winner: result?.winner, still: true }),
    h(
      "p",
      { class: "news", role: "status" },
      h("span", {}, !game.result && [h("span", { class: "tag" }, t("embed-live")), " "], words),
    ),
    controls({ ply: moves.length, length: game.moves.length, stepTo, path }),
  );
}
