// Unsaved houses, as files. Each tab has its own, and the browser keeps the latest of each person's tabs.

import { remembered } from "../core/storage.js";

const KEPT = 10;
const own = remembered("draft", /** @type {string | null} */ (null), "tab");
const all = remembered("drafts", /** @type {string[]} */ ([]));
/** The first release kept one draft for all tabs. */
const single = remembered("draft", "");

/** The newest first. */
export const drafts = () => [...new Set([...all.get(), single.get()])].filter((text) => text.trim());

/** What this tab was editing, or else the latest draft. */
export const lastDraft = () => own.get() ?? drafts()[0] ?? "";

/**
 * Notes what the tab shows, though it holds no work of the reader's yet.
 * @param {string} text
 */
export const noteOpened = (text) => own.set(text);

/**
 * Puts `text` in the place of `before`. If two tabs began from the same draft, both results are kept.
 * @param {string} before
 * @param {string} text
 */
export function replaceDraft(before, text) {
  // There are more than usual after a guest's have joined an account's.
  const kept = Math.max(KEPT, drafts().length);
  const others = drafts().filter((draft) => draft !== before && draft !== text);
  all.set([text, ...others].filter((draft) => draft.trim()).slice(0, kept));
  single.set("");
}
