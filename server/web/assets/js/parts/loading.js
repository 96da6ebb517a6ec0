// What a page shows until it has what it cannot do without.

import { readWithRetries } from "../core/actions.js";
import { givenTitle } from "../core/title.js";
import { byId, draw, h } from "../core/view.js";
import { t } from "../core/words.js";
import { heading } from "./sections.js";

/**
 * Shows the page's heading until `read` succeeds. After a temporary error, it says so and tries again. Any
 * other refusal is thrown on, and frame.js shows it in place of the page.
 * @template T
 * @param {() => Promise<T>} read
 */
export async function loadPage(read) {
  const say = (/** @type {string} */ words) =>
    draw(byId("main"), [
      heading(givenTitle),
      h("p", { key: "loading", class: "soft", role: "status" }, words),
    ]);
  say(t("loading"));
  try {
    return await readWithRetries(read, (refusal) => say(`${refusal.message} ${t("retrying")}`));
  } catch (error) {
    draw(byId("main"), null);
    throw error;
  }
}
