// The engine's verdict on every wall of the position on show, as a list.

import { errorText, isPending } from "../core/actions.js";
import { getAnalysis } from "../core/api.js";
import { classes, h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { button, loadStatus } from "../parts/buttons.js";
import { followBestLine } from "../replay/effects.js";
import { knownAboutShown, shownMoves } from "../replay/state.js";
import { crossings, moverOf } from "../roles.js";

/** @typedef {import("../replay/effects.js").Played} Played */

/**
 * Orders walls from the best to the worst for the mover: quick wins, slow wins, estimates, slow losses, quick losses.
 * @param {Schemas["Verdict"][]} verdicts
 * @param {Role} mover
 */
function bestFirst(verdicts, mover) {
  const worth = (/** @type {Schemas["Verdict"]} */ { winner, exact, plies }) =>
    (winner === mover ? 1 : -1) * (exact ? 2 + 1 / (plies ?? Infinity) : 1);
  return [...verdicts].sort((a, b) => worth(b) - worth(a));
}

/**
 * @param {Played} played
 * @param {number[]} shown
 * @param {Schemas["Verdict"]} verdict
 */
function verdictRow({ house, send }, shown, { wall, winner, exact, plies }) {
  const line = [...shown, wall];
  const { role, to } = crossings(house, line)[shown.length];
  const outcome = winner === role ? "wins" : "loses";
  let words = t(`verdict-${outcome}-estimate`);
  if (exact) words = plies ? t(`verdict-${outcome}-in`, { count: plies }) : t(`verdict-${outcome}`);
  return h(
    "li",
    { key: wall },
    h(
      "button",
      { class: "quiet", onclick: () => send({ type: "try", line, ply: line.length }) },
      h("span", { class: "way" }, t("verdict-wall", { wall, to: spaceName(house, to) })),
      h("span", { class: classes(exact && outcome === "wins" ? "winning" : "soft") }, words),
      h(
        "small",
        { class: classes("tag", exact && "proved") },
        t(exact ? "verdict-proved" : "verdict-estimate"),
      ),
    ),
  );
}

/**
 * The button that asks for a longer search, while a verdict lacks its proof or its distance.
 * @param {Played} played
 * @param {number[]} shown
 * @param {Schemas["Verdict"][]} verdicts
 */
function deeperButton({ house, replay, send }, shown, verdicts) {
  const line = String(shown);
  const search = async () => send({ type: "deeper", line, analysis: await getAnalysis(house, shown, true) });
  const isWanted = !replay.deeper[line] && verdicts.some(({ exact, plies }) => !exact || !plies);
  const words = t(isPending("deeper") ? "deeper-pending" : "deeper");
  return button("deeper", search, { style: "link", words, off: !isWanted });
}

/** @param {Played} played */
export function verdictList(played) {
  const { moves, replay } = played;
  const shown = shownMoves(replay, moves);
  const { analysis, position } = knownAboutShown(replay, moves);
  const verdicts = analysis?.moves ?? [];
  const mover = moverOf(shown.length);
  const isOver = position?.result || (analysis && !verdicts.length);
  if (!replay.verdicts || replay.retry || isOver) return false;
  const estimated = verdicts.filter(({ exact }) => !exact).length;
  return h(
    "section",
    { class: "verdicts stack tight", "aria-label": t("verdicts") },
    h("strong", {}, t("verdicts-for", { role: mover })),
    h(
      "div",
      { class: "row" },
      deeperButton(played, shown, verdicts),
      button("best-line", () => followBestLine(played, shown), {
        style: "link",
        off: !analysis?.line.length,
      }),
    ),
    h(
      "ul",
      { class: "moves" },
      bestFirst(verdicts, mover).map((verdict) => verdictRow(played, shown, verdict)),
      !analysis && h("li", { class: "ending" }, loadStatus("study")),
    ),
    !errorText("study") && h("p", { class: "soft" }, t(estimated ? "verdicts-estimated" : "verdicts-proved")),
  );
}
