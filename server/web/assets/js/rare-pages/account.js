// Signing in, registering, and looking after an account.

import { act, load } from "../core/actions.js";
import { go, reload } from "../core/address.js";
import { call } from "../core/api.js";
import { context, hasAccount, isPupil, url } from "../core/context.js";
import { notify } from "../core/notices.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { chosenName, dateText, playerName, t } from "../core/words.js";
import { bringsGuest, keepGuestChoice } from "../entry/bring-guest.js";
import { guestName, whoIsThere } from "../entry/guests.js";
import { notMeButton } from "../entry/person.js";
import { hasCodeToShow, recoveryNote, recoverySection, showCodeUntilSaved } from "../entry/recovery.js";
import { changeToken, deleteForm, nameInput, signOutButton } from "../entry/session.js";
import { signInSection } from "../entry/sign-in.js";
import { mustLoad } from "../frame.js";
import { alertsSwitch, renewAlerts } from "../inbox/alerts.js";
import { stayOnPageWhile } from "../inbox/store.js";
import { button, copyable, linkButton } from "../parts/buttons.js";
import { choices, form, passwordField, toggle } from "../parts/forms.js";
import { playerLink } from "../parts/players.js";
import { heading, section, softNote } from "../parts/sections.js";
import { steadyList } from "../parts/steady.js";

/** @typedef {import("../parts/forms.js").Values} Values */
/** @typedef {{id: string, words: View, action?: string}} Entry A row, whose button removes it. */
/** @typedef {import("../parts/steady.js").SteadyRow<Entry>[]} Rows */

const { me } = context;
const isAccount = hasAccount();

/** @returns {Promise<{tokens: Entry[], ignored: Entry[]}>} */
async function getLists() {
  const [tokens, ignored] = await Promise.all([
    isAccount ? call("GET /me/tokens") : null,
    me && call("GET /me/ignored"),
  ]);
  return {
    tokens: (tokens?.items ?? []).map(({ id, created_at, current }) => ({
      id,
      words: t(current ? "token-current" : "token-other", { date: dateText(created_at) }),
      action: current ? undefined : "revoke",
    })),
    ignored: (ignored?.items ?? []).map(({ player, distance }) => ({
      id: player.id,
      words: playerLink(player),
      action: `un${distance}`,
    })),
  };
}

const [first, settings, recovery] = await mustLoad(() =>
  Promise.all([getLists(), me && call("GET /me/settings"), isAccount ? call("GET /me/recovery") : null]),
);
const store = simpleStore({
  tokens: steadyList([], first.tokens),
  ignored: steadyList([], first.ignored),
  issued: "",
  hasCode: recovery?.exists ?? false,
  settings,
});
// A token and a recovery code are shown only once.
stayOnPageWhile(() => !!store.state.issued || hasCodeToShow());
const refresh = () =>
  load("lists", getLists, ({ tokens, ignored }) =>
    store.send({
      tokens: steadyList(store.state.tokens, tokens),
      ignored: steadyList(store.state.ignored, ignored),
    }),
  );

/**
 * @param {"DELETE /me/tokens/{id}" | "DELETE /me/ignored/{id}"} removal The route for a row's button.
 * @param {Rows} places
 */
function rows(removal, places) {
  const row = (/** @type {Rows[0]} */ { item: { id, words, action }, gone }) =>
    h(
      "div",
      { key: id, class: gone ? "lobby-row gone" : "lobby-row" },
      h("span", {}, words),
      action &&
        button(action, () => call(removal, { path: { id } }).then(refresh), {
          name: `remove ${id}`,
          off: gone,
        }),
    );
  return places.length ? h("div", { class: "rows" }, places.map(row)) : softNote("nobody");
}

/**
 * A choice shows at once, and goes back if it could not be saved.
 * @param {Schemas["Settings"]} settings
 */
