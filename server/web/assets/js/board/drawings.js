// The marks that people draw on a board: rings round walls, shaded spaces, and arrows between any two of them.

import { h } from "../core/view.js";
import { between, distance, distanceToSegment, maxBy, outlinePath, segmentPath, step } from "./geometry.js";

/** @typedef {import("./placement.js").Placement} Placement */
/** @typedef {BoardMark["at"]} Target A wall's number, or a space's id. */

/** How near to a wall a press on a phone must be to mean the wall. */
const REACH_PX = 9;

/**
 * The wall or the space at a point.
 * @param {import("./plan.js").Plan} plan
 * @param {Point} point
 * @returns {Target}
 */
export function targetAt(plan, point) {
  const gapTo = (/** @type {import("./plan.js").PlanWall} */ { from, to, middle }) =>
    Math.min(
      distanceToSegment(point, from, to) - REACH_PX * plan.unit,
      distance(point, middle) - plan.badge * 1.2,
    );
  const nearest = maxBy(plan.walls, (wall) => -gapTo(wall));
  if (nearest && gapTo(nearest) <= 0) return nearest.id;
  return [...plan.floors.keys()].find((room) => plan.isIn(point, room)) ?? "outside";
}

/**
 * Where an arrow between `target` and `other` meets `target`. The outside has no middle, so there it is in
 * front of the wall that is nearest to the arrow's other end.
 * @param {Placement} placement
 * @param {Target} target
 * @param {Target} other
 * @returns {Point}
 */
function endOf(placement, target, other) {
  const { plan } = placement;
  if (typeof target === "number") return plan.walls[target - 1].middle;
  if (target !== "outside") return placement.inRoom(target, 1).spots[0].at;
  const far = endOf(placement, other, target);
  const door = maxBy(plan.wallsOf("outside"), ({ middle }) => -distance(middle, far)) ?? plan.walls[0];
  return plan.doorstep(door, "outside", plan.street * 0.9);
}

/**
 * @param {Placement} placement
 * @param {Target} at
 * @param {Target} to
 */
function arrow(placement, at, to) {
  const { unit, badge } = placement.plan;
  const [start, end] = [endOf(placement, at, to), endOf(placement, to, at)];
  const length = distance(start, end) || 1;
  const ahead = [0, 1].map((axis) => (end[axis] - start[axis]) / length);
  // An arrow keeps clear of the numbers and names at its ends, unless that would leave too little of it.
  const clearance = Math.min(badge / length, 0.15);
  const tip = between(start, end, 1 - clearance);
  const head = Math.min(9 * unit, length / 4);
  const neck = step(tip, ahead, -1.7 * head);
  const sides = [head, -head].map((width) => step(neck, [-ahead[1], ahead[0]], width));
  return [
    h("path", { class: "shaft", d: segmentPath(between(start, end, clearance), neck) }),
    h("path", { class: "head", d: outlinePath([[tip, ...sides]]) }),
  ];
}

/**
 * The marks whose spaces the house has. A tab can outlive the ids of a house's rooms, if that house is hidden.
 * @param {import("./plan.js").Plan} plan
 * @param {BoardMark[]} marks
 */
const drawable = (plan, marks) =>
  marks.filter(({ at, to }) => [at, to].every((end) => typeof end !== "string" || plan.wallsOf(end).length));

/**
 * The marks of spaces, which lie under the walls.
 * @param {import("./plan.js").Plan} plan
 * @param {BoardMark[]} marks
 */
export const shadedSpaces = (plan, marks) =>
  drawable(plan, marks).map(({ at, to, colour = "green" }) => {
    if (typeof at === "number" || (to != null && to !== at)) return null;
    const rings = plan.floors.get(at) ?? [plan.frame, ...[...plan.floors.values()].flat()];
    return h("path", { class: `drawing shade ${colour}`, d: outlinePath(rings) });
  });

/**
 * The rings and the arrows, which lie over everything.
 * @param {Placement} placement
 * @param {BoardMark[]} marks
 */
export const ringsAndArrows = (placement, marks) =>
  drawable(placement.plan, marks).map(({ at, to, colour = "green" }) => {
    if (to != null && to !== at)
      return h("g", { class: `drawing arrow ${colour}` }, arrow(placement, at, to));
    if (typeof at !== "number") return null;
    const { walls, badge, unit } = placement.plan;
    const [cx, cy] = walls[at - 1].middle;
    return h("circle", { class: `drawing hoop ${colour}`, cx, cy, r: badge + 4 * unit });
  });
