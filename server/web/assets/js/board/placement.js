// Where a space's name and the tokens in it go, so that neither hides the other.

import { bounds, distance, maxBy } from "./geometry.js";

/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {{at: Point, radius: number}} Spot A place to stand, and the radius that fits there. */
/** @typedef {{lines: string[], size: number, width: number, height: number}} LabelVariant */
/**
 * With `counted`, a last line is kept for a number.
 * @typedef {LabelVariant & {at: Point, counted: boolean}} Label
 */
/** @typedef {{label?: Label, spots: Spot[]}} RoomContents */

/** A room is searched for free places on a grid of this many points each way. */
const SAMPLES = 16;
/** A token is never drawn smaller, even where it then touches a wall's number. */
const LEAST_RADIUS = 5;
/** A name is shortened before its room's tokens shrink below this share of their size. */
const LEAST_SHARE = 0.72;
export const LINE_HEIGHT = 1.15;
/** The width that is kept for a count, as `textMeasurer` would give it. */
const COUNT_WIDTH = 130;
/** Towards each side and each corner. */
const DIRECTIONS = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
];

/** Measures text at a size of 100 px. */
const textMeasurer = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
textMeasurer.font = `100px ${getComputedStyle(document.body).fontFamily}`;

/**
 * Ways to write a name, from the fullest to its first letter.
 * @param {string} name
 * @param {number} unit
 * @param {boolean} counted
 * @returns {LabelVariant[]}
 */
function labelVariants(name, unit, counted) {
  const letters = [...name];
  const words = name.split(" ");
  const half = Math.ceil(words.length / 2);
  // Each form is a list of lines.
  const fullForms = [[name]];
  if (words[1]) fullForms.push([words.slice(0, half).join(" "), words.slice(half).join(" ")]);
  const shortForms = [];
  for (const length of [7, 5, 4, 3, 2]) {
    if (length >= letters.length - 1) continue;
    const beginning = letters.slice(0, length).join("");
    shortForms.push([`${beginning.replace(/[ .]+$/, "")}.`]);
  }
  shortForms.push([letters[0]]);
  // The last resort is the count without any name.
  if (counted) shortForms.push([]);

  /** @param {string[]} lines @param {number} size */
  function measure(lines, size) {
    const widths = lines.map((line) => textMeasurer.measureText(line).width);
    const widest = Math.max(...widths, counted ? COUNT_WIDTH : 0);
    const lineCount = lines.length + Number(counted);
    return { lines, size, width: (widest * size) / 100, height: lineCount * size * LINE_HEIGHT };
  }
  const large = letters.length > 2 ? 12 * unit : 15 * unit;
  const small = 9.5 * unit ** 0.7;
  return [
    ...fullForms.map((lines) => measure(lines, large)),
    ...fullForms.map((lines) => measure(lines, (large + small) / 2)),
    ...[...fullForms, ...shortForms].map((lines) => measure(lines, small)),
  ];
}

/** @param {Point} point @param {LabelVariant & {at: Point}} label */
export function distanceToLabel([x, y], { at, width, height }) {
  const dx = Math.abs(x - at[0]) - width / 2;
  const dy = Math.abs(y - at[1]) - height / 2;
  return Math.hypot(Math.max(0, dx), Math.max(0, dy));
}

/**
 * Places one or two tokens on `spots`, which has the most central first. Their radius is the largest that
 * fits, up to `most`.
 * @param {Spot[]} spots
 * @param {number} count
 * @param {number} most
 * @returns {Spot[]}
 */
function placeTokens(spots, count, most) {
  for (let radius = most; radius > 1; radius *= 0.92) {
    const wide = spots.filter((spot) => spot.radius >= radius);
    for (const first of wide) {
      const second =
        count > 1 && wide.find(({ at }) => distance(at, first.at) >= 2 * Math.max(radius, 6) + 1);
      if (count === 1 || second) {
        return [first, second || first].slice(0, count).map(({ at }) => ({ at, radius }));
      }
    }
  }
  // Nothing fits, so the tokens are only kept apart.
  const far = maxBy(spots, ({ at }) => Math.min(12, distance(at, spots[0].at))) ?? spots[0];
  return [spots[0], far].slice(0, count).map(({ at }) => ({ at, radius: 0 }));
}

export class Placement {
  /** @type {Map<string, RoomContents>} */
  #known = new Map();

  /**
   * @param {Plan} plan
   * @param {Map<string, string>} names A space without one gets no label.
   * @param {boolean} counted
   */
  constructor(plan, names, counted) {
    this.plan = plan;
    this.names = names;
    this.counted = counted;
  }

  /**
   * Where a room's label and tokens go, with that many tokens in it. The answer is cached.
   * @param {string} room
   * @param {number} tokens
   */
  inRoom(room, tokens) {
    const key = `${tokens} ${room}`;
    const contents = this.#known.get(key) ?? this.#arrange(room, tokens);
    for (const spot of contents.spots) spot.radius = Math.max(LEAST_RADIUS, spot.radius);
    this.#known.set(key, contents);
    return contents;
  }

  /**
   * The outside has a label only to show its count.
   * @returns {Label | undefined}
   */
  outsideLabel() {
    const name = this.counted && this.names.get("outside");
    if (!name) return undefined;
    const variant = labelVariants(name, this.plan.unit * 0.8, true)[0];
    return { ...variant, counted: true, at: [variant.width / 2 + 3, variant.height / 2 + 2] };
  }

