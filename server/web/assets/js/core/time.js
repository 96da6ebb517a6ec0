// The time by which clocks and countdowns are shown. It stands still while the server has paused.

let lostMs = 0;
/** @type {number | undefined} */
let stoppedAt;

/** Monotonic milliseconds. */
export const playTime = () => stoppedAt ?? performance.now() - lostMs;

export function stopTime() {
  stoppedAt = playTime();
}

export function startTime() {
  lostMs = performance.now() - playTime();
  stoppedAt = undefined;
}