function contactSettings(settings) {
  /** @param {keyof Schemas["Settings"]} name @param {unknown} value */
  const save = (name, value) =>
    act(`setting ${name}`, async () => {
      const show = (/** @type {unknown} */ shown) =>
        store.send({ settings: { ...(store.state.settings ?? settings), [name]: shown } });
      show(value);
      await call("PATCH /me/settings", { body: { [name]: value } }).catch((error) => {
        show(settings[name]);
        throw error;
      });
      notify(t("saved"));
    });
  /** @type {[string, string][]} */
  const challengers = ["anybody", "followed"].map((who) => [who, t(`challengers-${who}`)]);
  return section(
    "reaching-you",
    choices("challengers", challengers, settings.challenges, (who) => save("challenges", who)),
    toggle("hidden-choice", settings.hidden, (hidden) => save("hidden", hidden)),
    alertsSwitch("account"),
  );
}

function signInAndRegister() {
  const register = (/** @type {Values} */ values) =>
    changeToken("POST /accounts", {
      body: {
        name: values.name,
        password: values.password,
        bring_guest: bringsGuest(values),
      },
    })
      .then(showCodeUntilSaved)
      .then(reload);
  const fields = [
    softNote("register-note"),
    nameInput(),
    passwordField("new-password", "password", "new"),
    keepGuestChoice(),
  ];
  return [
    signInSection(() => go("/")),
    section(
      "register",
      context.registration ? form("register", register, fields) : softNote("error-registration_closed"),
    ),
  ];
}

/** @param {Player} guest */
function renameSection(guest) {
  const rename = (/** @type {Values} */ { name }) => call("PATCH /me", { body: { name } }).then(reload);
  return section(
    "guest-name",
    form("rename", rename, nameInput(chosenName(guest)), { style: "", beside: notMeButton(guestName) }),
  );
}

/** @param {Rows} tokens @param {string} issued */
function passwordAndTokens(tokens, issued) {
  const issue = async () => {
    store.send({ issued: (await call("POST /me/tokens")).token });
    await refresh();
  };
  const change = async (/** @type {Values} */ values, /** @type {HTMLFormElement} */ element) => {
    const { password, new_password } = values;
    await changeToken("POST /me/password", { body: { password, new_password } });
    renewAlerts();
    element.reset();
    store.send({ issued: "" });
    notify(t("password-changed"));
    await refresh();
  };
  const passwords = [
    passwordField("password", "password", "current"),
    passwordField("new-password", "new_password", "new"),
  ];
  return [
    section("change-password", form("change-password", change, passwords, { style: "" })),
    section(
      "tokens",
      h("div", {}, button("issue-token", issue)),
      issued && [softNote("token-once"), copyable("token", issued)],
      rows("DELETE /me/tokens/{id}", tokens),
    ),
  ];
}

/** @param {Player} me */
function ownData(me) {
  const download = h(
    "a",
    { class: "button", href: url("/api/v1/me/games.zip"), download: true },
    t("download-data"),
  );
  const deletion = isPupil() ? softNote("pupil-data-note") : deleteForm(me);
  return section("your-data", softNote("download-note"), h("div", {}, download), deletion);
}

store.show(({ tokens, ignored, issued, settings, hasCode }) => [
  heading(
    me ? playerName(me) : t(context.shared ? "who-is-there" : "page-account"),
    me && linkButton("my-page", `/players/${me.id}`),
    isAccount && linkButton("page-classes", "/teach"),
    !me && linkButton("pupil-sign-in", "/join"),
    isAccount ? signOutButton() : notMeButton(guestName, ""),
  ),
  recoveryNote(),
  context.shared &&
    h(
      "div",
      { class: "columns" },
      whoIsThere(() => go("/")),
    ),
  h(
    "div",
    { class: "columns" },
    !isAccount && !isPupil() && signInAndRegister(),
    settings && (isPupil() ? section("reaching-you", alertsSwitch("account")) : contactSettings(settings)),
    isAccount && passwordAndTokens(tokens, issued),
    me && isAccount && recoverySection(me, hasCode, () => store.send({ hasCode: true })),
    me && [
      me.kind === "guest" && renameSection(me),
      section("ignored", rows("DELETE /me/ignored/{id}", ignored)),
      ownData(me),
    ],
  ),
]);
