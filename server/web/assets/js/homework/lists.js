// Sets of homework in lists.

import { linkRow } from "../classes/rows.js";
import { playerName, t } from "../core/words.js";
import { dueText } from "./details.js";

/** @param {Schemas["HomeworkSummary"]} set */
export function setRow(set) {
  const { id, title, author, class_name, task_count, pupil_count, solved_count } = set;
  const facts = set.is_teacher
    ? [class_name, t("count-tasks", { count: task_count }), t("count-pupils", { count: pupil_count })]
    : [class_name ?? playerName(author), t("solved-of", { solved: solved_count, total: task_count })];
  return linkRow(`/homework/${id}`, title, [...facts, dueText(set)].filter(Boolean).join(" · "));
}
