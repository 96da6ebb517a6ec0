// Modal dialogs. There is never more than one.

import { simpleStore } from "../core/store.js";
import { restControlUnderTap } from "../core/taps.js";
import { byId, h } from "../core/view.js";
import { t } from "../core/words.js";

/**
 * Shows `store` in a dialog, and ends its scope once that is closed.
 * @template S, E
 * @param {string} title
 * @param {import("../core/store.js").Store<S, E>} store
 * @param {(state: S, close: (value?: string) => void) => View} view
 * @returns {Promise<string>} The value that it was closed with, or "".
 */
export async function openDialog(title, store, view) {
  if (document.querySelector("dialog[open]")) {
    store.scope.end();
    return "";
  }
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-label", title);
  // All that is outside a modal dialog is dimmed and dead, so notices and calls move in.
  const overlay = byId("overlay");
  const perch = h("div", { drawn: (element, isNew) => isNew && element.append(overlay) });
  const close = (value = "") => dialog.close(value);
  store.show((state) => [h("h2", {}, title), view(state, close), perch], dialog);
  dialog.showModal();
  restControlUnderTap();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  document.body.append(overlay);
  store.scope.end();
  dialog.remove();
  restControlUnderTap();
  return dialog.returnValue;
}

/** Resolves once no dialog is open. */
export async function closeDialog() {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
  if (!dialog) return;
  dialog.close();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/**
 * Cancelling has the focus, so that a second Enter does no harm.
 * @param {string} question
 * @param {string} yes
 */
export const confirm = async (question, yes) =>
  "yes" ===
  (await openDialog(question, simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "row end" },
      h("button", { autofocus: true, onclick: () => close() }, t("cancel")),
      h("button", { class: "danger", onclick: () => close("yes") }, yes),
    ),
  ));
