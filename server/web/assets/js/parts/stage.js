// The layout of every page with a large board. The board, the players' `seats` and the `desk` (what is going
// on, and its buttons) fit in the window, whatever its shape. `more` is scrolled to.

import { GOLD, line, OUTLINED, solid, star, WHITE } from "../board/art.js";
import { requestRedraw } from "../core/actions.js";
import { remembered } from "../core/storage.js";
import { classes, h } from "../core/view.js";
import { toggle } from "./forms.js";

/**
 * @param {{board: View, seats?: View[], desk: View, more: View}} parts
 *   `seats` are the far one and the near one.
 */
export const stage = ({ board, seats = [], desk, more }) =>
  h(
    "div",
    { class: "stage" },
    h(
      "div",
      { class: "screen" },
      seats[0],
      h("div", { class: "plan" }, board),
      seats[1],
      h("div", { class: "desk" }, desk),
    ),
    h("div", { class: "more stack" }, more),
  );

/**
 * Scrolls no further than it takes to show a part.
 * @param {".plan" | ".callout" | ".review"} part
 */
export const bringIntoView = (part) =>
  document.querySelector(`.stage ${part}`)?.scrollIntoView({ block: "nearest" });

/** A cup, and a white flag. */
const OUTCOME_ICONS = {
  won: [
    line("M-6-7H-10Q-10-.5-4 0M6-7H10Q10-.5 4 0", undefined, 1.4),
    solid(GOLD, "M-6.5-10H6.5Q7 1 1.5 3V6.5H5V10H-5V6.5H-1.5V3Q-7 1-6.5-10Z"),
    solid(WHITE, star(0, -4.5, 3.6)),
  ],
  lost: [solid(WHITE, "M-6-9Q-2-11 1-8.5T9-8L8 2Q4 4 1 1.5T-6 1Z"), line("M-6-10V10", "currentColor", 1.8)],
};

/** @param {"won" | "lost"} outcome */
const outcomeIcon = (outcome) =>
  h(
    "svg",
    { class: "outcome-icon", viewBox: "-11 -11 22 22", "aria-hidden": "true", ...OUTLINED },
    OUTCOME_ICONS[outcome],
  );

/** It falls once over the whole window, and takes no taps. Each piece has its own place and pace. */
const CONFETTI = h(
  "div",
  { class: "confetti", "aria-hidden": "true" },
  Array.from({ length: 28 }, (_, index) =>
    h("i", { style: `--across: ${index / 28}; --pace: ${(index * 0.618) % 1}` }),
  ),
);

/**
 * The box that says what is going on, and has the buttons to press next. It keeps its size, and each button
 * keeps its slot, so that nothing moves under a finger.
 * @param {object} parts
 * @param {View} parts.title
 * @param {View} [parts.corner] A small note beside the title.
 * @param {View} [parts.text]
 * @param {Role | null} [parts.role]
 * @param {boolean} [parts.over]
 * @param {boolean} [parts.inReview] Whether it is about an earlier position of a finished game.
 * @param {"won" | "lost"} [parts.outcome] How it has ended for the reader, if they were playing.
 * @param {View[]} [parts.slots]
 */
export const callout = ({ title, corner, text, role, over, inReview, outcome, slots = [] }) =>
  h(
    "div",
    { class: classes("callout", role, over && "over", inReview && "in-review", outcome) },
    h(
      "div",
      { class: "headline" },
      outcome && outcomeIcon(outcome),
      h("h1", { class: "status" }, title),
      corner,
    ),
    h("p", { class: "hint" }, text),
    slots.some(Boolean) &&
      h(
        "div",
        { class: "slots" },
        slots.map((slot) => h("div", {}, slot)),
      ),
    outcome === "won" && !plainOption.isOn() && CONFETTI,
  );

/**
 * An option that is kept in this browser, and its checkbox. An `inverted` option is stored as true when it is
 * off.
 * @param {string} name
 * @param {string} key
 * @param {boolean} [inverted]
 */
function storedOption(name, key, inverted = false) {
  const stored = remembered(name, false);
  const isOn = () => stored.get() !== inverted;
  const set = (/** @type {boolean} */ on) => {
    stored.set(on !== inverted);
    requestRedraw();
  };
  return { isOn, control: () => toggle(key, isOn(), set) };
}

/** Whether each room shows how many of its walls are unused. */
export const countsOption = storedOption("counts", "show-counts");
/** Whether boards are diagrams, without furniture, running or scenes. */
export const plainOption = storedOption("plain", "plain-board");
export const soundOption = storedOption("muted", "sound", true);

export const boardOptions = () =>
  h("div", { class: "row about" }, countsOption.control(), soundOption.control(), plainOption.control());
