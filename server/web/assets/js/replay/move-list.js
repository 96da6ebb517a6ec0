// The list of moves. The main line has a row for each move. Under a row stand its comment, and the variations
// that could have been played in its place.

import { fixedPicture } from "../board/art.js";
import { emblem } from "../board/figures.js";
import { classes, h } from "../core/view.js";
import { endingText, spaceName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { crossings } from "../roles.js";
import { stepButton } from "./moves.js";
import { isFromGame, shownMoves } from "./state.js";
import { hasNotes, hasVariations, nodeAt, startsWith, variationStart, withLine } from "./tree.js";

/** @typedef {import("./effects.js").Played} Played */
/** @typedef {import("./tree.js").Tree} Tree */

/**
 * Scrolls to the current move when that changes. Otherwise the reader may scroll freely.
 * @param {HTMLElement} list
 * @param {string} current
 */
function scrollToCurrent(list, current) {
  if (list.dataset.current === current) return;
  list.dataset.current = current;
  const row = list.querySelector("[aria-current]");
  list.scrollTop = row instanceof HTMLElement ? row.offsetTop - list.clientHeight / 3 : 0;
}

/**
 * The button of the last move of `line`. In a variation it is short, and leaves out where the mover came from.
 * @param {Played} played
 * @param {number[]} line
 * @param {Tree} node
 * @param {boolean} isShort
 */
function moveButton({ house, moves, opening = 0, times = [], replay, send }, line, node, isShort) {
  const ply = line.length;
  const { role, wall, from, to } = crossings(house, line)[ply - 1];
  const isReal = startsWith(moves, line);
  const isOnShownLine = startsWith(replay.tried ?? moves, line);
  const note = isReal && replay.verdicts && replay.review?.notes.find((note) => note.ply === ply);
  const isDealt = isReal && ply <= opening;
  const took = isReal && !isDealt ? times[ply - 1] : undefined;
  const props = {
    key: ply,
    class: classes("quiet", !isReal && moves.length > 0 && "tried"),
    title: took !== undefined && t("count-seconds", { count: (took / 1000).toFixed(1) }),
    "aria-current": isOnShownLine && ply === shownMoves(replay, moves).length && "step",
    "data-repeats": true,
    onclick: () => send(isOnShownLine ? { type: "step", ply } : { type: "try", line, ply }),
  };
  const name = (/** @type {string} */ space) => h("bdi", {}, spaceName(house, space));
  return h(
    "button",
    props,
    h("small", { class: "soft" }, `${ply}.`),
    emblem(role),
    h("span", { class: "unseen" }, t(`role-${role}`)),
    h("span", { class: "way" }, !isShort && [name(from), " → "], name(to)),
    node.marks.length > 0 && h("span", { class: "has-marks", title: t("has-marks") }),
    note && h("strong", { class: `tag ${note.mark}` }, t(`tag-${note.mark}`)),
    isDealt && h("small", { class: "soft" }, t("tag-opening")),
    h("span", { class: "soft" }, isShort ? `(${wall})` : t("by-wall", { wall })),
  );
}

/** @param {Tree} node */
const commentOf = ({ comment }) =>
  comment.trim() && h("p", { class: "comment", dir: "auto" }, comment.trim());

/**
 * The variations that the line on show does not enter, by their first moves. Their views cannot change, so keeping
 * them spares a large study from being drawn whole at each step.
 * @type {WeakMap<Tree, View>}
 */
const idleVariations = new WeakMap();

/**
 * @param {Played} played
 * @param {number[]} before The moves before `first`.
 * @param {Tree} first
 * @returns {View}
 */
function variation(played, before, first) {
  const { moves, replay } = played;
  // The game's own moves are never idle, since its review may yet add notes to them.
  const isIdle = ![moves, replay.tried ?? []].some((line) => startsWith(line, [...before, first.wall]));
  const view = (isIdle && idleVariations.get(first)) || movesFrom(played, before, [first], true);
  if (isIdle) idleVariations.set(first, view);
  const props = { key: first.wall, class: "variation", role: "group", "aria-label": t("variation") };
  return fixedPicture("div", props, view);
}

/**
 * The first of `choices` and each main move after it, every one with its comment and its alternatives.
 * @param {Played} played
 * @param {number[]} before The moves that lead to the choices.
 * @param {Tree[]} choices
 * @param {boolean} isShort
 * @returns {View[][]}
 */
function movesFrom(played, before, choices, isShort) {
  const views = [];
  for (let line = before; choices.length; choices = choices[0].children) {
    const [main, ...others] = choices;
    const variations = others.map((other) => variation(played, line, other));
    line = [...line, main.wall];
    views.push([moveButton(played, line, main, isShort), commentOf(main), variations]);
  }
  return views;
}

/**
 * The buttons that change the tree at the move on show.
 * @param {Played} played
 */
function treeButtons({ moves, replay, send }) {
  const shown = shownMoves(replay, moves);
  const node = nodeAt(replay.tree, shown);
  async function prune() {
    const losesWork = node && (hasNotes(node) || hasVariations(node));
    if (!losesWork || (await confirm(t("prune-question"), t("prune")))) send({ type: "prune" });
  }
  return h(
    "div",
    { class: "row equal" },
    button("promote", () => send({ type: "promote" }), {
      style: "quiet",
      off: variationStart(replay.tree, shown) < 0,
    }),
    button("prune", prune, { style: "quiet", off: isFromGame(replay, moves) }),
  );
}

/** @param {Played} played */
export function moveList(played) {
  const { moves, result, over, replay, send } = played;
  const shown = shownMoves(replay, moves);
  const tree = withLine(replay.tree, moves);
  const rows = movesFrom(played, [], tree.children, false).map((parts) => h("li", {}, parts));
  const isGameMain = variationStart(tree, moves) < 0 && rows.length === moves.length;
  const slider = h("input", {
    type: "range",
    min: 0,
    max: (replay.tried ?? moves).length,
    ".value": String(shown.length),
    "aria-label": t("step-slider"),
    oninput: ({ target }) => send({ type: "step", ply: target.valueAsNumber }),
  });
  const autoplay = () => send({ type: "autoplay" });
  return h(
    "div",
    { class: "stepper" },
    h(
      "div",
      { class: "slider" },
      slider,
      stepButton("autoplay", autoplay, { pressed: replay.playing, repeats: false }),
    ),
    h(
      "ol",
      {
        class: "moves",
        "aria-label": t("moves"),
        drawn: (list) => scrollToCurrent(list, `${shown} ${!result}`),
      },
      commentOf(tree) && h("li", {}, commentOf(tree)),
      rows,
      result && isGameMain && h("li", { class: "ending" }, endingText(result)),
      !rows.length && !result && h("li", { class: "ending soft" }, t("no-moves")),
    ),
    over && (!moves.length || !isGameMain || hasVariations(tree)) && treeButtons(played),
  );
}
