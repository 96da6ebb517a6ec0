// The leaderboards: one of people, and one of bots.

import { call } from "../core/api.js";
import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { ratingText, t } from "../core/words.js";
import { section, softNote } from "../parts/sections.js";

/** @typedef {{people: Player[], bots: Player[]}} Leaders */

/** @returns {Promise<Leaders>} */
export async function getLeaders() {
  const [people, bots] = await Promise.all([call("GET /leaderboard"), call("GET /leaderboard/bots")]);
  return { people: people.items, bots: bots.items };
}

/** @param {Player} player @param {number} index */
function row(player, index) {
  const name = h("a", { href: url(`/players/${player.id}`) }, h("bdi", {}, player.name));
  const cells = [index + 1, name, ratingText(player)].map((cell) => h("td", {}, cell));
  return h("tr", {}, cells);
}

/** @param {Player[]} players */
function table(players) {
  const titles = ["rank", "filter-player", "rating"].map((key) => h("th", { scope: "col" }, t(key)));
  return h("table", {}, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, players.map(row)));
}

/**
 * Most sites have no bots, so their table shows only once it has a row.
 * @param {Leaders} leaders
 */
export const leaderSections = ({ people, bots }) => [
  section(
    "leaders-people",
    people.length ? [table(people), softNote("leaderboard-note")] : softNote("leaderboard-empty"),
  ),
  bots.length > 0 && section("leaders-bots", h("div", { id: "bots" }, table(bots))),
];
