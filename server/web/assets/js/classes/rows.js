// A class's tournaments and homework as rows, for the home page and the class's own pages.

import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { tournamentPath } from "../tournament/api.js";

/** @param {string} id @param {string} [rest] */
export const classPath = (id, rest = "") => `/classes/${id}${rest}`;

/** @param {string} time */
export const dayText = (time) =>
  new Date(time).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short" });

/**
 * A row that is one link.
 * @param {string} path
 * @param {string} title
 * @param {View} note
 * @param {View} [end] What stands at its end.
 */
export const linkRow = (path, title, note, end) =>
  h(
    "a",
    { key: path, class: "class-row", href: url(path) },
    h("span", {}, h("strong", {}, h("bdi", {}, title)), h("small", { class: "soft" }, note)),
    end,
  );

/** Something to do, at the end of a row. @param {string} key */
const call = (key) => h("span", { class: "button primary" }, t(key));

/**
 * @param {Schemas["ClassTournament"]} tournament
 * @param {boolean} [isToJoin] Whether the reader is a pupil, who can take part.
 */
export function classTournamentRow({ id, name, status, created_at, points, rank }, isToJoin) {
  const note = `${t("class-tournament-status", { status })} · ${dayText(created_at)}`;
  const result = points != null && [
    t("class-result", { points }),
    rank && h("small", { class: "soft" }, t("class-rank", { rank })),
  ];
  const end = isToJoin && status !== "finished" ? call("class-to-tournament") : h("span", {}, result);
  return linkRow(tournamentPath(id), name, note, end);
}

/**
 * @param {Omit<Schemas["ClassHomework"], "created_at">} set
 * @param {"teacher" | "pupil" | "report"} reader In a report, a teacher reads one pupil's work.
 */
export function classHomeworkRow({ id, title, due_at, tasks, solved, is_done }, reader) {
  const isOverdue = reader !== "teacher" && !is_done && !!due_at && Date.parse(due_at) < Date.now();
  const due = due_at && t(isOverdue ? "class-was-due" : "class-due", { day: dayText(due_at) });
  const progress = solved == null ? t("class-not-started") : t("class-solved", { solved, tasks });
  const isToDo = reader === "pupil" && !is_done;
  const notes = [t("class-tasks", { tasks }), due, isToDo && solved != null && progress];
  const end = isToDo
    ? call(solved == null ? "class-start-homework" : "class-go-on")
    : reader !== "teacher" && h("span", {}, progress);
  return linkRow(`/homework/${id}`, title, notes.filter(Boolean).join(" · "), end);
}

/** @param {Schemas["ClassSummary"]} summary */
export const classRow = ({ id, name, size }) => linkRow(classPath(id), name, t("class-size", { size }));
