// The leaderboards: one of people, and one of bots.

import { restoreScroll } from "../core/address.js";
import { call } from "../core/api.js";
import { pathId, url } from "../core/context.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { ratingText, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { heading, softNote } from "../parts/sections.js";

const BOARDS = { people: "/leaderboard", bots: "/leaderboard/bots" };
const shown = pathId() === "bots" ? "bots" : "people";

const { items } = await mustLoad(() => call(shown === "bots" ? "GET /leaderboard/bots" : "GET /leaderboard"));
const tabs = Object.entries(BOARDS).map(([name, path]) =>
  h(
    "a",
    { class: "button", href: url(path), "aria-current": name === shown && "page" },
    t(`leaders-${name}`),
  ),
);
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
  heading(t("page-leaderboard"), tabs),
  h("p", { class: "soft" }, t("leaderboard-note")),
  rows.length
    ? h("table", {}, h("thead", {}, head), h("tbody", {}, rows))
    : softNote(
        shown === "bots" ? "leaderboard-no-bots" : "leaderboard-empty",
        h("a", { href: url("/") }, t("to-lobby")),
      ),
]);
restoreScroll();
