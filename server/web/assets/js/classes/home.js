// A reader's classes on their home page.

import { context, url } from "../core/context.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { readerNote } from "../entry/person.js";
import { deviceClass } from "../entry/pupil.js";
import { linkButton } from "../parts/buttons.js";
import { section, softNote } from "../parts/sections.js";
import { classHomeworkRow, classPath, classRow, classTournamentRow } from "./rows.js";

/** @param {Schemas["ClassSummary"]} summary */
function ownClass({ id, name, tournaments, homework }) {
  const rows = [
    ...tournaments.map((tournament) => classTournamentRow(tournament, true)),
    ...homework.map((set) => classHomeworkRow(set, "pupil")),
  ];
  return h(
    "section",
    { key: id, class: "stack tight" },
    h("h2", {}, h("bdi", {}, name)),
    readerNote(),
    rows.length ? h("div", { class: "rows" }, rows) : softNote("class-nothing-to-do"),
    h(
      "div",
      { class: "row" },
      linkButton("class-my-class", classPath(id)),
      linkButton("class-my-results", classPath(id, `/pupils/${context.me?.id}`)),
    ),
  );
}

/** On a class's tablet at which nobody is signed in, the way back in. @returns {View} */
function wayBackIn() {
  const known = deviceClass.get();
  if (context.me || !known) return false;
  const link = h(
    "a",
    { class: "button primary", href: url("/join") },
    t("my-class-is", { name: known.name }),
  );
  return h("div", {}, link);
}

/** @param {Schemas["ClassSummary"][]} summaries @returns {View} */
export function homeClasses(summaries) {
  const taught = summaries.filter((summary) => summary.is_teacher);
  return [
    wayBackIn(),
    summaries.filter((summary) => !summary.is_teacher).map(ownClass),
    taught.length > 0 && section("page-classes", h("div", { class: "rows" }, taught.map(classRow))),
  ];
}
