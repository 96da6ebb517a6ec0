// Who the reader is. The cookie decides, and another tab or device can change that at any time.

import { isActing } from "./actions.js";
import { call, codeOf, get } from "./api.js";
import { context } from "./context.js";
import { byId } from "./view.js";
import { playerName } from "./words.js";

const CHECK_MS = 15_000;

/** @type {Promise<Player> | undefined} */
let becoming;

/** @returns {Promise<Player | null>} */
const whoAmI = () =>
  get("/me").catch((error) => (codeOf(error) === "token_required" ? null : Promise.reject(error)));

/** @param {Player} me */
export function setMe(me) {
  context.me = me;
  byId("account-link").textContent = playerName(me);
  return me;
}

/** @param {string} [name] */
const become = async (name) =>
  setMe((await whoAmI()) ?? (await call("POST", "/guests", { name: name?.trim() || undefined })).player);

/** Makes the reader a guest, unless they are somebody already. Calls that overlap share one guest. @param {string} [name] */
export async function ensurePlayer(name) {
  if (context.me) return context.me;
  becoming ??= become(name).finally(() => (becoming = undefined));
  return becoming;
}

/** Reloads a page whose reader has been signed out, or has become somebody else. */
export async function checkIdentity() {
  // Signing in or out is an action too, and sees to the page itself.
  if (!context.me || document.hidden || isActing()) return;
  const me = await whoAmI().catch(() => context.me);
  if (me?.id !== context.me.id && !isActing()) location.reload();
}

addEventListener("focus", checkIdentity);
document.addEventListener("visibilitychange", checkIdentity);
setInterval(checkIdentity, CHECK_MS);
