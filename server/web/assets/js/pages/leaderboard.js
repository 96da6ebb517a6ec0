// The leaderboard.

import { get } from "../api.js";
import { url } from "../context.js";
import { el } from "../dom.js";
import { show } from "../page.js";
import { emptyNote, heading } from "../parts/lists.js";
import { ratingText, t } from "../words.js";

/** @type {Page<Player>} */
const { items } = await get("/leaderboard");
const head = el(
  "tr",
  {},
  ["rank", "filter-player", "rating"].map((key) => el("th", { scope: "col" }, t(key))),
);
const rows = items.map((player, index) => {
  const name = el("a", { href: url(`/players/${player.id}`) }, el("bdi", {}, player.name));
  return el(
    "tr",
    {},
    [index + 1, name, ratingText(player)].map((cell) => el("td", {}, cell)),
  );
});
show(
  heading(t("page-leaderboard")),
  el("p", { class: "soft" }, t("leaderboard-note")),
  rows.length
    ? el("table", {}, el("thead", {}, head), el("tbody", {}, rows))
    : emptyNote("leaderboard-empty", el("a", { href: url("/") }, t("to-lobby"))),
);
