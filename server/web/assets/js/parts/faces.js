// The portraits of the computer's six levels. Each plays both roles, so none is green or red.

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
} from "../board/art.js";

const GLASS = "#c9efff";

/** @param {string} colour */
const backdrop = (colour) => flat(colour, "M-9-15H9Q15-15 15-9V9Q15 15 9 15H-9Q-15 15-15 9V-9Q-15-15-9-15Z");

/** Shoulders, ears and a blank face. @param {string} coat @param {string} skin */
const bust = (coat, skin) => [
  solid(coat, "M-10 14.6Q-9.5 8.5 0 8.5T10 14.6Z"),
  solid(skin, pair(7.6, 2.6, 1.6)),
  solid(skin, oval(0, 2, 7.6, 7.8)),
];

const EYES = flat(INK, pair(3.1, 2, 1, 1.3));

const FACES = [
  // The Rookie, with a propeller on his cap.
  [
    backdrop("#ffe9a3"),
    bust("#4aa8f0", "#ffd9b0"),
    solid("#e8912d", "M-7.8 1-7.5-3H7.5L7.8 1 5.5-1.6 3.5-.4 1.5-1.8-1-.4-3-1.8-5.5-1Z"),
    solid("#4aa8f0", "M-7.8-2.6C-7.5-11.5 7.5-11.5 7.8-2.6Z"),
    solid(WHITE, "M-3-2.6Q-3-7.5 0-9.2 3-7.5 3-2.6Z"),
    solid(GOLD, `M0-9.2V-11.8${pair(2.9, -11.8, 2.9, 1)}`),
    EYES,
    flat("#d98a4e", pair(5.4, 4.4, 0.45) + pair(4.2, 5, 0.45)),
    solid(WHITE, "M-2.8 5.6H2.8Q2.4 8.2 0 8.2T-2.8 5.6Z"),
  ],
  // The Lookout, with her binoculars.
  [
    backdrop("#bfe6ff"),
    solid("#3b2a2a", pair(8.6, -6, 4) + oval(0, -0.5, 8.6, 8.4)),
    flat("#3b2a2a", oval(0, -0.5, 8.2, 8)),
    bust("#ffb02e", "#b97a50"),
    solid("#3b2a2a", "M-7.8 0Q-7-7.5 0-7.5T7.8 0Q3-2 0-4.8-3-2-7.8 0Z"),
    line("M-8.2-4-5.4-7.4M8.2-4 5.4-7.4", GOLD, 1.5),
    solid("#40508f", `M-2 .5H2V2.5H-2Z${pair(4.2, 1.5, 3.8)}`),
    solid(GLASS, pair(4.2, 1.5, 2.6)),
    flat(INK, oval(-3.6, 1.6, 1.3) + oval(4.8, 1.6, 1.3)),
    solid(WHITE, "M-2.2 6.6H2.2Q0 10-2.2 6.6Z"),
  ],
  // The Tracker, in a fur hat with a tail.
  [
    backdrop("#ffd3ad"),
    tube("M7-5Q12.5-2 11.2 7", "#b98a5a", 3.4),
    line("M9.3-.6 12.3-1.8M9.9 2.6H13.2M9.7 5.8 12.8 6.4", "#4d3425", 1.3),
    bust("#8a6a45", "#eab887"),
    solid("#4d3425", "M-7.6 2Q-6 6 0 4.6 6 6 7.6 2 8.5 11.5 0 12.5-8.5 11.5-7.6 2Z"),
    line("M-1.8 7Q0 8.2 1.8 7", WHITE, 0.9),
    solid("#b98a5a", "M-8.6-1.5Q-10.5-11 0-11T8.6-1.5L6-2.6 4.4-1.4 2-2.8 0-1.6-2-2.8-4.4-1.4-6-2.6Z"),
    line("M-5-7.5-4.6-5.5M-1.5-8.8V-6.8M2-7.5V-5.5M5.2-8 5-6", "#7d5633"),
    flat(INK, pair(3.1, 1.9, 1)),
    line("M-5 .2-1.8.8M5 .2 1.8.8", INK, 1),
  ],
  // The Detective, with her magnifying glass.
  [
    backdrop("#dcd3ff"),
    solid(INK, "M-8.5-3H8.5Q11 5 9 9H-9Q-11 5-8.5-3Z"),
    bust("#d9b06a", "#ffe0c2"),
    line("M-4.5 9.5 0 14 4.5 9.5"),
    solid("#d9b06a", "M-8-3C-8-13 8-13 8-3L11.5-1Q0-3-11.5-1Z"),
    line("M-3.5-9.4-4.5-3.2M3.5-9.4 4.5-3.2M0-10V-3.4M-6.6-6.6H6.6", "#96692c", 0.7),
    solid("#96692c", pair(1.6, -11.2, 1.6, 1)),
    tube("M6.5 5.5 10.5 11", "#7a4526", 1.4),
    solid(GOLD, oval(3.6, 2, 4.4)),
    solid(GLASS, oval(3.6, 2, 3.3)),
    flat(INK, oval(-3.4, 2, 1, 1.3) + oval(3.6, 2, 1.7, 2.1)),
    flat(WHITE, oval(4.2, 1.2, 0.6)),
    line("M-3.2 6.4Q-1.2 8 .8 7.2"),
  ],
  // The Marshal, in a peaked cap and dark glasses.
  [
    backdrop("#9fc2f2"),
    bust("#27407e", "#a86c45"),
    solid(GOLD, `M-10.5 12.5-5.5 9.4-4.6 11-9.6 14ZM10.5 12.5 5.5 9.4 4.6 11 9.6 14Z`),
    solid("#27407e", "M-7.5-4-10.5-8.5Q0-15.5 10.5-8.5L7.5-4Z"),
    solid(GOLD, "M-7.6-4.6H7.6V-2.8H-7.6Z"),
    solid(INK, "M-7.8-2.8H7.8Q0 1.2-7.8-2.8Z"),
    flat(GOLD, star(0, -8.2, 2.8)),
    solid(INK, "M-6.4.6H6.4Q6.4 4.4 3.6 4.4T.8 1.4H-.8Q-.8 4.4-3.6 4.4T-6.4.6Z"),
    line("M-4.8 2.6-3.6 1.4M2.4 2.6 3.6 1.4", GLASS, 0.6),
    line("M-2.6 6.4Q0 8 2.8 6.2"),
  ],
  // The Mastermind, with a monocle and a high collar.
  [
    backdrop("#4a3585"),
    solid(GOLD, "M-5 13-12.5 4.5-4 7H4L12.5 4.5 5 13Z"),
    solid(
      WHITE,
      "M-7 3-12 1-9.5-1.5-13-5.5-8.5-6-9.5-11-4.5-9.2-2.5-13.4.5-10 4.5-13 5.5-9 10.5-10.5 9-6 13-5 9.5-1.5 12 1 7 3Z",
    ),
    bust("#8a63e0", "#f3d2b8"),
    solid(WHITE, "M-2.2 8.2Q0 7.4 2.2 8.2L0 13.5Z"),
    solid(GOLD, oval(3.3, 1.8, 3)),
    flat(GLASS, oval(3.3, 1.8, 2.1)),
    flat(INK, pair(3.2, 2, 1)),
    line("M-5.6-1-1.5.6M1.2-2.2Q3.5-4.2 6-2.4", INK, 1.1),
    line("M6 3.4Q8 8 6.5 12", GOLD, 0.6),
    line("M-3.4 5.4Q-1 7.4 2.4 6.2"),
  ],
];

/**
 * A level's portrait: a square, 2rem wide unless a style sheet says otherwise.
 * @param {number} level From 1 to 6.
 */
export const face = (level) =>
  fixedPicture(
    "svg",
    { class: "face", viewBox: "-15 -15 30 30", "aria-hidden": "true", ...OUTLINED },
    FACES[level - 1],
  );
