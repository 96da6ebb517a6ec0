// The board, as a component: it draws a position, and turns taps, drags and keys into moves. Every page uses
// this one.

import { digitOf, isTyping } from "../core/keys.js";
import { announce } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { isDoubleTap } from "../core/taps.js";
import { classes, component, draw, h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { confirm } from "../parts/dialog.js";
import { plainOption } from "../parts/stage.js";
import { crossings, moverOf, ROLES, spaceOf } from "../roles.js";
import { aimOfDrop, aimOfTap, isOnToken, NO_AIM } from "./aim.js";
import { fixedPicture } from "./art.js";
import { boardPicture } from "./drawing.js";
import { targetAt } from "./drawings.js";
import { furnishingOf } from "./furniture.js";
import { distance } from "./geometry.js";
import { groundPicture } from "./ground.js";
import { prefersStillness, revealTrail, run, slam, slide, stopSliding } from "./motion.js";
import { Pen } from "./pen.js";
import { Placement } from "./placement.js";
import { Plan } from "./plan.js";
import { Pointer } from "./pointer.js";
import { premoveText } from "./premove-news.js";
import { Tokens, tokenTransform } from "./tokens.js";

/**
 * @typedef {object} BoardProps
 * @property {House} house
 * @property {number[]} [moves] Without them, the house is shown empty and true to shape.
 * @property {number[]} [legal] The walls that the reader may cross.
 * @property {number[]} [surrenders] The legal walls that lose at once, and so need confirming.
 * @property {number} [favoured] The wall to cross, if it leads into a room that is tapped.
 * @property {number[]} [premovable] While the opponent is to move, the walls that the reader may choose.
 * @property {number} [premove] The wall that they have chosen.
 * @property {boolean} [pending] Whether the server has yet to confirm the last move.
 * @property {Role | null} [winner] Given once the game is over. If the last move has ended it, the board
 *   plays that ending's scene.
 * @property {Record<number, "wins" | "loses" | "trap" | "best-try" | "better" | "worse">} [marks]
 *   What walls are worth to the player to move.
 * @property {Record<number, WallVerdict>} [verdicts] What the engine says of each wall, to be written beside it.
 * @property {BoardMark[]} [drawings] The marks that people have drawn.
 * @property {BoardMark["colour"]} [ink] The colour of a mark while it is being drawn.
 * @property {boolean} [drawing] Whether any press draws. Otherwise only a mouse's right button does.
 * @property {string[]} [lit] The spaces to point out.
 * @property {boolean} [counted] Whether each space shows how many unused walls it has.
 * @property {boolean} [still] Whether it is only a picture, whose walls cannot be focused.
 * @property {boolean} [small] A still picture without names or numbers.
 * @property {boolean} [poster] A picture without names or numbers, whose characters are large. It is never plain.
 * @property {Point} [size] Lays it out for paper: plain, and at this size, whatever it is then scaled to.
 * @property {(wall: number) => unknown} [onCross]
 * @property {(stroke: import("./pen.js").Stroke) => unknown} [onDraw]
 * @property {(premove: number[]) => unknown} [onPremove] It is given no walls to cancel the premove.
 */

/**
 * `wins` is whether the player to move wins by that wall, and `plies` how many moves that leaves in all.
 * @typedef {{wins: boolean, exact: boolean, plies: number | null}} WallVerdict
 */

/**
 * All that is worked out once for a house at one size.
 * @typedef {object} Layout
 * @property {House} house
 * @property {string} madeFor The size and the options.
 * @property {Tokens} tokens
 * @property {import("./ground.js").Furnishings} furnishings
 * @property {View} [ground] It is made when it is first needed.
 */

/** Digits that are typed within this time of each other make one wall's number. */
const TYPING_MS = 1200;

/**
 * What was last drawn: the props as text, the moves, and where the tokens stood.
 * @typedef {{state: string, moves: number[], spots: import("./placement.js").Spot[], premovable: number[]}} Shown
 */
/** @type {Shown} */
const NOTHING_SHOWN = { state: "", moves: [], spots: [], premovable: [] };

/** @param {BoardProps} props */
export const board = (props) => component(Board, props);

/**
 * Whom the reader moves, now or by a premove. Undefined if they can do neither.
 * @param {BoardProps} props
 */
function roleToMove({ moves = [], legal, premovable }) {
  if (legal?.length) return moverOf(moves.length);
  return premovable?.length ? moverOf(moves.length + 1) : undefined;
}

/**
 * The walls that the reader can choose.
 * @param {BoardProps} props
 */
const openWalls = ({ legal = [], premovable = [] }) => [...legal, ...premovable];

class Board {
  element = Object.assign(document.createElement("div"), { className: "board" });
  #scope = new Scope();
  #props = /** @type {BoardProps} */ ({});
  /** The element's width and height. */
  #box = [0, 0];
  /** @type {Layout | undefined} */
  #layout;
  /** @type {Shown} */
  #shown = NOTHING_SHOWN;
  #typed = { digits: "", at: 0 };
  /**
   * Only a board that is played on has one, since following touches can slow scrolling down.
   * @type {Pointer | undefined}
   */
  #pointer;
  /** @type {Pen | undefined} */
  #pen;
  /**
   * The last tap that did something, and the wall that it chose, until a key or another control is pressed.
   * @type {{event: MouseEvent, wall: number} | undefined}
   */
  #lastTap;
  /**
   * While a dragged token's move is being made, where it was let go.
   * @type {Point | undefined}
   */
  #droppedAt;

  constructor() {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.#box = [contentRect.width, contentRect.height];
      this.#draw();
    });
    observer.observe(this.element);
    this.#scope.onEnd(() => observer.disconnect());
    this.#scope.listen(this.element, "contextmenu", (event) => this.#cancel(event));
    this.#scope.listen(document, "keydown", (event) => this.#onKey(event));
    this.#scope.listen(document, "click", (event) => {
      if (!event.composedPath().includes(this.element)) this.#lastTap = undefined;
    });
  }

  /** @param {BoardProps} props */
  show(props) {
    const before = this.#props;
    this.#props = props;
    if (props.onCross) {
      this.#pointer ??= new Pointer(this.element, this.#scope, {
        grips: (point) => this.#grips(point),
        onChange: () => this.#draw(),
        onDrop: (point) => this.#onDrop(point),
        onTap: (point, event) => this.#onTap(point, event),
      });
    }
    if (props.onDraw) {
      this.#pen ??= new Pen(this.element, this.#scope, {
        draws: ({ button }) => !!this.#props.onDraw && (button === 2 || !!this.#props.drawing),
        targetAt: (point) => this.#layout && targetAt(this.#layout.tokens.plan, point),
        onChange: () => this.#draw(),
        onDraw: (stroke) => this.#props.onDraw?.(stroke),
      });
    }
    this.element.classList.toggle("drawn-on", !!props.drawing);
    // A token that is in the reader's hand stays there when the opponent replies, but not when the game ends.
    if (this.#pointer?.carrying && roleToMove(props) !== roleToMove(before)) this.#pointer.letGo();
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
    const { house, small, poster, moves, counted = false, size = this.#box } = this.#props;
    if (Math.min(...size) < (small || poster ? 20 : 90)) return undefined;
    const madeFor = String([size, small, poster, !moves, counted]);
    if (this.#layout?.house !== house || this.#layout.madeFor !== madeFor) {
      const numbered = !small && !poster;
      const plan = new Plan(house, size[0], size[1], { numbered, stretched: !!moves, poster });
      const named = numbered ? [...plan.floors.keys(), "outside"] : [];
      const names = new Map(named.map((space) => [space, spaceName(house, space)]));
      const furnishings = new Map(
        [...plan.tints].map(([room, tint]) => [room, furnishingOf(spaceName(house, room), tint)]),
      );
      this.#layout = { house, madeFor, furnishings, tokens: new Tokens(new Placement(plan, names, counted)) };
      this.#shown = NOTHING_SHOWN;
    }
    return this.#layout;
  }

  #draw() {
    const layout = this.#layOut();
    if (!layout) return;
    const { tokens } = layout;
    const props = this.#props;
    const { moves = [], legal = [], premovable = [], small, still } = props;
    const rich = !!props.poster || !(props.size || plainOption.isOn());
    const before = this.#shown;
    const hasMoved = before === NOTHING_SHOWN || String(moves) !== String(before.moves);
    const crossed = crossings(props.house, moves);
    const spots = props.moves && hasMoved ? tokens.spots(crossed) : before.spots;
    this.#shown = { ...before, moves, spots, premovable };
    const { aimed, cursor } = this.#pointedAt();
    const stroke = this.#pen?.stroke;
    const drawings = [...(props.drawings ?? []), ...(stroke ? [{ ...stroke, colour: props.ink }] : [])];
    const state = JSON.stringify({ ...props, house: undefined, aimed, cursor, rich, drawings });
    if (state === before.state) return this.#placeTokens();
    this.#shown.state = state;

    const attributes = {
      class: classes(
        `${moverOf(moves.length)}-to-move`,
        props.pending && "pending",
        rich && "rich",
        small && "small",
        cursor,
      ),
      viewBox: `0 0 ${tokens.plan.size.join(" ")}`,
      style: `--unit: ${tokens.plan.unit}px`,
      role: small || still ? "img" : "group",
      "aria-label": t("board-label", { name: props.house.name }),
      "data-repeats": true,
    };
    const hasGround = rich && !small;
    if (hasGround) layout.ground ??= groundPicture(tokens.placement, layout.furnishings);
    draw(this.element, [
      hasGround && fixedPicture("div", { class: "ground decor", "aria-hidden": "true" }, layout.ground),
      h("svg", attributes, boardPicture(layout, { ...props, aimed, rich, drawings }, crossed, spots)),
    ]);
    this.#placeTokens();

    // Somebody who plays by keyboard finds the focus on a wall that they can cross. But if the opponent has
    // just used the wall that they were about to choose, their Enter must not cross another.
    const focused = this.#focusedWall();
    if (focused && !openWalls(props).includes(focused)) {
      const wasTaken = before.premovable.includes(focused) && moves[before.moves.length] === focused;
      if (wasTaken) this.#wallElement(focused)?.blur();
      else this.#wallElement(legal[0])?.focus({ preventScroll: true });
    }
    if (hasMoved) this.#animate(tokens, crossed, before, hasGround);
  }

  /**
   * One more move is animated, and so is a move with the premove that answers it. After any other change, the
   * tokens jump.
   * @param {Tokens} tokens
   * @param {import("../roles.js").Crossing[]} crossed
   * @param {Shown} before
   * @param {boolean} isLively Whether the characters run and the walls slam. Otherwise the tokens only slide.
   */
  #animate(tokens, crossed, before, isLively) {
    const added = crossed.slice(before.moves.length);
    const continues = before.moves.every((wall, index) => wall === crossed[index]?.wall);
    const isAnimated = continues && added.length <= 2 && before.spots.length > 0 && !prefersStillness();
    for (const [index, token] of this.element.querySelectorAll(".token").entries()) {
      const [from, to] = [before.spots[index], this.#shown.spots[index]];
      const crossing = added.find(({ role }) => role === ROLES[index]);
      // A quick reply leaves the run before it to finish.
      if (isAnimated && !crossing && distance(from.at, to.at) === 0) continue;
      stopSliding(token);
      if (!isAnimated) continue;
      // A token that has not crossed a wall steps aside for the other.
      const dropped = crossing && this.#droppedAt;
      const legs =
        crossing && !dropped ? tokens.walk(from.at, crossing, to.at) : [[dropped ?? from.at, to.at]];
      slide(token, legs, [from.radius, to.radius]);
      if (!crossing || !isLively) continue;
      run(token, to.at[0] < from.at[0] ? -1 : 1);
      revealTrail(this.element.querySelector(`.trail.${crossing.role}.age-0`));
      slam(this.element.querySelectorAll(".wall")[crossing.wall - 1]);
    }
  }

  /** Puts a dragged token under the pointer, and any other in its place, without drawing the rest again. */
  #placeTokens() {
    if (!this.#pointer) return;
    const { carrying, over } = this.#pointer;
    for (const [index, { at, radius }] of this.#shown.spots.entries()) {
      const token = /** @type {SVGElement} */ (this.element.querySelector(`.token.${ROLES[index]}`));
      const isCarried = carrying && over && ROLES[index] === roleToMove(this.#props);
      if (isCarried) stopSliding(token);
      token.style.transform = tokenTransform(isCarried ? over : at, radius);
    }
  }

  /**
   * Asks one of aim.js's questions about a point. Undefined while the reader cannot move.
   * @template T
   * @param {(plan: Plan, mover: import("./aim.js").Mover, point: Point) => T} question
   * @param {Point} point
   */
  #askAt(question, point) {
    const { house, moves = [], favoured } = this.#props;
    const role = roleToMove(this.#props);
    const spot = role && this.#shown.spots[ROLES.indexOf(role)];
    if (!role || !spot || !this.#layout) return undefined;
    const space = spaceOf(crossings(house, moves), role);
    return question(this.#layout.tokens.plan, { space, spot, open: openWalls(this.#props), favoured }, point);
  }

  /** The wall that a click or a drop would choose just now, and the class for the mouse's cursor. */
  #pointedAt() {
    const { over, carrying } = this.#pointer ?? {};
    if (!over) return {};
    const aimed = this.#askAt(carrying ? aimOfDrop : aimOfTap, over)?.walls[0];
    if (carrying) return { aimed, cursor: "carrying" };
    return { aimed, cursor: aimed ? "aiming" : this.#askAt(isOnToken, over) && "gripping" };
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

  /** @param {Point} point */
  #grips(point) {
    // core/taps.js disables a board that has just come under a finger, but it stops only clicks.
    return !this.element.querySelector("[aria-disabled]") && !!this.#askAt(isOnToken, point);
  }

  /** @param {Point} point */
  #onDrop(point) {
    this.#droppedAt = point;
    this.#choose(this.#askAt(aimOfDrop, point)?.walls ?? []);
    this.#droppedAt = undefined;
  }

  /** @param {Point} point @param {MouseEvent} event */
  #onTap(point, event) {
    this.#typed.at = 0;
    const target = /** @type {Element} */ (event.target);
    // A screen reader's click has a target, but may have no place.
    const touched = Number(target.closest("[data-wall]")?.getAttribute("data-wall") ?? 0);
    const hit = event.detail === 0 || target.closest(".number") ? touched : 0;
    const { walls, space } = hit
      ? { walls: openWalls(this.#props).filter((wall) => wall === hit), space: undefined }
      : (this.#askAt(aimOfTap, point) ?? NO_AIM);

    // A tapped wall that kept the focus would look marked after its premove has been cancelled.
    if (event.detail > 0 && this.#props.premovable) this.#wallElement(touched)?.blur();
    // The second half of a double tap would cancel a premove, or at one device make the other player's move.
    const last = this.#lastTap;
    if (last && isDoubleTap(last.event, event) && (!hit || hit === last.wall)) return;
    // A space is a large target, which a tap that is only meant to move the focus would often hit.
    if (space && this.#pointer?.tookFocus) return;
    const { premove = 0 } = this.#props;
    if (walls.length || premove) this.#lastTap = { event, wall: walls[0] };
    // The outside is where people tap to mean "nowhere", so it cancels a premove and does not replace it.
    const cancels = premove && (walls.includes(premove) || space === "outside");
    this.#choose(cancels ? [] : walls);
  }

  /**
   * Puts a dragged token back, and cancels the premove. With neither, the event keeps its usual meaning.
   * @param {Event} event
   */
  #cancel(event) {
    if (!this.#pointer?.carrying && !this.#props.premove) return;
    event.preventDefault();
    this.#pointer?.letGo();
    this.#choose([]);
  }

  /**
   * Digits choose a wall by its number, Enter or Space crosses it, and Escape cancels a premove.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    this.#lastTap = undefined;
    if (isTyping(event)) return;
    if (event.key === "Escape") return this.#cancel(event);
    const digit = this.#props.onCross && digitOf(event);
    if (digit) {
      event.preventDefault();
      const digits = (event.timeStamp - this.#typed.at < TYPING_MS ? this.#typed.digits : "") + digit;
      this.#typed = { digits, at: event.timeStamp };
      if (openWalls(this.#props).includes(Number(digits))) this.#wallElement(Number(digits))?.focus();
      // Enter must not cross a wall other than the one that was typed.
      else this.#wallElement(this.#focusedWall())?.blur();
    } else if ((event.key === "Enter" || event.key === " ") && this.#focusedWall()) {
      event.preventDefault();
      this.#typed.digits = "";
      const wall = this.#focusedWall();
      if (event.repeat || !openWalls(this.#props).includes(wall)) return;
      this.#choose(wall === this.#props.premove ? [] : [wall]);
    }
  }

  /**
   * Makes a move by the first of these open walls, or in the opponent's turn makes them the premove.
   * @param {number[]} walls With none, any premove is cancelled.
   */
  #choose(walls) {
    const { house, moves = [], legal, premove, onPremove } = this.#props;
    if (legal?.includes(walls[0])) this.#cross(walls[0]);
    else if (onPremove && (walls.length || premove)) {
      onPremove(walls);
      announce(walls.length ? premoveText(house, moves, walls[0]) : t("premove-cancelled"));
    }
  }

  /** @param {number} wall */
  async #cross(wall) {
    const { surrenders, moves } = this.#props;
    const losesAtOnce = surrenders?.includes(wall);
    if (losesAtOnce && !(await confirm(t("surrender-question", { wall }), t("surrender-anyway")))) return;
    // The game may have moved on while the question was open.
    if (String(this.#props.moves) === String(moves) && this.#props.legal?.includes(wall)) {
      await this.#props.onCross?.(wall);
    }
  }
}
