// Who is ahead, in letters that a whole room can read.

import { classes, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { fittedGridProps } from "./fit.js";

const MOST_ROWS = 48;
const LEAST_ROWS = 8;
/** A row's width over its height. */
const ROW_SHAPE = 8.5;
const PODIUM_PLACES = [1, 2, 3];
const MOST_ON_A_STEP = 5;

/** @param {number} count */
const others = (count) => count > 0 && h("p", { class: "soft" }, t("results-more", { count }));

/** @param {Tournament} tournament */
export function leaders({ standings, players }) {
  const rows = standings
    .slice(0, MOST_ROWS)
    .map(({ rank, player, points, state }) =>
      h(
        "li",
        { key: player.id },
        h("span", { class: "soft" }, rank),
        h("bdi", {}, playerName(player)),
        state !== "active" &&
          h("small", { class: "tag" }, t(`entrant-${state === "held" ? "paused" : state}`)),
        h("b", {}, points),
      ),
    );
  const list = fittedGridProps("leaders", Math.max(LEAST_ROWS, rows.length), ROW_SHAPE);
  return [h("ol", { ...list, "aria-label": t("wall-table") }, rows), others(players - rows.length)];
}

/**
 * The first three places. Those who share one stand on one step, and nobody gets there without a point.
 * @param {Standing[]} standings
 */
export function podium(standings) {
  const steps = PODIUM_PLACES.map((place) => {
    const sharing = standings.filter(({ rank, points }) => rank === place && points > 0);
    const names = sharing.slice(0, MOST_ON_A_STEP).map(({ player }) => h("bdi", {}, playerName(player)));
    return (
      sharing.length > 0 &&
      h(
        "li",
        { class: classes(`place-${place}`, sharing.length > 2 && "crowded"), value: place },
        h("div", { class: "winners" }, names, others(sharing.length - names.length)),
        h(
          "div",
          { class: "plinth" },
          h("b", {}, t("results-place", { place })),
          t("results-points", { count: sharing[0].points }),
        ),
      )
    );
  });
  return steps.some(Boolean)
    ? h("ol", { class: "podium", "aria-label": t("wall-podium") }, steps)
    : h("p", { class: "nothing-on soft" }, t("results-no-winner"));
}

/**
 * Explains the tie-breaks, if they have decided a place on the podium.
 * @param {Tournament} tournament
 */
export function tieBreakNote({ standings, system }) {
  const isDecided = standings.some(
    ({ rank, points }, row) =>
      PODIUM_PLACES.includes(rank) &&
      points > 0 &&
      standings[row + 1]?.points === points &&
      standings[row + 1].rank > rank,
  );
  return isDecided && h("p", { class: "soft tie-breaks" }, t("tie-breaks", { system }));
}
