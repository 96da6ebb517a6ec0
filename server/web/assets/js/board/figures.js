// The two characters. Without colour, the Gangster is a round cap and a mask, and the Sheriff a wide hat
// with a star.

import { h } from "../core/view.js";
import {
  fixedPicture,
  flat,
  GOLD,
  INK,
  line,
  OUTLINED,
  oval,
  pair,
  solid,
  star,
  tube,
  WHITE,
} from "./art.js";

/** @typedef {"calm" | "worried" | "glad" | "sad"} Mood */

const COATS = { gangster: "#22b066", sheriff: "#e5402f" };
const MASK = "#3d3860";
const SKINS = { gangster: "#ffd9b0", sheriff: "#f6c496" };

/** @type {Record<Mood, View>} */
const MOUTHS = {
  calm: line("M-2.2 7Q1 8.6 3.4 6.2"),
  worried: solid(INK, oval(0, 7.6, 1.1)),
  glad: solid(WHITE, "M-3.4 6H3.4Q3 9 0 9T-3.4 6Z"),
  sad: line("M-2.4 8.3Q0 6.2 2.4 8.3"),
};

/** @type {Record<Mood, string>} */
const ARMS = {
  calm: "M-4 5.5-6.6 8M4 5.5 6.6 8",
  worried: "M-4 5.5-7.4 6.4M4 5.5 7.4 6.4",
  glad: "M-4 5.5-9.4 1.6M4 5.5 9.4 1.6",
  sad: "M-4 5.5-5.4 8.8M4 5.5 5.4 8.8",
};

/** @param {Mood} mood */
const gangsterHead = (mood) => [
  solid(MASK, "M-8 1.5-11.6-.2-10.6 2.4-11.2 5Z"),
  solid(SKINS.gangster, oval(0, 2.6, 8.2, 7.8)),
  solid(MASK, "M-8.2-1.5H8.2V3Q5 6.2 0 3.6-5 6.2-8.2 3Z"),
  mood === "glad"
    ? line("M-5.4 2.4Q-3.7 0-2 2.4M2 2.4Q3.7 0 5.4 2.4", WHITE, 1.2)
    : [
        flat(WHITE, pair(3.7, 1.7, 2.1, mood === "calm" ? 1.6 : 2)),
        flat(INK, mood === "calm" ? oval(-3, 1.7, 1) + oval(4.4, 1.7, 1) : pair(3.5, 2.1, 0.85)),
      ],
  solid(COATS.gangster, "M-8.6-1.4C-13-6-6.5-11.4 1-10.8 7-10.4 10.6-6.5 8.4-2.6Z"),
  line("M0-10.6Q-4.5-8-4.6-3.5M0-10.6Q3.6-8.5 4-5", "#12814a"),
  solid("#12814a", "M-3.5-1.8Q3-6.4 9.4-4 12.4-2.6 11.2-1.2 5-.4-3.5-1.8Z"),
  solid("#12814a", oval(0, -10.8, 1.4, 0.9)),
  MOUTHS[mood],
];

/** @param {Mood} mood */
const sheriffHead = (mood) => [
  solid(SKINS.sheriff, pair(7.8, 3, 1.5) + oval(0, 2.8, 7.8, 7.8)),
  flat(SKINS.sheriff, oval(0, 2.8, 7.4, 7.4)),
  mood === "glad"
    ? line("M-4.8 2.6Q-3.4.6-2 2.6M2 2.6Q3.4.6 4.8 2.6", INK, 1.1)
    : [mood !== "calm" && solid(WHITE, pair(3.3, 2, 1.9)), flat(INK, pair(3.3, 2.1, 1, 1.25))],
  h("g", { transform: "translate(0 1.2) scale(.8 1)" }, mood !== "calm" && MOUTHS[mood]),
  solid(
    "#7a4526",
    mood === "sad"
      ? "M0 4.6Q5 3.6 5.6 9 3 6.6 0 6.4-3 6.6-5.6 9-5 3.6 0 4.6Z"
      : "M0 4.8Q2.2 3.6 4 5.2 5.4 6 6.6 4.6 6 8.6 0 6.8-6 8.6-6.6 4.6-5.4 6-4 5.2-2.2 3.6 0 4.8Z",
  ),
  solid(COATS.sheriff, "M-6.8-3-5.8-9.6Q-5.2-12-2.6-11.2 0-10.2 2.6-11.2 5.2-12 5.8-9.6L6.8-3Z"),
  solid("#c42b20", "M-11.6-5.6Q-8-2.6 0-3.4 8-2.6 11.6-5.6 12 .4 0-.3-12 .4-11.6-5.6Z"),
  h("path", { fill: GOLD, "stroke-width": 0.5, d: star(0, -6.2, 3.9) }),
];

const HEADS = { gangster: gangsterHead, sheriff: sheriffHead };

/** What each wears over its coat: a burglar's stripes, and a belt with a neckerchief. */
const CLOTHES = {
  gangster: line("M-3.7 6.2H3.7M-3.8 8.2H3.8", WHITE, 0.9),
  sheriff: [line("M-4 8.6H4", INK, 1.2), flat(GOLD, `${oval(0, 8.6, 1.1, 0.9)}M-2.6 4.5H2.6L0 7.2Z`)],
};

/** @type {Map<string, View>} */
const figures = new Map();

/**
 * A whole character, within about 12 of its middle. The style sheet shrinks the head on to the trunk, or on
 * a plain board shows the head alone.
 * @param {Role} role
 * @param {Mood} mood
 */
export function figure(role, mood = "calm") {
  const key = `${role} ${mood}`;
  const leg = (/** @type {number} */ side) =>
    h("g", { class: "leg" }, tube(`M${2.1 * side} 9v2.3h${1.2 * side}`, "#54507a", 1.5));
  const parts = figures.get(key) ?? [
    h(
      "g",
      { class: "trunk" },
      leg(-1),
      leg(1),
      tube(ARMS[mood], COATS[role], 1.7),
      solid(COATS[role], "M-3.8 3H3.8Q5 7 4.4 9.8H-4.4Q-5 7-3.8 3Z"),
      CLOTHES[role],
    ),
    h(
      "g",
      { class: "head" },
      HEADS[role](mood),
      mood === "worried" && solid("#9fdcff", "M10 0Q13.5 5.5 10 5.5T10 0Z"),
    ),
  ];
  figures.set(key, parts);
  return fixedPicture("g", { class: `character ${mood}`, ...OUTLINED }, parts);
}

const EMBLEMS = { gangster: gangsterHead("calm"), sheriff: sheriffHead("calm") };

/**
 * A role's head, to stand beside text.
 * @param {Role} role
 */
export const emblem = (role) =>
  fixedPicture(
    "svg",
    { class: `emblem ${role}`, viewBox: "-12.2 -12.4 24.4 24", "aria-hidden": "true", ...OUTLINED },
    EMBLEMS[role],
  );
