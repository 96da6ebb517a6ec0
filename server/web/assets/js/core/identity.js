// Who the reader is. The cookie decides, and another tab or device can change that at any time.
//
// A page hears of such a change in three ways. Its socket is closed when its token is revoked. Another tab
// stores the id of its new reader. And the page asks the server whenever somebody comes back to it.

import { isActing, whenIdle } from "./actions.js";
import { go, isLeaving } from "./address.js";
import { call, refusalCode } from "./api.js";
import { context, isPupil } from "./context.js";
import { forgetPlayer, remembered, switchToReader, transferValues } from "./storage.js";
import { byId } from "./view.js";
import { playerName, t } from "./words.js";

/** @type {Promise<Player> | undefined} */
let pendingGuest;
const playerEvents = new EventTarget();
/** The id of the player who used this browser last, or "". */
const lastReader = remembered("reader", "");
/** The id of the pupil who used this browser last. The server tells nobody outside a class that they exist. */
const lastPupil = remembered("pupil", "");

/** The player whose cookie the browser has now, or null. */
const whoAmI = () =>
  call("GET /me").catch((error) => (refusalCode(error) === "token_required" ? null : Promise.reject(error)));

/**
 * Makes `me` the reader of this page, which was opened by a visitor.
 * @param {Player} me
 */
export function setMe(me) {
  context.me = me;
  switchToReader();
  lastReader.set(me.id);
  byId("account-link").textContent = playerName(me);
  Object.assign(byId("not-me-button"), { hidden: false, textContent: t("not-me", { name: playerName(me) }) });
  playerEvents.dispatchEvent(new Event("player"));
  return me;
}

/**
 * Calls `listener` once: now, or when a visitor becomes a guest on this page.
 * @param {() => unknown} listener
 */
export function whenPlayer(listener) {
  if (context.me) listener();
  else playerEvents.addEventListener("player", listener, { once: true });
}

/**
 * Another tab may have made a guest since this page was opened, and then no second one is made.
 * @param {string} [name]
 */
async function findOrMakeGuest(name) {
  const existing = await whoAmI();
  if (existing) return setMe(existing);
  const { player } = await call("POST /guests", { body: { name: name?.trim() || undefined } });
  return setMe(player);
}

/**
 * Makes the reader a guest, unless they are somebody already. Calls that overlap share one guest.
 * @param {string} [name]
 */
export async function ensurePlayer(name) {
  if (context.me) return context.me;
  pendingGuest ??= findOrMakeGuest(name).finally(() => (pendingGuest = undefined));
  return pendingGuest;
}

/** Whether the browser's cookie is no longer that of `context.me`. False while the server cannot say. */
export async function hasReaderChanged() {
  const current = await whoAmI().catch(() => context.me);
  return current?.id !== context.me?.id;
}

/** Whether the reader may use a site for members. If they no longer may, `call` reloads the page. */
export const isLetIn = () =>
  call("GET /me/settings").then(
    () => true,
    (error) => refusalCode(error) === "token_required",
  );

/** Loads a page for whoever is here now. A pupil's own page would be refused to them, so it is left. */
export async function showNewReader() {
  if (isPupil()) go((await whoAmI().catch(() => null)) ? "/" : "/join", "replace");
  else location.reload();
}

/** Reloads a page whose reader has been signed out, or has become somebody else. */
export async function checkIdentity() {
  // Signing in or out is an action, which loads the right page by itself.
  await whenIdle();
  if (!context.me || document.hidden || isLeaving() || !(await hasReaderChanged())) return;
  if (isActing()) await checkIdentity();
  else await showNewReader();
}

/**
 * Tidies what the browser stores for its previous player. If they have deleted themselves on another device,
 * it is removed. If the server does not know them at all, it goes to the present reader.
 */
async function checkLastReader() {
  const last = lastReader.get();
  const id = context.me?.id ?? "";
  const wasPupil = last === lastPupil.get();
  if (isPupil()) lastPupil.set(id);
  if (last === id || context.outside) return;
  try {
    if (last && !wasPupil && (await call("GET /players/{id}", { path: { id: last } })).kind === "deleted") {
      forgetPlayer(last);
    }
  } catch (error) {
    if (refusalCode(error) !== "player_not_found") return;
    transferValues(last, context.me?.id ?? "");
  }
  lastReader.set(context.me?.id ?? "");
}

checkLastReader();
addEventListener("focus", checkIdentity);
document.addEventListener("visibilitychange", checkIdentity);
addEventListener("storage", () => lastReader.get() !== context.me?.id && checkIdentity());
