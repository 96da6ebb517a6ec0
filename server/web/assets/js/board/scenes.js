// The picture of each ending, which shows why the game is over. These are its still parts, and scenes.css
// brings them in one after another.

import { h } from "../core/view.js";
import { otherRole } from "../roles.js";
import { flat, GOLD, INK, line, OUTLINED, oval, solid, star, tube, WHITE } from "./art.js";
import { between, coordinates, outlinePath, roundedPath, step } from "./geometry.js";
import { route } from "./routes.js";
import { tokenTransform } from "./tokens.js";

/** @typedef {import("./exits.js").Ending} Ending */
/** @typedef {import("./plan.js").Plan} Plan */

const ROPE = "#e0a955";
const IRON = "#aab4c4";

const PADLOCK = [
  tube("M-4 0V-4A4 4 0 0 1 4-4V0", IRON, 1.8),
  solid(GOLD, "M-7-2H7V6Q7 8 5 8H-5Q-7 8-7 6Z"),
  flat(INK, `${oval(0, 1.8, 1.6)}M-.8 2H.8V5.8H-.8Z`),
];

const BARS = "M-6.4 12V-12.6M6.4 12V-12.6M0 12V-14";
const CAGE = h(
  "g",
  { class: "cage" },
  tube("M-11.5 12V-5Q-11.5-14 0-14T11.5-5V12M0-14V-16", IRON, 0.8),
  line(BARS, INK, 0.9),
  line(BARS, IRON, 0.4),
  solid(IRON, "M-13 11H13V13.5H-13Z"),
);

/** What each ending puts into the loser's and the winner's hands, in the measures of a figure. */
const PROPS = {
  caught: {
    gangster: h(
      "g",
      { class: "coils" },
      tube("M-6 4.2Q0 6.4 6 4.2M-6.2 6.4Q0 8.6 6.2 6.4M-5.6 8.6Q0 10.6 5.6 8.6", ROPE, 1.1),
    ),
  },
  escaped: {
    sheriff: CAGE,
    gangster: h(
      "g",
      { class: "loot" },
      solid("#d9b06a", "M9.5 2 8 0H14L12.5 2Q17.5 6 15.5 10.5H6.5Q4.5 6 9.5 2Z"),
      flat(INK, star(11, 6.8, 2.6)),
    ),
  },
  trapped: { gangster: CAGE },
  cornered: {
    gangster: h(
      "g",
      { class: "white-flag" },
      tube("M-6.5 8-9-14", "#8a5a36", 0.6),
      solid(WHITE, "M-9-14Q-12-12-14-13.5T-19-13L-18-6Q-15.5-8-13-6.5T-8.2-7Z"),
    ),
  },
};

/** @param {Ending} ending @param {Role} role */
export const sceneProp = ({ reason }, role) =>
  h(
    "g",
    { class: "prop decor", ...OUTLINED },
    /** @type {Partial<Record<Role, View>>} */ (PROPS[reason])[role],
  );

const RAYS = h("path", { class: "glory", d: star(0, 0, 18, 12, 0.72) });

/**
 * The rays behind the winner.
 * @param {import("./placement.js").Spot} spot
 */
export const glory = ({ at, radius }) =>
  h("g", { class: "decor", style: `transform: ${tokenTransform(at, radius)}` }, RAYS);

/**
 * Fades all but the space where the game was decided.
 * @param {Plan} plan
 * @param {Ending} ending
 */
export function spotlight(plan, { space }) {
  const floor = plan.floors.get(space);
  const rings = floor ? [plan.frame, ...floor] : [...plan.floors.values()].flat();
  return h("path", { class: "veil decor", d: outlinePath(rings) });
}

/**
 * A lasso from the Sheriff to a Gangster who ran into him, or else a padlock on each wall of the loser's space.
 * @param {Plan} plan
 * @param {Ending} ending
 * @param {Record<Role, import("./placement.js").Spot>} spots
 */
export function sceneCause(plan, { reason, winner, space }, spots) {
  const attributes = { class: `finale decor ${reason}`, ...OUTLINED };
  if (reason === "caught") {
    const [from, to] = [winner, otherRole(winner)].map((role) =>
      step(spots[role].at, [0, 1], spots[role].radius / 2),
    );
    // In the street, the rope may have to go around the house.
    const way = route(plan, space, from, to, plan.street / 2);
    const { radius } = spots[winner];
    const sag = step(between(from, to, 0.5), [0, 1], radius / 2);
    const d = way.length > 2 ? roundedPath(way, plan.street) : roundedPath([from, sag, to], Infinity);
    const width = radius / 8;
    return h("g", attributes, h("g", { class: "lasso" }, line(d, INK, width + 2), line(d, ROPE, width)));
  }
  const walls = plan.wallsOf(space);
  const locks = walls.map(({ middle, length }, index) =>
    h(
      "g",
      { transform: `translate(${coordinates(middle)}) scale(${Math.min(1.1 * plan.unit, length / 18)})` },
      h("g", { class: "padlock", style: `--turn: ${index / walls.length}` }, PADLOCK),
    ),
  );
  return h("g", attributes, locks);
}
