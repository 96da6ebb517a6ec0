// The parts of a plan that do not move: floors, room names, walls and junctions.

import { svg } from "../dom.js";
import { coordinates, outlinePath, step } from "./geometry.js";

/** @typedef {import("./plan.js").Plan} Plan */

/** About how wide a letter of a room's name is. */
const LETTER_PX = 6.6;

/** @param {Plan} plan */
export const drawFloors = (plan) =>
  new Map(
    [...plan.floors].map(([id, rings]) => [id, svg("path", { class: "floor", d: outlinePath(rings) })]),
  );

/** Each room's name where it fits, and otherwise its id. @param {Plan} plan @param {House} house */
export function drawLabels(plan, house) {
  const label = (/** @type {Schemas["Room"]} */ room) => {
    const [{ at }, walls] = [plan.spots(room.id)[0], plan.wallsOf(room.id)];
    const fits = (/** @type {string} */ text) =>
      [-1, -0.5, 0.5, 1].every((side) => {
        const end = step(at, [side, 0], (text.length * LETTER_PX) / 2);
        return plan.isIn(end, room.id) && plan.roomAt(end, walls) > 1;
      });
    const text = [room.name ?? room.id, room.id].find(fits) ?? [...room.id][0];
    return svg("text", { class: "label", x: at[0], y: at[1] }, text);
  };
  return new Map(house.rooms.map((room) => [room.id, label(room)]));
}

/** A wall, with a doorway that shows once it is used. @param {Plan} plan @param {import("./plan.js").Stretch} wall */
export function drawWall(plan, { id, from, to, middle, along, length }) {
  const line = (/** @type {Point} */ a, /** @type {Point} */ b) => `M${coordinates(a)}L${coordinates(b)}`;
  const door = Math.min(length * 0.3, plan.badge + plan.street * 0.2);
  const inset = Math.min(length / 4, 7);
  const r = plan.badge;
  const number = svg(
    "g",
    {
      class: "number",
      transform: `translate(${coordinates(middle)})`,
      "font-size": r * (id > 99 ? 0.9 : 1.15),
    },
    svg("circle", { r }),
    svg("rect", {
      x: -r * 0.88,
      y: -r * 0.88,
      width: r * 1.76,
      height: r * 1.76,
      rx: 2,
      transform: "rotate(45)",
    }),
    svg("text", {}, id),
  );
  return svg(
    "g",
    {},
    svg("path", { class: "glow", d: line(step(from, along, inset), step(to, along, -inset)) }),
    svg("path", { class: "whole", d: line(from, to) }),
    svg("path", {
      class: "opened",
      d: line(from, step(middle, along, -door)) + line(step(middle, along, door), to),
    }),
    r > 0 && number,
  );
}

/** A post wherever walls meet, which shows where each begins and ends. @param {Plan} plan */
export function drawJunctions(plan) {
  const points = new Set(plan.walls.flatMap((wall) => [wall.from, wall.to].map(coordinates)));
  return svg("path", { class: "junctions", d: [...points].map((point) => `M${point}h0.01`).join("") });
}
