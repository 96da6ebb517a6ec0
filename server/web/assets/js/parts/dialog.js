// Modal dialogs.

import { el } from "../dom.js";
import { t } from "../words.js";

/** Shows a dialog, which is removed once closed. @param {string} title @param {import("../dom.js").Child[]} children */
export function openDialog(title, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    el("h2", {}, title),
    children,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Cancelling has the focus, so that a second Enter does no harm. @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function confirm(question, yes) {
  const buttons = [
    el("button", { autofocus: true }, t("cancel")),
    el("button", { class: "danger", value: "yes" }, yes),
  ];
  const dialog = openDialog(question, el("form", { method: "dialog", class: "row end" }, buttons));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}
