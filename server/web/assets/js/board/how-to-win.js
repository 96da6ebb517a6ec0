// A small moving picture, without words, of how one side wins.

import { Scope } from "../core/scope.js";
import { component, draw } from "../core/view.js";
import { board } from "./board.js";
import { prefersStillness } from "./motion.js";

const [PEAK, LEFT, RIGHT, LOW_LEFT, LOW_RIGHT] = [
  [4, 0],
  [0, 4.5],
  [8, 4.5],
  [0, 8],
  [8, 8],
];

/** An attic over a parlour. */
const TINY_HOUSE = /** @type {House} */ (
  /** @type {unknown} */ ({
    name: "",
    rooms: [
      { id: "A", name: "Attic", outline: [LEFT, PEAK, RIGHT], holes: [] },
      { id: "B", name: "Parlour", outline: [LEFT, RIGHT, LOW_RIGHT, LOW_LEFT], holes: [] },
    ],
    walls: [
      { id: 1, from: LEFT, to: PEAK, between: ["A", "outside"] },
      { id: 2, from: PEAK, to: RIGHT, between: ["A", "outside"] },
      { id: 3, from: LEFT, to: RIGHT, between: ["A", "B"] },
      { id: 4, from: LEFT, to: LOW_LEFT, between: ["B", "outside"] },
      { id: 5, from: RIGHT, to: LOW_RIGHT, between: ["B", "outside"] },
      { id: 6, from: LOW_LEFT, to: LOW_RIGHT, between: ["B", "outside"] },
    ],
  })
);

/** Each game ends with the loser shut in the attic. */
const GAMES = { gangster: [1, 2, 3], sheriff: [4, 1, 6, 3, 2, 5] };
const BEAT_MS = 950;
/** A round is as long for both sides, so that two pictures side by side keep in step. */
const BEATS_A_ROUND = 10;
const ROUNDS = 3;

/**
 * It is as wide as its container. It plays a few rounds while it can be seen, and then stays on the ending.
 * A tap plays it again.
 * @param {Role} role
 */
export const howToWin = (role) => component(HowToWin, { role, key: role });

class HowToWin {
  element = Object.assign(document.createElement("div"), { className: "how-to-win" });
  #scope = new Scope();
  /** Holds the timer of the next beat. */
  #waiting = new Scope();
  /** @type {Role} */
  #role = "gangster";
  #beat = 0;
  #isOnScreen = false;

  constructor() {
    this.element.setAttribute("aria-hidden", "true");
    const observer = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      this.#goOn();
    });
    observer.observe(this.element);
    this.#scope.onEnd(() => observer.disconnect());
    this.#scope.listen(document, "visibilitychange", () => this.#goOn());
    this.#scope.listen(this.element, "click", () => {
      this.#beat = 0;
      this.#goOn();
    });
  }

  /** @param {{role: Role}} props */
  show({ role }) {
    this.#role = role;
    this.#draw();
  }

  destroy() {
    this.#scope.end();
    this.#waiting.end();
    draw(this.element, null);
  }

  #isFinished() {
    return prefersStillness() || this.#beat >= ROUNDS * BEATS_A_ROUND - 1;
  }

  #draw() {
    const game = GAMES[this.#role];
    const moves = this.#isFinished() ? game : game.slice(0, this.#beat % BEATS_A_ROUND);
    const winner = moves.length === game.length ? this.#role : undefined;
    draw(this.element, board({ house: TINY_HOUSE, moves, winner, poster: true, still: true }));
  }

  #goOn() {
    this.#waiting.end();
    this.#draw();
    if (!this.#isOnScreen || document.hidden || this.#isFinished()) return;
    this.#waiting.after(BEAT_MS, () => {
      this.#beat++;
      this.#goOn();
    });
  }
}
