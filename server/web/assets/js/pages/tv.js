// The TV: the liveliest game, and another when it ends.

import { pageLink } from "../core/link.js";
import { playTime } from "../core/time.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import "../frame.js";
import { GamePage } from "../game/page.js";
import { gameView } from "../game/view.js";
import { linkButton } from "../parts/buttons.js";
import { ROLES } from "../roles.js";

/** How long an ending stays on the screen. */
const CREDITS_MS = 4000;
/** A game in which nobody moves for this long gives way to one in which somebody has. */
const DULL_MS = 45_000;
const SWITCH_MS = 500;

const link = pageLink();
const page = new GamePage(link, { reviews: false });
const { store } = page;
/**
 * The listed games, best first, each with when it was last known to be moving.
 * @type {{game: Game, at: number}[]}
 */
let listed = [];
let endedAt = Infinity;

/**
 * The computer is always at its board, so it tells nothing.
 * @param {Game} game
 * @param {Role} role
 */
const isPresent = ({ players, presence }, role) =>
  players[role].kind !== "computer" && !!presence?.present[role];

/**
 * Any game with a player at the board beats an abandoned one. Then lively games beat dull ones, and
 * then people's beat the computer's.
 * @param {Game} game
 * @param {number} changedAt
 */
function merit(game, changedAt) {
  const isLively = playTime() - changedAt < DULL_MS;
  if (!ROLES.some((role) => isPresent(game, role))) return Number(isLively);
  return 2 + 2 * Number(isLively) + Number(ROLES.every((role) => game.players[role].kind !== "computer"));
}

/**
 * A game that is new to the list may have stood still for days, unless its mover is there.
 * @param {Game} game
 */
function changedAt(game) {
  const known = listed.find((entry) => entry.game.id === game.id);
  if (known?.game.version === game.version && known.at > -Infinity) return known.at;
  const hasMoved = known && known.game.version !== game.version;
  return hasMoved || (game.turn && game.presence?.present[game.turn]) ? playTime() : -Infinity;
}

function switchOver() {
  const { id, game, replay, clockAt } = store.state;
  const [next] = listed
    .filter((entry) => entry.game.id !== id)
    .sort((a, b) => merit(b.game, b.at) - merit(a.game, a.at));
  if (!next || replay.ply !== null || (id && game?.id !== id)) return;
  const shownAt = listed.find((entry) => entry.game.id === id)?.at ?? clockAt;
  const isOver = !game || (playTime() - endedAt > CREDITS_MS && !game.next_game_id);
  // A game that goes on is not taken away from somebody who is writing about it.
  const isWriting = document.querySelector(".chat input:focus:not(:placeholder-shown)");
  if (isOver || (!game.result && !isWriting && merit(next.game, next.at) > merit(game, shownAt))) {
    page.follow(next.game.id);
  }
}

const idle = () =>
  h(
    "section",
    { class: "empty" },
    h("h1", {}, t("page-tv")),
    h("p", {}, t("tv-waiting")),
    linkButton("to-lobby", "/", "primary"),
  );
store.show((state) => (state.id ? gameView(state, page) : idle()));
store.watch(() => {
  endedAt = store.state.game?.result ? Math.min(endedAt, playTime()) : Infinity;
});
link.onOpen(() => link.send({ type: "watch_lobbies" }));
link.on("lobbies", ({ live }) => {
  listed = live.map((game) => ({ game, at: changedAt(game) }));
  switchOver();
});
store.scope.every(SWITCH_MS, switchOver);
