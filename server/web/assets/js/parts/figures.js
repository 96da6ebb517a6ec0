// Reports and charts.

import { Refusal } from "../api.js";
import { emblem } from "../board/runners.js";
import { el, fill, svg } from "../dom.js";
import { dateText, t } from "../words.js";

/** A bar split between two shares. @param {number} share The first part's, from 0 to 1. @param {string[]} styles */
export function splitBar(share, styles) {
  const parts = styles.map((style) => el("span", { class: style }));
  parts[0].style.width = `${share * 100}%`;
  return el("div", { class: "split", "aria-hidden": "true" }, parts);
}

/** A place that fills itself once the report comes. @param {Promise<HouseReport>} coming */
export function reportView(coming) {
  const element = el("div", { class: "stack tight report" }, el("p", { class: "soft" }, t("thinking")));
  const show = (/** @type {HouseReport} */ report) =>
    fill(
      element,
      !report.gangster_can_win && el("p", { class: "warning" }, t("report-hopeless")),
      el("p", {}, report.winner && emblem(report.winner), " ", t("report-winner", { winner: report.winner })),
      splitBar(report.gangster_share, ["gangster", "sheriff"]),
      el(
        "p",
        {},
        t("report-share", { percent: Math.round(report.gangster_share * 100), games: report.games }),
      ),
      el("p", {}, t("report-length", { count: report.typical_plies })),
    );
  coming.then(show, (error) =>
    fill(element, el("p", { class: "soft" }, error instanceof Refusal && error.message)),
  );
  return element;
}

/** @param {Schemas["RatingPoint"][]} ratings Oldest first, and at least one. */
export function ratingChart(ratings) {
  const [width, height, left] = [420, 170, 40];
  // A short history is the whole of it, and so began at 1500.
  const values = [...(ratings.length < 200 ? [1500] : []), ...ratings.map((rating) => rating.value)];
  const [low, high] = [
    Math.floor(Math.min(...values) / 50) * 50,
    Math.floor(Math.max(...values) / 50) * 50 + 50,
  ];
  const x = (/** @type {number} */ index) => left + (index * (width - left - 8)) / (values.length - 1);
  const y = (/** @type {number} */ value) => 10 + ((high - value) * (height - 20)) / (high - low);
  const rules = [low, (low + high) / 2, high].flatMap((value) => [
    svg("path", { class: "rule", d: `M${left} ${y(value)}H${width}` }),
    svg("text", { x: 0, y: y(value) + 4 }, value),
  ]);
  const dots = ratings.map(({ at, value }, index) =>
    svg(
      "circle",
      { cx: x(index + values.length - ratings.length), cy: y(value), r: 3 },
      svg("title", {}, `${dateText(at)}: ${Math.round(value)}`),
    ),
  );
  const line = svg("polyline", { points: values.map((value, index) => `${x(index)},${y(value)}`).join(" ") });
  const label = t("rating-chart", { from: Math.round(values[0]), to: Math.round(values[values.length - 1]) });
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    rules,
    line,
    dots,
  );
}
