// The leaderboard.

import { keepPlace } from "../core/address.js";
import { get } from "../core/api.js";
import { url } from "../core/context.js";
import { need } from "../core/frame.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { ratingText, t } from "../core/words.js";
import { heading, softNote } from "../parts/sections.js";

/** @type {Page<Player>} */
const { items } = await need(() => get("/leaderboard"));
const head = h(
  "tr",
  {},
  ["rank", "filter-player", "rating"].map((key) => h("th", { scope: "col" }, t(key))),
);
const rows = items.map((player, index) => {
  const name = h("a", { href: url(`/players/${player.id}`) }, h("bdi", {}, player.name));
  return h(
    "tr",
    {},
    [index + 1, name, ratingText(player)].map((cell) => h("td", {}, cell)),
  );
});
show(() => [
  heading(t("page-leaderboard")),
  h("p", { class: "soft" }, t("leaderboard-note")),
  rows.length
    ? h("table", {}, h("thead", {}, head), h("tbody", {}, rows))
    : softNote("leaderboard-empty", h("a", { href: url("/") }, t("to-lobby"))),
]);
keepPlace();
