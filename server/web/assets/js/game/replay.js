// A board with its moves: live, stepped back, reviewed, or off on a line of the reader's own.

import { getAnalysis, getPosition, Refusal } from "../api.js";
import { Board } from "../board/board.js";
import { el, refill } from "../dom.js";
import { announce } from "../page.js";
import { button } from "../parts/forms.js";
import { endingText, t } from "../words.js";
import { marksOf, mistakeList, strip, verdict } from "./review.js";
import { moveText, Stepper } from "./stepper.js";

/**
 * @typedef {object} Played
 * @property {number[]} moves
 * @property {number[]} [times]
 * @property {boolean} [over] Other moves can then be tried.
 * @property {import("../board/board.js").BoardState} [live] What to add to the latest position.
 */

export class Replay {
  /** The ply on show, or null to keep up with the game. @type {number | null} */
  ply = null;
  /** @type {Played} */
  #played = { moves: [] };
  /** The reader's own line, from the start of the game. @type {number[] | undefined} */
  #tried;
  /** @type {Review | undefined} */
  #review;
  /** What is known about the position on show. @type {{line: string, position?: Position, analysis?: Analysis, refusal?: string}} */
  #study = { line: "none" };
  #parts = [el("div"), el("div", { class: "stack tight" }), el("div")];
  reviewElement = el("div", { class: "review stack tight" }, this.#parts);

  /** @param {House} house @param {{onCross?: (wall: number) => unknown, onStep?: () => void}} listeners */
  constructor(house, listeners) {
    this.house = house;
    this.listeners = listeners;
    this.board = new Board(house, {
      onCross: (wall) => (this.#played.over ? this.#try([...this.shown, wall]) : listeners.onCross?.(wall)),
    });
    this.stepper = new Stepper(house, (ply) => this.step(ply));
  }

  /** The moves that lead to the position on show. */
  get shown() {
    return (this.#tried ?? this.#played.moves).slice(0, this.ply ?? undefined);
  }

  get isTrying() {
    return this.#tried !== undefined;
  }

  /** @param {Played} played */
  show(played) {
    this.#played = played;
    if (!this.#tried && this.ply !== null && this.ply >= played.moves.length) this.ply = null;
    this.#draw();
  }

  /** @param {Promise<Review>} coming */
  async review(coming) {
    refill(this.#parts[2], el("p", { class: "soft" }, t("reviewing")));
    try {
      this.#review = await coming;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return refill(this.#parts[2], el("p", { class: "soft" }, error.message));
    }
    const showBetter = (/** @type {Schemas["Mistake"]} */ { ply, better }) =>
      this.#try([...this.#played.moves.slice(0, ply - 1), ...better], ply - 1);
    refill(this.#parts[2], mistakeList(this.#review, showBetter));
    this.#draw();
  }

  /** @param {number} ply */
  step(ply) {
    if (ply < this.#forkPly()) this.#tried = undefined;
    this.ply = this.#tried || ply < this.#played.moves.length ? ply : null;
    this.#draw();
    announce(moveText(this.house, this.shown));
    this.listeners.onStep?.();
  }

  /** @param {number[]} line @param {number} [ply] */
  #try(line, ply = line.length) {
    this.#tried = line.every((wall, index) => wall === this.#played.moves[index]) ? undefined : line;
    this.step(ply);
  }

  /** How many moves the line on show shares with the game. */
  #forkPly() {
    return this.#tried?.findIndex((wall, index) => wall !== this.#played.moves[index]) ?? Infinity;
  }

  #draw() {
    const { moves, times = [], over, live } = this.#played;
    const [shown, triedFrom] = [this.shown, this.#forkPly()];
    const isReal = shown.length <= triedFrom;
    if (over && this.house.id && this.#study.line !== String(shown)) this.#examine(shown, isReal);
    const analysis = isReal ? this.#review?.positions[shown.length] : this.#study.analysis;
    // The final position is the game's own picture, so it invites nothing until the reader steps.
    const studied = over && this.ply !== null;
    const legal = this.house.id
      ? (analysis?.moves.map((move) => move.wall) ?? this.#study.position?.legal)
      : [];
    this.board.show({
      moves: shown,
      ...(studied && { legal, marks: analysis && marksOf(analysis, shown.length) }),
      ...(this.ply === null && live),
    });
    const mistakes = this.#review?.mistakes.map((mistake) => mistake.ply) ?? [];
    this.stepper.show(this.#tried ?? moves, shown.length, { times, mistakes, triedFrom });

    const result = !isReal && this.#study.position?.result;
    const leave = () => this.#try(this.#played.moves, this.#forkPly());
    refill(
      this.#parts[0],
      this.#review &&
        strip(this.#review, isReal ? shown.length : -1, (ply) => this.#try(this.#played.moves, ply)),
    );
    refill(
      this.#parts[1],
      studied && analysis && verdict(analysis, shown.length),
      result && el("p", { class: "verdict" }, endingText(result)),
      !isReal && !result && !analysis && el("p", { class: "soft" }, this.#study.refusal ?? t("thinking")),
      this.#tried
        ? button("back-to-game", leave)
        : over && this.house.id && el("p", { class: "soft" }, t(studied ? "try-hint" : "step-hint")),
    );
  }

  /** @param {number[]} moves @param {boolean} isReal The review covers the real game. */
  async #examine(moves, isReal) {
    this.#study = { line: String(moves) };
    const study = this.#study;
    try {
      if (isReal && this.#review) return;
      study.position = await getPosition(this.house, moves);
      if (study !== this.#study) return;
      this.#draw();
      if (!isReal) study.analysis = await getAnalysis(this.house, moves);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      study.refusal = error.message;
    }
    this.#draw();
  }
}
