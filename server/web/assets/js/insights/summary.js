// What a player keeps getting wrong, in a few lines. A page that shows it needs the words `insights`.

import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { linkButton } from "../parts/buttons.js";

/** @typedef {Schemas["Insights"]} Insights */

/** @param {Schemas["Fault"]} fault */
export const timesOf = ({ mistakes }) => mistakes.gangster + mistakes.sheriff;

/** @param {Insights} insights */
export const allMistakes = ({ roles }) => roles.gangster.mistakes + roles.sheriff.mistakes;

/** @param {Schemas["MistakeExample"]} example */
export const exampleUrl = ({ game_id, ply }) => url(`/games/${game_id}#${ply}`);

/**
 * The commonest fault in a sentence with a link to its latest example, or why there is none to name.
 * @param {Insights} insights
 */
export function verdict(insights) {
  const { games, faults, roles } = insights;
  const [commonest] = faults;
  if (commonest) {
    const fault = t(`fault-${commonest.cause}`);
    const [example] = commonest.examples;
    return [
      t("insights-commonest", { fault, count: timesOf(commonest), total: allMistakes(insights) }),
      example && [" ", h("a", { href: exampleUrl(example) }, t("insights-see-example"))],
    ];
  }
  if (games.to_come) return t("insights-not-yet");
  if (!games.counted) return t("insights-no-games");
  return t(roles.gangster.chances + roles.sheriff.chances ? "insights-flawless" : "insights-no-chances");
}

/**
 * How many games are counted, and how many are to come.
 * @param {Insights} insights
 */
export function countedLine({ games }) {
  const names = /** @type {const} */ (["counted", "to_come", "sealed", "proving", "partial"]);
  const sentences = names.filter((name) => games[name]).map((name) => t(`insights-${name}`, games));
  return h("p", { class: "soft counted" }, sentences.join(" "));
}

/** @param {Insights} insights */
export const solveLink = ({ puzzles }) =>
  puzzles.open > 0 && linkButton("missed-wins-solve", "/puzzles/mine", "primary");
