// Where the two tokens stand, and the ways by which they came.

import { ROLES, spaceOf } from "../roles.js";
import { route } from "./routes.js";

/** @typedef {import("./placement.js").Placement} Placement */
/** @typedef {import("./placement.js").Spot} Spot */
/** @typedef {import("../roles.js").Crossing} Crossing */

/** How many of a player's crossings are shown. Each is fainter than the one after it. */
const TRAIL = 3;

export class Tokens {
  /** @type {Map<string, Point[]>} */
  #routes = new Map();

  /** @param {Placement} placement */
  constructor(placement) {
    this.placement = placement;
    this.plan = placement.plan;
  }

  /**
   * Each role's place, in the order of `ROLES`.
   * @param {Crossing[]} crossed
   * @returns {Spot[]}
   */
  spots(crossed) {
    const { plan, placement } = this;
    const spaces = ROLES.map((role) => spaceOf(crossed, role));
    if (spaces[0] === spaces[1] && spaces[0] !== "outside") return placement.inRoom(spaces[0], 2).spots;
    const lasts = ROLES.map((role) => crossed.findLast((crossing) => crossing.role === role));
    /** @type {Spot | undefined} */
    let taken;
    return lasts.map((last, index) => {
      if (spaces[index] !== "outside") return placement.inRoom(spaces[index], 1).spots[0];
      // Before their first move, the players stand in the street at the house's two bottom corners.
      const [x, y] = plan.corner.map((length) => length - plan.street / 2);
      const start = [index ? plan.size[0] - x : x, plan.size[1] - y];
      const near = last ? plan.doorstep(plan.walls[last.wall - 1], "outside", plan.street / 2) : start;
      taken = placement.spotOutside(near, last ? [last.wall] : [], taken);
      return taken;
    });
  }

  /**
   * The paths of a player's latest moves, newest first. Each leads from one crossed wall to the next, or to
   * `end`.
   * @param {Crossing[]} crossed
   * @param {Role} role
   * @param {Point} end
   */
  trail(crossed, role, end) {
    const own = crossed.filter((crossing) => crossing.role === role).slice(-TRAIL);
    const legs = own.map((crossing, index) => {
      const wall = this.plan.walls[crossing.wall - 1];
      const next = own[index + 1];
      const beginsInStreet = index === 0 && crossing.from === "outside";
      const start = beginsInStreet ? [this.#doorstep(crossing, "from")] : [];
      const goal = next ? this.#doorstep(next, "from") : end;
      const way = this.#route(crossing.to, role, this.#doorstep(crossing, "to"), goal);
      return [...start, wall.middle, ...way, ...(next ? [this.plan.walls[next.wall - 1].middle] : [])];
    });
    return legs.reverse();
  }

  /**
   * The path of one move, for its animation: up to the wall, and on from it.
   * @param {Point} start
   * @param {Crossing} crossing
   * @param {Point} end
   */
  walk(start, crossing, end) {
    const { role, from, to } = crossing;
    const { middle } = this.plan.walls[crossing.wall - 1];
    return [
      [...this.#route(from, role, start, this.#doorstep(crossing, "from")), middle],
      [middle, ...this.#route(to, role, this.#doorstep(crossing, "to"), end)],
    ];
  }

  /**
   * How far a player's path keeps from walls. It differs by role, so that the two trails stay apart.
   * @param {Role} role
   */
  gap(role) {
    return this.plan.street * (role === "gangster" ? 0.55 : 0.75);
  }

  /** @param {Crossing} crossing @param {"from" | "to"} side */
  #doorstep(crossing, side) {
    const space = crossing[side];
    const depth = space === "outside" ? this.gap(crossing.role) : this.plan.street * 0.4;
    return this.plan.doorstep(this.plan.walls[crossing.wall - 1], space, depth);
  }

  /**
   * @param {string} space
   * @param {Role} role
   * @param {Point} start
   * @param {Point} goal
   */
  #route(space, role, start, goal) {
    const key = `${role} ${start} ${goal}`;
    const way = this.#routes.get(key) ?? route(this.plan, space, start, goal, this.gap(role));
    this.#routes.set(key, way);
    return way;
  }
}

/**
 * Puts a token at a point. Its figure is drawn with a radius of 10.8.
 * @param {Point} at
 * @param {number} radius
 */
export const tokenTransform = ([x, y], radius) => `translate(${x}px, ${y}px) scale(${radius / 10.8})`;
