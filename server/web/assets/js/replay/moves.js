// The list of moves, and the buttons and the slider that step through it.

import { emblem } from "../board/figures.js";
import { classes, h } from "../core/view.js";
import { endingText, spaceName, t } from "../core/words.js";
import { button, icon } from "../parts/buttons.js";
import { crossings } from "../roles.js";
import { forkPly, shownMoves } from "./state.js";

/** @typedef {import("./effects.js").Played} Played */

const ICONS = {
  first: "M4 3h2v10H4zM13 3v10L6 8z",
  back: "M11 3v10L4 8z",
  forward: "M5 3v10l7-5z",
  last: "M10 3h2v10h-2zM3 3v10l7-5z",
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
const stepButton = (name, onPress, options) =>
  button(`step-${name}`, onPress, {
    style: "quiet step",
    words: icon(ICONS[name]),
    label: t(`step-${name}`),
    repeats: true,
    ...options,
  });

/**
 * The buttons that step through the moves.
 * @param {Played} played
 * @param {View[]} more More buttons for the same row.
 */
export function toolbar({ moves, opening = 0, replay, send }, ...more) {
  const ply = shownMoves(replay, moves).length;
  const plies = (replay.tried ?? moves).length;
  const to = (/** @type {number} */ wanted) => () => send({ type: "step", ply: wanted });
  return h(
    "div",
    { class: "toolbar" },
    stepButton("first", to(ply > opening ? opening : 0), { off: !ply }),
    stepButton("back", to(ply - 1), { off: !ply }),
    stepButton("forward", to(ply + 1), { off: ply === plies }),
    stepButton("last", to(Infinity), { off: ply === plies }),
    more,
  );
}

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

/** @param {Played} played */
export function moveList({ house, moves, opening = 0, times = [], result, replay, send }) {
  const ply = shownMoves(replay, moves).length;
  const line = replay.tried ?? moves;
  const fork = forkPly(replay, moves);
  const rows = crossings(house, line).map(({ role, wall, from, to }, index) => {
    const isReal = index < fork;
    const note = isReal && replay.review?.notes.find((note) => note.ply === index + 1);
    const isDealt = isReal && index < opening;
    const props = {
      class: classes("quiet", !isReal && "tried"),
      title:
        isReal &&
        !isDealt &&
        times[index] != null &&
        t("count-seconds", { count: (times[index] / 1000).toFixed(1) }),
      "aria-current": index + 1 === ply && "step",
      "data-repeats": true,
      onclick: () => send({ type: "step", ply: index + 1 }),
    };
    const words = [
      h("small", { class: "soft" }, `${index + 1}.`),
      emblem(role),
      h("span", { class: "unseen" }, t(`role-${role}`)),
      h(
        "span",
        { class: "way" },
        h("bdi", {}, spaceName(house, from)),
        " → ",
        h("bdi", {}, spaceName(house, to)),
      ),
      note && h("strong", { class: `tag ${note.mark}` }, t(`tag-${note.mark}`)),
      isDealt && h("small", { class: "soft" }, t("tag-opening")),
      h("span", { class: "soft" }, t("by-wall", { wall })),
    ];
    return h("li", {}, h("button", props, words));
  });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: line.length,
    ".value": String(ply),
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
        drawn: (list) => scrollToCurrent(list, `${ply} ${!result}`),
      },
      rows,
      result && !replay.tried && h("li", { class: "ending" }, endingText(result)),
      !rows.length && !result && h("li", { class: "ending soft" }, t("no-moves")),
    ),
  );
}
