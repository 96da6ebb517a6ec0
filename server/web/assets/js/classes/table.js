// The term's table.

import { h } from "../core/view.js";
import { t } from "../core/words.js";

/**
 * A column beside the sums: its heading, and its cell in each row.
 * @typedef {{heading: View, cells: (number | null)[]}} Column
 */

/**
 * @param {Schemas["TermRow"][]} rows
 * @param {{nameOf: (row: Schemas["TermRow"]) => View, hasTasks: boolean, more?: Column[]}} options
 */
export function termTable(rows, { nameOf, hasTasks, more = [] }) {
  const sums = [
    "class-points",
    "class-tournaments",
    ...(hasTasks ? ["class-tasks-solved", "class-stars"] : []),
  ];
  const headings = [
    ...sums.map((key) => h("th", { scope: "col" }, t(key))),
    ...more.map(({ heading }) => h("th", { scope: "col", class: "event" }, heading)),
  ];
  /** Pupils with equal points share a place. @param {Schemas["TermRow"]} row @param {number} index */
  const line = (row, index) =>
    h(
      "tr",
      { key: row.player.id },
      h("td", {}, row.tournaments ? rows.findIndex(({ points }) => points === row.points) + 1 : "–"),
      h("th", { scope: "row" }, nameOf(row)),
      h("td", {}, h("strong", {}, row.points)),
      h("td", {}, row.tournaments),
      hasTasks && [h("td", {}, row.tasks_solved), h("td", {}, row.stars)],
      more.map(({ cells }) => h("td", { class: "event" }, cells[index] ?? "–")),
    );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t("class-place")),
    h("th", { scope: "col" }, t("name")),
    headings,
  );
  return h(
    "div",
    { class: "term", role: "region", tabindex: 0, "aria-label": t("class-term") },
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows.map(line))),
  );
}
