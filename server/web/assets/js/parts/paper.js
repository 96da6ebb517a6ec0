// The parts of a sheet for play on paper.

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";

/**
 * A plan that is laid out for the paper, whatever the screen that it is printed from.
 * @param {House} house
 * @param {Point} size
 * @param {number[]} [moves]
 */
export const paperBoard = (house, size, moves) =>
  h(
    "div",
    { class: "paper-board", style: `aspect-ratio: ${size.join(" / ")}` },
    board({ house, size, moves, still: true }),
  );

/**
 * A line for the name of whoever plays a role.
 * @param {Role} role
 * @param {View} [name]
 */
export const roleLine = (role, name) => h("p", { class: "signature" }, emblem(role), t(`role-${role}`), name);

export const paperRules = () =>
  h(
    "ol",
    { class: "rules" },
    [1, 2, 3, 4].map((rule) => h("li", {}, t(`paper-rule-${rule}`))),
  );
