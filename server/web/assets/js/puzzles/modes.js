// The ways to solve puzzles, as a row of links.

import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { icon } from "../parts/buttons.js";
import { TICK } from "./today.js";

const PATHS = { training: "/puzzles", daily: "/puzzles/daily", run: "/puzzles/run", mine: "/puzzles/mine" };

/**
 * @param {keyof typeof PATHS} current
 * @param {boolean | null} [isDailySolved]
 */
export function modeLinks(current, isDailySolved) {
  const link = (/** @type {[string, string]} */ [mode, path]) => {
    const isTicked = mode === "daily" && isDailySolved;
    const props = {
      href: url(path),
      "aria-current": mode === current && "page",
      "aria-label": isTicked && t("mode-daily-solved"),
    };
    return h("a", props, isTicked && icon(TICK), t(`mode-${mode}`));
  };
  return h("nav", { class: "modes far", "aria-label": t("page-puzzles") }, Object.entries(PATHS).map(link));
}
