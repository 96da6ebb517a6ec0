// The board, as a component: it draws a position, and turns taps and keys into moves. Every page uses this
// one.

import { digitOf, isTyping } from "../core/keys.js";
import { Scope } from "../core/scope.js";
import { classes, component, draw, h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { confirm } from "../parts/dialog.js";
import { crossings, moverOf, ROLES } from "../roles.js";
import { boardPicture } from "./drawing.js";
import { distance, distanceToSegment, maxBy } from "./geometry.js";
import { Placement } from "./placement.js";
import { Plan } from "./plan.js";
import { animateToken, Tokens } from "./tokens.js";

/**
 * @typedef {object} BoardProps
 * @property {House} house
 * @property {number[]} [moves] Without them, the house is shown empty and true to shape.
 * @property {number[]} [legal] The walls that the reader may cross.
 * @property {number[]} [surrenders] The legal walls that lose at once, and so need confirming.
 * @property {boolean} [pending] Whether the server has yet to confirm the last move.
 * @property {Role | null} [winner] Given once the game is over.
 * @property {Record<number, "wins" | "loses" | "trap" | "best-try" | "better" | "worse">} [marks]
 *   What walls are worth to the player to move.
 * @property {string[]} [lit] The spaces to point out.
 * @property {boolean} [counted] Whether each space shows how many unused walls it has.
 * @property {boolean} [still] Whether it is only a picture, whose walls cannot be focused.
 * @property {boolean} [small] A still picture without names or numbers.
 * @property {Point} [size] Lays it out at this size, whatever it is then scaled to.
 * @property {(wall: number) => unknown} [onCross]
 */

/** How far from a wall a finger may land. */
const REACH_PX = 24;
/** Digits that are typed within this time of each other make one wall's number. */
const TYPING_MS = 1200;

/** @param {BoardProps} props */
export const board = (props) => component(Board, props);

class Board {
  element = Object.assign(document.createElement("div"), { className: "board" });
  #scope = new Scope();
  #props = /** @type {BoardProps} */ ({});
  /** The element's width and height. */
  #box = [0, 0];
  /**
   * `madeFor` is the size and the options that the layout was made for.
   * @type {{house: House, madeFor: string, tokens: Tokens} | undefined}
   */
  #layout;
  /** What was last drawn: the props as text, the moves, and where the tokens stood. */
  #shown = { state: "", moves: /** @type {number[]} */ ([]), places: /** @type {Point[]} */ ([]) };
  #typed = { digits: "", at: 0 };

  constructor() {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.#box = [contentRect.width, contentRect.height];
      this.#draw();
    });
    observer.observe(this.element);
    this.#scope.onEnd(() => observer.disconnect());
    this.#scope.listen(this.element, "click", (event) => this.#cross(this.#tappedWall(event)));
    this.#scope.listen(document, "keydown", (event) => this.#onKey(event));
  }

  /** @param {BoardProps} props */
  show(props) {
    this.#props = props;
    this.#draw();
  }

  destroy() {
    this.#scope.end();
  }

  /**
   * Lays the house out, or gives undefined while the board has no room. That is slow, so it is done again
   * only for another house, size or options.
   */
  #layOut() {
    const { house, small, moves, counted = false, size = this.#box } = this.#props;
    if (Math.min(...size) < (small ? 20 : 90)) return undefined;
    const madeFor = String([size, small, !moves, counted]);
    if (this.#layout?.house !== house || this.#layout.madeFor !== madeFor) {
      const plan = new Plan(house, size[0], size[1], { numbered: !small, stretched: !!moves });
      const named = small ? [] : [...plan.floors.keys(), "outside"];
      const names = new Map(named.map((space) => [space, spaceName(house, space)]));
      this.#layout = { house, madeFor, tokens: new Tokens(new Placement(plan, names, counted)) };
      this.#shown = { state: "", moves: [], places: [] };
    }
    return this.#layout.tokens;
  }

  #draw() {
    const tokens = this.#layOut();
    const props = this.#props;
    const state = JSON.stringify({ ...props, house: undefined });
    if (!tokens || state === this.#shown.state) return;
    const { moves = [], legal = [], small, still } = props;
    const before = this.#shown;
    const crossed = crossings(props.house, moves);
    const spots = props.moves ? tokens.spots(crossed) : [];
    this.#shown = { state, moves, places: spots.map(({ at }) => at) };

    const attributes = {
      class: classes(
        `${moverOf(moves.length)}-to-move`,
        props.pending && "pending",
        props.lit?.includes("outside") && "lit",
        small && "small",
      ),
      viewBox: `0 0 ${tokens.plan.size.join(" ")}`,
      style: `--unit: ${tokens.plan.unit}px`,
      role: small || still ? "img" : "group",
      "aria-label": t("board-label", { name: props.house.name }),
      "data-repeats": true,
    };
    draw(this.element, h("svg", attributes, boardPicture(tokens, props, crossed, spots)));
    // Somebody who plays by keyboard finds the focus on a wall that they can cross.
    const focused = this.#focusedWall();
    if (focused && !legal.includes(focused)) this.#wallElement(legal[0])?.focus({ preventScroll: true });

    if (String(moves) === String(before.moves)) return;
    const elements = this.element.querySelectorAll(".token");
    for (const token of elements) {
      for (const animation of token.getAnimations()) animation.cancel();
    }
    // One more move is animated. After any other change, the tokens jump.
    const last = crossed.at(-1);
    const isOneMoveOn = String(moves.slice(0, -1)) === String(before.moves);
    if (!last || !isOneMoveOn || !before.places.length) return;
    const mover = ROLES.indexOf(last.role);
    const path = tokens.walk(before.places[mover], last, spots[mover].at);
    animateToken(elements[mover], path, spots[mover].radius);
  }

  /** @param {number} id @returns {SVGElement | null} */
  #wallElement(id) {
    return this.element.querySelector(`[data-wall="${id}"]`);
  }

  /**
   * The wall that the keyboard is on, or 0. A wall that was clicked has the focus too, but does not count.
   */
  #focusedWall() {
    const wall = this.element.querySelector(
      this.#typed.at ? "[data-wall]:focus" : "[data-wall]:focus-visible",
    );
    return Number(wall?.getAttribute("data-wall") ?? 0);
  }

  /**
   * The wall whose number was hit, or else the nearest wall within reach, or 0.
   * @param {MouseEvent} event
   */
  #tappedWall(event) {
    const target = /** @type {Element} */ (event.target);
    const hit = Number(target.closest("[data-wall]")?.getAttribute("data-wall") ?? 0);
    this.#typed.at = 0;
    if (hit && (target.closest(".number") || event.detail === 0)) return hit;
    const box = this.element.getBoundingClientRect();
    const point = [event.clientX - box.left, event.clientY - box.top];
    const reach = (/** @type {import("./plan.js").PlanWall} */ wall) =>
      distanceToSegment(point, wall.from, wall.to);
    const walls = this.#layout?.tokens.plan.walls ?? [];
    const nearest = maxBy(walls, (wall) => -reach(wall) - distance(point, wall.middle) / 4);
    return nearest && reach(nearest) < REACH_PX ? nearest.id : 0;
  }

  /**
   * Digits choose a wall by its number, and Enter or Space crosses it.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    if (isTyping(event)) return;
    const digit = this.#props.onCross && digitOf(event);
    if (digit) {
      event.preventDefault();
      const digits = (event.timeStamp - this.#typed.at < TYPING_MS ? this.#typed.digits : "") + digit;
      this.#typed = { digits, at: event.timeStamp };
      if (this.#props.legal?.includes(Number(digits))) this.#wallElement(Number(digits))?.focus();
      // Enter must not cross a wall other than the one that was typed.
      else this.#wallElement(this.#focusedWall())?.blur();
    } else if ((event.key === "Enter" || event.key === " ") && this.#focusedWall()) {
      event.preventDefault();
      this.#typed.digits = "";
      if (!event.repeat) this.#cross(this.#focusedWall());
    }
  }

  /** @param {number} wall */
  async #cross(wall) {
    const { legal, surrenders, moves } = this.#props;
    if (!legal?.includes(wall)) return;
    const losesAtOnce = surrenders?.includes(wall);
    if (losesAtOnce && !(await confirm(t("surrender-question", { wall }), t("surrender-anyway")))) return;
    // The game may have moved on while the question was open.
    if (String(this.#props.moves) === String(moves) && this.#props.legal?.includes(wall)) {
      await this.#props.onCross?.(wall);
    }
  }
}
