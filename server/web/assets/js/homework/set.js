// What all of a set's pages share.

import { call } from "../core/api.js";
import { context, pathId } from "../core/context.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { field } from "../parts/forms.js";

/** @typedef {Schemas["Homework"]} Homework */

/**
 * The path of this page's set of homework, followed by `rest`.
 * @param {string} [rest]
 */
export const setPath = (rest = "") => `/homework/${pathId()}${rest}`;

export const getSet = () => call("GET /homework/{id}", { path: { id: pathId() } });

/** @param {Homework} set */
export const isAuthor = (set) => set.author.id === context.me?.id;

/**
 * The reader, if they have started the set.
 * @param {Homework} set
 */
export const ownPupil = (set) => set.pupils.find(({ player }) => player.id === context.me?.id);

/** @param {Schemas["Pupil"] | undefined} pupil @param {Schemas["HomeworkTask"]} task */
export const workOn = (pupil, task) => pupil?.work.find(({ task_id }) => task_id === task.id);

/**
 * The number of the next task that the reader has yet to finish, or 0. It looks after task number `after`,
 * and then from the start.
 * @param {Homework} set
 */
export function nextNumber(set, after = 0) {
  const isOpen = (/** @type {Schemas["HomeworkTask"]} */ task) =>
    task.exercise && (workOn(ownPupil(set), task)?.state ?? "trying") === "trying";
  const open = set.tasks.flatMap((task, index) => (isOpen(task) && index + 1 !== after ? [index + 1] : []));
  return open.find((number) => number > after) ?? open[0] ?? 0;
}

/** @param {Schemas["HomeworkTask"]} task */
export const withheldText = ({ withheld }) => t("task-withheld", { why: withheld });

/** @param {string} [title] What the field has to begin with. */
export const titleField = (title) =>
  field("set-title", h("input", { name: "title", value: title, required: true, autocomplete: "off" }));
