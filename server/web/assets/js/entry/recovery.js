// Recovery codes, which stand in for mail when a password is forgotten.

import { dropWork } from "../core/actions.js";
import { call } from "../core/api.js";
import { context } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { byId, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, copyable } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { field, form, passwordField } from "../parts/forms.js";
import { section, softNote } from "../parts/sections.js";
import { bringGuestBox, bringsGuest } from "./bring-guest.js";
import { changeToken, nameInput, unsavedRecoveryCode } from "./session.js";

/** @typedef {import("../parts/forms.js").Values} Values */

/**
 * Has this tab show a new recovery code until its owner says that they have written it down.
 * @param {{player: Player, recovery_code: string}} answer
 */
export function showCodeUntilSaved({ player, recovery_code }) {
  unsavedRecoveryCode.set({ id: player.id, code: recovery_code });
  // The code is shown at the top, and a reload would keep the page scrolled to the form.
  scrollTo(0, 0);
}

export const hasCodeToShow = () => !!context.me && unsavedRecoveryCode.get()?.id === context.me.id;

export const recoveryNote = () =>
  hasCodeToShow() &&
  h(
    "section",
    { id: "recovery", class: "recovery stack tight", tabindex: -1 },
    h("h2", {}, t("recovery-yours")),
    h("p", {}, t("recovery-once")),
    copyable("recovery-yours", unsavedRecoveryCode.get()?.code ?? ""),
    h(
      "div",
      {},
      button("recovery-written", () => unsavedRecoveryCode.set(null)),
    ),
  );

/**
 * @param {Player} me
 * @param {boolean} exists
 * @param {() => unknown} onMade Must draw the page again.
 */
export function recoverySection(me, exists, onMade) {
  const make = async (/** @type {Values} */ values, /** @type {HTMLFormElement} */ element) => {
    const { recovery_code } = await call("POST /me/recovery", { body: { password: values.password } });
    showCodeUntilSaved({ recovery_code, player: me });
    element.reset();
    onMade();
    byId("recovery").focus();
  };
  const fields = [
    softNote(exists ? "recovery-exists" : "recovery-none"),
    passwordField("password", "password", "current"),
  ];
  return section("recovery-code", form("recovery-make", make, fields, { style: "" }));
}

/** @param {() => unknown} onSignedIn Must lead to a page that has `recoveryNote`. */
export function openRecoveryDialog(onSignedIn) {
  const send = (/** @type {Values} */ values) => {
    const { name, recovery_code, new_password } = values;
    const body = { name, recovery_code, new_password, bring_guest: bringsGuest(values) };
    return changeToken("POST /recoveries", { body }).then(showCodeUntilSaved).then(onSignedIn);
  };
  const digits = { autocomplete: "off", inputmode: "numeric" };
  dropWork("recover");
  return openDialog(t("forgot-password"), simpleStore({}), (_, close) => {
    const fields = [
      softNote("recover-note"),
      nameInput(),
      field("recovery-code", h("input", { name: "recovery_code", required: true, ...digits })),
      passwordField("new-password", "new_password", "new"),
      bringGuestBox(),
    ];
    return form("recover", send, fields, { beside: button("cancel", () => close()) });
  });
}
