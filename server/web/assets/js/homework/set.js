// What all of a set's pages share.

import { call } from "../core/api.js";
import { context, pathId, url } from "../core/context.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";

/** @typedef {Schemas["Homework"]} Homework */

/**
 * The path of this page's set of homework, followed by `rest`.
 * @param {string} [rest]
 */
export const setPath = (rest = "") => `/homework/${pathId()}${rest}`;

export const getSet = () => call("GET /homework/{id}", { path: { id: pathId() } });

/**
 * The reader, if they have started the set or are a pupil of its class.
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

/**
 * A link back to a class's page.
 * @param {string} id
 * @param {string | null} name
 */
export const classLink = (id, name) =>
  h("a", { class: "button class-link", href: url(`/classes/${id}`) }, t("back-to-own-class", { name }));
