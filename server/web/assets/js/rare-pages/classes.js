// A teacher's classes, making a new one, and accepting a colleague's.

import { showNewCards } from "../classes/cards.js";
import { nameListEditor } from "../classes/name-list.js";
import { classPath, classRow } from "../classes/rows.js";
import { go, reload } from "../core/address.js";
import { call, refusalCode } from "../core/api.js";
import { hasAccount, isPupil } from "../core/context.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { signInSection } from "../entry/sign-in.js";
import { mustLoad } from "../frame.js";
import { linkButton } from "../parts/buttons.js";
import { field, form } from "../parts/forms.js";
import { heading, section, softNote } from "../parts/sections.js";

const listClasses = () => call("GET /classes");
const { items } = hasAccount() || isPupil() ? await mustLoad(listClasses) : { items: [] };
/** A colleague's invitation, without whatever punctuation a chat has added to the link. */
const secret = location.hash.replace(/[^A-Za-z0-9]/g, "");

let name = "";
let hasLostAnswer = false;

/** @param {string[]} pupils */
async function create(pupils) {
  // The last try may have made the class. Its page then offers new cards.
  if (hasLostAnswer) {
    const made = (await listClasses()).items.find(({ id }) => !items.some((known) => known.id === id));
    if (made) return go(classPath(made.id, "/cards"));
  }
  try {
    await showNewCards(await call("POST /classes", { body: { name, pupils } }));
  } catch (error) {
    hasLostAnswer ||= refusalCode(error) === "offline";
    throw error;
  }
}

function nameInput() {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (name = target.value);
  const props = { required: true, maxlength: 80, dir: "auto", placeholder: t("class-name-example") };
  return field("class-name", h("input", { ...props, ".value": name, oninput }));
}

const editor = nameListEditor({ saveKey: "class-create", above: nameInput, save: create });

async function accept() {
  const { id } = await call("POST /class-invitations", { body: { secret } });
  await go(classPath(id), "replace");
}

const forAccounts = () => [
  secret && section("class-invited", form("class-accept", accept, h("p", {}, t("class-invited-note")))),
  items.length > 0 && h("div", { class: "rows" }, items.map(classRow)),
  section("class-new", editor()),
];

const forOthers = () => [
  h("p", { class: "warning" }, t(secret ? "class-invited-sign-in" : "class-needs-account")),
  signInSection(reload),
  h("p", {}, linkButton("register", "/account")),
];

show(() =>
  h(
    "div",
    { class: "narrow stack apart" },
    heading(t("page-classes")),
    !items.length && !secret && softNote("class-about"),
    isPupil() ? h("div", { class: "rows" }, items.map(classRow)) : hasAccount() ? forAccounts() : forOthers(),
  ),
);
