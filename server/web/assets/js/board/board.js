// The board, for play, watching, replay, puzzles and lists: state in, drawing out.

import { digitOf, isTyping } from "../core/keys.js";
import { Scope } from "../core/scope.js";
import { classes, component, draw, h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { confirm } from "../parts/dialog.js";
import { crossings, moverOf, ROLES } from "../roles.js";
import { picture } from "./drawing.js";
import { Furnishing } from "./furnishing.js";
import { best, distance, distanceToSegment } from "./geometry.js";
import { Plan } from "./plan.js";
import { animate, Runners } from "./runners.js";

/**
 * @typedef {object} BoardProps
 * @property {House} house
 * @property {number[]} [moves] Without them, the house is shown empty and true to shape.
 * @property {number[]} [legal] The walls that the reader may cross.
 * @property {number[]} [surrenders] Those of them to ask about first.
 * @property {boolean} [pending] Whether the last move has yet to land.
 * @property {Role | null} [winner] Given once the game is over.
 * @property {Record<number, "wins" | "loses" | "trap" | "best-try" | "better" | "worse">} [marks] What walls are worth to the player to move.
 * @property {string[]} [lit] The spaces to point out.
 * @property {boolean} [counted] Whether each space shows how many unused walls it has.
 * @property {boolean} [still] Makes it one picture, for a screen reader too.
 * @property {boolean} [small] A still picture without names or numbers.
 * @property {Point} [size] Lays it out at this size, whatever it is then scaled to.
 * @property {(wall: number) => unknown} [onCross]
 */

/** How far from a wall a finger may land. */
const REACH_PX = 24;
const TYPING_MS = 1200;

/** @param {BoardProps} props */
export const board = (props) => component(Board, props);

class Board {
  element = Object.assign(document.createElement("div"), { className: "board" });
  #scope = new Scope();
  #props = /** @type {BoardProps} */ ({});
  #box = [0, 0];
  /** @type {{house: House, look: string, runners: Runners} | undefined} */
  #layout;
  #shown = { state: "", moves: /** @type {number[]} */ ([]), places: /** @type {Point[]} */ ([]) };
  #typed = { digits: "", at: 0 };

  constructor() {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.#box = [contentRect.width, contentRect.height];
      this.#draw();
    });
    observer.observe(this.element);
    this.#scope.onEnd(() => observer.disconnect());
    this.#scope.listen(this.element, "click", (event) => this.#cross(this.#tapped(event)));
    this.#scope.listen(document, "keydown", (event) => isTyping(event) || this.#press(event));
  }

  /** @param {BoardProps} props */
  show(props) {
    this.#props = props;
    this.#draw();
  }

  destroy() {
    this.#scope.end();
  }

  /** Finding room for names and trails is the slow part, so it is kept while it holds. */
  #lay() {
    const { house, small, moves, counted = false, size = this.#box } = this.#props;
    if (Math.min(...size) < (small ? 20 : 90)) return undefined;
    const look = String([size, small, !moves, counted]);
    if (this.#layout?.house !== house || this.#layout.look !== look) {
      const plan = new Plan(house, size[0], size[1], { numbered: !small, stretched: !!moves });
      const named = small ? [] : [...plan.floors.keys(), "outside"];
      const names = new Map(named.map((space) => [space, spaceName(house, space)]));
      this.#layout = { house, look, runners: new Runners(new Furnishing(plan, names, counted)) };
      this.#shown = { state: "", moves: [], places: [] };
    }
    return this.#layout.runners;
  }

  #draw() {
    const runners = this.#lay();
    const props = this.#props;
    const state = JSON.stringify({ ...props, house: undefined });
    if (!runners || state === this.#shown.state) return;
    const { moves = [], legal = [], small, still } = props;
    const before = this.#shown;
    const made = crossings(props.house, moves);
    const spots = props.moves ? runners.spots(made) : [];
    this.#shown = { state, moves, places: spots.map(({ at }) => at) };

    const attributes = {
      class: classes(
        `${moverOf(moves.length)}-to-move`,
        props.pending && "pending",
        props.lit?.includes("outside") && "lit",
        small && "small",
      ),
      viewBox: `0 0 ${runners.plan.size.join(" ")}`,
      style: `--unit: ${runners.plan.unit}px`,
      role: small || still ? "img" : "group",
      "aria-label": t("board-label", { name: props.house.name }),
      "data-repeats": true,
    };
    draw(this.element, h("svg", attributes, picture(runners, props, made, spots)));
    // Somebody who plays by keyboard finds the focus on a wall that they can cross.
    const focused = this.#focused();
    if (focused && !legal.includes(focused)) this.#wall(legal[0])?.focus({ preventScroll: true });

    if (String(moves) === String(before.moves)) return;
    const tokens = this.element.querySelectorAll(".token");
    for (const token of tokens) for (const animation of token.getAnimations()) animation.cancel();
    const last = made.at(-1);
    const index = (moves.length - 1) % ROLES.length;
    if (last && before.places.length && String(moves.slice(0, -1)) === String(before.moves)) {
      animate(tokens[index], runners.walk(before.places[index], last, spots[index].at), spots[index].room);
    }
  }

  /** @param {number} id @returns {SVGElement | null} */
  #wall(id) {
    return this.element.querySelector(`[data-wall="${id}"]`);
  }

  /** The wall that the keyboard is on, or 0. One that was clicked has the focus too, but unseen. */
  #focused() {
    const wall = this.element.querySelector(
      this.#typed.at ? "[data-wall]:focus" : "[data-wall]:focus-visible",
    );
    return Number(wall?.getAttribute("data-wall") ?? 0);
  }

  /**
   * The wall that was hit, or else the nearest if it is within reach.
   * @param {MouseEvent} event
   */
  #tapped(event) {
    const target = /** @type {Element} */ (event.target);
    const hit = Number(target.closest("[data-wall]")?.getAttribute("data-wall") ?? 0);
    this.#typed.at = 0;
    if (hit && (target.closest(".number") || event.detail === 0)) return hit;
    const box = this.element.getBoundingClientRect();
    const point = [event.clientX - box.left, event.clientY - box.top];
    const reach = (/** @type {import("./plan.js").Stretch} */ wall) =>
      distanceToSegment(point, wall.from, wall.to);
    const walls = this.#layout?.runners.plan.walls ?? [];
    const nearest = best(walls, (wall) => -reach(wall) - distance(point, wall.middle) / 4);
    return nearest && reach(nearest) < REACH_PX ? nearest.id : 0;
  }

  /**
   * Digits choose a wall by its number, and Enter or Space crosses it.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const digit = this.#props.onCross && digitOf(event);
    if (digit) {
      event.preventDefault();
      const digits = (event.timeStamp - this.#typed.at < TYPING_MS ? this.#typed.digits : "") + digit;
      this.#typed = { digits, at: event.timeStamp };
      if (this.#props.legal?.includes(Number(digits))) this.#wall(Number(digits))?.focus();
      // Enter must not cross a wall other than the one that was typed.
      else this.#wall(this.#focused())?.blur();
    } else if ((event.key === "Enter" || event.key === " ") && this.#focused()) {
      event.preventDefault();
      this.#typed.digits = "";
      if (!event.repeat) this.#cross(this.#focused());
    }
  }

  /** @param {number} wall */
  async #cross(wall) {
    const { legal, surrenders, moves } = this.#props;
    if (!legal?.includes(wall)) return;
    const isRash = surrenders?.includes(wall);
    if (isRash && !(await confirm(t("surrender-question", { wall }), t("surrender-anyway")))) return;
    // The game may have moved on while the question was open.
    if (String(this.#props.moves) === String(moves) && this.#props.legal?.includes(wall)) {
      await this.#props.onCross?.(wall);
    }
  }
}
