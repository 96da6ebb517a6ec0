// Entering a tournament: a name and one button.

import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { h } from "../core/view.js";
import { chosenName, t } from "../core/words.js";
import { notMeButton, readerNote } from "../entry/person.js";
import { linkButton } from "../parts/buttons.js";
import { field, form } from "../parts/forms.js";
import { enter } from "./api.js";
import { askAgain } from "./watch.js";

/**
 * @param {string} name To begin with.
 * @param {string} key
 */
export const entrantNameField = (name, key) =>
  field(
    key,
    h("input", {
      name: "name",
      value: name,
      required: true,
      enterkeyhint: "go",
      autocomplete: "off",
      autocapitalize: "words",
      autocorrect: "off",
      spellcheck: "false",
    }),
  );

/** A newcomer becomes a guest while a form is being sent, and needs no telling. */
const wasKnown = !!context.me;

/**
 * Asks for the reader's name. Somebody who is not the reader must not just type their own over it.
 * @param {string} [name]
 */
export const ownNameField = (name = chosenName(context.me)) => [
  entrantNameField(name, "your-name"),
  wasKnown && h("p", {}, notMeButton(name)),
];

/**
 * The form, or the reason why the reader cannot enter.
 * @param {TournamentSummary} tournament
 * @param {(entrant: Entrant) => unknown} onEntered
 */
export function entryForm(tournament, onEntered) {
  const account = context.me?.kind !== "guest" && context.me;
  if (!tournament.can_enter) {
    const why = tournament.locked ? "locked" : tournament.system === "round_robin" ? "begun" : "last_round";
    const isFull = !tournament.locked && tournament.status === "open";
    return h("p", {}, isFull ? t("tournament-full") : t("error-entry_closed", { why }));
  }
  if (tournament.rated && !account) {
    return [h("p", {}, t("rated-needs-account")), h("div", {}, linkButton("sign-in", "/account", "primary"))];
  }
  const send = async (/** @type {{name?: string}} */ { name }) => {
    // The guest gets no name, since a guest's can be searched for and a pupil's must not be.
    await pageLink().asPlayer();
    onEntered(await enter(tournament.id, name));
    askAgain();
  };
  const fields = account && !tournament.private ? readerNote("you-enter-as") : ownNameField();
  return form("enter-tournament", send, fields, { style: "primary wide" });
}
