// A sheet for play on paper.

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { getHouse } from "../core/api.js";
import { pathId } from "../core/context.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button } from "../parts/buttons.js";
import { heading } from "../parts/sections.js";
import { ROLES } from "../roles.js";

/** The plan is laid out for the paper, whatever the screen that it is printed from. */
const PAPER = [700, 600];

const house = await mustLoad(() => getHouse(pathId()));
const signature = (/** @type {Role} */ role) =>
  h("p", { class: "signature" }, emblem(role), t(`role-${role}`));
show(() => [
  heading(
    house.name,
    button("print", () => print(), { style: "primary" }),
  ),
  board({ house, size: PAPER, still: true }),
  h("div", { class: "pair" }, ROLES.map(signature)),
  h(
    "ol",
    { class: "rules" },
    [1, 2, 3, 4].map((rule) => h("li", {}, t(`paper-rule-${rule}`))),
  ),
]);
