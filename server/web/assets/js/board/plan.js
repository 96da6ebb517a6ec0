// A house laid out in pixels: its walls, its floors, and how much room there is at any point.

import { between, bounds, distance, distanceToSegment, isInside, step } from "./geometry.js";

/**
 * A wall in pixels. `along` is its direction, of length 1, and `between` its two spaces.
 * @typedef {object} PlanWall
 * @property {number} id
 * @property {Point} from
 * @property {Point} to
 * @property {Point} middle
 * @property {Point} along
 * @property {number} length
 * @property {string[]} between
 */

/**
 * How far a plan may be stretched to fill its box: by `any` along either axis, and by up to `squarer` if that
 * makes it more like a square.
 */
const STRETCH = { any: 1.3, squarer: 2.4 };
export const TINTS = 5;

/**
 * @param {number} least
 * @param {number} value
 * @param {number} most
 */
const clamp = (least, value, most) => Math.max(least, Math.min(most, value));

export class Plan {
  /**
   * @param {House} house
   * @param {number} width
   * @param {number} height
   * @param {{numbered: boolean, stretched: boolean, poster?: boolean}} options
   *   A poster has no numbers, but bold lines and large tokens.
   */
  constructor(house, width, height, { numbered, stretched, poster }) {
    const box = bounds(house.rooms.flatMap((room) => room.outline));
    // One length that stands for the size of the picture.
    const span = Math.sqrt(Math.min(width, height) * Math.min(Math.max(width, height), 1.5 * height));
    /** What lines and letters are multiplied by: 1 on a phone. */
    this.unit = numbered
      ? clamp(1, (span / 400) ** 0.75, 2.4)
      : clamp(0.35, span / (poster ? 250 : 420), poster ? 2.4 : 1);
    /** The width of the street around the house. */
    this.street = numbered ? clamp(28, span * 0.082, 90) : Math.min(width, height) * (poster ? 0.16 : 0.12);
    this.size = [width, height];
    /** The corners of the whole picture. */
    this.frame = [[0, 0], [width, 0], this.size, [0, height]];

    const fits = [(width - 2 * this.street) / box.width, (height - 2 * this.street) / box.height];
    const squaring = [box.height / box.width, box.width / box.height];
    const mostStretch = (/** @type {number} */ axis) =>
      stretched ? clamp(STRETCH.any, squaring[axis], STRETCH.squarer) : 1;
    const [across, down] = fits.map((fit, axis) => Math.min(fit, Math.min(...fits) * mostStretch(axis)));
    /** The top left corner of the house. */
    this.corner = [(width - box.width * across) / 2, (height - box.height * down) / 2];
    const place = (/** @type {Point} */ [x, y]) => [
      this.corner[0] + (x - box.left) * across,
      this.corner[1] + (y - box.top) * down,
    ];

    /** Each room's outline and holes, by its id. */
    this.floors = new Map(
      house.rooms.map((room) => [room.id, [room.outline, ...room.holes].map((ring) => ring.map(place))]),
    );
    /** @type {PlanWall[]} */
    this.walls = house.walls.map((wall) => {
      const from = place(wall.from);
      const to = place(wall.to);
      const length = distance(from, to);
      const along = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
      return { id: wall.id, from, to, middle: between(from, to, 0.5), along, length, between: wall.between };
    });
    const gaps = this.walls.flatMap((wall, index) =>
      this.walls.slice(0, index).map((next) => distance(wall.middle, next.middle)),
    );
    /** The radius of a wall's number, while it can be crossed. */
    this.badge = numbered ? clamp(7, Math.min(...gaps) / 2, 12.5 * this.unit) : 0;
    /** The radius of a token, where there is room. */
    this.token = numbered ? 22 * this.unit : this.street * (poster ? 0.75 : 0.8);
    this.tints = this.#tint();
  }

  /** A tint for each room, unlike its neighbours' as far as that is easy. */
  #tint() {
    /** @type {Map<string, number>} */
    const tints = new Map();
    for (const [index, room] of [...this.floors.keys()].entries()) {
      const taken = this.wallsOf(room).flatMap((wall) => wall.between.map((space) => tints.get(space)));
      const inTurn = Array.from({ length: TINTS }, (_, offset) => (index + offset) % TINTS);
      tints.set(room, inTurn.find((tint) => !taken.includes(tint)) ?? inTurn[0]);
    }
    return tints;
  }

  /** @param {string} space */
  wallsOf(space) {
    return this.walls.filter((wall) => wall.between.includes(space));
  }

  /** @param {Point} point @param {string} space */
  isIn(point, space) {
    const floor = this.floors.get(space);
    return floor
      ? isInside(point, floor)
      : ![...this.floors.values()].some((rings) => isInside(point, rings));
  }

  /**
   * The direction, of length 1, that leads straight from `wall` into `space`.
   * @param {PlanWall} wall
   * @param {string} space
   */
  inward({ middle, along }, space) {
    const normal = [-along[1], along[0]];
    return this.isIn(step(middle, normal, 0.01), space) ? normal : [along[1], -along[0]];
  }

  /**
   * The point in `space` that is straight in front of the middle of `wall`. It is `depth` away, or nearer if
   * the space is narrow.
   * @param {PlanWall} wall
   * @param {string} space
   * @param {number} depth
   */
  doorstep(wall, space, depth) {
    const inward = this.inward(wall, space);
    const walls = this.wallsOf(space);
    for (; depth > 0.1; depth *= 0.7) {
      const point = step(wall.middle, inward, depth);
      const isClear = walls.every(({ from, to }) => distanceToSegment(point, from, to) > depth * 0.7);
      if (isClear && this.isIn(point, space)) return point;
    }
    return step(wall.middle, inward, 0.01);
  }

  /**
   * The radius that fits at `point` without touching a wall or its number.
   * @param {Point} point
   * @param {PlanWall[]} walls
   * @param {number[]} used The walls that no longer have a number.
   */
  freeRadius(point, walls, used = []) {
    let radius = Infinity;
    for (const wall of walls) {
      radius = Math.min(radius, distanceToSegment(point, wall.from, wall.to) - 3 * this.unit);
      if (!used.includes(wall.id)) radius = Math.min(radius, distance(point, wall.middle) - this.badge);
    }
    return radius;
  }
}
