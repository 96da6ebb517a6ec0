// Takes a tournament's code, or a pass.

import { act } from "../core/actions.js";
import { go, isLeaving } from "../core/address.js";
import { localRefusal } from "../core/api.js";
import { addressQuery } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { readerNote } from "../entry/person.js";
import "../frame.js";
import { field, form } from "../parts/forms.js";
import { tournamentPath, useCode } from "../tournament/api.js";

const CODE_DIGITS = 6;
const PASS_DIGITS = 8;

const digitsOf = (/** @type {string} */ typed) => typed.replace(/\D/g, "");
const given = digitsOf(addressQuery().get("code") ?? "");

/** @param {{code?: string}} values */
async function send({ code = "" }) {
  const digits = digitsOf(code);
  if (![CODE_DIGITS, PASS_DIGITS].includes(digits.length)) throw localRefusal("code-length");
  // A pass is given to a player, so there must be one. For a code, being a player means that one pupil's
  // typing errors do not count against the whole classroom's address.
  await ensurePlayer();
  const { id } = await useCode(digits);
  // A pass may give a place with a game in play, and then the reader is already being taken there.
  if (!isLeaving()) await go(tournamentPath(id), given ? "replace" : "assign");
}

const input = h("input", {
  name: "code",
  class: "digits",
  value: given,
  required: true,
  inputmode: "numeric",
  autocomplete: "off",
  enterkeyhint: "go",
  drawn: (element, isNew) => isNew && !given && element.focus(),
});
// This is made once, so that it stays empty for a visitor who becomes a guest while their code is checked.
const reader = readerNote();
show(() =>
  h(
    "section",
    { class: "stack doorway" },
    h("h1", {}, t("page-join")),
    h("p", {}, t(given.length === PASS_DIGITS ? "pass-given" : "code-note")),
    form("use-code", send, field("code", input), { style: "primary wide" }),
    reader,
  ),
);
// A pass works only once, so it waits for a press: a link's preview must not spend it.
if (given.length === CODE_DIGITS) act("use-code", () => send({ code: given }), { inPlace: true });
