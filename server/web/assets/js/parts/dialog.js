// Modal dialogs. There is never more than one.

import { simpleStore } from "../core/store.js";
import { guardControlUnderTap } from "../core/taps.js";
import { byId, h } from "../core/view.js";
import { t } from "../core/words.js";

/**
 * Shows `store` in a dialog, and ends the store's scope once the dialog is closed. If a dialog is open
 * already, this one is not shown.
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
  // Everything outside a modal dialog is dimmed and cannot be pressed, so the notices and the call to a game
  // move into it.
  const overlay = byId("overlay");
  const overlayHolder = h("div", { drawn: (element, isNew) => isNew && element.append(overlay) });
  const close = (value = "") => dialog.close(value);
  store.show((state) => [h("h2", {}, title), view(state, close), overlayHolder], dialog);
  dialog.showModal();
  // The browser gives the focus to the first of a group's choices, which would then look chosen.
  document.activeElement
    ?.closest(".choices")
    ?.querySelector(/** @type {"input"} */ ("input:checked"))
    ?.focus();
  guardControlUnderTap();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  document.body.append(overlay);
  store.scope.end();
  dialog.remove();
  guardControlUnderTap();
  return dialog.returnValue;
}

/** Closes the open dialog, if there is one, and resolves once it has gone. */
export async function closeDialog() {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
  if (!dialog) return;
  dialog.close();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/**
 * Asks a question, and resolves with whether the reader agreed. "Cancel" has the focus, so that a second
 * Enter does no harm.
 * @param {string} question
 * @param {string} yes
 */
export async function confirm(question, yes) {
  const answer = await openDialog(question, simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "row end" },
      h("button", { autofocus: true, onclick: () => close() }, t("cancel")),
      h("button", { class: "danger", onclick: () => close("yes") }, yes),
    ),
  );
  return answer === "yes";
}
