// Keeps the screen from going dark, in browsers that allow it: newer ones, over HTTPS.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

function renew() {
  lock?.then((held) => held?.release());
  lock = undefined;
  if (!isWanted || document.hidden) return;
  // A device that is saving its battery refuses, and nothing more can be done.
  lock = navigator.wakeLock?.request("screen").catch(() => undefined);
}

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

// A hidden page loses its lock.
document.addEventListener("visibilitychange", renew);
