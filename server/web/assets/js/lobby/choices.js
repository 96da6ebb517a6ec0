// What the reader has chosen for a new game, and the request that it adds up to.

import { CLOCKS, clockChoice, clockOf, typedClock } from "./clocks.js";
import { houseTerm } from "./fields.js";

/** @typedef {"anybody" | "friend" | "challenge" | "computer"} Opponent */
/**
 * `house` is an id, the size of a fresh house, or `ANY_HOUSE`. With `rating` as "maybe", a search is rated if
 * both players can be, and no other game is.
 * @typedef {import("./clocks.js").TypedClock & {
 *   opponent: Opponent, house: string, role: string, level: string, days: string,
 *   duel: boolean, rating: string, headStart: boolean, audience: string
 * }} Setup
 */

/** Leaves the house to whoever is found. */
export const ANY_HOUSE = "any";
/** From this level up, a Gangster who has no head start seldom wins. */
const STRONG_LEVEL = 4;
const MOST_DAYS = "14";

/**
 * What a newcomer starts with. Against the computer, that is the weakest level in a small house where both
 * roles have a fair chance.
 * @param {Opponent} opponent
 */
function usualChoices(opponent) {
  const usual = { house: "cottage", role: "random", level: "1", days: MOST_DAYS, clock: "", start: "" };
  if (opponent === "computer") return { ...usual, house: "five-rooms", role: "gangster" };
  return opponent === "anybody" ? { ...usual, house: ANY_HOUSE, clock: "2" } : usual;
}

/**
 * The fields as they were last stored.
 * @param {Opponent} opponent
 * @param {Record<string, string>} stored
 */
export function fromStored(opponent, stored) {
  const last = { minutes: "", increment: "", rating: "maybe", ...usualChoices(opponent), ...stored };
  const { house, role, level, days, rating, clock, minutes, increment, start } = last;
  const typed =
    clock === "custom" ? { minutes, increment } : typedClock(clock ? CLOCKS[Number(clock)] : undefined);
  return { ...typed, opponent, house, role, level, days, rating, duel: false, headStart: start === "dealt" };
}

/**
 * What `fromStored` takes. A head start that was given for the level's sake is not carried over to another.
 * @param {Setup} setup
 * @returns {Record<string, string>}
 */
export function toStored(setup) {
  const { opponent, house, role, level, minutes, increment, days, headStart } = setup;
  const start = headStart && !needsHeadStart(setup) ? "dealt" : "";
  const always = { minutes, increment, clock: clockChoice(setup), start };
  // A house or a side that was wanted once would keep the reader from meeting most people the next time.
  return opponent === "anybody"
    ? { ...always, rating: setup.rating }
    : { ...always, house, role, level, days };
}

/** @param {Pick<Setup, "opponent" | "level" | "role">} setup */
export const needsHeadStart = ({ opponent, level, role }) =>
  opponent === "computer" && Number(level) >= STRONG_LEVEL && role !== "sheriff";

/**
 * Whether the reader asks for nothing that quick pairing could not give. Otherwise they open a lobby.
 * @param {Setup} setup
 */
export const isSearch = (setup) =>
  setup.opponent === "anybody" &&
  (setup.house === ANY_HOUSE || setup.rating === "yes") &&
  setup.role === "random" &&
  setup.audience === "anybody" &&
  (!!clockOf(setup) || setup.days === MOST_DAYS);

/** @param {Setup} setup @returns {Schemas["QuickPair"]} */
export const searchOf = (setup) => ({
  clock: clockOf(setup),
  head_start: setup.headStart,
  rated: setup.rating !== "no",
  flexible: setup.rating !== "yes",
});

/**
 * The terms of a lobby, a challenge or a game against the computer.
 * @param {Setup} setup
 * @param {number[]} opening
 */
export function termsOf(setup, opening) {
  const { opponent, house, role, days, duel, rating, headStart, audience } = setup;
  const clock = clockOf(setup);
  return /** @type {Schemas["Terms"]} */ ({
    ...houseTerm(house === ANY_HOUSE ? "medium" : house),
    ...(opening.length ? { opening } : { head_start: headStart }),
    role,
    clock,
    duel,
    rated: rating === "yes",
    private: opponent === "computer" ? audience === "link" : opponent !== "anybody",
    private_game: audience === "link",
    days_per_move: clock || opponent === "computer" ? undefined : Number(days),
    or_join: opponent === "anybody",
  });
}
