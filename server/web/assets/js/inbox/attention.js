// Tells the server whether anybody is looking at this page. If nobody is, the server sends a push alert
// instead of relying on the page.

import { Scope } from "../core/scope.js";

const IDLE_MS = 120_000;
const ACTIVITY_EVENTS = ["pointerdown", "pointermove", "keydown", "wheel"];

/** @param {Link} link */
export function reportAttention(link) {
  const idleTimer = new Scope();
  let looking = !document.hidden;
  const report = () => link.send({ type: "attention", looking });
  const setLooking = (/** @type {boolean} */ now) => {
    if (now === looking) return;
    looking = now;
    report();
  };
  const onActivity = () => {
    setLooking(!document.hidden);
    idleTimer.end();
    idleTimer.after(IDLE_MS, () => setLooking(false));
  };
  for (const type of ACTIVITY_EVENTS) addEventListener(type, onActivity, { capture: true, passive: true });
  document.addEventListener("visibilitychange", onActivity);
  // The server assumes that somebody is looking at a new socket.
  link.onOpen(() => {
    if (!looking) report();
  });
  onActivity();
}
