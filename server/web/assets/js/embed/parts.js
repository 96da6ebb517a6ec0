// What an embedded game and an embedded study share: loading, the step buttons and their keys.

import { errorText, load } from "../core/actions.js";
import { getHouse } from "../core/api.js";
import { context, url } from "../core/context.js";
import { isTyping } from "../core/keys.js";
import { h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { icon, offProps } from "../parts/buttons.js";
import { crossings } from "../roles.js";

/** The id at the end of the embed's address. */
export const embeddedId = () => decodeURIComponent(location.pathname.split("/").at(-1) ?? "");

/**
 * Reads the game or the study, and its house. Both have nearly always come with the page.
 * @template {{house_id: string}} T
 * @param {() => Promise<T>} read
 * @param {(thing: T, house: House) => unknown} onLoad
 */
export function loadWithHouse(read, onLoad) {
  const readBoth = async () => {
    const thing = await read();
    return { thing, house: await getHouse(thing.house_id) };
  };
  load("embed", readBoth, ({ thing, house }) => onLoad(thing, house));
}

/** What is shown until `loadWithHouse` has succeeded. */
export const loadingView = () => h("p", { class: "message" }, errorText("embed") || t("loading"));

/** @typedef {"first" | "back" | "forward" | "last"} Step */

/** @type {{step: Step, key: string, shape: string}[]} */
const STEPS = [
  { step: "first", key: "Home", shape: "M4 3h2v10H4zM13 3v10L6 8z" },
  { step: "back", key: "ArrowLeft", shape: "M11 3v10L4 8z" },
  { step: "forward", key: "ArrowRight", shape: "M5 3v10l7-5z" },
  { step: "last", key: "End", shape: "M10 3h2v10h-2zM3 3v10l7-5z" },
];
const OPEN_SHAPE = "M9 2h5v5h-1.6V4.7L7.6 9.5 6.5 8.4l4.8-4.8H9zM2 4h5v1.6H3.6v6.8h6.8V9H12v5H2z";

/**
 * How many moves are on the board after a step.
 * @param {Step} step
 * @param {number} ply
 * @param {number} length
 */
export const plyAfter = (step, ply, length) =>
  ({ first: 0, back: Math.max(0, ply - 1), forward: Math.min(length, ply + 1), last: length })[step];

/** @param {(step: Step) => void} onStep */
export function listenForSteps(onStep) {
  addEventListener("keydown", (event) => {
    const found = STEPS.find(({ key }) => key === event.key);
    if (!found || isTyping(event)) return;
    // Otherwise the key would scroll the page round the frame.
    event.preventDefault();
    onStep(found.step);
  });
}

/**
 * The step buttons, the move's number, and the link to the site.
 * @param {{ply: number, length: number, onStep: (step: Step) => void, path: string}} bar
 */
export function controls({ ply, length, onStep, path }) {
  const buttons = STEPS.map(({ step, shape }) => {
    const label = t(`step-${step}`);
    const props = { "aria-label": label, title: label, "data-repeats": true, onclick: () => onStep(step) };
    return h("button", { ...props, ...offProps(plyAfter(step, ply, length) === ply) }, icon(shape));
  });
  const label = `${t("embed-open")}: ${context.name}`;
  return h(
    "div",
    { class: "controls" },
    buttons,
    h("span", { class: "count soft" }, `${ply}/${length}`),
    h(
      "a",
      { class: "button quiet", href: url(path), target: "_blank", rel: "noopener", title: label },
      h("span", { class: "label" }, t("embed-open")),
      icon(OPEN_SHAPE),
    ),
  );
}

/**
 * The last of `moves` in words, or else the starting position.
 * @param {House} house
 * @param {number[]} moves
 */
export function lastMoveText(house, moves) {
  const last = crossings(house, moves).at(-1);
  return last ? t("move-sentence", { ...last, to: spaceName(house, last.to) }) : t("start-position");
}
