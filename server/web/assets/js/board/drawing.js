// A position as a picture. A wall that can still be crossed is thin and has a number. A used one is
// bricked up and has none, so late in a game the few numbers that are left stand out.

import { classes, h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { moverOf, ROLES, spaceOf } from "../roles.js";
import { oval } from "./art.js";
import { ringsAndArrows, shadedSpaces } from "./drawings.js";
import { endingOf, lastWays } from "./exits.js";
import { figure } from "./figures.js";
import { coordinates, distance, outlinePath, roundedPath, segmentPath, step } from "./geometry.js";
import { doorPath } from "./ground.js";
import { hazardTape, warningSign } from "./last-way.js";
import { LINE_HEIGHT } from "./placement.js";
import { glory, sceneCause, sceneProp, spotlight } from "./scenes.js";
import { tokenTransform } from "./tokens.js";

/**
 * `aimed` is the wall that a click, or letting go of the token, would choose. A board that is not `rich` is
 * plain, and has nothing of the class `decor`.
 * @typedef {import("./board.js").BoardProps & {aimed?: number, rich: boolean}} BoardProps
 */
/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {import("./placement.js").Spot} Spot */
/** @typedef {import("../roles.js").Crossing} Crossing */

/** A token with a smaller radius is only a head on a disc of its colour, so that it is still easy to find. */
const WHOLE_FIGURE_PX = 12.5;
/** The puffs on both sides of a wall that slams, for a wall that runs from left to right. */
const DUST = [1, -1]
  .map((side) => oval(0, 15 * side, 6) + oval(-11, 11 * side, 4) + oval(11, 12 * side, 4.5))
  .join("");

/**
 * @param {import("./board.js").Layout} layout
 * @param {BoardProps} props
 * @param {Crossing[]} crossed
 * @param {Spot[]} spots The tokens' places, or none in an empty house.
 */
export function boardPicture({ tokens, furnishings }, props, crossed, spots) {
  const { plan, placement } = tokens;
  const { house, moves = [], winner, rich, small, poster, drawings = [], verdicts = {} } = props;
  const spaces = spots.map((_, index) => spaceOf(crossed, ROLES[index]));
  const ending = rich && winner ? endingOf(house, moves, winner) : undefined;
  // A worksheet gives no hints, and a finished game needs no warnings.
  const warnings = winner === undefined && !props.size ? lastWays(house, moves) : new Map();
  const colourOf = (/** @type {string} */ space) =>
    space !== "outside" && `tint-${plan.tints.get(space)} on-${furnishings.get(space)?.floor}`;

  const floors = [...plan.floors].map(([room, rings]) =>
    h("path", {
      class: classes(
        "floor",
        colourOf(room),
        props.lit?.includes(room) && "lit",
        warnings.has(room) && "warned",
      ),
      d: outlinePath(rings),
    }),
  );
  const street =
    props.lit?.includes("outside") &&
    h("path", { class: "lit", d: outlinePath([plan.frame, ...[...plan.floors.values()].flat()]) });
  const trails = spots.map(({ at }, index) =>
    tokens.trail(crossed, ROLES[index], at).map((way, age) => {
      const d = roundedPath(way, tokens.gap(ROLES[index]));
      return h("path", { class: `trail ${ROLES[index]} age-${age}`, d });
    }),
  );
  const labelOf = (/** @type {string} */ space) => {
    const tokenCount = spaces.filter((taken) => taken === space).length;
    return space === "outside" ? placement.outsideLabel() : placement.inRoom(space, tokenCount).label;
  };
  const labels = [...plan.floors.keys(), "outside"].map((space) => {
    const label = labelOf(space);
    const unusedWalls = plan.wallsOf(space).filter(({ id }) => !moves.includes(id)).length;
    return label && drawLabel(label, unusedWalls, colourOf(space));
  });
  const marked = small ? [] : [...warnings];
  const posts = new Set(plan.walls.flatMap((wall) => [wall.from, wall.to].map(coordinates)));
  const scenery = (/** @type {View[]} */ ...parts) =>
    h("g", { "aria-hidden": "true", class: "scenery" }, parts);
  return [
    scenery(
      street,
      floors,
      ending && !small && !poster && spotlight(plan, ending),
      rich && marked.map(([space, way]) => hazardTape(plan, space, way)),
      trails,
      ending && glory(spots[ROLES.indexOf(ending.winner)]),
      labels,
      shadedSpaces(plan, drawings),
      marked.map(([space, way]) => warningSign(plan, space, way, labelOf(space), spots)),
      !!props.premove && drawPremove(plan, props.premove, crossed),
    ),
    plan.walls.map((wall) => drawWall(plan, wall, props, crossed, warnings)),
    scenery(
      h("path", { class: "posts", d: [...posts].map((post) => `M${post}h0.01`).join("") }),
      ending && !small && sceneCause(plan, ending, { gangster: spots[0], sheriff: spots[1] }),
      spots.map((spot, index) => drawToken(ROLES[index], spot, props, warnings.has(spaces[index]), ending)),
      ringsAndArrows(placement, drawings),
      Object.entries(verdicts).map(([wall, verdict]) =>
        drawVerdict(plan, plan.walls[Number(wall) - 1], verdict),
      ),
    ),
  ];
}

/**
 * @param {Role} role
 * @param {Spot} spot
 * @param {BoardProps} props
 * @param {boolean} hasOneWay
 * @param {import("./exits.js").Ending | undefined} ending
 */
function drawToken(
  role,
  { at, radius },
  { moves = [], winner, rich, small, poster, size },
  hasOneWay,
  ending,
) {
  const hasWon = role === winner;
  // A ring marks the player to move, and once the game is over the winner.
  const ring = winner === undefined ? role === moverOf(moves.length) && !small : hasWon;
  /** @type {import("./figures.js").Mood} */
  let mood = hasOneWay ? "worried" : "calm";
  if (winner) mood = hasWon ? "glad" : "sad";
  const isTiny = !poster && !size && (small || radius < WHOLE_FIGURE_PX);
  return h(
    "g",
    {
      class: classes("token", role, winner && (hasWon ? "won" : "lost"), rich && !isTiny && "whole"),
      style: `transform: ${tokenTransform(at, radius)}`,
    },
    ring && h("circle", { class: "ring", r: 12.5 }),
    isTiny && h("circle", { class: "disc", r: 11 }),
    // A scene and a run each move a group of their own. Two animations of one group would be slow.
    h("g", { class: "pose" }, h("g", { class: "stride" }, figure(role, rich ? mood : "calm"))),
    ending && sceneProp(ending, role),
  );
}

/**
 * A tag next to a wall's number: "+7" wins in seven moves, "−4" loses in four, and "+?" is only estimated to win.
 * It lies on the wall, where it hides no room's name.
 * @param {Plan} plan
 * @param {import("./plan.js").PlanWall} wall
 * @param {import("./board.js").WallVerdict} verdict
 */
function drawVerdict(plan, wall, { wins, exact, plies }) {
  const words = (wins ? "+" : "−") + (exact ? (plies ?? "") : "?");
  const size = plan.badge * 0.8;
  const [width, height] = [size * (0.6 * words.length + 0.5), size * 1.3];
  const isLevel = Math.abs(wall.along[0]) > Math.abs(wall.along[1]);
  const hasRoomBeside = isLevel && wall.length > 2 * (plan.badge + width);
  const offset = hasRoomBeside ? [plan.badge + width * 0.4, 0] : [0, plan.badge + height * 0.25];
  const at = step(wall.middle, offset, 1);
  return h(
    "g",
    {
      class: classes("verdict", wins && "good", !exact && "estimate"),
      transform: `translate(${coordinates(at)})`,
      "font-size": size,
    },
    h("rect", { x: -width / 2, y: -height / 2, width, height, rx: size / 4 }),
    h("text", {}, words),
  );
}

/**
 * An arrow through a wall, out of the space of the player who waits.
 * @param {Plan} plan
 * @param {number} id
 * @param {Crossing[]} crossed
 */
function drawPremove(plan, id, crossed) {
  const wall = plan.walls[id - 1];
  const from = spaceOf(crossed, moverOf(crossed.length + 1));
  const behind = plan.doorstep(wall, from, plan.badge);
  const ahead = [0, 1].map((axis) => (wall.middle[axis] - behind[axis]) / distance(behind, wall.middle));
  const head = 7 * plan.unit;
  const neck = step(wall.middle, ahead, plan.badge + head);
  const corners = [
    step(neck, wall.along, head),
    step(neck, ahead, head * 1.3),
    step(neck, wall.along, -head),
  ];
  return h(
    "g",
    { class: "premove-arrow" },
    h("path", { class: "shaft", d: segmentPath(step(wall.middle, ahead, -plan.badge - head), neck) }),
    h("path", { class: "head", d: outlinePath([corners]) }),
  );
}

/**
 * A space's name, and under it perhaps how many of its walls are unused.
 * @param {import("./placement.js").Label} label
 * @param {number} unusedWalls
 * @param {string | false} colour The classes that give its floor's colour.
 */
function drawLabel({ at, lines, size, width, height, counted }, unusedWalls, colour) {
  const y = (/** @type {number} */ index) => (index + 0.5) * size * LINE_HEIGHT - height / 2;
  const wide = size * (unusedWalls > 9 ? 1.5 : 1.2);
  const high = size * LINE_HEIGHT;
  return h(
    "g",
    { class: classes("label", colour), transform: `translate(${coordinates(at)})`, "font-size": size },
    h("rect", { x: -width / 2 - 2, y: -height / 2, width: width + 4, height, rx: size / 2 }),
    lines.map((text, index) => h("text", { y: y(index) }, text)),
    counted &&
      h(
        "g",
        { class: classes("count", !unusedWalls && "none"), transform: `translate(0 ${y(lines.length)})` },
        h("rect", { x: -wide / 2, y: -high / 2, width: wide, height: high, rx: 2 }),
        h("text", {}, unusedWalls),
      ),
  );
}

/**
 * Two rows of bricks, the second laid half a brick later.
 * @param {Plan} plan
 * @param {import("./plan.js").PlanWall} wall
 */
function courses({ unit }, { from, to, along }) {
  const across = [-along[1], along[0]];
  const rows = [1, -1].map((side) => {
    const start = step(from, along, side > 0 ? 0 : 5 * unit);
    return segmentPath(step(start, across, 2 * side * unit), step(to, across, 2 * side * unit));
  });
  return h("path", { class: "courses decor", d: rows.join("") });
}

/**
 * A wall's two halves and its dust, which show only while motion.js slams it.
 * @param {Plan} plan
 * @param {import("./plan.js").PlanWall} wall
 */
function slamParts({ unit }, { middle, along: [x, y], length }) {
  const half = length / 2;
  return h(
    "g",
    { class: "decor scenery", transform: `matrix(${[x, y, -y, x, ...middle]})` },
    [0, 180].map((angle) =>
      h(
        "g",
        { transform: `rotate(${angle}) translate(${-half})` },
        h("path", { class: "leaf", d: `M0 0H${half}` }),
      ),
    ),
    h("g", { transform: `scale(${unit})` }, h("path", { class: "dust", d: DUST })),
  );
}

/**
 * @param {Plan} plan
 * @param {import("./plan.js").PlanWall} wall
 * @param {BoardProps} props
 * @param {Crossing[]} crossed
 * @param {Map<string, number>} warnings The spaces that have one wall left, each with that wall.
 */
function drawWall(plan, wall, props, crossed, warnings) {
  const { id, from, to, middle, along, length, between } = wall;
  const used = crossed.find(({ wall }) => wall === id);
  const isLegal = props.legal?.includes(id);
  const isPremovable = props.premovable?.includes(id);
  const isPremove = id === props.premove;
  const mark = props.marks?.[id];
  const style = classes(
    "wall",
    isLegal && "legal",
    isPremovable && "premovable",
    isPremove && "premove",
    id === props.aimed && "aimed",
    used && `used ${used.role}`,
    used && used === crossed.at(-1) && "last",
    mark,
  );
  const whole = segmentPath(from, to);
  const inset = Math.min(length / 4, 7 * plan.unit);
  // The numbers of walls that cannot be crossed now are smaller, so that the legal ones stand out.
  const r = plan.badge * (isLegal || isPremove || mark ? 1 : 0.8);
  const number = h(
    "g",
    {
      class: "number",
      transform: `translate(${coordinates(middle)})`,
      "font-size": r * (id > 99 ? 0.9 : 1.2),
    },
    h("circle", { r }),
    h("text", {}, id),
  );
  const isBuilt = props.rich && !props.small;
  const parts = used
    ? [
        h(
          "g",
          { class: "brickwork" },
          h("path", { class: "bricks", d: whole }),
          !props.small && h("path", { class: "mortar", d: whole }),
          isBuilt && courses(plan, wall),
        ),
        isBuilt && crossed.slice(-2).includes(used) && slamParts(plan, wall),
      ]
    : [
        h("path", { class: "glow", d: segmentPath(step(from, along, inset), step(to, along, -inset)) }),
        h("path", { class: "open", d: whole }),
        props.rich &&
          (isLegal || isPremove) &&
          h("path", { class: "open-door decor", d: doorPath(plan, wall) }),
        r > 0 && number,
      ];
  if (props.small || props.still) return h("g", { class: style }, parts);

  const [one, other] = between.map((space) => spaceName(props.house, space));
  const role = moverOf(crossed.length + (isPremovable ? 1 : 0));
  const beyond = between[0] === spaceOf(crossed, role) ? other : one;
  const key = (isLegal && "wall-legal") || (isPremovable && "wall-premovable") || "wall-between";
  const words = used
    ? t("wall-used", { wall: id, role: used.role })
    : t(key, { wall: id, one, other, to: beyond });
  const warned = between
    .filter((space) => warnings.get(space) === id)
    .map((space) => t("wall-last-way", { space: spaceName(props.house, space) }));
  const isOpen = isLegal || isPremovable;
  const attributes = {
    class: style,
    "data-wall": id,
    role: isOpen ? "button" : "img",
    // A wall stays focusable while it cannot be crossed, so that a keyboard player does not lose the focus.
    tabindex: isOpen ? 0 : !!props.onCross && -1,
    "aria-label": [words, mark && t(`wall-${mark}`), ...warned].filter(Boolean).join(", "),
    "aria-pressed": isPremovable && String(isPremove),
  };
  return h("g", attributes, parts);
}
