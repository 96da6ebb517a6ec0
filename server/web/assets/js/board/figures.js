// The two roles' shapes, which tell them apart without colour.

import { h } from "../core/view.js";

const STAR = "M0.0 -10.8 3.4 -4.1 10.8 -2.9 5.5 2.4 6.7 9.8 0.0 6.4 -6.7 9.8 -5.5 2.4 -10.8 -2.9 -3.4 -4.1Z";
const MASK = "M-8-3.5Q0-5.5 8-3.5L7.5 1Q4 3.5 0 .8-4 3.5-7.5 1Z";

/**
 * A masked disc or a star, of radius 10.
 * @param {Role} role
 */
export function figure(role) {
  const eyes = [-3.8, 3.8].map((cx) => h("circle", { class: "eye", cx, cy: -1.2, r: 1.4 }));
  return role === "gangster"
    ? [h("circle", { class: "body", r: 9.5 }), h("path", { class: "mask", d: MASK }), eyes]
    : [h("path", { class: "body", d: STAR }), h("circle", { class: "eye", cy: 0.6, r: 2.4 })];
}

/**
 * A role's token, to stand beside text.
 * @param {Role} role
 */
export const emblem = (role) =>
  h("svg", { class: `emblem ${role}`, viewBox: "-12 -12 24 24", "aria-hidden": "true" }, figure(role));
