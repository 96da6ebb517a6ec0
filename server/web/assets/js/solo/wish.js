// The choice of a difficulty, a role and a theme.

import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { select } from "../parts/forms.js";
import { ROLES } from "../roles.js";

/**
 * @typedef {Required<Pick<NonNullable<RequestOf<"GET /puzzles">["query"]>, "grade" | "role" | "theme">>} Wish
 *   Each is "" for any.
 */

const CHOICES = {
  grade: ["easy", "medium", "hard"],
  role: ROLES,
  theme: ["outside", "tight_room", "chase", "keep_away", "forced_line", "cut"],
};

/**
 * @param {Wish} wish
 * @param {string} anyGrade The message for no difficulty.
 * @param {(wish: Wish) => unknown} onChange
 */
export function wishFields(wish, anyGrade, onChange) {
  const menu = (/** @type {keyof Wish} */ name, /** @type {string} */ any) =>
    select(
      `puzzle-${name}`,
      [["", t(any)], ...CHOICES[name].map((value) => [value, t(`${name}-${value}`)])],
      wish[name] ?? "",
      (value) => onChange({ ...wish, [name]: value }),
    );
  return h(
    "div",
    { class: "wish" },
    menu("grade", anyGrade),
    menu("role", "role-either"),
    menu("theme", "theme-any"),
  );
}
