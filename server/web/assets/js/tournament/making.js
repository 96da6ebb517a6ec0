// Making a tournament, from the form or in one press.

import { refusalCode } from "../core/api.js";
import { ensurePlayer } from "../core/identity.js";
import { remembered } from "../core/storage.js";
import { t } from "../core/words.js";
import { houseTerm } from "../lobby/fields.js";
import { createTournament, listTournaments } from "./api.js";
import { FOR_A_CLASS, termsOf } from "./terms.js";

/** @typedef {RequestOf<"POST /tournaments">["body"]} Terms */

/** The terms of a request that got no answer, and so may have made a tournament. */
const unanswered = remembered("unanswered-terms", "", "tab");

/** The terms that suit a lesson, under a name with today's date. */
export function usualTerms() {
  const date = new Date().toLocaleDateString(document.documentElement.lang, {
    day: "numeric",
    month: "long",
  });
  const name = t("usual-tournament-name", { date });
  return { name, ...termsOf(FOR_A_CLASS), ...houseTerm(FOR_A_CLASS.house) };
}

/**
 * The tournament that a request without an answer has made, if any.
 * @param {Player} me
 * @param {Terms} terms
 */
async function findMade(me, { name, class_id }) {
  const whose = class_id ? { class: class_id } : { player: me.id };
  const { items } = await listTournaments({ status: "current", ...whose });
  return items.find((it) => it.organiser?.id === me.id && it.name === name && !it.players);
}

/**
 * Returns the new tournament's id. Trying again after a lost answer makes no second one.
 * @param {Terms} terms
 */
export async function makeTournament(terms) {
  const me = await ensurePlayer();
  const made = unanswered.get() === JSON.stringify(terms) && (await findMade(me, terms));
  unanswered.set(JSON.stringify(terms));
  const { id } =
    made ||
    (await createTournament(terms).catch((error) => {
      if (refusalCode(error) !== "offline") unanswered.set("");
      throw error;
    }));
  unanswered.set("");
  return id;
}
