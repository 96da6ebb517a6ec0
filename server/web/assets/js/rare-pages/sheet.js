// A sheet for play on paper.

import { getHouse } from "../core/api.js";
import { pathId } from "../core/context.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { mustLoad } from "../frame.js";
import { button } from "../parts/buttons.js";
import { paperBoard, paperRules, roleLine } from "../parts/paper.js";
import { heading } from "../parts/sections.js";
import { ROLES } from "../roles.js";

const BOARD_SIZE = [700, 600];

const house = await mustLoad(() => getHouse(pathId()));
show(() => [
  heading(
    house.name,
    button("print", () => print(), { style: "primary" }),
  ),
  paperBoard(house, BOARD_SIZE),
  h(
    "div",
    { class: "pair" },
    ROLES.map((role) => roleLine(role)),
  ),
  paperRules(),
]);
