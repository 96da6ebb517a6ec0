// The choice of a difficulty, a role and a theme.

import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { select } from "../parts/forms.js";
import { ROLES } from "../roles.js";

/**
 * @typedef {Required<Pick<NonNullable<RequestOf<"GET /puzzles">["query"]>, "grade" | "role" | "theme">>} PuzzleFilter
 *   Each is "" for any.
 */

const CHOICES = {
  grade: ["easy", "medium", "hard"],
  role: ROLES,
  theme: ["outside", "tight_room", "chase", "keep_away", "forced_line", "cut"],
};

/**
 * @param {PuzzleFilter} filter
 * @param {string} anyGrade The message for no difficulty.
 * @param {(wish: PuzzleFilter) => unknown} onChange
 */
export function filterFields(filter, anyGrade, onChange) {
  const menu = (/** @type {keyof PuzzleFilter} */ name, /** @type {string} */ any) =>
    select(
      `puzzle-${name}`,
      [["", t(any)], ...CHOICES[name].map((value) => [value, t(`${name}-${value}`)])],
      filter[name] ?? "",
      (value) => onChange({ ...filter, [name]: value }),
    );
  return h(
    "div",
    { class: "wish" },
    menu("grade", anyGrade),
    menu("role", "role-either"),
    menu("theme", "theme-any"),
  );
}
