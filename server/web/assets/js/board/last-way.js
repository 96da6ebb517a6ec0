// The warning of a space that has one unused wall left. It is a dead end for whoever enters, and the last
// chance for whoever is in it.

import { h } from "../core/view.js";
import { flat, GOLD, INK, OUTLINED, oval, solid } from "./art.js";
import { coordinates, segmentPath, step } from "./geometry.js";

/** @typedef {import("./plan.js").Plan} Plan */

const SIGN = [solid(GOLD, "M0-7.5 7.5 5.5H-7.5Z"), flat(INK, `M-1-3H1L.6 1.5H-.6Z${oval(0, 3.3, 1)}`)];

/**
 * Hazard tape along the used walls of such a space.
 * @param {Plan} plan
 * @param {string} space
 * @param {number} way The wall that is left.
 */
export function hazardTape(plan, space, way) {
  const inset = 7 * plan.unit;
  const strips = plan
    .wallsOf(space)
    .filter(({ id }) => id !== way)
    .map((wall) => {
      const [from, to] = [wall.from, wall.to].map((end) => step(end, plan.inward(wall, space), inset));
      // In a sharp corner, the tape must stop before it reaches the next room.
      const trim = (/** @type {Point} */ end, /** @type {number} */ sign) =>
        [0, 1, 2, 4]
          .map((times) => step(end, wall.along, sign * Math.min(times * inset, wall.length / 2)))
          .find((point) => plan.isIn(step(point, wall.along, -sign), space));
      const [start, end] = [trim(from, 1), trim(to, -1)];
      return start && end ? segmentPath(start, end) : "";
    });
  const d = strips.join("");
  return h("g", { class: "tape decor", key: space }, h("path", { d }), h("path", { class: "stripes", d }));
}

/**
 * A warning sign beside the number of the wall that is left, on the side of the space.
 * @param {Plan} plan
 * @param {string} space
 * @param {number} way
 */
export function warningSign(plan, space, way) {
  const wall = plan.walls[way - 1];
  const size = plan.badge || 11 * plan.unit;
  const at = step(step(wall.middle, plan.inward(wall, space), size * 0.95), wall.along, size * 1.25);
  const transform = `translate(${coordinates(at)}) scale(${size / 11})`;
  return h("g", { class: "last-way", "data-space": space, key: space, transform, ...OUTLINED }, SIGN);
}
