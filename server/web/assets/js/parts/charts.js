// The engine's report on a house, and the chart of a player's rating.

import { emblem } from "../board/figures.js";
import { h } from "../core/view.js";
import { dateText, t } from "../core/words.js";
import { loadStatus } from "./buttons.js";

/**
 * A bar split between two shares.
 * @param {number} share The first part's, from 0 to 1.
 * @param {string[]} styles
 */
export const splitBar = (share, styles) =>
  h(
    "div",
    { class: "split", "aria-hidden": "true" },
    h("span", { class: styles[0], style: `width: ${share * 100}%` }),
    h("span", { class: styles[1] }),
  );

/**
 * While `report` is null, this shows the status of the load named "report".
 * @param {HouseReport | null} report
 */
export function reportView(report) {
  if (!report) return loadStatus("report");
  return h(
    "div",
    { class: "stack tight" },
    !report.gangster_can_win && h("p", { class: "warning" }, t("report-hopeless")),
    h("p", {}, report.winner && emblem(report.winner), " ", t("report-winner", { winner: report.winner })),
    splitBar(report.gangster_share, ["gangster", "sheriff"]),
    h("p", {}, t("report-share", { percent: Math.round(report.gangster_share * 100), games: report.games })),
    h("p", {}, t("report-length", { count: report.typical_plies })),
  );
}

/** @param {Schemas["RatingPoint"][]} ratings Oldest first, and at least one. */
export function ratingChart(ratings) {
  const width = 420;
  const height = 170;
  const left = 40;
  // The server sends at most 200 ratings. A shorter list is the whole history, which began at 1500.
  const values = [...(ratings.length < 200 ? [1500] : []), ...ratings.map((rating) => rating.value)];
  const low = Math.floor(Math.min(...values) / 50) * 50;
  const high = Math.floor(Math.max(...values) / 50) * 50 + 50;
  const x = (/** @type {number} */ index) => left + (index * (width - left - 8)) / (values.length - 1);
  const y = (/** @type {number} */ value) => 10 + ((high - value) * (height - 20)) / (high - low);
  const gridLines = [low, (low + high) / 2, high].map((value) => [
    h("path", { class: "rule", d: `M${left} ${y(value)}H${width}` }),
    h("text", { x: 0, y: y(value) + 4, "font-size": 11 }, value),
  ]);
  const dots = ratings.map(({ at, value }, index) =>
    h(
      "circle",
      { cx: x(index + values.length - ratings.length), cy: y(value), r: 3 },
      h("title", {}, `${dateText(at)}: ${Math.round(value)}`),
    ),
  );
  const line = h("polyline", { points: values.map((value, index) => `${x(index)},${y(value)}`).join(" ") });
  const label = t("rating-chart", { from: Math.round(values[0]), to: Math.round(values[values.length - 1]) });
  return h(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    gridLines,
    line,
    dots,
  );
}
