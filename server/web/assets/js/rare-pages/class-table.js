// The term's table with every tournament and set of homework, to print or to download.

import { classPath, dayText } from "../classes/rows.js";
import { termTable } from "../classes/table.js";
import { call } from "../core/api.js";
import { pathId, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button, linkButton } from "../parts/buttons.js";
import { toggle } from "../parts/forms.js";
import { heading, softNote } from "../parts/sections.js";

/** More columns than this do not fit across a printed page. */
const MOST_PRINTED_COLUMNS = 16;

const id = pathId();
const { name, tournaments, homework, rows } = await mustLoad(() =>
  call("GET /classes/{id}/table", { path: { id } }),
);

/** A heading is a letter and a number, which the list under the table explains. */
const events = [
  ...tournaments.map(({ name, created_at }, index) => ({
    mark: t("class-tournament-mark", { number: index + 1 }),
    about: `${name} · ${dayText(created_at)}`,
    cells: rows.map((row) => row.points_in[index]),
  })),
  ...homework.map(({ title, created_at, tasks }, index) => ({
    mark: t("class-homework-mark", { number: index + 1 }),
    about: `${title} · ${dayText(created_at)} · ${t("class-tasks", { tasks })}`,
    cells: rows.map((row) => row.solved_in[index]),
  })),
];
const columns = events.map(({ mark, about, cells }) => ({
  heading: h("abbr", { title: about }, mark),
  cells,
}));
const csv = url(`/api/v1${classPath(id, "/table.csv")}?language=${document.documentElement.lang}`);
const store = simpleStore({ isDetailed: events.length <= MOST_PRINTED_COLUMNS });

store.show(({ isDetailed }) => [
  heading(
    t("class-term-of", { name }),
    button("print", print),
    h("a", { class: "button", href: csv, download: true }, t("class-csv")),
    linkButton("class-to-class", classPath(id)),
  ),
  events.length > 0 &&
    h(
      "div",
      { class: "unprinted" },
      toggle("class-each-event", isDetailed, (isDetailed) => store.send({ isDetailed })),
    ),
  termTable(rows, {
    nameOf: (row) => h("bdi", {}, row.name),
    hasTasks: true,
    more: isDetailed ? columns : [],
  }),
  isDetailed &&
    events.length > 0 &&
    h(
      "div",
      { class: "stack tight" },
      softNote("class-term-note"),
      h(
        "ul",
        { class: "term-key" },
        events.map(({ mark, about }) => h("li", {}, h("b", {}, mark), " ", h("bdi", {}, about))),
      ),
    ),
]);
