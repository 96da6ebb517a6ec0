// Entering a tournament: a name and one button. In a class, the button alone.

import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { h } from "../core/view.js";
import { chosenName, t } from "../core/words.js";
import { notMeButton, readerNote } from "../entry/person.js";
import { linkButton } from "../parts/buttons.js";
import { field, form } from "../parts/forms.js";
import { enterTournament } from "./api.js";
import { refreshWatched } from "./watch.js";

/**
 * @param {string} name What the field has to begin with.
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

/**
 * Whether the reader was a player when the page opened. A visitor becomes a guest while the form is sent, and
 * needs no "Not me" button then.
 */
const wasKnown = !!context.me;

/**
 * The field for the reader's name, with a "Not me" button, so that the next pupil does not just rename the
 * last one.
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
    const whyTooLate = tournament.system === "round_robin" ? "begun" : "last_round";
    const why = tournament.locked ? "locked" : whyTooLate;
    const isFull = !tournament.locked && tournament.status === "open";
    return h("p", {}, isFull ? t("tournament-full") : t("error-entry_closed", { why }));
  }
  if (tournament.rated && !account) {
    return [h("p", {}, t("rated-needs-account")), h("div", {}, linkButton("sign-in", "/account", "primary"))];
  }
  const send = async (/** @type {{name?: string}} */ { name }) => {
    // The guest gets no name, since anybody can search for a guest's name, and a pupil's must stay private.
    await pageLink().asPlayer();
    onEntered(await enterTournament(tournament.id, name));
    refreshWatched();
  };
  const hasFixedName = tournament.class_id || (account && !tournament.private);
  // In a class, an account plays under its name in the class, which this page does not know.
  const note = tournament.class_id && context.me?.kind !== "pupil" ? "playing-as" : "you-enter-as";
  const fields = hasFixedName ? readerNote(note) : ownNameField();
  return form("enter-tournament", send, fields, { style: "primary wide" });
}
