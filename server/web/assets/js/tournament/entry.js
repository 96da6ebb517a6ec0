// Entering a tournament: a name and one button.

import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { h } from "../core/view.js";
import { chosenName, playerName, t } from "../core/words.js";
import { linkButton } from "../parts/buttons.js";
import { field, form } from "../parts/forms.js";
import { enter } from "./api.js";
import { askAgain } from "./watch.js";

/** @param {string} name To begin with. @param {string} key */
export const entrantNameField = (name, key) =>
  field(
    key,
    h("input", {
      ...{ name: "name", value: name, required: true, enterkeyhint: "go" },
      ...{ autocomplete: "off", autocapitalize: "words", autocorrect: "off", spellcheck: "false" },
    }),
  );

/** The form, or the reason why the reader cannot enter. @param {TournamentSummary} tournament @param {(entrant: Entrant) => unknown} onEntered */
export function entryForm(tournament, onEntered) {
  const account = context.me?.kind !== "guest" && context.me;
  if (!tournament.can_enter) {
    const why = tournament.locked ? "locked" : tournament.system === "round_robin" ? "begun" : "last_round";
    const isFull = !tournament.locked && tournament.status === "open";
    return h("p", {}, isFull ? t("tournament-full") : t("error-entry_closed", { why }));
  }
  if (tournament.rated && !account)
    return [h("p", {}, t("rated-needs-account")), h("div", {}, linkButton("sign-in", "/account", "primary"))];
  const send = async (/** @type {{name?: string}} */ { name }) => {
    // The guest gets no name, since a guest's can be searched for and a pupil's must not be.
    await pageLink().asPlayer();
    onEntered(await enter(tournament.id, name));
    askAgain();
  };
  const fields =
    account && !tournament.private
      ? h("p", {}, t("you-enter-as", { name: playerName(account) }))
      : entrantNameField(chosenName(context.me), "your-name");
  return form("enter-tournament", send, fields, { style: "primary wide" });
}
