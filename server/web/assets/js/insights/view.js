// All that is known of what a player keeps getting wrong. It speaks to nobody in particular, so the player
// and their teacher read the same words. A page that shows it needs the words and styles `insights`.

import { emblem } from "../board/figures.js";
import { h } from "../core/view.js";
import { houseName, shortDateText, t } from "../core/words.js";
import { splitBar } from "../parts/charts.js";
import { ROLES } from "../roles.js";
import { allMistakes, countedLine, exampleUrl, timesOf, verdict } from "./summary.js";
import { percentOf, trendView } from "./trend.js";

/** @typedef {Schemas["Insights"]} Insights */

/** @param {Schemas["MistakeExample"]} example */
const exampleLink = (example) =>
  h(
    "li",
    { key: example.game_id },
    h(
      "a",
      { href: exampleUrl(example) },
      emblem(example.role),
      h("span", {}, t("insights-example", { house: houseName(example), ply: example.ply })),
      h("small", { class: "soft" }, shortDateText(example.started_at)),
    ),
  );

/**
 * @param {Schemas["Fault"]} fault
 * @param {number} most How often the commonest fault was made.
 */
function faultRow(fault, most) {
  const roles = ROLES.filter((role) => fault.mistakes[role] > 0);
  const share = (/** @type {Role} */ role) =>
    h("span", { class: role, style: `width: ${(100 * fault.mistakes[role]) / most}%` });
  const times = (/** @type {Role} */ role) => t("insights-as", { role, count: fault.mistakes[role] });
  return h(
    "li",
    { key: fault.cause, class: "fault" },
    h("p", { class: "fault-name" }, h("strong", {}, t(`fault-${fault.cause}`)), h("b", {}, timesOf(fault))),
    h("div", { class: "fault-bar", "aria-hidden": "true" }, roles.map(share)),
    h("p", { class: "soft" }, roles.map(times).join(" · ")),
    h("p", {}, t(`fault-${fault.cause}-advice`)),
    fault.examples.length > 0 && h("ul", { class: "examples" }, fault.examples.map(exampleLink)),
  );
}

/** @param {Role} role @param {Schemas["MistakeRate"]} rate */
function roleRow(role, rate) {
  const figures = { ...rate, percent: percentOf(rate) };
  return h(
    "div",
    { class: "stack tight" },
    h(
      "p",
      {},
      emblem(role),
      " ",
      h("strong", {}, t(`role-${role}`)),
      ": ",
      t(rate.games ? "insights-rate" : "insights-not-played", figures),
    ),
    rate.chances > 0 && splitBar(rate.mistakes / rate.chances, [role, "rest"]),
  );
}

/**
 * @param {Insights} insights
 * @param {"h2" | "h3"} level That of its parts' headings.
 * @param {View} [puzzleButton]
 */
export function insightsView(insights, level, puzzleButton) {
  const { faults, roles, trend, puzzles } = insights;
  const part = (/** @type {string} */ key, /** @type {View[]} */ ...children) =>
    h("section", { key, class: "stack tight" }, h(level, {}, t(key)), children);
  const rows = faults.map((fault) => faultRow(fault, timesOf(faults[0])));
  const hasPuzzles = puzzles.open + puzzles.solved + puzzles.failed > 0;
  return h(
    "div",
    { class: "stack insights" },
    h("div", { class: "stack tight" }, h("p", { class: "lead" }, verdict(insights)), countedLine(insights)),
    allMistakes(insights) > 0 &&
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          { class: "stack apart" },
          hasPuzzles && part("missed-wins", h("p", {}, t("missed-wins-progress", puzzles)), puzzleButton),
          part(
            "insights-by-role",
            ROLES.map((role) => roleRow(role, roles[role])),
          ),
          part("insights-over-time", trendView(trend)),
        ),
        part("insights-by-reason", h("ol", { class: "faults rows" }, rows)),
      ),
  );
}
