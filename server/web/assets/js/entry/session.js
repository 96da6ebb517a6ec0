// What the account page and the sign-in pages share: changing the token, signing out and deleting oneself.

import { go } from "../core/address.js";
import { call } from "../core/api.js";
import { context } from "../core/context.js";
import { forgetPlayer, giveTabTo, remembered, transferValues } from "../core/storage.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { forgetAlerts } from "../inbox/alerts.js";
import { button } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { field, form, passwordField } from "../parts/forms.js";
import { softNote } from "../parts/sections.js";
import { clearReaderFromTab, signOut } from "./person.js";

/**
 * A recovery code that has yet to be written down. The server cannot show it again, so it outlasts the page.
 */
export const unsavedRecoveryCode = remembered(
  "recovery",
  /** @type {{id: string, code: string} | null} */ (null),
  "tab",
);

/**
 * Like `call`, for a request that gives this browser another token. If the request brings the guest along,
 * what the browser stores for the guest goes to the account.
 * @template {{[R in Route]: AnswerOf<R> extends Player | {player: Player} ? R : never}[Route]} R
 * @param {R} route
 * @param {RequestOf<R>} request
 */
export async function changeToken(route, request) {
  const answer = await call(route, request).finally(forgetAlerts);
  const signedIn = /** @type {Player | {player: Player}} */ (answer);
  const { id } = "player" in signedIn ? signedIn.player : signedIn;
  const body = /** @type {{bring_guest?: boolean} | undefined} */ (request.body);
  if (context.me && context.me.id !== id) {
    if (body?.bring_guest) transferValues(context.me.id, id);
    await clearReaderFromTab();
  }
  giveTabTo(id);
  return answer;
}

/**
 * It has no `maxlength`, since the server counts a name's length only after cleaning it.
 * @param {string} [value]
 */
export const nameInput = (value) =>
  field(
    "name",
    h("input", { name: "name", value, required: true, autocomplete: "username", autocapitalize: "none" }),
  );

export const signOutButton = () => button("sign-out", () => signOut().then(() => go("/")));

/** @param {Player} me */
export function deleteForm(me) {
  const remove = async (/** @type {import("../parts/forms.js").Values} */ values) => {
    if (!(await confirm(t("deletion-question"), t("delete-account")))) return;
    await call("DELETE /me", { body: { password: values.password } });
    forgetPlayer(me.id);
    await clearReaderFromTab();
    await go("/");
  };
  const password = me.kind !== "guest" && passwordField("password", "password", "current");
  return form("delete-account", remove, [softNote("deletion-note"), password], { style: "danger" });
}
