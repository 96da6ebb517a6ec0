// The two tokens and their trails.

import { ROLES } from "../context.js";
import { set, svg } from "../dom.js";
import { distance, roundedPath } from "./geometry.js";
import { route } from "./routes.js";

/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {import("./plan.js").Spot} Spot */
/** @typedef {import("./routes.js").Crossing} Crossing */

const STAR = "M0.0 -10.8 3.4 -4.1 10.8 -2.9 5.5 2.4 6.7 9.8 0.0 6.4 -6.7 9.8 -5.5 2.4 -10.8 -2.9 -3.4 -4.1Z";
const MASK = "M-8-3.5Q0-5.5 8-3.5L7.5 1Q4 3.5 0 .8-4 3.5-7.5 1Z";
/** A token is never drawn smaller, even where it then touches a wall's number. */
const LEAST_RADIUS = 5;

/** A role's shape, of radius 10: a masked disc or a star. @param {Role} role */
function figure(role) {
  const eyes = [-3.8, 3.8].map((cx) => svg("circle", { class: "eye", cx, cy: -1.2, r: 1.4 }));
  return role === "gangster"
    ? [svg("circle", { class: "body", r: 9.5 }), svg("path", { class: "mask", d: MASK }), ...eyes]
    : [svg("path", { class: "body", d: STAR }), svg("circle", { class: "eye", cy: 0.6, r: 2.4 })];
}

/** A role's token, to stand beside text. @param {Role} role */
export const emblem = (role) =>
  svg("svg", { class: `emblem ${role}`, viewBox: "-12 -12 24 24", "aria-hidden": "true" }, figure(role));

export class Runners {
  trails = ROLES.map((role) => svg("path", { class: `trail ${role}` }));
  tokens = ROLES.map((role) => svg("g", { class: `token ${role}` }, figure(role)));
  /** @type {Map<string, Point[]>} */
  #legs = new Map();
  /** @type {{spots: Spot[], made: Crossing[]} | undefined} */
  #shown;

  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
  }

  /** Animates the last move, if it is the only change. @param {Crossing[]} made */
  show(made) {
    const before = this.#shown;
    const shared = before?.made.every((crossing, index) => crossing.wall === made[index]?.wall)
      ? before.made.length
      : NaN;
    if (shared === made.length) return;
    const own = ROLES.map((role) => made.filter((crossing) => crossing.role === role));
    const spots = this.#spots(own.map((crossings) => crossings.at(-1)));
    this.#shown = { spots, made };
    ROLES.forEach((role, index) => {
      const [token, { at, room }, last] = [this.tokens[index], spots[index], own[index].at(-1)];
      const scale = Math.max(LEAST_RADIUS, Math.min(room, this.plan.token)) / 10.5;
      const transform = (/** @type {Point} */ [x, y]) => `translate(${x}px, ${y}px) scale(${scale})`;
      const trail = this.#walk(role, undefined, own[index], at);
      set(this.trails[index], { d: roundedPath(trail, this.#gap(role)) });
      for (const animation of token.getAnimations()) animation.cancel();
      token.style.transform = transform(at);
      if (before && last && last === made.at(-1) && shared === made.length - 1) {
        this.#animate(token, this.#walk(role, before.spots[index].at, [last], at), transform);
      }
    });
  }

  /** The two keep different distances from walls, so that their trails stay apart. @param {Role} role */
  #gap(role) {
    return this.plan.street * (role === "gangster" ? 0.48 : 0.7);
  }

  /** @param {(Crossing | undefined)[]} last Each role's last crossing. @returns {Spot[]} */
  #spots(last) {
    const { plan } = this;
    const spaces = last.map((crossing) => crossing?.to ?? "outside");
    if (spaces[0] === spaces[1] && spaces[0] !== "outside") return plan.pairOfSpots(spaces[0]);
    /** @type {Point | undefined} */
    let taken;
    return last.map((crossing, index) => {
      if (spaces[index] !== "outside") return plan.spots(spaces[index])[0];
      const start = [
        index ? plan.size[0] - plan.corner[0] + plan.street / 2 : plan.corner[0] - plan.street / 2,
        plan.size[1] - plan.corner[1] + plan.street / 2,
      ];
      const near = crossing
        ? plan.doorstep(plan.walls[crossing.wall - 1], "outside", plan.badge + plan.token)
        : start;
      const spot = plan.spotOutside(near, taken);
      taken = spot.at;
      return spot;
    });
  }

  /**
   * @param {Role} role
   * @param {Point | undefined} start Without it, the way begins at the first wall.
   * @param {Crossing[]} made
   * @param {Point} end
   */
  #walk(role, start, made, end) {
    const [plan, gap] = [this.plan, this.#gap(role)];
    const way = start ? [start] : [];
    const goTo = (/** @type {string} */ space, /** @type {Point} */ goal) => {
      const from = way.pop();
      const key = `${role} ${from} ${goal}`;
      const leg = from ? (this.#legs.get(key) ?? route(plan, space, from, goal, gap)) : [goal];
      this.#legs.set(key, leg);
      way.push(...leg);
    };
    for (const { wall, from, to } of made) {
      const depth = (/** @type {string} */ space) => (space === "outside" ? gap : plan.street * 0.45);
      goTo(from, plan.doorstep(plan.walls[wall - 1], from, depth(from)));
      way.push(plan.doorstep(plan.walls[wall - 1], to, depth(to)));
    }
    if (made.length) goTo(made[made.length - 1].to, end);
    return way;
  }

  /** @param {SVGElement} token @param {Point[]} way @param {(point: Point) => string} transform */
  #animate(token, way, transform) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    let length = 0;
    const walked = way.map((point, index) => {
      length += index && distance(way[index - 1], point);
      return length;
    });
    const frames = way.map((point, index) => ({
      transform: transform(point),
      offset: walked[index] / length,
    }));
    token.animate(frames, { duration: Math.min(700, 180 + length / 2), easing: "ease-in-out" });
  }
}
