// Signing in, by a password or a recovery code.

import { go } from "../core/address.js";
import { button } from "../parts/buttons.js";
import { form, passwordField } from "../parts/forms.js";
import { section } from "../parts/sections.js";
import { bringGuestBox, bringsGuest } from "./bring-guest.js";
import { openRecoveryDialog } from "./recovery.js";
import { changeToken, nameInput } from "./session.js";

/**
 * @param {() => unknown} onSignedIn
 * @param {{onRecovered?: () => unknown, style?: string}} options
 */
export function signInSection(onSignedIn, { onRecovered = () => go("/account"), style } = {}) {
  const signIn = (/** @type {import("../parts/forms.js").Values} */ values) =>
    changeToken("POST /sessions", {
      body: { name: values.name, password: values.password, bring_guest: bringsGuest(values) },
    }).then(onSignedIn);
  const fields = [nameInput(), passwordField("password", "password", "current"), bringGuestBox()];
  const beside = button("forgot-password", () => openRecoveryDialog(onRecovered), { style: "link forgot" });
  return section("sign-in", form("sign-in", signIn, fields, { beside, style }));
}
