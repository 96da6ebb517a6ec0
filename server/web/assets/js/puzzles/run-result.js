// What is shown between runs: the rules before the first, and then the last one's result.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { thumbnail } from "../parts/houses.js";
import { section } from "../parts/sections.js";
import { callout } from "../parts/stage.js";
import { analyseLink } from "../solo/solving.js";
import { modeLinks } from "./modes.js";
import { goalTitle } from "./posing.js";
import { goalText } from "./today.js";

/** @typedef {Schemas["PuzzleRun"]} Run */

/** @param {Run} run */
export const isRecord = (run) => run.score > run.best_before;

/** @param {Run} run */
export function resultText(run) {
  const { score, best_before } = run;
  const best = t(isRecord(run) ? "run-best-before" : "run-best-is", { count: best_before });
  return `${t("run-solved", { count: score })} ${best_before > 0 ? best : ""}`.trim();
}

/**
 * A stopwatch with a figure on its face.
 * @param {string | number} face
 * @param {boolean} isGolden
 */
const stopwatch = (face, isGolden) =>
  h(
    "div",
    { class: classes("stopwatch", isGolden && "golden"), "aria-hidden": "true" },
    h(
      "svg",
      { viewBox: "0 0 100 112" },
      h("path", { class: "knobs", d: "M40 5H60M50 5V16M82 28l7-7" }),
      h("circle", { class: "case", cx: 50, cy: 62, r: 45 }),
      h("circle", { class: "ticks", cx: 50, cy: 62, r: 37, pathLength: 120 }),
    ),
    h("span", {}, face),
  );

/** @param {Schemas["Puzzle"]} puzzle */
const missedCard = (puzzle) =>
  h(
    "div",
    { key: puzzle.id, class: "run-missed" },
    h(
      "a",
      { class: "card", href: url(`/puzzles/${puzzle.id}`) },
      h("div", { "aria-hidden": "true" }, thumbnail(puzzle.house_id, puzzle.moves)),
      h("div", { class: "caption" }, goalText(puzzle)),
    ),
    analyseLink(puzzle.house_id, puzzle.moves),
  );

/** @param {Schemas["Puzzle"]} puzzle */
const solvedRow = (puzzle) =>
  h("li", {}, h("span", {}, goalTitle(puzzle)), analyseLink(puzzle.house_id, puzzle.moves));

/** @param {() => unknown} start */
const rules = (start) => [
  stopwatch("3:00", false),
  h("h1", {}, t("run-title")),
  h(
    "ul",
    { class: "run-rules" },
    ["many", "harder", "miss"].map((rule) => h("li", {}, t(`run-rule-${rule}`))),
  ),
  button("run-start", start, { style: "primary run-start" }),
];

/**
 * @param {Run} run
 * @param {boolean} hasJustEnded
 * @param {() => unknown} start
 */
function result(run, hasJustEnded, start) {
  const isNewRecord = hasJustEnded && isRecord(run);
  const ending = isNewRecord ? "run-record" : "run-over";
  return [
    stopwatch(run.score, isRecord(run)),
    callout({
      title: t(hasJustEnded ? ending : "run-last"),
      text: resultText(run),
      over: true,
      outcome: isNewRecord ? "won" : undefined,
      slots: [
        linkButton("run-leave", "/puzzles"),
        button("run-again", start, { style: "primary", sudden: hasJustEnded }),
      ],
    }),
    run.missed.length > 0 && section("run-missed", h("div", { class: "cards" }, run.missed.map(missedCard))),
    run.solved.length > 0 &&
      section("run-solved-list", h("ol", { class: "run-solved rows" }, run.solved.map(solvedRow))),
  ];
}

/**
 * @param {Run | null} run
 * @param {boolean} hasJustEnded
 * @param {() => unknown} start
 */
export const restView = (run, hasJustEnded, start) =>
  h(
    "div",
    { class: "run-rest stack" },
    modeLinks("run"),
    run ? result(run, hasJustEnded, start) : rules(start),
  );
