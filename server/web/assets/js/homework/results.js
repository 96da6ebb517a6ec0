// Who solved what, and which wrong walls they tried.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { softNote } from "../parts/sections.js";
import { setPath, workOn } from "./set.js";

/** @type {Record<string, string>} */
const SIGNS = { solved: "✓", trying: "✗", shown: "?" };

/** @param {Schemas["TaskWork"] | undefined} work */
function cell(work) {
  if (!work) return h("td", {});
  const slips = work.slips.map((slip) => t("slip-short", slip)).join(", ");
  const state = t("work-state", work);
  const spoken = [
    work.late ? t("work-late", { state }) : state,
    ...work.slips.map((slip) => t("work-slip", slip)),
  ].join(", ");
  return h(
    "td",
    { class: classes(work.state, slips && "slipped"), title: spoken },
    h(
      "span",
      { "aria-hidden": "true" },
      SIGNS[work.state],
      slips && h("small", {}, slips),
      work.late && h("small", { class: "late" }, t("late-short")),
    ),
    h("span", { class: "unseen" }, spoken),
  );
}

/** @param {Schemas["Homework"]} set @param {(pupil: Schemas["Pupil"]) => unknown} onRemove */
export function resultsTable({ class_id, tasks, pupils }, onRemove) {
  if (!pupils.length) return softNote(class_id ? "no-class-pupils" : "no-pupils");
  const solved = (/** @type {(Schemas["TaskWork"] | undefined)[]} */ work) =>
    work.filter((it) => it?.state === "solved").length;
  const row = (/** @type {Schemas["Pupil"]} */ pupil) => {
    const label = t(class_id ? "clear-work" : "remove-pupil", pupil);
    const hasStarted = !class_id || pupil.work.length > 0;
    return h(
      "tr",
      { key: pupil.player.id },
      h("th", { scope: "row" }, h("bdi", {}, pupil.name)),
      h("td", {}, solved(pupil.work)),
      hasStarted
        ? [
            tasks.map((task) => cell(workOn(pupil, task))),
            h(
              "td",
              {},
              button("remove", () => onRemove(pupil), { style: "quiet", words: "×", label }),
            ),
          ]
        : h("td", { class: "soft not-started", colspan: tasks.length + 1 }, t("not-started")),
    );
  };
  const numbers = tasks.map((_, index) =>
    h("th", { scope: "col", "aria-label": t("task-number", { number: index + 1 }) }, index + 1),
  );
  const titles = ["pupil-name", "pupil-solved"].map((key) => h("th", { scope: "col" }, t(key)));
  const totals = tasks.map((task) => h("td", {}, solved(pupils.map((pupil) => workOn(pupil, task)))));
  const file = url(`/api/v1${setPath("/results.csv")}?language=${document.documentElement.lang}`);
  return [
    h(
      "div",
      { class: "marks", tabindex: 0, role: "group", "aria-label": t("set-results") },
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, titles, numbers, h("td", {}))),
        h("tbody", {}, pupils.map(row)),
        h(
          "tfoot",
          {},
          h("tr", {}, h("th", { scope: "row" }, t("solved-by")), h("td", {}), totals, h("td", {})),
        ),
      ),
    ),
    h("p", { class: "soft facts" }, t("results-legend")),
    h("div", {}, h("a", { class: "button", href: file, download: true }, t("download-results"))),
  ];
}
