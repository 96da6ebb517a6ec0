// The usual clocks, and those that people type.

/** Seconds to start with, and the increment. */
export const CLOCKS = [
  { initial_s: 60, increment_s: 1 },
  { initial_s: 180, increment_s: 2 },
  { initial_s: 300, increment_s: 3 },
  { initial_s: 600, increment_s: 5 },
];

/** What a game without a clock can allow for each move. */
export const DAYS = [1, 3, 7, 14];

/** @typedef {{minutes: string, increment: string}} Typed */

/** @param {TimeControl | undefined} clock @returns {Typed} */
export const asTyped = (clock) =>
  clock
    ? { minutes: String(clock.initial_s / 60), increment: String(clock.increment_s) }
    : { minutes: "", increment: "" };

/**
 * Two empty fields mean no clock.
 * @param {Typed} typed
 */
export const clockOf = ({ minutes, increment }) =>
  minutes || increment
    ? { initial_s: Math.round(Number(minutes) * 60), increment_s: Number(increment) }
    : null;

/**
 * Its place among the usual clocks, "" for none, or "custom".
 * @param {Typed} typed
 */
export function choiceOf(typed) {
  const clock = clockOf(typed);
  const index = CLOCKS.findIndex(
    (usual) => usual.initial_s === clock?.initial_s && usual.increment_s === clock.increment_s,
  );
  return !clock ? "" : index < 0 ? "custom" : String(index);
}
