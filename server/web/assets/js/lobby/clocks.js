// The usual clocks, and those that people type.

/** The clocks that have a button. The terminal offers them too, so that its players meet the browser's. */
export const CLOCKS = [
  { initial_s: 60, increment_s: 1 },
  { initial_s: 180, increment_s: 2 },
  { initial_s: 300, increment_s: 3 },
  { initial_s: 600, increment_s: 5 },
];

/** What a game without a clock can allow for each move. */
export const DAYS = [1, 3, 7, 14];

/**
 * A clock as it stands in its two text fields.
 * @typedef {{minutes: string, increment: string}} TypedClock
 */

/** @param {TimeControl | undefined} clock @returns {TypedClock} */
export const typedClock = (clock) =>
  clock
    ? { minutes: String(clock.initial_s / 60), increment: String(clock.increment_s) }
    : { minutes: "", increment: "" };

/**
 * Two empty fields mean no clock.
 * @param {TypedClock} typed
 */
export const clockOf = ({ minutes, increment }) =>
  minutes || increment
    ? { initial_s: Math.round(Number(minutes) * 60), increment_s: Number(increment) }
    : null;

/**
 * Which radio button a typed clock selects: its index in `CLOCKS`, "" for no clock, or "custom".
 * @param {TypedClock} typed
 */
export function clockChoice(typed) {
  const clock = clockOf(typed);
  if (!clock) return "";
  const index = CLOCKS.findIndex(
    (usual) => usual.initial_s === clock.initial_s && usual.increment_s === clock.increment_s,
  );
  return index < 0 ? "custom" : String(index);
}
