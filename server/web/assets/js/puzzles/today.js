// Today's puzzle, by the reader's own clock, and its card for other pages. Such a page needs the words and
// styles `today`, and `read_todays_puzzle` among its reads.

import { board } from "../board/board.js";
import { call, getHouse } from "../core/api.js";
import { url } from "../core/context.js";
import { setCookie } from "../core/storage.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { icon } from "../parts/buttons.js";

/** @typedef {{card: Schemas["PuzzleCard"], house: House}} Today */

export const TICK = "M1.5 8.5l2-2 3 3 6-7 2 2-8 9z";
export const FLAME = "M8 0c1 4 6 6 6 10.5a6 5.5 0 0 1-12 0C2 8 3 6.5 4.5 5c0 2 .5 3 1.5 3C7 6 6 3 8 0z";

/**
 * Tells the server how far this device's clock is from UTC. It is in a cookie, so that the next page can hold
 * the right day's puzzle. Call it before a request whose day matters, since a tab can stay open for long.
 */
export const tellServerOfClock = () => setCookie("utc_offset", String(-new Date().getTimezoneOffset()));

/** This device's date, such as `2026-03-01`. */
const localDate = () =>
  new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** A page that was made before the server knew the clock may hold another day's card, which is not used. */
export async function getDailyCard() {
  tellServerOfClock();
  const card = await call("GET /puzzles/daily");
  return card.progress.today === localDate() ? card : call("GET /puzzles/daily");
}

/** @returns {Promise<Today>} */
export async function loadToday() {
  const card = await getDailyCard();
  return { card, house: await getHouse(card.puzzle.house_id) };
}

/**
 * Such as "Catch the Gangster in 2 moves". Only the solver's own moves are counted.
 * @param {{role: Role, depth: number}} puzzle
 */
export const goalText = ({ role, depth }) => t(`puzzle-goal-${role}`, { count: Math.ceil(depth / 2) });

/**
 * A link with the puzzle's position. Once the puzzle has been tried, it leads on to other puzzles.
 * @param {Today} today
 */
export function todayCard({ card: { puzzle, progress }, house }) {
  const { daily_solved: solved, days } = progress;
  const state = solved === null ? goalText(puzzle) : t(solved ? "today-solved" : "today-missed");
  return h(
    "a",
    {
      class: classes("today", solved && "solved"),
      href: url(solved === null ? "/puzzles/daily" : "/puzzles"),
    },
    h("div", { class: "picture", "aria-hidden": "true" }, board({ house, moves: puzzle.moves, small: true })),
    h(
      "div",
      { class: "today-words" },
      h("strong", {}, t("daily-puzzle")),
      h("span", { class: "today-state" }, solved && icon(TICK), state),
      days > 0 && h("span", { class: "today-days" }, icon(FLAME), t("today-days", { count: days })),
      h("span", { class: "today-next" }, t(solved === null ? "today-solve" : "today-more")),
    ),
  );
}