  /**
   * A free place outside, close to `near` and clear of the other token, which is at `taken`.
   * @param {Point} near
   * @param {number[]} used
   * @param {Spot} [taken]
   * @returns {Spot}
   */
  spotOutside(near, used, taken) {
    const { plan } = this;
    const walls = plan.wallsOf("outside");
    const label = this.outsideLabel();
    const offsets = Array.from({ length: 21 }, (_, index) => ((index - 10) * plan.token) / 4);
    const points = offsets.flatMap((dx) => offsets.map((dy) => [near[0] + dx, near[1] + dy]));
    const freeRadius = (/** @type {Point} */ at) =>
      Math.min(
        plan.freeRadius(at, walls, used),
        ...[...at, plan.size[0] - at[0], plan.size[1] - at[1]].map((edge) => edge - 1),
        taken ? distance(at, taken.at) - taken.radius - 2 : Infinity,
        label ? distanceToLabel(at, label) : Infinity,
        plan.token,
      );
    const spots = points
      .filter((at) => plan.isIn(at, "outside"))
      .map((at) => ({ at, radius: freeRadius(at) }));
    const spot = maxBy(spots, ({ at, radius }) => radius - distance(at, near) / 8) ?? { at: near, radius: 0 };
    return { at: spot.at, radius: Math.max(LEAST_RADIUS, spot.radius) };
  }

  /**
   * Places in a room, the most central first.
   * @param {string} room
   * @returns {Spot[]}
   */
  #spots(room) {
    const { plan } = this;
    const walls = plan.wallsOf(room);
    const { left, top, width, height } = bounds(plan.floors.get(room)?.[0] ?? []);
    const grid = Array.from({ length: SAMPLES ** 2 }, (_, index) => [
      left + (width * (index % SAMPLES)) / SAMPLES,
      top + (height * Math.floor(index / SAMPLES)) / SAMPLES,
    ]);
    // A corridor may be too narrow for the grid to hit, but it has doorsteps.
    const doorsteps = walls.map((wall) => plan.doorstep(wall, room, plan.street));
    const centre = [left + width / 2, top + height / 2];
    const all = walls.map((wall) => wall.id);
    return [...grid.filter((point) => plan.isIn(point, room)), ...doorsteps]
      .map((at) => ({ at, merit: plan.freeRadius(at, walls, all) - distance(at, centre) / 5 }))
      .sort((a, b) => b.merit - a.merit)
      .map(({ at }) => ({ at, radius: plan.freeRadius(at, walls) }));
  }

  /**
   * Tries each way to write the room's name, from the fullest, until one leaves the tokens enough room.
   * @param {string} room
   * @param {number} tokens
   * @returns {RoomContents}
   */
  #arrange(room, tokens) {
    const { plan, counted } = this;
    const spots = this.#spots(room);
    const walls = plan.wallsOf(room);
    const name = this.names.get(room);
    const alone = tokens ? placeTokens(spots, tokens, plan.token) : [];
    if (!name) return { spots: alone };

    const variants = labelVariants(name, plan.unit, counted);
    for (const variant of variants) {
      const fits = (/** @type {Spot} */ { at, radius }) =>
        radius >= Math.min(variant.height, variant.width) / 2 - 2 &&
        walls.every((wall) => this.#isClear({ ...variant, at }, wall));
      if (!tokens) {
        const at = spots.find(fits)?.at;
        if (at) return { label: { ...variant, at, counted }, spots: [] };
        continue;
      }
      const places = spots.filter(fits);
      // The label is tried at each side and corner of the room, which leaves the middle for the tokens.
      const extremes = DIRECTIONS.map(([dx, dy]) =>
        maxBy(places, ({ at }) => at[0] * dx + at[1] * dy - distance(at, spots[0].at) / 3),
      );
      // Just above the token is the most natural place, if the room is large.
      const above = [spots[0].at[0], spots[0].at[1] - plan.token - variant.height / 2];
      const tries = [maxBy(places, ({ at }) => -distance(at, above)), ...extremes].flatMap((place) => {
        if (!place) return [];
        const label = { ...variant, at: place.at, counted };
        const left = spots.map(({ at, radius }) => ({
          at,
          radius: Math.min(radius, distanceToLabel(at, label)),
        }));
        return [{ label, spots: placeTokens(left, tokens, plan.token) }];
      });
      const found = maxBy(tries, (tried) => tried.spots[0].radius);
      if (found && found.spots[0].radius >= Math.max(LEAST_RADIUS, alone[0].radius * LEAST_SHARE))
        return found;
    }
    // The room is tiny. Its letter may touch a wall, but is never under a token.
    const labels = spots.map(({ at, radius }) => ({ ...variants[variants.length - 1], at, counted, radius }));
    const isFree = (/** @type {Label} */ label) =>
      alone.every(({ at, radius }) => distanceToLabel(at, label) >= Math.max(LEAST_RADIUS, radius));
    return { label: maxBy(labels.filter(isFree), (label) => label.radius), spots: alone };
  }

  /**
   * Whether a label touches neither a wall nor its number.
   * @param {LabelVariant & {at: Point}} label
   * @param {import("./plan.js").PlanWall} wall
   */
  #isClear(label, { from, along, middle, length }) {
    if (distanceToLabel(middle, label) < this.plan.badge * 0.85) return false;
    const gap = 2.5 * this.plan.unit;
    for (let walked = 0; walked <= length; ) {
      const away = distanceToLabel([from[0] + along[0] * walked, from[1] + along[1] * walked], label);
      if (away < gap) return false;
      walked += Math.max(1, away - gap);
    }
    return true;
  }
}
