// The classic game with a comment on each move, and the classic strategies.

import { openBoard } from "../analysis/page.js";
import { getHouse } from "../core/api.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { section } from "../parts/sections.js";

const MOVES = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9];

const strategy = (/** @type {string} */ name) =>
  section(`strategy-${name}`, h("p", {}, t(`strategy-${name}-text`)));

openBoard({
  name: "classic",
  title: t("page-classic"),
  house: await mustLoad(() => getHouse("five-rooms")),
  positions: Array.from({ length: MOVES.length + 1 }, (_, ply) => ({
    moves: MOVES.slice(0, ply),
    comment: t(`classic-${ply}`),
  })),
  start: [],
  verdicts: false,
  below: h("div", { class: "columns below" }, ["one", "many", "watch", "depth", "odd"].map(strategy)),
});
