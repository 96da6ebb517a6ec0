// The time by which clocks and countdowns are shown. It stands still while the server has paused
// or is away.

/** How long time has stood still in all. */
let lostMs = 0;
/** @type {number | undefined} */
let stoppedAt;

/**
 * Milliseconds since the page was opened, without the server's pauses. Changing the device's date does not
 * affect it.
 */
export const playTime = () => stoppedAt ?? performance.now() - lostMs;

/** When the page's first answers were read, which is about when the page had come. */
export function firstAnswersTime() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return navigation?.responseStart ?? playTime();
}

export function stopTime() {
  stoppedAt = playTime();
}

export function startTime() {
  lostMs = performance.now() - playTime();
  stoppedAt = undefined;
}
