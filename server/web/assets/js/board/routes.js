// The way a player walks: around corners and courtyards, and never through a wall uncrossed.

import { distance, distanceToSegment, maxBy, segmentsCross, step } from "./geometry.js";

/** @typedef {import("./plan.js").Plan} Plan */

/**
 * The shortest way through `space` that keeps about `gap` from its corners, or less where it is narrow.
 * @param {Plan} plan
 * @param {string} space
 * @param {Point} start
 * @param {Point} goal
 * @param {number} gap
 * @returns {Point[]}
 */
export function route(plan, space, start, goal, gap) {
  if (gap < 0.2) return [start, goal];
  const walls = plan.wallsOf(space);
  const ends = walls.flatMap((wall) => [wall.from, wall.to]);
  const isClear = (/** @type {Point} */ a, /** @type {Point} */ b) =>
    walls.every(({ from, to }) => !segmentsCross(a, b, from, to)) &&
    ends.every((end) => distanceToSegment(end, a, b) > gap * 0.6);
  if (isClear(start, goal)) return [start, goal];

  const besideWallEnds = walls.flatMap(({ from, to, along }) =>
    [step(from, along, -gap), step(to, along, gap)].flatMap((end) =>
      [gap, -gap].map((side) => step(end, [-along[1], along[0]], side)),
    ),
  );
  const isOffWalls = (/** @type {Point} */ point) =>
    walls.every(({ from, to }) => distanceToSegment(point, from, to) > gap * 0.6);
  const corners = besideWallEnds.filter((point) => isOffWalls(point) && plan.isIn(point, space));
  // A* over the corners that can see each other.
  const open = new Set(
    [start, goal, ...corners].map((at) => ({ at, cost: at === start ? 0 : Infinity, way: [start] })),
  );
  for (;;) {
    const nearest = maxBy(open, ({ at, cost }) => -cost - distance(at, goal));
    if (!nearest) return route(plan, space, start, goal, gap / 2);
    if (nearest.at === goal) return nearest.way;
    open.delete(nearest);
    for (const next of open) {
      const cost = nearest.cost + distance(nearest.at, next.at) + 0.01;
      if (cost < next.cost && isClear(nearest.at, next.at)) {
        Object.assign(next, { cost, way: [...nearest.way, next.at] });
      }
    }
  }
}
