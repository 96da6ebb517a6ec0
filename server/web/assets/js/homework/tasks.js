// Positions as cards: a set's tasks, and the puzzles that its teachers can add.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { thumbnail } from "../parts/houses.js";
import { ownPupil, setPath, withheldText, workOn } from "./set.js";

/** @param {{house_id: string, moves: number[], role: Role, depth: number}} position @param {View} [name] */
export const positionCard = ({ house_id, moves, role, depth }, name) => [
  h("div", { "aria-hidden": "true" }, thumbnail(house_id, moves)),
  h(
    "div",
    { class: "caption" },
    name,
    h("small", { class: "soft" }, `${t(`role-${role}`)} · ${t("count-moves", { count: depth })}`),
  ),
];

/**
 * Whether a task's first move cannot be wrong. Only a teacher is given the answer that tells.
 * @param {Schemas["HomeworkTask"]} task
 */
const everyWallWins = ({ exercise }) =>
  !!exercise && exercise.answer?.winning.length === exercise.position.legal.length;

/**
 * @param {Schemas["Homework"]} set
 * @param {(task: Schemas["HomeworkTask"], number: number) => View} [under] What goes under each.
 */
export function taskCards(set, under) {
  const pupil = ownPupil(set);
  const card = (/** @type {Schemas["HomeworkTask"]} */ task, /** @type {number} */ index) => {
    const number = index + 1;
    const work = workOn(pupil, task);
    const name = h("strong", {}, t("task-number", { number }));
    const href = (pupil || set.is_teacher) && url(setPath(`/solve#${number}`));
    const mark = work && h("span", { class: classes("tag", work.state) }, t("work-state", work));
    return h(
      "div",
      { key: task.id, class: "task-card" },
      task.exercise
        ? h(href ? "a" : "div", { class: "card", href }, positionCard(task.exercise, name), mark)
        : h("div", {}, h("p", { class: "picture withheld soft" }, withheldText(task)), name),
      everyWallWins(task) && h("p", { class: "warning" }, t("every-wall-wins")),
      under?.(task, number),
    );
  };
  return h("div", { class: "cards" }, set.tasks.map(card));
}
