// The TV: the liveliest game, and another when it ends.

import { pageLink } from "../core/link.js";
import { firstAnswersTime, playTime } from "../core/time.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import "../frame.js";
import { GamePage } from "../game/page.js";
import { gameView } from "../game/view.js";
import { watchOverview } from "../lobby/overview.js";
import { linkButton } from "../parts/buttons.js";
import { ROLES } from "../roles.js";

/** How long an ending stays on the screen. */
const ENDING_MS = 4000;
/** A game in which nobody has moved for this long gives way to a livelier one. */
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
 * Whether a person is at the board. The computer always is, so it does not count.
 * @param {Game} game
 * @param {Role} role
 */
const isPresent = ({ players, presence }, role) =>
  players[role].kind !== "computer" && !!presence?.present[role];

/**
 * How worth showing a game is. Any game with a player at the board beats an abandoned one. Then lively games
 * beat dull ones, and then games between people beat the computer's.
 * @param {Game} game
 * @param {number} changedAt
 */
function interest(game, changedAt) {
  const isLively = playTime() - changedAt < DULL_MS;
  if (!ROLES.some((role) => isPresent(game, role))) return Number(isLively);
  return 2 + 2 * Number(isLively) + Number(ROLES.every((role) => game.players[role].kind !== "computer"));
}

/**
 * When a game was last known to be moving. One that is new to the list may have stood still for days, so it
 * counts as moving only if its mover is present.
 * @param {Game} game
 */
function lastActiveAt(game) {
  const known = listed.find((entry) => entry.game.id === game.id);
  if (known?.game.version === game.version && known.at > -Infinity) return known.at;
  const hasMoved = known && known.game.version !== game.version;
  return hasMoved || (game.turn && game.presence?.present[game.turn]) ? playTime() : -Infinity;
}

function switchIfBetter() {
  const { id, game, replay, clockAt } = store.state;
  const [next] = listed
    .filter((entry) => entry.game.id !== id)
    .sort((a, b) => interest(b.game, b.at) - interest(a.game, a.at));
  if (!next || replay.ply !== null || (id && game?.id !== id)) return;
  const shownAt = listed.find((entry) => entry.game.id === id)?.at ?? clockAt;
  const isOver = !game || (playTime() - endedAt > ENDING_MS && !game.next_game_id);
  // A game that goes on is not taken away from somebody who is writing about it.
  const isWriting = document.querySelector(".chat input:focus:not(:placeholder-shown)");
  if (isOver || (!game.result && !isWriting && interest(next.game, next.at) > interest(game, shownAt))) {
    page.follow(next.game.id);
    // The first game comes with the page, and is shown before the socket has opened.
    if (!game && !link.isOpen) {
      store.send({ type: "snapshot", game: next.game, at: firstAnswersTime(), fromPage: true });
    }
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
watchOverview(({ live }) => {
  listed = live.map((game) => ({ game, at: lastActiveAt(game) }));
  switchIfBetter();
});
store.scope.every(SWITCH_MS, switchIfBetter);
