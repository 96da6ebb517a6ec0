// Turning through pages of boards, pages of a table, or rounds.

import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";

/**
 * @param {number} page From 0.
 * @param {number} pages
 * @param {(page: number) => unknown} onTurn
 * @param {string} [where] What stands between the buttons, if not "2 of 5".
 */
export function pager(page, pages, onTurn, where = t("pager-page", { page: page + 1, pages })) {
  /** @param {string} key @param {string} words @param {number} to */
  const turn = (key, words, to) =>
    button(key, () => onTurn(to), { words, label: t(key), off: to < 0 || to >= pages });
  const parts = [turn("pager-previous", "‹", page - 1), where, turn("pager-next", "›", page + 1)];
  return pages > 1 && h("div", { class: "row turner", role: "group", "aria-label": where }, parts);
}
