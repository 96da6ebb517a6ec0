// What the account page and the door share: a name's field, signing out and deleting oneself.

import { go } from "../core/address.js";
import { call } from "../core/api.js";
import { context } from "../core/context.js";
import { remembered } from "../core/storage.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { forgetAlerts } from "../inbox/alerts.js";
import { button } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { field, form, passwordField } from "../parts/forms.js";
import { softNote } from "../parts/sections.js";

/** A recovery code that has yet to be written down. The server cannot show it again, so it outlasts the page. */
export const unwritten = remembered(
  "recovery",
  /** @type {{id: string, code: string} | null} */ (null),
  "tab",
);

/** For a request after which this browser has another token. @param {string} method @param {string} path @param {object} [body] */
export const changeToken = (method, path, body) => call(method, path, body).finally(forgetAlerts);

/** The server counts a name's length, once it is cleaned. @param {string} [value] */
export const nameInput = (value) =>
  field(
    "name",
    h("input", { name: "name", value, required: true, autocomplete: "username", autocapitalize: "none" }),
  );

/** The next person at this device must not find the code. */
function leave() {
  unwritten.set(null);
  return go("/");
}

export const signOutButton = () => button("sign-out", () => changeToken("DELETE", "/sessions").then(leave));

export function deleteForm() {
  const remove = async (/** @type {import("../parts/forms.js").Values} */ values) => {
    if (await confirm(t("delete-question"), t("delete-account")))
      await call("DELETE", "/me", values).then(leave);
  };
  const password = context.me?.kind !== "guest" && passwordField("password", "password", "current");
  return form("delete-account", remove, [softNote("delete-note"), password], { style: "danger" });
}
