// Takes the digits of a tournament's code, a pass, a class's code or a pupil's card.

import { act } from "../core/actions.js";
import { go, isLeaving } from "../core/address.js";
import { localRefusal } from "../core/api.js";
import { addressQuery } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { readerNote } from "../entry/person.js";
import {
  classNames,
  codeForm,
  deviceClass,
  digitsOf,
  isForPupil,
  startPupilEntry,
  usePupilDigits,
} from "../entry/pupil.js";
import "../frame.js";
import { tournamentPath, useCode } from "../tournament/api.js";

const CODE_DIGITS = 6;
const PASS_DIGITS = 8;

const given = digitsOf(addressQuery().get("code") ?? "");

/** @param {string} digits */
async function send(digits) {
  if (isForPupil(digits)) return usePupilDigits(digits);
  if (![CODE_DIGITS, PASS_DIGITS].includes(digits.length)) throw localRefusal("join-length");
  // A pass is given to a player, so there must be one. For a code, being a player means that one child's
  // typing errors do not count against the whole classroom's address.
  await ensurePlayer();
  const { id } = await useCode(digits);
  // A pass may give a place with a game in play, and then the reader is already being taken there.
  if (!isLeaving()) await go(tournamentPath(id), given ? "replace" : "assign");
}

// This is made once, so that it stays empty for a visitor who becomes a guest while their code is checked.
const reader = readerNote();
// A tablet's keyboard would cover the class's names.
const hasFocus = !given && !deviceClass.get();
if (!given) startPupilEntry();
show(() => {
  const names = !given && classNames();
  return h(
    "section",
    { class: "stack doorway" },
    h("h1", {}, t(names ? "who-are-you" : "page-join")),
    names,
    h("p", {}, t(given.length === PASS_DIGITS ? "pass-given" : names ? "join-note-else" : "join-note")),
    codeForm(send, { given, hasFocus, style: names ? "" : "primary wide" }),
    reader,
  );
});
// A pass works only once, so it waits for a press: a link's preview must not spend it.
if (given.length === CODE_DIGITS) act("use-code", () => send(given), { inPlace: true });
