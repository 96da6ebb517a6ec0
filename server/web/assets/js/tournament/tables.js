// A page of a tournament's standings, and the links to a duel's games.

import { context, url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { nameTag } from "../parts/players.js";
import { softNote } from "../parts/sections.js";
import { standingTag } from "./marks.js";
import { pager } from "./pager.js";
import { placesExplained } from "./places.js";
import { liveGameId, MOST_ROWS } from "./state.js";

export const PAGE_ROWS = 30;

/**
 * A class's table is shown whole, so that its teacher can be told who is not in it.
 * @param {Tournament} tournament
 */
export const rowsPerPage = ({ class_id }) => (class_id ? MOST_ROWS : PAGE_ROWS);

/**
 * One page of the standings. Before the start, it has only the names.
 * @param {Tournament} tournament
 * @param {(player: Player) => unknown} onPlayer
 * @param {(offset: number) => unknown} turnTo
 */
export function standingsTable(tournament, onPlayer, turnTo) {
  const { standings, status, offset, players } = tournament;
  if (!players) return softNote("no-entrants");
  const hasBegun = status !== "open";
  const row = (/** @type {Standing} */ standing, /** @type {number} */ index) => {
    const { player } = standing;
    return h(
      "tr",
      { key: player.id, class: classes(player.id === context.me?.id && "own") },
      h("td", {}, hasBegun ? standing.rank : offset + index + 1),
      h(
        "td",
        {},
        button("entrant", () => onPlayer(player), {
          style: "link",
          name: `entrant ${player.id}`,
          words: nameTag(player),
        }),
        " ",
        standingTag(standing, tournament),
      ),
      hasBegun && h("td", { class: "points" }, standing.points),
    );
  };
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t(hasBegun ? "column-rank" : "entry-number")),
    h("th", { scope: "col" }, t("column-name")),
    hasBegun && h("th", { scope: "col", class: "points" }, t("column-points")),
  );
  const rows = rowsPerPage(tournament);
  const shown = t("rows-shown", { from: offset + 1, to: offset + standings.length, players });
  return [
    pager(offset / rows, Math.ceil(players / rows), (page) => turnTo(page * rows), shown),
    h("table", { class: "entrants" }, h("thead", {}, head), h("tbody", {}, standings.map(row))),
    hasBegun && placesExplained(tournament),
  ];
}

/**
 * A link to each game of a duel.
 * @param {Pairing} pairing
 */
export function gameLinks(pairing) {
  const link = (/** @type {string} */ id, /** @type {string} */ words) =>
    h("a", { key: id, href: url(`/games/${id}`) }, words);
  const live = liveGameId(pairing);
  return h(
    "span",
    { class: "game-links" },
    pairing.game_ids.map((id, index) =>
      link(id, id === live ? t("watch-duel") : t("game-number", { number: index + 1 })),
    ),
    !!pairing.waiting_for?.length && h("span", { class: "soft" }, t("duel-waits")),
  );
}
