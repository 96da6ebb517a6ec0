// Signing in, registering, and looking after an account.

import { call, get } from "../api.js";
import { context, go, url } from "../context.js";
import { el, fill } from "../dom.js";
import { notify, show } from "../page.js";
import { confirm } from "../parts/dialog.js";
import { button, checkbox, copyable, field, form, linkButton, submit } from "../parts/forms.js";
import { emptyNote, heading, playerLink, section } from "../parts/lists.js";
import { dateText, playerName, t } from "../words.js";

/** @typedef {Record<string, string>} Values */

const { me } = context;
const isAccount = me !== null && me.kind !== "guest";
const note = (/** @type {string} */ key) => el("p", { class: "soft" }, t(key));
const nameInput = (/** @type {string} */ value = "") =>
  field(
    "name",
    el("input", { name: "name", value, required: true, maxlength: 32, autocomplete: "username" }),
  );

/** @param {string} key @param {string} name @param {boolean} [isNew] */
const passwordInput = (key, name, isNew) =>
  field(
    key,
    el("input", {
      type: "password",
      name,
      required: true,
      autocomplete: isNew ? "new-password" : "current-password",
    }),
  );

function signingIn() {
  const signIn = (/** @type {Values} */ values) => call("POST", "/sessions", values).then(() => go("/"));
  const register = (/** @type {Values} */ values) =>
    call("POST", "/accounts", { ...values, bot: "bot" in values }).then(() => location.reload());
  const fields = [
    note(me ? "register-keeps" : "register-note"),
    nameInput(),
    passwordInput("new-password", "password", true),
    checkbox("bot", "bot-choice"),
  ];
  return [
    section(
      "sign-in",
      form(
        signIn,
        [me && note("sign-in-leaves-guest"), nameInput(), passwordInput("password", "password")],
        [submit("sign-in")],
      ),
    ),
    section(
      "register",
      context.registration ? form(register, fields, [submit("register")]) : note("error-registration_closed"),
    ),
  ];
}

/** @param {Player} guest */
function renaming(guest) {
  const rename = (/** @type {Values} */ values) => call("PATCH", "/me", values).then(() => location.reload());
  return section("guest-name", form(rename, [nameInput(guest.name)], [submit("rename", "")]));
}

/** A list of rows that each have one button, and which reloads after it. @template T @param {string} path @param {string} empty @param {(item: T) => [import("../dom.js").Child, string, string]} describe Its words, its button, and its id. */
async function removableList(path, empty, describe) {
  const rows = el("div", { class: "rows" });
  const reload = async () => {
    /** @type {Page<T>} */
    const { items } = await get(path);
    const row = (/** @type {ReturnType<describe>} */ [words, action, id]) =>
      el(
        "div",
        { class: "lobby-row" },
        el("span", {}, words),
        action && button(action, () => call("DELETE", `${path}/${id}`).then(reload)),
      );
    fill(rows, items.length ? items.map(describe).map(row) : emptyNote(empty));
  };
  await reload();
  return { rows, reload };
}

async function security() {
  const describe = (/** @type {Schemas["TokenInfo"]} */ { id, created_at, current }) =>
    /** @type {[string, string, string]} */ ([
      t(current ? "token-current" : "token-other", { date: dateText(created_at) }),
      current ? "" : "revoke",
      id,
    ]);
  const tokens = await removableList("/me/tokens", "nobody", describe);
  const issued = el("div", { class: "stack tight" });
  const issue = async () => {
    fill(issued, note("token-once"), copyable("token", (await call("POST", "/me/tokens")).token));
    await tokens.reload();
  };
  const change = async (/** @type {Values} */ values) => {
    await call("POST", "/me/password", values);
    passwords.reset();
    notify(t("password-changed"));
    await tokens.reload();
  };
  const passwords = form(
    change,
    [passwordInput("password", "password"), passwordInput("new-password", "new_password", true)],
    [submit("change-password", "")],
  );
  return [
    section("change-password", passwords),
    section(
      "tokens",
      el("div", { class: "stack tight" }, tokens.rows, el("div", {}, button("issue-token", issue)), issued),
    ),
  ];
}

async function belongings() {
  const describe = (/** @type {Schemas["Ignored"]} */ { player, distance }) =>
    /** @type {[Element, string, string]} */ ([playerLink(player), `un${distance}`, player.id]);
  const remove = async (/** @type {Values} */ values) => {
    if (await confirm(t("delete-question"), t("delete-account")))
      await call("DELETE", "/me", values).then(() => go("/"));
  };
  const download = el(
    "a",
    { class: "button", href: url("/api/v1/me/games.zip"), download: true },
    t("download-games"),
  );
  return [
    section("ignored", (await removableList("/me/ignored", "nobody", describe)).rows),
    section(
      "your-data",
      form(
        remove,
        [note("delete-note"), isAccount && passwordInput("password", "password")],
        [download, submit("delete-account", "danger")],
      ),
    ),
  ];
}

const signOut = button("sign-out", () => call("DELETE", "/sessions").then(() => go("/")));
show(
  heading(
    me ? playerName(me) : t("page-account"),
    me && linkButton("my-page", `/players/${me.id}`),
    isAccount && signOut,
  ),
  el(
    "div",
    { class: "columns" },
    isAccount ? await security() : signingIn(),
    me && !isAccount && renaming(me),
    me && (await belongings()),
  ),
);
