// The dialog in which an organiser ends a game that is dragging.

import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { giveRuling } from "./api.js";
import { refreshWatched } from "./watch.js";

const NOBODY = "nobody";

/**
 * Asks who wins, and ends the game that was in play when the dialog opened, even if another has begun since.
 * @param {TournamentSummary} tournament
 * @param {Pairing} pairing
 */
export async function openRulingDialog({ id, rated }, pairing) {
  const [one, other] = pairing.players.map(playerName);
  const choice = await openDialog(t("ruling-title", { one, other }), simpleStore({}), (_, close) => {
    const award = (/** @type {Player} */ player) =>
      button("award", () => close(player.id), { words: t("award", { name: playerName(player) }) });
    return h(
      "div",
      { class: "stack" },
      h(
        "p",
        {},
        rated
          ? t("error-bad_terms", { why: "rated_ruling" })
          : t("ruling-note", { game: pairing.game_ids.length }),
      ),
      !rated && pairing.players.map(award),
      button("award-nobody", () => close(NOBODY)),
      h("div", { class: "row end" }, h("button", { autofocus: true, onclick: () => close() }, t("cancel"))),
    );
  });
  if (choice) await giveRuling(id, pairing, choice === NOBODY ? undefined : choice).finally(refreshWatched);
}
