// A house laid out in pixels: its walls, its floors, and where there is room to stand.

import { best, between, bounds, distance, distanceToSegment, isInside, step } from "./geometry.js";

/** @typedef {{id: number, from: Point, to: Point, middle: Point, along: Point, length: number, between: string[]}} Stretch */
/** @typedef {{at: Point, room: number}} Spot A place to stand, and the radius that fits there. */

const SAMPLES = 18;

export class Plan {
  /** @type {Map<string, Spot[]>} */
  #spots = new Map();

  /** @param {House} house @param {number} width @param {number} height @param {boolean} numbered */
  constructor(house, width, height, numbered) {
    const box = bounds(house.rooms.flatMap((room) => room.outline));
    const short = Math.min(width, height);
    /** The width of the street around the house. */
    this.street = numbered ? Math.min(58, Math.max(34, short * 0.1)) : short * 0.11;
    const scale = Math.min((width - 2 * this.street) / box.width, (height - 2 * this.street) / box.height);
    this.size = [width, height];
    this.corner = [(width - box.width * scale) / 2, (height - box.height * scale) / 2];
    const place = (/** @type {Point} */ [x, y]) => step(this.corner, [x - box.left, y - box.top], scale);

    this.floors = new Map(
      house.rooms.map((room) => [room.id, [room.outline, ...room.holes].map((ring) => ring.map(place))]),
    );
    /** @type {Stretch[]} */
    this.walls = house.walls.map((wall) => {
      const [from, to] = [place(wall.from), place(wall.to)];
      const length = distance(from, to);
      const along = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
      return { id: wall.id, from, to, middle: between(from, to, 0.5), along, length, between: wall.between };
    });
    const gaps = this.walls.flatMap((wall, index) =>
      this.walls.slice(0, index).map((next) => distance(wall.middle, next.middle)),
    );
    /** The radius of a wall's number. */
    this.badge = numbered ? Math.max(7, Math.min(short > 480 ? 13 : 11, Math.min(...gaps) / 2)) : 0;
    /** The radius of a token, where there is room. */
    this.token = numbered ? Math.min(20, (this.street - this.badge) / 2) : this.street * 0.45;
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

  /** A point in `space` before the middle of `wall`, `depth` away if there is room. @param {Stretch} wall @param {string} space @param {number} depth */
  doorstep(wall, space, depth) {
    const normal = [-wall.along[1], wall.along[0]];
    const inward = this.isIn(step(wall.middle, normal, 0.01), space) ? 1 : -1;
    const walls = this.wallsOf(space);
    for (; depth > 0.1; depth *= 0.7) {
      const point = step(wall.middle, normal, inward * depth);
      const isClear = walls.every(({ from, to }) => distanceToSegment(point, from, to) > depth * 0.7);
      if (isClear && this.isIn(point, space)) return point;
    }
    return step(wall.middle, normal, inward * 0.01);
  }

  /** The radius that fits at `point` without touching a wall or its number. @param {Point} point @param {Stretch[]} walls */
  roomAt(point, walls) {
    const clearance = (/** @type {Stretch} */ wall) =>
      Math.min(distanceToSegment(point, wall.from, wall.to) - 1, distance(point, wall.middle) - this.badge);
    return Math.min(...walls.map(clearance));
  }

  /** Places to stand in a room, the most central first. @param {string} room */
  spots(room) {
    const known = this.#spots.get(room);
    if (known) return known;
    const [walls, outline] = [this.wallsOf(room), this.floors.get(room)?.[0] ?? []];
    const { left, top, width, height } = bounds(outline);
    const grid = Array.from({ length: SAMPLES ** 2 }, (_, index) => [
      left + (width * (index % SAMPLES)) / SAMPLES,
      top + (height * Math.floor(index / SAMPLES)) / SAMPLES,
    ]);
    // A corridor may be too narrow for the grid to hit, but it has doorsteps.
    const points = [
      ...grid.filter((point) => this.isIn(point, room)),
      ...walls.map((wall) => this.doorstep(wall, room, this.street)),
    ];
    const centre = [left + width / 2, top + height / 2];
    const merit = (/** @type {Point} */ at) =>
      Math.min(
        ...walls.map(({ from, to }) => distanceToSegment(at, from, to)),
        this.roomAt(at, walls) + this.badge,
      ) -
      distance(at, centre) / 50;
    const ranked = points.map((at) => ({ at, room: this.roomAt(at, walls), merit: merit(at) }));
    this.#spots.set(
      room,
      ranked.sort((a, b) => b.merit - a.merit),
    );
    return ranked;
  }

  /** Two places in one room, as far apart as two tokens need. @param {string} room @returns {Spot[]} */
  pairOfSpots(room) {
    const spots = this.spots(room).slice(0, 160);
    const pairs = spots.flatMap((one, index) => spots.slice(0, index).map((other) => [one, other]));
    const fits = (/** @type {Spot[]} */ [a, b]) =>
      Math.min(a.room, b.room, distance(a.at, b.at) / 2 - 1, this.token + 2);
    const sprawl = (/** @type {Spot[]} */ [a, b]) =>
      distance(a.at, spots[0].at) ** 2 + distance(b.at, spots[0].at) ** 2;
    const pair = best(pairs, (pair) => fits(pair) - Math.sqrt(sprawl(pair)) / 100) ?? spots;
    return pair.map(({ at }) => ({ at, room: fits(pair) }));
  }

  /** The free place outside that is nearest to `near`. @param {Point} near @param {Point} [taken] @returns {Spot} */
  spotOutside(near, taken) {
    const walls = this.wallsOf("outside");
    const offsets = Array.from({ length: 17 }, (_, index) => ((index - 8) * this.token) / 2);
    const points = offsets.flatMap((dx) => offsets.map((dy) => [near[0] + dx, near[1] + dy]));
    const spots = points
      .filter((point) => this.isIn(point, "outside"))
      .map((at) => {
        const edge = Math.min(...at, this.size[0] - at[0], this.size[1] - at[1]);
        return {
          at,
          room: Math.min(
            this.roomAt(at, walls),
            edge,
            taken ? distance(at, taken) - this.token - 2 : edge,
            this.token,
          ),
        };
      });
    return best(spots, ({ at, room }) => room - distance(at, near) / 15) ?? { at: near, room: this.token };
  }
}
