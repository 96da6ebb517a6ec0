// The TV: the liveliest game, and another when it ends.

import { best } from "../board/geometry.js";
import { el } from "../dom.js";
import { Follower } from "../game/follower.js";
import { Link } from "../link.js";
import { show } from "../page.js";
import { linkButton } from "../parts/forms.js";
import { t } from "../words.js";

/** How long an ending stays on the screen. */
const CREDITS_MS = 4000;
/** A game in which nobody moves for this long gives way to one in which somebody has. */
const DULL_MS = 45_000;

const link = new Link();
/** @type {Game[]} */
let live = [];
/** When each listed game was last seen to change. @type {Map<string, {version: number, at: number}>} */
let changes = new Map();
let endedAt = Infinity;
let chosen = "";

const follower = new Follower(link, {
  reviews: false,
  onTable({ element, game }) {
    [chosen, endedAt] = [game.id, Infinity];
    show(element);
  },
  onEnd() {
    endedAt = Math.min(endedAt, performance.now());
  },
});

function switchOver() {
  const [now, table] = [performance.now(), follower.table];
  const isLively = (/** @type {string} */ id) => now - (changes.get(id)?.at ?? now) < DULL_MS;
  const others = live.filter((game) => game.id !== chosen);
  const next = best(
    others,
    (game) => (isLively(game.id) ? 1000 : 0) + (game.clock ? 100 : 0) + (game.watchers ?? 0),
  );
  const isOver = !chosen || (now - endedAt > CREDITS_MS && !table?.game.next_game_id);
  if (next && (table?.replay.ply ?? null) === null && (isOver || (!isLively(chosen) && isLively(next.id)))) {
    [chosen, endedAt] = [next.id, Infinity];
    follower.follow(next.id);
  }
}

show(
  el(
    "section",
    { class: "empty" },
    el("h1", {}, t("page-tv")),
    el("p", {}, t("tv-waiting")),
    linkButton("to-lobby", "/", "primary"),
  ),
);
link.onOpen(() => link.send({ type: "watch_lobbies" }));
link.on("lobbies", (lists) => {
  live = lists.live;
  const change = (/** @type {Game} */ { id, version }) =>
    [changes.get(id)].find((known) => known?.version === version) ?? { version, at: performance.now() };
  changes = new Map(live.map((game) => [game.id, change(game)]));
  switchOver();
});
setInterval(switchOver, 500);
