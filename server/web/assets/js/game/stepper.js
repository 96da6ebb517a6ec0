// The list of moves, and the keys, slider and buttons that step through it.

import { crossings } from "../board/routes.js";
import { el, fill, isTyping, set, svg } from "../dom.js";
import { spaceName, t } from "../words.js";

const AUTOPLAY_MS = 900;
const ICONS = {
  first: "M4 3h2v10H4zM13 3v10L6 8z",
  back: "M11 3v10L4 8z",
  forward: "M5 3v10l7-5z",
  last: "M10 3h2v10h-2zM3 3v10l7-5z",
  autoplay: "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1M6.500 5l5 3-5 3z",
};

/** A move in a sentence. @param {House} house @param {number[]} moves The game up to and including it. */
export function moveText(house, moves) {
  const last = crossings(house, moves).at(-1);
  return last
    ? t("move-sentence", { role: last.role, wall: last.wall, to: spaceName(house, last.to) })
    : t("start-position");
}

export class Stepper {
  #list = el("ol", { class: "moves", "aria-label": t("moves") });
  #slider = el("input", { type: "range", min: 0, "aria-label": t("step-slider") });
  #autoplay = 0;
  #ply = 0;
  #plies = 0;
  #listed = "";

  /** @param {House} house @param {(ply: number) => void} onStep */
  constructor(house, onStep) {
    this.house = house;
    this.onStep = onStep;
    const steps = {
      first: () => 0,
      back: () => this.#ply - 1,
      forward: () => this.#ply + 1,
      last: () => Infinity,
    };
    const control = (/** @type {keyof ICONS} */ name, /** @type {() => void} */ onclick) => {
      const icon = svg(
        "svg",
        { viewBox: "0 0 16 16", "aria-hidden": "true" },
        svg("path", { d: ICONS[name] }),
      );
      return el(
        "button",
        { class: "quiet", "aria-label": t(`step-${name}`), title: t(`step-${name}`), onclick },
        icon,
      );
    };
    const names = /** @type {(keyof steps)[]} */ (Object.keys(steps));
    const buttons = names.map((name) => control(name, () => this.#go(steps[name]())));
    this.playButton = set(
      control("autoplay", () => this.#setAutoplay(!this.#autoplay)),
      { "aria-pressed": "false" },
    );
    this.element = el(
      "div",
      { class: "stepper" },
      el("div", { class: "controls" }, buttons, this.playButton),
      this.#slider,
      this.#list,
    );
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    /** @type {Record<string, () => number>} */
    const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last };
    document.addEventListener("keydown", (event) => {
      if (!this.element.isConnected || isTyping(event) || !keys[event.key]) return;
      event.preventDefault();
      this.#go(keys[event.key]());
    });
  }

  /**
   * @param {number[]} moves
   * @param {number} ply
   * @param {{times: number[], mistakes: number[], triedFrom: number}} notes `triedFrom` is where the real game was left.
   */
  show(moves, ply, { times, mistakes, triedFrom }) {
    [this.#ply, this.#plies] = [ply, moves.length];
    Object.assign(this.#slider, { max: moves.length, value: ply, disabled: !moves.length });
    const listed = JSON.stringify([moves, times, mistakes, triedFrom]);
    if (listed !== this.#listed) {
      this.#listed = listed;
      const item = (
        /** @type {import("../board/routes.js").Crossing} */ { role, wall, to },
        /** @type {number} */ index,
      ) => {
        const isReal = index < triedFrom;
        const title =
          isReal && times[index] != null && t("count-seconds", { count: (times[index] / 1000).toFixed(1) });
        const mark = isReal && mistakes.includes(index + 1) && el("strong", { class: "mistake" }, "?");
        const words = [
          el("small", { class: "soft" }, index + 1),
          el("b", { class: role }, wall),
          el("span", {}, spaceName(this.house, to)),
          mark,
        ];
        return el(
          "li",
          {},
          el(
            "button",
            { class: isReal ? "quiet" : "quiet tried", title, onclick: () => this.#go(index + 1) },
            words,
          ),
        );
      };
      fill(this.#list, crossings(this.house, moves).map(item));
    }
    this.#list.querySelectorAll("button").forEach((button, index) => {
      set(button, { "aria-current": index + 1 === ply && "step" });
      if (index + 1 === ply) this.#list.scrollTop = button.offsetTop - this.#list.clientHeight / 2;
    });
  }

  /** @param {number} ply */
  #go(ply) {
    this.#setAutoplay(false);
    this.onStep(Math.max(0, Math.min(this.#plies, ply)));
  }

  /** @param {boolean} on */
  #setAutoplay(on) {
    clearInterval(this.#autoplay);
    set(this.playButton, { "aria-pressed": String(on) });
    if (on && this.#ply === this.#plies) this.onStep(0);
    const advance = () =>
      this.#ply < this.#plies && this.element.isConnected
        ? this.onStep(this.#ply + 1)
        : this.#setAutoplay(false);
    this.#autoplay = on ? window.setInterval(advance, AUTOPLAY_MS) : 0;
  }
}
