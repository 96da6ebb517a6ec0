// The board, for play, watching, replay, puzzles and the editor: state in, drawing out.

import { moverOf, ROLES } from "../context.js";
import { el, fill, isTyping, set, svg } from "../dom.js";
import { confirm } from "../parts/dialog.js";
import { spaceName, t } from "../words.js";
import { drawFloors, drawJunctions, drawLabels, drawWall } from "./drawing.js";
import { best, bounds, distance, distanceToSegment } from "./geometry.js";
import { Plan } from "./plan.js";
import { crossings } from "./routes.js";
import { Runners } from "./runners.js";

/**
 * @typedef {object} BoardState
 * @property {number[]} [moves] Without them, the house is shown empty.
 * @property {number[]} [legal] The walls that the reader may cross.
 * @property {number[]} [surrenders] Those of them to ask about first.
 * @property {boolean} [pending] Whether the last move has yet to land.
 * @property {Map<number, "wins" | "loses">} [marks] What walls are worth to the player to move.
 */

/** How far from a wall a finger may land. */
const REACH_PX = 24;
const TYPING_MS = 1200;

export class Board {
  #picture = svg("svg");
  /** @type {BoardState} */
  #state = {};
  /** @type {{plan: Plan, runners: Runners, floors: Map<string, Element>, labels: Map<string, Element>, walls: SVGGElement[]} | undefined} */
  #drawn;
  #typed = { digits: "", at: 0 };

