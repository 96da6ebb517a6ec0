// A class, for its teachers and for its pupils.

import { replaceCards, showNewCards, unprintedCards } from "../classes/cards.js";
import { openEarlierGuests } from "../classes/earlier-guests.js";
import { followClass } from "../classes/following.js";
import { attendanceText, lessonSection, register, runTournament } from "../classes/lesson.js";
import { nameListEditor } from "../classes/name-list.js";
import { classHomeworkRow, classPath, classTournamentRow } from "../classes/rows.js";
import { classSettings } from "../classes/settings.js";
import { termTable } from "../classes/table.js";
import { call } from "../core/api.js";
import { context, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { heading, section, softNote } from "../parts/sections.js";

/** @typedef {Schemas["Class"]} Class */

/** Older tournaments and homework are folded away. */
const LATEST = 4;

const { store, change, refresh } = await followClass();
const { id } = store.state;
const pupilPath = (/** @type {Player} */ pupil) => classPath(id, `/pupils/${pupil.id}`);

function addPupils() {
  const save = async (/** @type {string[]} */ pupils) =>
    showNewCards(await call("POST /classes/{id}/pupils", { path: { id }, body: { pupils } }));
  const editor = nameListEditor({ classId: id, saveKey: "class-add-pupils", save });
  return openDialog(t("class-add-pupils"), simpleStore({}), (_, close) =>
    h("div", { class: "stack" }, h("div", {}, button("cancel", close, { style: "link" })), editor()),
  );
}

/** @param {View[]} rows @param {string} emptyKey */
function latestFirst(rows, emptyKey) {
  if (!rows.length) return softNote(emptyKey);
  const older = rows.slice(LATEST);
  return [
    h("div", { class: "rows" }, rows.slice(0, LATEST)),
    older.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("class-older", { count: older.length })),
        h("div", { class: "rows" }, older),
      ),
  ];
}

/** @param {Class} schoolClass */
function pupilSection(schoolClass) {
  const { is_teacher } = schoolClass;
  // A classmate's own page is where they can be challenged.
  const pathOf = (/** @type {Schemas["ClassPupil"]} */ { player }) =>
    is_teacher || player.id === context.me?.id ? pupilPath(player) : `/players/${player.id}`;
  const tools = [
    button("class-add-pupils", addPupils, { name: "pupils dialog" }),
    button("class-new-cards", () => replaceCards(id)),
    button("class-guests", () => openEarlierGuests(schoolClass)),
  ];
  return section(
    "class-pupils",
    h("p", { role: "status" }, attendanceText(schoolClass)),
    register(schoolClass, pathOf),
    !is_teacher && softNote("class-challenge-note"),
    is_teacher && h("div", { class: "row" }, tools),
  );
}

/** @param {Class} schoolClass */
function tournamentSection(schoolClass) {
  const { is_teacher, tournaments } = schoolClass;
  const ways = [
    button("class-run-tournament", () => runTournament(store.state), { style: "primary" }),
    linkButton("class-other-terms", `/tournaments/new?class=${id}`),
    linkButton("class-on-paper", `/tournaments/new?class=${id}&paper=1`),
  ];
  const rows = tournaments.map((tournament) => classTournamentRow(tournament, !is_teacher));
  return section(
    "page-tournaments",
    is_teacher && h("div", { class: "row" }, ways),
    latestFirst(rows, is_teacher ? "class-tournament-note" : "class-none-yet"),
  );
}

/** @param {Class} schoolClass */
function homeworkSection({ is_teacher, homework }) {
  const rows = homework.map((set) => classHomeworkRow(set, is_teacher ? "teacher" : "pupil"));
  return section(
    "class-homework",
    is_teacher && h("div", {}, linkButton("class-set-homework", `/homework/new?class=${id}`, "primary")),
    latestFirst(rows, is_teacher ? "class-homework-note" : "class-none-yet"),
  );
}

/** @param {Class} schoolClass */
function termSection({ is_teacher, table, tournaments, homework }) {
  if (
    !tournaments.length &&
    !homework.length &&
    table.every((row) => !row.tournaments && !row.tasks_solved && !row.stars)
  ) {
    return false;
  }
  const nameOf = (/** @type {Schemas["TermRow"]} */ { player, name }) =>
    is_teacher ? h("a", { href: url(pupilPath(player)) }, h("bdi", {}, name)) : h("bdi", {}, name);
  return section(
    "class-term",
    termTable(table, { nameOf, hasTasks: is_teacher }),
    is_teacher && h("div", {}, linkButton("class-whole-table", classPath(id, "/table"))),
  );
}

const cardReminder = () =>
  h(
    "p",
    { class: "warning" },
    t("class-cards-unprinted"),
    " ",
    h("a", { href: url(classPath(id, "/cards")) }, t("class-print-cards")),
  );

store.show((schoolClass) => [
  heading(
    schoolClass.name,
    schoolClass.is_teacher
      ? linkButton("page-classes", "/teach")
      : context.me && linkButton("class-my-results", pupilPath(context.me)),
  ),
  unprintedCards(schoolClass).length > 0 && cardReminder(),
  h(
    "div",
    { class: "columns" },
    h(
      "div",
      { class: "stack apart" },
      schoolClass.is_teacher && lessonSection(schoolClass, change),
      pupilSection(schoolClass),
    ),
    h("div", { class: "stack apart" }, tournamentSection(schoolClass), homeworkSection(schoolClass)),
  ),
  termSection(schoolClass),
  schoolClass.is_teacher && classSettings(schoolClass, change, refresh),
]);
