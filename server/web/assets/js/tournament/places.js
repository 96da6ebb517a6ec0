// "How places are decided": a system's tie-breaks in words, and their figures for players with equal points.

import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";

/** @param {Standing[]} rows @param {("points" | "buchholz" | "sonneborn_berger")[]} figures */
function figuresTable(rows, figures) {
  const heads = ["rank", "name", ...figures].map((name) => h("th", { scope: "col" }, t(`column-${name}`)));
  const row = (/** @type {Standing} */ standing) =>
    h(
      "tr",
      { key: standing.player.id },
      h("td", {}, standing.rank),
      h("td", {}, h("bdi", {}, playerName(standing.player))),
      figures.map((name) => h("td", {}, standing[name])),
    );
  return h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows.map(row)));
}

/** @param {Tournament} tournament */
export function placesExplained({ system, standings, tie_breaks = [] }) {
  const tieBreaks = tie_breaks.filter((name) => name !== "unknown");
  const steps = ["points", ...tieBreaks, "shared"].map((step) =>
    h("li", {}, t(`places-${step}`, { system })),
  );
  const level = standings.filter(
    ({ points }, row) => standings[row - 1]?.points === points || standings[row + 1]?.points === points,
  );
  return h(
    "details",
    { class: "places" },
    h("summary", {}, t("how-ranked")),
    h(
      "div",
      { class: "stack tight", tabindex: 0 },
      h("ol", { class: "rules" }, steps),
      system === "swiss" && h("p", {}, t("places-unplayed")),
      tieBreaks.length > 0 && level.length > 0 && figuresTable(level, ["points", ...tieBreaks]),
    ),
  );
}
