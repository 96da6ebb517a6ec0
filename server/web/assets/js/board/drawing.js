// A position as a picture. A wall that can still be crossed is thin and has a number. A used one is
// bricked up and has none, so late in a game the few numbers that are left stand out.

import { classes, h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { moverOf, ROLES, spaceOf } from "../roles.js";
import { figure } from "./figures.js";
import { coordinates, distance, outlinePath, roundedPath, step } from "./geometry.js";
import { LINE_HEIGHT } from "./placement.js";
import { tokenTransform } from "./tokens.js";

/**
 * `aimed` is the wall that a click, or letting go of the token, would choose.
 * @typedef {import("./board.js").BoardProps & {aimed?: number}} BoardProps
 */
/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {import("../roles.js").Crossing} Crossing */

/** @param {Point} a @param {Point} b */
const line = (a, b) => `M${coordinates(a)}L${coordinates(b)}`;

/**
 * @param {import("./tokens.js").Tokens} tokens
 * @param {BoardProps} props
 * @param {Crossing[]} crossed
 * @param {import("./placement.js").Spot[]} spots The tokens' places, or none in an empty house.
 */
export function boardPicture(tokens, props, crossed, spots) {
  const { plan, placement } = tokens;
  const mover = moverOf(crossed.length);
  const spaces = spots.map((_, index) => spaceOf(crossed, ROLES[index]));
  const floors = [...plan.floors].map(([room, rings]) =>
    h("path", {
      class: classes(`floor tint-${plan.tints.get(room)}`, props.lit?.includes(room) && "lit"),
      d: outlinePath(rings),
    }),
  );
  const trails = spots.map(({ at }, index) =>
    tokens.trail(crossed, ROLES[index], at).map((way, age) => {
      const d = roundedPath(way, tokens.gap(ROLES[index]));
      return h("path", { class: `trail ${ROLES[index]} age-${age}`, d });
    }),
  );
  const labels = [...plan.floors.keys(), "outside"].map((space) => {
    const tokenCount = spaces.filter((taken) => taken === space).length;
    const label = space === "outside" ? placement.outsideLabel() : placement.inRoom(space, tokenCount).label;
    const unusedWalls = plan.wallsOf(space).filter(({ id }) => !props.moves?.includes(id)).length;
    return label && drawLabel(label, unusedWalls, plan.tints.get(space));
  });
  const figures = spots.map(({ at, radius }, index) => {
    const role = ROLES[index];
    // A ring marks the player to move, and once the game is over the winner.
    const ring = props.winner === undefined ? role === mover && !props.small : role === props.winner;
    return h(
      "g",
      {
        class: classes("token", role, props.winner && (role === props.winner ? "won" : "lost")),
        style: `transform: ${tokenTransform(at, radius)}`,
      },
      ring && h("circle", { class: "ring", r: 12.5 }),
      figure(role),
    );
  });
  const posts = new Set(plan.walls.flatMap((wall) => [wall.from, wall.to].map(coordinates)));
  const scenery = (/** @type {View[]} */ ...parts) =>
    h("g", { "aria-hidden": "true", class: "scenery" }, parts);
  return [
    scenery(floors, trails, labels, !!props.premove && drawPremove(plan, props.premove, crossed)),
    plan.walls.map((wall) => drawWall(plan, wall, props, crossed)),
    scenery(h("path", { class: "posts", d: [...posts].map((post) => `M${post}h0.01`).join("") }), figures),
  ];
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
    h("path", { class: "shaft", d: line(step(wall.middle, ahead, -plan.badge - head), neck) }),
    h("path", { class: "head", d: outlinePath([corners]) }),
  );
}

/**
 * A space's name, and under it perhaps how many of its walls are unused.
 * @param {import("./placement.js").Label} label
 * @param {number} unusedWalls
 * @param {number | undefined} tint
 */
function drawLabel({ at, lines, size, width, height, counted }, unusedWalls, tint) {
  const y = (/** @type {number} */ index) => (index + 0.5) * size * LINE_HEIGHT - height / 2;
  const wide = size * (unusedWalls > 9 ? 1.5 : 1.2);
  const high = size * LINE_HEIGHT;
  return h(
    "g",
    { class: `label tint-${tint}`, transform: `translate(${coordinates(at)})`, "font-size": size },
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
 * @param {Plan} plan
 * @param {import("./plan.js").PlanWall} wall
 * @param {BoardProps} props
 * @param {Crossing[]} crossed
 */
function drawWall(plan, { id, from, to, middle, along, length, between }, props, crossed) {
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
  const whole = line(from, to);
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
  const parts = used
    ? [h("path", { class: "bricks", d: whole }), !props.small && h("path", { class: "mortar", d: whole })]
    : [
        h("path", { class: "glow", d: line(step(from, along, inset), step(to, along, -inset)) }),
        h("path", { class: "open", d: whole }),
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
  const isOpen = isLegal || isPremovable;
  const attributes = {
    class: style,
    "data-wall": id,
    role: isOpen ? "button" : "img",
    // A wall stays focusable while it cannot be crossed, so that a keyboard player does not lose the focus.
    tabindex: isOpen ? 0 : !!props.onCross && -1,
    "aria-label": mark ? `${words}, ${t(`wall-${mark}`)}` : words,
    "aria-pressed": isPremovable && String(isPremove),
  };
  return h("g", attributes, parts);
}
