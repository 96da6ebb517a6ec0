// How a move looks: the run, and the wall that slams shut behind the runner. The position is drawn in full
// before any of this begins, so the next move never waits for it. Only transforms and opacity are
// animated, which a browser can do without painting the board again for each frame.

import { distance } from "./geometry.js";
import { CROSSING_MS, RUN_MS, SLAM_MS } from "./timing.js";
import { tokenTransform } from "./tokens.js";

/**
 * Each token's latest slide. Asking the token for it would make the browser work out all styles in mid-draw.
 * @type {WeakMap<Element, Animation>}
 */
const slides = new WeakMap();

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Moves a token along a path that has one or two legs. Of two, the first ends when the wall is crossed.
 * @param {Element} token
 * @param {Point[][]} legs
 * @param {number[]} radii The token's radius before and after.
 */
export function slide(token, legs, [before, after]) {
  const times = legs.length > 1 ? [0, CROSSING_MS / RUN_MS, 1] : [0, 1];
  const frames = legs.flatMap((way, leg) => {
    let length = 0;
    const walked = way.map((point, index) => {
      if (index > 0) length += distance(way[index - 1], point);
      return length;
    });
    return way.map((point, index) => {
      const share = length ? walked[index] / length : index / (way.length - 1);
      const offset = times[leg] + (times[leg + 1] - times[leg]) * share;
      return { transform: tokenTransform(point, before + (after - before) * offset), offset };
    });
  });
  slides.set(token, token.animate(frames, { duration: RUN_MS, easing: "cubic-bezier(.3, .15, .7, .85)" }));
}

/** @param {Element} token */
export const stopSliding = (token) => slides.get(token)?.cancel();

/**
 * Makes a character lean into its run, and take steps.
 * @param {Element} token
 * @param {number} direction 1 to the right, and -1 to the left.
 */
export function run(token, direction) {
  const pose = (/** @type {number} */ lift, /** @type {number} */ lean) =>
    `translateY(${-lift}px) rotate(${lean * direction}deg)`;
  const strides = [pose(0, 0), pose(2.5, 16), pose(0, 8), pose(2.5, 16), pose(0, 8), pose(2, -6), pose(0, 0)];
  token.querySelector(".stride")?.animate({ transform: strides }, RUN_MS);
  for (const [index, leg] of token.querySelectorAll(".leg").entries()) {
    leg.animate(
      { transform: ["none", `translate(${1.5 * direction}px, -2px)`] },
      { duration: RUN_MS / 6, iterations: 6, direction: index ? "alternate" : "alternate-reverse" },
    );
  }
}

/**
 * Keeps a trail from showing ahead of the runner who leaves it.
 * @param {Element | null} trail
 */
export function revealTrail(trail) {
  trail?.animate({ opacity: [0, 0.01] }, RUN_MS);
}

/**
 * Closes a wall that has just been used from both its ends, with a puff of dust.
 * @param {Element} wall
 */
export function slam(wall) {
  const frames = [
    { opacity: 1, transform: "scaleX(.05)" },
    { opacity: 1, transform: "scaleX(.25)", offset: CROSSING_MS / SLAM_MS, easing: "ease-in" },
    { opacity: 1, transform: "scaleX(1)" },
  ];
  for (const leaf of wall.querySelectorAll(".leaf")) leaf.animate(frames, SLAM_MS);
  wall.querySelector(".brickwork")?.animate({ opacity: [0, 0.01] }, SLAM_MS);
  wall
    .querySelector(".dust")
    ?.animate(
      { transform: ["scale(.4)", "scale(1.3)"], opacity: [1, 0.9, 0] },
      { delay: SLAM_MS, duration: 320, easing: "ease-out" },
    );
}
