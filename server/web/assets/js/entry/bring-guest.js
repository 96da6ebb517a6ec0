// Asking whether the guest at this device is the person who signs in or registers.

import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { softNote } from "../parts/sections.js";
import { guestName as name } from "./guests.js";

/** The checkbox for signing in. It is not ticked to begin with. */
export const bringGuestBox = () =>
  name &&
  h(
    "div",
    { class: "stack tight bringing" },
    h(
      "label",
      { class: "check" },
      h("input", { type: "checkbox", name: "bring_guest", value: "yes" }),
      t("guest-was-me", { name }),
    ),
    softNote("guest-moves"),
  );

/**
 * The two radio buttons for registering. Neither answer can be undone, so neither is chosen to begin with.
 */
export function keepGuestChoice() {
  /**
   * @param {string} value
   * @param {string} label
   * @param {string} note
   */
  const choice = (value, label, note) => [
    h(
      "label",
      { class: "check" },
      h("input", { type: "radio", name: "bring_guest", value, required: true }),
      t(label, { name }),
    ),
    softNote(note),
  ];
  return (
    name &&
    h(
      "div",
      { class: "stack tight bringing", role: "radiogroup", "aria-label": t("who-is-there") },
      choice("yes", "guest-was-me", "guest-becomes-account"),
      choice("no", "guest-was-not-me", "guest-stays"),
    )
  );
}

/**
 * Whether the reader has answered, in either of those fields, that the guest was them.
 * @param {import("../parts/forms.js").Values} values
 */
export const bringsGuest = (values) => values.bring_guest === "yes";
