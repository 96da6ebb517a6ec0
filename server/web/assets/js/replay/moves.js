// The buttons that step through the moves, and a move in words.

import { h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { button, icon } from "../parts/buttons.js";
import { crossings } from "../roles.js";
import { nearestFork, shownMoves } from "./state.js";
import { hasVariations } from "./tree.js";

/** @typedef {import("./effects.js").Played} Played */

const ICONS = {
  first: "M4 3h2v10H4zM13 3v10L6 8z",
  back: "M11 3v10L4 8z",
  forward: "M5 3v10l7-5z",
  last: "M10 3h2v10h-2zM3 3v10l7-5z",
  variation: "M3 1h2v5h5V3l5 4-5 4V8H5v3h2.5L4 15 .5 11H3z",
  autoplay: "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1M6.5 5l5 3-5 3z",
};

/**
 * A move in a sentence.
 * @param {House} house
 * @param {number[]} moves The game up to and including it.
 */
export function moveText(house, moves) {
  const last = crossings(house, moves).at(-1);
  return last
    ? t("move-sentence", { role: last.role, wall: last.wall, to: spaceName(house, last.to) })
    : t("start-position");
}

/**
 * @param {keyof ICONS} name
 * @param {() => unknown} onPress
 * @param {import("../parts/buttons.js").ButtonOptions} options
 */
export const stepButton = (name, onPress, options) =>
  button(`step-${name}`, onPress, {
    style: "quiet step",
    words: icon(ICONS[name]),
    label: t(`step-${name}`),
    repeats: true,
    ...options,
  });

/**
 * The ply that a key steps to from `current`, or undefined for any other key.
 * @param {string} key
 * @param {number} current
 */
export const plyForKey = (key, current) =>
  ({ Home: 0, ArrowLeft: current - 1, ArrowRight: current + 1, End: Infinity })[key];

/**
 * The four buttons that step through a line of `plies` moves. The first stops at the end of an opening on its way.
 * @param {number} ply
 * @param {number} plies
 * @param {(ply: number) => void} stepTo
 */
export const stepButtons = (ply, plies, stepTo, opening = 0) => [
  stepButton("first", () => stepTo(ply > opening ? opening : 0), { off: !ply }),
  stepButton("back", () => stepTo(ply - 1), { off: !ply }),
  stepButton("forward", () => stepTo(ply + 1), { off: ply === plies }),
  stepButton("last", () => stepTo(Infinity), { off: ply === plies }),
];

/**
 * The row of buttons under a board.
 * @param {Played} played
 * @param {View[]} more More buttons for the same row.
 */
export function toolbar({ moves, opening, replay, send }, ...more) {
  const plies = (replay.tried ?? moves).length;
  return h(
    "div",
    { class: "toolbar" },
    stepButtons(shownMoves(replay, moves).length, plies, (ply) => send({ type: "step", ply }), opening),
    hasVariations(replay.tree) &&
      stepButton("variation", () => send({ type: "turn", by: 1 }), { off: !nearestFork(replay, moves) }),
    more,
  );
}