  /**
   * @param {House} house
   * @param {{small?: boolean, onCross?: (wall: number) => unknown}} options A small board is only a picture.
   */
  constructor(house, options = {}) {
    this.house = house;
    this.options = options;
    this.element = el("div", { class: options.small ? "board small" : "board" }, this.#picture);
    const { width, height } = bounds(house.rooms.flatMap((room) => room.outline));
    this.element.style.setProperty("--shape", String(Math.max(0.7, Math.min(1.9, (width / height) ** 0.8))));
    set(this.#picture, {
      role: options.small ? "img" : "group",
      "aria-label": t("board-label", { name: house.name }),
    });
    new ResizeObserver(() => this.#draw()).observe(this.element);
    if (options.onCross) {
      this.#picture.addEventListener("click", (event) => this.#cross(this.#tapped(event)));
      document.addEventListener(
        "keydown",
        (event) => this.element.isConnected && !isTyping(event) && this.#press(event),
      );
    }
  }

  /** @param {BoardState} state */
  show(state) {
    this.#state = state;
    this.#update();
    return this;
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (Math.min(width, height) < (this.options.small ? 20 : 90)) return;
    const plan = new Plan(this.house, width, height, !this.options.small);
    const [runners, floors] = [new Runners(plan), drawFloors(plan)];
    const labels = this.options.small ? new Map() : drawLabels(plan, this.house);
    const walls = plan.walls.map((wall) => drawWall(plan, wall));
    const focused = this.#focused();
    const scenery = (/** @type {Element[]} */ ...parts) =>
      svg("g", { "aria-hidden": "true", class: "scenery" }, parts);
    const under = scenery(...floors.values(), ...labels.values(), ...runners.trails);
    fill(
      set(this.#picture, { viewBox: `0 0 ${width} ${height}` }),
      under,
      walls,
      scenery(drawJunctions(plan), ...runners.tokens),
    );
    this.#drawn = { plan, runners, floors, labels, walls };
    this.#update();
    walls[focused - 1]?.focus({ preventScroll: true });
  }

  #update() {
    if (!this.#drawn) return;
    const { runners, floors, labels, walls } = this.#drawn;
    const { moves, legal = [], marks, pending } = this.#state;
    const made = crossings(this.house, moves ?? []);
    const mover = moverOf(made.length);
    const at = ROLES.map((role) => made.findLast((crossing) => crossing.role === role)?.to ?? "outside");
    const here = at[ROLES.indexOf(mover)];
    set(this.#picture, { class: `${mover}-to-move${moves ? "" : " vacant"}${pending ? " pending" : ""}` });
    if (moves) runners.show(made);
    for (const [room, floor] of floors) floor.classList.toggle("here", legal.length > 0 && room === here);
    for (const [room, label] of labels) label.classList.toggle("covered", at.includes(room));

    const focused = this.#focused();
    for (const wall of this.house.walls) {
      const [used, isLegal, mark] = [
        made.find((crossing) => crossing.wall === wall.id),
        legal.includes(wall.id),
        marks?.get(wall.id),
      ];
      const classes = [
        "wall",
        isLegal && "legal",
        used && `used ${used.role}`,
        used && used === made.at(-1) && "last",
        mark,
      ];
      set(walls[wall.id - 1], { class: classes.filter(Boolean).join(" ") });
      if (this.options.small) continue;
      const [one, other] = wall.between.map((space) => spaceName(this.house, space));
      const words = used
        ? t("wall-used", { wall: wall.id, role: used.role })
        : t(isLegal ? "wall-legal" : "wall-between", {
            wall: wall.id,
            one,
            other,
            to: wall.between[0] === here ? other : one,
          });
      set(walls[wall.id - 1], {
        role: isLegal ? "button" : "img",
        tabindex: isLegal ? 0 : wall.id === focused && -1,
        "aria-label": mark ? `${words}, ${t(`wall-${mark}`)}` : words,
      });
    }
    if (focused && !legal.includes(focused)) walls[legal[0] - 1]?.focus({ preventScroll: true });
  }

  /** The number of the wall that has the focus, or 0. */
  #focused() {
    return (this.#drawn?.walls.indexOf(/** @type {SVGGElement} */ (document.activeElement)) ?? -1) + 1;
  }

  /** The wall that was hit, or else the nearest if it is within reach. @param {MouseEvent} event */
  #tapped(event) {
    const hit =
      (this.#drawn?.walls.findIndex((wall) => wall.contains(/** @type {Node} */ (event.target))) ?? -1) + 1;
    const onNumber = event.target instanceof Element && event.target.closest(".number");
    if (hit && (onNumber || event.detail === 0)) return hit;
    const box = this.#picture.getBoundingClientRect();
    const point = [event.clientX - box.left, event.clientY - box.top];
    const reach = (/** @type {import("./plan.js").Stretch} */ wall) =>
      distanceToSegment(point, wall.from, wall.to);
    const nearest = best(
      this.#drawn?.plan.walls ?? [],
      (wall) => -reach(wall) - distance(point, wall.middle) / 4,
    );
    return nearest && reach(nearest) < REACH_PX ? nearest.id : 0;
  }

  /** Digits choose a wall by its number, and Enter or Space crosses it. @param {KeyboardEvent} event */
  #press(event) {
    if (/^\d$/.test(event.key)) {
      const earlier = event.timeStamp - this.#typed.at < TYPING_MS ? this.#typed.digits : "";
      const digits = earlier + event.key;
      this.#typed = { digits, at: event.timeStamp };
      if (this.#state.legal?.includes(Number(digits))) this.#drawn?.walls[Number(digits) - 1].focus();
      // Enter must not cross a wall other than the one that was typed.
      else this.#drawn?.walls[this.#focused() - 1]?.blur();
    } else if ((event.key === "Enter" || event.key === " ") && this.#focused()) {
      event.preventDefault();
      this.#typed.digits = "";
      if (!event.repeat) this.#cross(this.#focused());
    }
  }

  /** @param {number} wall */
  async #cross(wall) {
    const { legal, surrenders, moves } = this.#state;
    if (!legal?.includes(wall)) return;
    if (
      surrenders?.includes(wall) &&
      !(await confirm(t("surrender-question", { wall }), t("surrender-anyway")))
    )
      return;
    // The game may have moved on while the question was open.
    if (String(this.#state.moves) === String(moves) && this.#state.legal?.includes(wall))
      await this.options.onCross?.(wall);
  }
}
