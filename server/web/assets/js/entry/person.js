// Signing out, and the "Not me" button by which any page offers it.

import { go, reload } from "../core/address.js";
import { call } from "../core/api.js";
import { context, isPupil } from "../core/context.js";
import { giveTabTo } from "../core/storage.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { closeAlertsBut, forgetAlerts } from "../inbox/alerts.js";
import { button } from "../parts/buttons.js";

/**
 * Leaves nothing of the reader's in this tab or on the screen. Their other tabs reload as their sockets
 * close.
 */
export async function clearReaderFromTab() {
  giveTabTo("");
  await closeAlertsBut([]);
}

export const signOut = () => call("DELETE /sessions").finally(forgetAlerts).then(clearReaderFromTab);

/**
 * After the reload, the page asks who is there, and then goes on at the same address. After a pupil, the next
 * child is shown the class's names instead, since the address may be of the last one's game.
 */
export const signOutAndReload = () => signOut().then(isPupil() ? () => go("/join", "replace") : reload);

/**
 * @param {string} [name] What the page calls the reader, if not by their own name.
 * @param {string} [style]
 */
export const notMeButton = (name, style = "link") =>
  context.me &&
  button("not-me", signOutAndReload, { style, words: t("not-me", { name: name || playerName(context.me) }) });

/**
 * Says whom the page takes the reader for, and offers to change that.
 * @param {string} [key]
 * @param {string} [name]
 */
export const readerNote = (key = "playing-as", name = context.me ? playerName(context.me) : "") =>
  context.me && h("p", {}, t(key, { name }), " ", notMeButton(name));
