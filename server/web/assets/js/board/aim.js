// Which move a finger or a mouse means at a point of the board.

import { distance, distanceToSegment, maxBy } from "./geometry.js";

/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {import("./plan.js").PlanWall} PlanWall */
/**
 * The player whom the reader moves.
 * @typedef {object} Mover
 * @property {string} space
 * @property {import("./placement.js").Spot} spot Where their token stands.
 * @property {number[]} open The walls that can be chosen.
 * @property {number} [favoured] The wall to take, where several lead into the same space.
 */
/**
 * The open walls that would make the move, best first. `space` is given if a space was meant, and not a wall.
 * @typedef {{walls: number[], space?: string}} Aim
 */

/** How far from a wall a finger may land. */
const REACH_PX = 24;
/** A tap this near to a wall, on a phone, was meant for the wall and not for the room that it landed in. */
const MARGIN_PX = 12;
/** How far from its middle even a small token can be picked up. */
const GRIP_PX = 22;

/** @type {Aim} */
export const NO_AIM = { walls: [] };

/** @param {Point} point @param {PlanWall} wall */
const gapTo = (point, { from, to }) => distanceToSegment(point, from, to);

/**
 * Higher for a nearer wall. At a corner, the wall whose number is nearer wins.
 * @param {Point} point
 * @param {PlanWall} wall
 */
const nearness = (point, wall) => -gapTo(point, wall) - distance(point, wall.middle) / 4;

/**
 * The open wall whose number is at `point`, if any.
 * @param {Plan} plan
 * @param {Mover} mover
 * @param {Point} point
 */
const numberAt = (plan, { open }, point) =>
  plan.walls.find(({ id, middle }) => open.includes(id) && distance(point, middle) <= plan.badge);

/**
 * The move into the space at `point`, by the nearest wall.
 * @param {Plan} plan
 * @param {Mover} mover
 * @param {Point} point
 * @returns {Aim}
 */
function aimAtSpace(plan, { space: from, open, favoured }, point) {
  const space = [...plan.floors.keys()].find((room) => plan.isIn(point, room)) ?? "outside";
  if (space === from) return NO_AIM;
  const walls = plan.wallsOf(space).filter(({ id }) => open.includes(id));
  walls.sort(
    (a, b) =>
      Number(b.id === favoured) - Number(a.id === favoured) || nearness(point, b) - nearness(point, a),
  );
  return { walls: walls.map(({ id }) => id), space };
}

/**
 * What a tap means. A wall within reach comes before the space, so a room takes no tap from its walls.
 * @param {Plan} plan
 * @param {Mover} mover
 * @param {Point} point
 * @returns {Aim}
 */
export function aimOfTap(plan, mover, point) {
  const numbered = numberAt(plan, mover, point);
  if (numbered) return { walls: [numbered.id] };
  // People who are used to chess tap their token first, and it may stand within reach of a wall.
  if (distance(point, mover.spot.at) <= mover.spot.radius) return NO_AIM;

  const isClear = plan.walls.every((wall) => gapTo(point, wall) >= MARGIN_PX * plan.unit);
  const bySpace = isClear ? aimAtSpace(plan, mover, point) : NO_AIM;
  const nearest = maxBy(plan.walls, (wall) => nearness(point, wall));
  if (!nearest || gapTo(point, nearest) >= REACH_PX || !mover.open.includes(nearest.id)) return bySpace;
  // The middle of a small room is within reach of walls that only end at its corners, and lead elsewhere.
  const leadsElsewhere = bySpace.walls.length > 0 && !bySpace.walls.includes(nearest.id);
  return leadsElsewhere ? bySpace : { walls: [nearest.id] };
}

/**
 * What letting go of the token means. In its own space, or off the board, it means nothing.
 * @param {Plan} plan
 * @param {Mover} mover
 * @param {Point} point
 * @returns {Aim}
 */
export function aimOfDrop(plan, mover, point) {
  if (point.some((length, axis) => length < 0 || length > plan.size[axis])) return NO_AIM;
  const numbered = numberAt(plan, mover, point);
  return numbered ? { walls: [numbered.id] } : aimAtSpace(plan, mover, point);
}

/**
 * Whether a press at `point` can pick the token up.
 * @param {Plan} plan
 * @param {Mover} mover
 * @param {Point} point
 */
export const isOnToken = (plan, mover, point) =>
  distance(point, mover.spot.at) <= Math.max(mover.spot.radius, GRIP_PX) && !numberAt(plan, mover, point);
