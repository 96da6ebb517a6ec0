// Who is ahead, in letters that a whole room can read.

import { classes, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { standingTag } from "../tournament/marks.js";
import { fittedName } from "../tournament/names.js";
import { fittedGridProps } from "./fit.js";

const LEAST_ROWS = 8;
/** A row's width over its height. */
const ROW_SHAPE = 8.5;
const PODIUM_PLACES = [1, 2, 3];
const MOST_ON_A_STEP = 5;

/** @param {number} count */
const others = (count) => count > 0 && h("p", { class: "soft" }, t("results-more", { count }));

/** @param {Tournament} tournament */
export function leaders(tournament) {
  const { standings, players } = tournament;
  const rows = standings.map((standing) =>
    h(
      "li",
      { key: standing.player.id },
      h("span", { class: "soft" }, standing.rank),
      fittedName(standing.player),
      standingTag(standing, tournament),
      h("b", {}, standing.points),
    ),
  );
  const list = fittedGridProps("leaders", Math.max(LEAST_ROWS, rows.length), ROW_SHAPE);
  return [h("ol", { ...list, "aria-label": t("display-table") }, rows), others(players - rows.length)];
}

/**
 * The first three places. Those who share one stand on one step, and nobody gets there without a point.
 * @param {Tournament} tournament
 */
export function podium(tournament) {
  const winner = (/** @type {Standing} */ standing) =>
    h("p", {}, h("bdi", {}, playerName(standing.player)), " ", standingTag(standing, tournament));
  const steps = PODIUM_PLACES.map((place) => {
    const sharing = tournament.standings.filter(({ rank, points }) => rank === place && points > 0);
    const names = sharing.slice(0, MOST_ON_A_STEP).map(winner);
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
    ? h("ol", { class: "podium", "aria-label": t("display-podium") }, steps)
    : h("p", { class: "nothing-on soft" }, t("results-no-winner"));
}
