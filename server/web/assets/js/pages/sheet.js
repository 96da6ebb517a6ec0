// A sheet for play on paper.

import { getHouse } from "../api.js";
import { Board } from "../board/board.js";
import { emblem } from "../board/runners.js";
import { pathId, ROLES } from "../context.js";
import { el } from "../dom.js";
import { show } from "../page.js";
import { button } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { t } from "../words.js";

const house = await getHouse(pathId());
const signature = (/** @type {Role} */ role) =>
  el("p", { class: "signature" }, emblem(role), t(`role-${role}`));
show(
  heading(
    house.name,
    button("print", () => print(), "primary"),
  ),
  new Board(house).element,
  el("div", { class: "columns" }, ROLES.map(signature)),
  el(
    "ol",
    { class: "rules" },
    [1, 2, 3, 4].map((rule) => el("li", {}, t(`paper-rule-${rule}`))),
  ),
);
