// The warning of a space that has one unused wall left. It is a dead end for whoever enters, and the last
// chance for whoever is in it.

import { h } from "../core/view.js";
import { flat, GOLD, INK, OUTLINED, oval, solid } from "./art.js";
import { coordinates, distance, maxBy, segmentPath, step } from "./geometry.js";
import { distanceToLabel } from "./placement.js";

/** @typedef {import("./plan.js").Plan} Plan */

const SIGN = [solid(GOLD, "M0-7.5 7.5 5.5H-7.5Z"), flat(INK, `M-1-3H1L.6 1.5H-.6Z${oval(0, 3.3, 1)}`)];

/**
 * Hazard tape along the used walls of such a space.
 * @param {Plan} plan
 * @param {string} space
 * @param {number} way The wall that is left.
 */
export function hazardTape(plan, space, way) {
  const inset = 6.5 * plan.unit;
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

/** Where a sign may stand: how far into the space and how far along the wall, in radii of a wall's number. */
const SIGN_PLACES = [
  [1, 1.3],
  [1, -1.3],
  [1.8, 0],
  [0.2, 1.7],
  [0.2, -1.7],
];

/**
 * A warning sign beside the number of the wall that is left, where it hides the least.
 * @param {Plan} plan
 * @param {string} space
 * @param {number} way
 * @param {import("./placement.js").Label | undefined} label The space's name.
 * @param {import("./placement.js").Spot[]} spots The tokens.
 */
export function warningSign(plan, space, way, label, spots) {
  const wall = plan.walls[way - 1];
  const others = plan.wallsOf(space).filter((other) => other !== wall);
  const size = plan.badge || 11 * plan.unit;
  const places = SIGN_PLACES.map(([depth, shift]) =>
    step(step(wall.middle, plan.inward(wall, space), size * depth), wall.along, size * shift),
  );
  const clearance = (/** @type {Point} */ at) =>
    Math.min(
      size * 0.7,
      plan.freeRadius(at, others),
      label ? distanceToLabel(at, label) : Infinity,
      ...spots.map((spot) => distance(at, spot.at) - spot.radius),
    );
  const transform = `translate(${coordinates(maxBy(places, clearance) ?? wall.middle)}) scale(${size / 12})`;
  return h("g", { class: "last-way", "data-space": space, key: space, transform, ...OUTLINED }, SIGN);
}
