// The time by which clocks and countdowns are shown. It stands still while the server has paused.

/** How long time has stood still in all. */
let lostMs = 0;
/** @type {number | undefined} */
let stoppedAt;

/**
 * Milliseconds since the page was opened, without the server's pauses. Changing the device's date does not
 * affect it.
 */
export const playTime = () => stoppedAt ?? performance.now() - lostMs;

export function stopTime() {
  stoppedAt = playTime();
}

export function startTime() {
  lostMs = performance.now() - playTime();
  stoppedAt = undefined;
}
