// The TV: the liveliest game, and another when it ends.

import { pageLink } from "../core/link.js";
import { playTime } from "../core/time.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import "../frame.js";
import { Follower } from "../game/follow.js";
import { gameView } from "../game/view.js";
import { linkButton } from "../parts/buttons.js";
import { ROLES } from "../roles.js";

/** How long an ending stays on the screen. */
const CREDITS_MS = 4000;
/** A game in which nobody moves for this long gives way to one in which somebody has. */
const DULL_MS = 45_000;
const SWITCH_MS = 500;

const link = pageLink();
const follower = new Follower(link, { reviews: false });
const { store } = follower;
/** The listed games, best first, each with when it was last seen to change. @type {{game: Game, at: number}[]} */
let listed = [];
let endedAt = Infinity;

/** Lively games beat dull ones, and then people's beat the computer's. @param {Game} game @param {number} changedAt */
const merit = (game, changedAt) =>
  2 * Number(playTime() - changedAt < DULL_MS) +
  Number(ROLES.every((role) => game.players[role].kind !== "computer"));

function switchOver() {
  const { id, game, replay, clockAt } = store.state;
  const [next] = listed
    .filter((entry) => entry.game.id !== id)
    .sort((a, b) => merit(b.game, b.at) - merit(a.game, a.at));
  if (!next || replay.ply !== null || (id && game?.id !== id)) return;
  const changedAt = listed.find((entry) => entry.game.id === id)?.at ?? clockAt;
  const isOver = !game || (playTime() - endedAt > CREDITS_MS && !game.next_game_id);
  if (isOver || (!game.result && merit(next.game, next.at) > merit(game, changedAt)))
    follower.follow(next.game.id);
}

const idle = () =>
  h(
    "section",
    { class: "empty" },
    h("h1", {}, t("page-tv")),
    h("p", {}, t("tv-waiting")),
    linkButton("to-lobby", "/", "primary"),
  );
store.show((state) => (state.id ? gameView(state, follower) : idle()));
store.watch(() => {
  endedAt = store.state.game?.result ? Math.min(endedAt, playTime()) : Infinity;
});
link.onOpen(() => link.send({ type: "watch_lobbies" }));
link.on("lobbies", ({ live }) => {
  listed = live.map((game) => {
    const same = listed.find((entry) => entry.game.id === game.id && entry.game.version === game.version);
    return { game, at: same?.at ?? playTime() };
  });
  switchOver();
});
store.scope.every(SWITCH_MS, switchOver);
