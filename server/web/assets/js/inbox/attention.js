// Tells the server whether anybody is looking, so that it pushes what an open page would not get across.

import { Scope } from "../core/scope.js";

const IDLE_MS = 120_000;
const TOUCHES = ["pointerdown", "pointermove", "keydown", "wheel"];

/** @param {Link} link */
export function reportAttention(link) {
  const idling = new Scope();
  let looking = !document.hidden;
  const report = () => link.send({ type: "attention", looking });
  const set = (/** @type {boolean} */ now) => {
    if (now === looking) return;
    looking = now;
    report();
  };
  const stir = () => {
    set(!document.hidden);
    idling.end();
    idling.after(IDLE_MS, () => set(false));
  };
  for (const type of TOUCHES) addEventListener(type, stir, { capture: true, passive: true });
  document.addEventListener("visibilitychange", stir);
  // A new socket counts as looked at.
  link.onOpen(() => looking || report());
  stir();
}
