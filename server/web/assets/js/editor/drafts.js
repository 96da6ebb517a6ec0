// Unsaved houses, as files. Each tab has its own, and the browser keeps the latest of each person's tabs.

import { remembered } from "../core/storage.js";

const KEPT = 10;
const tabDraft = remembered("draft", /** @type {string | null} */ (null), "tab");
const allDrafts = remembered("drafts", /** @type {string[]} */ ([]));
/** The first release kept one draft for all tabs. */
const firstReleaseDraft = remembered("draft", "");

/** The newest first. */
export const drafts = () =>
  [...new Set([...allDrafts.get(), firstReleaseDraft.get()])].filter((text) => text.trim());

/** What this tab was editing, or else the latest draft. */
export const lastDraft = () => tabDraft.get() ?? drafts()[0] ?? "";

/**
 * Remembers what this tab shows, for a reload, without adding it to the drafts.
 * @param {string} text
 */
export const noteOpened = (text) => tabDraft.set(text);

/**
 * Puts `text` in the place of `before`. If two tabs began from the same draft, both results are kept.
 * @param {string} before
 * @param {string} text
 */
export function replaceDraft(before, text) {
  // The list may be longer than `KEPT` after a guest's drafts have joined an account's. None of those is
  // dropped.
  const kept = Math.max(KEPT, drafts().length);
  const others = drafts().filter((draft) => draft !== before && draft !== text);
  allDrafts.set([text, ...others].filter((draft) => draft.trim()).slice(0, kept));
  firstReleaseDraft.set("");
}
