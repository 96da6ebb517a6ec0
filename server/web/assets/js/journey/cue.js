// A hand that points at a wall of the board beside it, for a player who reads nothing.

import { component, draw, h } from "../core/view.js";

const HAND =
  "M9 3a2.5 2.5 0 0 1 5 0v8.5q3.5-2 4.5 1 3.5-1.5 4.3 1.5Q27 13 27 17v5q0 5-3 9H12Q7 26 2.5 19.5 1.5 16 5 16.5l4 3.5z";

/** @param {number} wall */
export const cue = (wall) => component(Cue, { key: "cue", wall });

class Cue {
  /** It covers the board, so it changes its size whenever the board does. */
  element = Object.assign(document.createElement("div"), { className: "cue" });
  #observer = new ResizeObserver(() => this.#pointSoon());
  #wall = 0;
  #frame = 0;

  constructor() {
    this.#observer.observe(this.element);
  }

  /** @param {{wall: number}} props */
  show({ wall }) {
    this.#wall = wall;
    this.#pointSoon();
  }

  destroy() {
    this.#observer.disconnect();
    cancelAnimationFrame(this.#frame);
  }

  /** Waits for a frame, so that the board has been laid out. */
  #pointSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#point());
  }

  #point() {
    const number = this.element.parentElement?.querySelector(`[data-wall="${this.#wall}"] .number`);
    if (!number) return draw(this.element, null);
    const [own, target] = [this.element, number].map((it) => it.getBoundingClientRect());
    const x = target.x + target.width / 2 - own.x;
    const y = target.y + target.height / 2 - own.y;
    const hand = h("svg", { viewBox: "0 -1 29 33", "aria-hidden": "true" }, h("path", { d: HAND }));
    // The hand comes from the side of the board's middle, so that no edge cuts it off.
    const turn = `scale(${x > own.width * 0.7 ? -1 : 1}, ${y > own.height * 0.8 ? -1 : 1})`;
    const props = { style: `left: ${x}px; top: ${y}px; transform: ${turn}` };
    draw(this.element, h("div", props, hand));
  }
}
