// How often a player throws a win away, from their earlier games to their latest.

import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { softNote } from "../parts/sections.js";

/** @typedef {Schemas["TrendPoint"]} Point */

const WIDTH = 340;
const HEIGHT = 150;
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 8, 10, 26];

/**
 * The share of moves in a won position that threw the win away.
 * @param {Schemas["MistakeRate"][]} rates
 */
export function percentOf(...rates) {
  const sum = (/** @type {"mistakes" | "chances"} */ name) =>
    rates.reduce((total, rate) => total + rate[name], 0);
  return Math.round((100 * sum("mistakes")) / (sum("chances") || 1));
}

/**
 * A day, with the time if all the games were played on one day.
 * @param {string} time
 * @param {Point[]} trend
 */
function whenText(time, trend) {
  const dayOf = (/** @type {string} */ moment) => new Date(moment).toDateString();
  const isOneDay = dayOf(trend[0].from) === dayOf(trend[trend.length - 1].to);
  const isThisYear = new Date(time).getFullYear() === new Date().getFullYear();
  return new Date(time).toLocaleString(document.documentElement.lang, {
    day: "numeric",
    month: "short",
    year: isThisYear || isOneDay ? undefined : "numeric",
    hour: isOneDay ? "numeric" : undefined,
    minute: isOneDay ? "2-digit" : undefined,
  });
}

/** @param {Point[]} trend @param {string} label */
function chart(trend, label) {
  const values = trend.map(({ rate }) => percentOf(rate));
  const high = Math.max(10, Math.ceil(Math.max(...values) / 10) * 10);
  const x = (/** @type {number} */ index) => LEFT + (index * (WIDTH - LEFT - RIGHT)) / (trend.length - 1);
  const y = (/** @type {number} */ value) => TOP + ((high - value) * (HEIGHT - TOP - BOTTOM)) / high;
  const gridLines = [0, high / 2, high].map((value) => [
    h("path", { class: "rule", d: `M${LEFT} ${y(value)}H${WIDTH}` }),
    h("text", { x: 0, y: y(value) + 4, "font-size": 11 }, `${value}%`),
  ]);
  const dots = trend.map(({ from, to, rate }, index) => {
    const words = t("trend-point", { ...rate, from: whenText(from, trend), to: whenText(to, trend) });
    return h("circle", { cx: x(index), cy: y(values[index]), r: 4 }, h("title", {}, words));
  });
  const axis = { y: HEIGHT - 4, "font-size": 11 };
  return h(
    "svg",
    { class: "chart trend", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    gridLines,
    h("polyline", { points: values.map((value, index) => `${x(index)},${y(value)}`).join(" ") }),
    dots,
    h("text", { ...axis, x: LEFT }, whenText(trend[0].from, trend)),
    h("text", { ...axis, x: WIDTH, "text-anchor": "end" }, whenText(trend[trend.length - 1].to, trend)),
  );
}

/** @param {Point[]} trend Oldest first. */
export function trendView(trend) {
  if (!trend.length) return softNote("trend-too-few");
  const rates = trend.map(({ rate }) => rate);
  const half = Math.floor(rates.length / 2);
  const halves = { before: percentOf(...rates.slice(0, half)), now: percentOf(...rates.slice(-half)) };
  const sentence = t("trend-halves", halves);
  return [h("p", {}, sentence), chart(trend, sentence), softNote("trend-about")];
}
