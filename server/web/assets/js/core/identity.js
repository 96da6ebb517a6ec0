// Who the reader is. The cookie decides, and another tab or device can change that at any time.

import { isActing } from "./actions.js";
import { call, codeOf } from "./api.js";
import { context } from "./context.js";
import { forgetPlayer, handOver, remembered, welcomeReader } from "./storage.js";
import { byId } from "./view.js";
import { playerName, t } from "./words.js";

const CHECK_MS = 15_000;

/** @type {Promise<Player> | undefined} */
let becoming;
const arrival = new EventTarget();
const lastReader = remembered("reader", "");

/** The player whose cookie the browser has now, or null. */
const whoAmI = () =>
  call("GET /me").catch((error) => (codeOf(error) === "token_required" ? null : Promise.reject(error)));

/** @param {Player} me */
export function setMe(me) {
  context.me = me;
  welcomeReader();
  lastReader.set(me.id);
  byId("account-link").textContent = playerName(me);
  Object.assign(byId("not-me-button"), { hidden: false, textContent: t("not-me", { name: playerName(me) }) });
  arrival.dispatchEvent(new Event("player"));
  return me;
}

/**
 * Calls `listener` once: now, or when a visitor becomes a guest on this page.
 * @param {() => unknown} listener
 */
export function whenPlayer(listener) {
  if (context.me) listener();
  else arrival.addEventListener("player", listener, { once: true });
}

/** @param {string} [name] */
const become = async (name) =>
  setMe(
    (await whoAmI()) ?? (await call("POST /guests", { body: { name: name?.trim() || undefined } })).player,
  );

/**
 * Makes the reader a guest, unless they are somebody already. Calls that overlap share one guest.
 * @param {string} [name]
 */
export async function ensurePlayer(name) {
  if (context.me) return context.me;
  becoming ??= become(name).finally(() => (becoming = undefined));
  return becoming;
}

/** While the server cannot say, the reader is taken to be who they were. */
export const hasChanged = async () => (await whoAmI().catch(() => context.me))?.id !== context.me?.id;

/** Whether the server lets the reader past its door. Asking reloads a page that it has shut out. */
export const isLetIn = () =>
  call("GET /me/settings").then(
    () => true,
    (error) => codeOf(error) === "token_required",
  );

/** Reloads a page whose reader has been signed out, or has become somebody else. */
export async function checkIdentity() {
  // Signing in or out is an action too, and sees to the page itself.
  if (!context.me || document.hidden || isActing()) return;
  if ((await hasChanged()) && !isActing()) location.reload();
}

/**
 * Whoever was here last may have deleted themselves on another device, and then what the browser keeps
 * for them goes too. If the server no longer knows them at all, it goes to whoever is here now.
 */
async function checkLastReader() {
  const last = lastReader.get();
  const id = context.me?.id ?? "";
  if (last === id || context.outside) return;
  try {
    if (last && (await call("GET /players/{id}", { path: { id: last } })).kind === "deleted") {
      forgetPlayer(last);
    }
  } catch (error) {
    if (codeOf(error) !== "player_not_found") return;
    handOver(last, context.me?.id ?? "");
  }
  lastReader.set(context.me?.id ?? "");
}

checkLastReader();
addEventListener("focus", checkIdentity);
document.addEventListener("visibilitychange", checkIdentity);
setInterval(checkIdentity, CHECK_MS);
