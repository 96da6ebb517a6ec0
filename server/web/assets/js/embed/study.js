// An embedded study: its board and marks, the comment on each position, and a choice at each fork.

import { board } from "../board/board.js";
import { endingOf } from "../board/exits.js";
import { call } from "../core/api.js";
import { hashNumber } from "../core/context.js";
import { isTyping } from "../core/keys.js";
import { simpleStore } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { endingText, spaceName, t } from "../core/words.js";
import { lineHash } from "../replay/address.js";
import { moveText } from "../replay/moves.js";
import { EMPTY_TREE, lineThrough, nodeAt, startsWith, treeOf } from "../replay/tree.js";
import { crossings, moverOf, ROLES } from "../roles.js";
import { controls, embeddedId, listenForSteps, loadingView, loadWithHouse } from "./parts.js";

/**
 * @typedef {object} Reading
 * @property {Schemas["Study"]} [study]
 * @property {House} [house]
 * @property {import("../replay/tree.js").Tree} tree
 * @property {number[]} line The line that the step buttons follow, to its end.
 * @property {number} ply How many of its moves are on the board.
 */

const store = simpleStore(/** @type {Reading} */ ({ tree: EMPTY_TREE, line: [], ply: 0 }));

export function showStudy() {
  listenForSteps(() => store.state.ply, stepTo);
  addEventListener("keydown", onKey);
  loadWithHouse(
    () => call("GET /studies/{id}", { path: { id: embeddedId() } }),
    (study, house) => {
      const tree = treeOf(study.positions);
      const line = lineThrough(tree, []);
      store.send({ study, house, tree, line, ply: Math.min(line.length, Math.max(0, hashNumber() || 0)) });
    },
  );
  store.show(view);
}

/** @param {number} ply */
const stepTo = (ply) => store.send({ ply: Math.max(0, Math.min(ply, store.state.line.length)) });

/**
 * The moves from the position on the board, if it is a fork.
 * @param {Reading} state
 */
function choicesOf({ tree, line, ply }) {
  const walls = nodeAt(tree, line.slice(0, ply))?.children.map(({ wall }) => wall) ?? [];
  return walls.length > 1 ? walls : [];
}

/**
 * Makes `wall` the next move of the line.
 * @param {number} wall
 * @param {0 | 1} steps Whether it is played at once.
 */
function choose(wall, steps) {
  const { tree, line, ply } = store.state;
  store.send({ line: lineThrough(tree, [...line.slice(0, ply), wall]), ply: ply + steps });
}

/** Goes back to the fork at which the line left the main one. */
function returnToMainLine() {
  const main = lineThrough(store.state.tree, []);
  store.send({ line: main, ply: store.state.line.findIndex((wall, index) => wall !== main[index]) });
}

/** At a fork, ↑ and ↓ choose the move that → plays. @param {KeyboardEvent} event */
function onKey(event) {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const walls = choicesOf(store.state);
  // In the comment, those keys scroll.
  if (!by || !walls.length || isTyping(event) || document.activeElement?.matches(".comment")) return;
  event.preventDefault();
  const { line, ply } = store.state;
  choose(walls[(walls.indexOf(line[ply]) + by + walls.length) % walls.length], 0);
}

/** @param {Reading} state @param {House} house */
function choices(state, house) {
  const { tree, line, ply } = state;
  const moves = line.slice(0, ply);
  const buttons = choicesOf(state).map((wall) => {
    const to = crossings(house, [...moves, wall])[ply].to;
    const props = {
      key: `${moves} ${wall}`,
      class: classes("choice", moverOf(ply)),
      "aria-current": wall === line[ply] && "true",
      onclick: () => choose(wall, 1),
    };
    return h("button", props, h("b", {}, wall), h("span", {}, `→ ${spaceName(house, to)}`));
  });
  const isInVariation = !startsWith(lineThrough(tree, []), moves);
  if (isInVariation) {
    buttons.push(
      h("button", { key: "main", class: "link", onclick: returnToMainLine }, t("embed-main-line")),
    );
  }
  return h("div", { class: "forks", role: "group", "aria-label": t("embed-choices") }, buttons);
}

/** @param {Reading} state */
function view(state) {
  const { study, house, tree, line, ply } = state;
  if (!study || !house) return loadingView();
  const moves = line.slice(0, ply);
  const { comment, marks } = nodeAt(tree, moves) ?? EMPTY_TREE;
  const ending = ROLES.map((role) => endingOf(house, moves, role)).find(Boolean);
  const words = [
    comment && h("p", { dir: "auto" }, comment),
    (ending || !comment) && h("p", { class: "soft" }, ending ? endingText(ending) : moveText(house, moves)),
  ];
  return h(
    "div",
    { class: "embed study" },
    h("h1", { dir: "auto", title: study.title }, study.title),
    board({ house, moves, drawings: marks, winner: ending?.winner, still: true }),
    h(
      "div",
      { class: "notes" },
      h(
        "section",
        {
          class: "comment",
          tabindex: 0,
          "aria-label": t("embed-comment"),
          "aria-live": "polite",
          drawn: (element) => element.scrollTo(0, 0),
        },
        words,
      ),
      choices(state, house),
    ),
    controls({ ply, length: line.length, stepTo, path: `/studies/${study.id}${lineHash(moves, [])}` }),
  );
}
