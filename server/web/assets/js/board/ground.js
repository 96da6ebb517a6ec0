// All that no move changes: the garden, the floors, the furniture and the walls with their doors. It is
// drawn once for each layout, and lies in a layer of its own, so that a move does not paint it again.

import { h } from "../core/view.js";
import { OUTLINED } from "./art.js";
import { PIECES } from "./furniture.js";
import { coordinates, distance, distanceToSegment, outlinePath, segmentPath, step } from "./geometry.js";
import { distanceToLabel } from "./placement.js";

/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {import("./placement.js").Spot} Spot */
/** @typedef {Map<string, import("./furniture.js").Furnishing>} Furnishings */

/** Each floor's pattern: the width and height of its tile, its lines, and its darker patches. */
const PATTERNS = {
  planks: [64, 20, "M0 .5H64M0 10.5H64M12 .5v10M44 10.5v10", ""],
  tiles: [24, 24, "", "M0 0H12V24H24V12H0Z"],
  parquet: [24, 12, "M0 0 12 12 24 0M.5 0V12M12 0V12", ""],
  carpet: [18, 18, "", "M4.5 2 7 4.5 4.5 7 2 4.5ZM13.5 11 16 13.5 13.5 16 11 13.5Z"],
  stone: [40, 28, "M0 .5H40M0 14.5H40M.5 0V14M22 0V14M10 14V28M33 14V28", "M10 14H33V28H10Z"],
  grass: [58, 46, "M8 12 6 7M10 12V6M12 12 14 7M38 36 36 31M40 36V30M42 36 44 31M45 12V9M20 35V32", ""],
};
/** Furniture that would be smaller than this radius is left out, since nobody could tell what it is. */
const LEAST_RADIUS = 7;
const DIAGONALS = [
  [1, 1],
  [-1, -1],
  [-1, 1],
  [1, -1],
];

/** Patterns are found by ids, which no two boards may share. */
let groundCount = 0;

/**
 * Path data for the door in the middle of a wall.
 * @param {Plan} plan
 * @param {import("./plan.js").PlanWall} wall
 */
export function doorPath({ unit }, { middle, along, length }) {
  const half = Math.min(length * 0.3, 22 * unit);
  return segmentPath(step(middle, along, -half), step(middle, along, half));
}

/** @param {keyof PIECES} name @param {Spot} spot */
const drawPiece = (name, { at, radius }) =>
  h("g", { transform: `translate(${coordinates(at)}) scale(${radius / 10})` }, PIECES[name]);

/**
 * Up to `count` places in a room's corners, clear of its walls, their numbers and its name.
 * @param {import("./placement.js").Placement} placement
 * @param {string} room
 * @param {number} count
 */
function freeCorners(placement, room, count) {
  const { plan } = placement;
  const walls = plan.wallsOf(room);
  const { label } = placement.inRoom(room, 0);
  const corners = plan.floors.get(room)?.[0] ?? [];
  // Opposite corners come first, so that two pieces balance each other.
  const inTurn = [0, 1].flatMap((parity) => corners.filter((_, index) => index % 2 === parity));
  for (let radius = 14 * plan.unit; radius >= LEAST_RADIUS * plan.unit; radius *= 0.8) {
    const reach = radius + 6 * plan.unit;
    /** @type {Spot[]} */
    const spots = [];
    const isFree = (/** @type {Point} */ at) =>
      plan.freeRadius(at, walls) > radius * 1.15 &&
      (!label || distanceToLabel(at, label) > radius * 1.15) &&
      spots.every((spot) => distance(spot.at, at) > 5 * radius) &&
      plan.isIn(at, room);
    for (const corner of inTurn) {
      const at = DIAGONALS.map((direction) => step(corner, direction, reach)).find(isFree);
      if (at && spots.length < count) spots.push({ at, radius });
    }
    if (spots.length) return spots;
  }
  return [];
}

/**
 * Trees and bushes, scattered over the lawn beyond the street.
 * @param {Plan} plan
 */
function garden(plan) {
  const walls = plan.wallsOf("outside");
  const spacing = 52 * plan.unit;
  const plants = [];
  for (let row = 0; row * spacing < plan.size[1]; row++) {
    for (let column = 0; column * spacing < plan.size[0]; column++) {
      // This looks random, but gives every reader the same garden.
      const chance = (/** @type {number} */ salt) =>
        Math.abs(Math.sin(row * 37 + column * 91 + salt) * 97) % 1;
      const at = [column, row].map((index, axis) => (index + 0.25 + chance(axis) / 2) * spacing);
      const isTree = chance(2) > 0.5;
      const radius = (isTree ? 19 : 11) * plan.unit;
      const isClear =
        at.every((length, axis) => length > radius && length < plan.size[axis] - radius) &&
        walls.every(({ from, to }) => distanceToSegment(at, from, to) > plan.street * 0.8 + radius);
      if (isClear && chance(3) > 0.35 && plan.isIn(at, "outside")) {
        plants.push(drawPiece(isTree ? "tree" : "bush", { at, radius }));
      }
    }
  }
  return plants;
}

/**
 * @param {import("./placement.js").Placement} placement
 * @param {Furnishings} furnishings
 */
export function groundPicture(placement, furnishings) {
  const { plan } = placement;
  const id = `ground-${++groundCount}`;
  const patterns = Object.entries(PATTERNS).map(([floor, [width, height, lines, patches]]) =>
    h(
      "pattern",
      {
        id: `${id}-${floor}`,
        width,
        height,
        patternUnits: "userSpaceOnUse",
        patternTransform: `scale(${plan.unit})`,
      },
      h("path", { class: "joints", d: lines }),
      h("path", { class: "patches", d: patches }),
    ),
  );
  const patterned = (/** @type {string} */ floor, /** @type {string} */ d) => [
    h("path", { class: `flooring on-${floor}`, d }),
    h("path", { fill: `url(#${id}-${floor})`, d }),
  ];
  const whole = (/** @type {import("./plan.js").PlanWall[]} */ walls) =>
    walls.map(({ from, to }) => segmentPath(from, to)).join("");
  const [outerWalls, allWalls] = [whole(plan.wallsOf("outside")), whole(plan.walls)];
  const doors = plan.walls.map((wall) => doorPath(plan, wall));
  const furniture = [...furnishings].map(([room, { pieces }]) =>
    freeCorners(placement, room, pieces.length).map((spot, index) => drawPiece(pieces[index], spot)),
  );
  return h(
    "svg",
    { viewBox: `0 0 ${plan.size.join(" ")}`, style: `--unit: ${plan.unit}px`, "fill-rule": "evenodd" },
    patterns,
    h("path", { fill: `url(#${id}-grass)`, d: outlinePath([plan.frame]) }),
    h("path", { class: "verge", d: outerWalls, "stroke-width": plan.street * 1.4 + 3 * plan.unit }),
    h("path", { class: "pavement", d: outerWalls, "stroke-width": plan.street * 1.4 }),
    [...furnishings].map(([room, { floor }]) => patterned(floor, outlinePath(plan.floors.get(room) ?? []))),
    h("g", { class: "furniture", "fill-rule": "nonzero", ...OUTLINED }, furniture, garden(plan)),
    h("path", { class: "shade", d: allWalls }),
    h("path", { class: "timber", d: allWalls }),
    h("path", { class: "plaster", d: allWalls }),
    h("path", { class: "door-frames", d: doors.join("") }),
    h("path", { class: "doors", d: doors.join("") }),
  );
}
