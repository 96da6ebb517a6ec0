// The dialog about one player: their duels, following them, and what an organiser can do about them.

import { dropWork } from "../core/actions.js";
import { context } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { confirm, openDialog } from "../parts/dialog.js";
import { form } from "../parts/forms.js";
import { changeEntrant, getEntrant, getPairings, removeEntrant } from "./api.js";
import { entrantNameField } from "./entry.js";
import { showPass } from "./passes.js";
import { sideOf } from "./state.js";
import { gameLinks } from "./tables.js";
import { refreshWatched } from "./watch.js";

/** @typedef {(value?: string) => void} Close */

/**
 * @param {Pairing} pairing
 * @param {TournamentSummary} tournament
 * @param {Player} player
 */
function duelRow(pairing, { system }, player) {
  const { opponent, score } = sideOf(pairing, player.id);
  return h(
    "li",
    { key: pairing.number },
    h(
      "span",
      { class: "duellists" },
      system !== "arena" && h("span", { class: "soft" }, t("column-round", pairing)),
      h("bdi", {}, opponent ? playerName(opponent) : t("no-opponent")),
      score && h("strong", {}, opponent ? t("score-figures", score) : `+${score.won}`),
    ),
    gameLinks(pairing),
  );
}

/**
 * @param {TournamentSummary} tournament
 * @param {Standing} standing
 * @param {Close} close
 */
function controls({ id, private: isPrivate }, { player, state }, close) {
  const change = async (/** @type {Schemas["EntrantChange"]} */ wanted) => {
    await changeEntrant(id, player.id, wanted);
    close();
  };
  const isIn = state !== "removed" && state !== "withdrawn";
  const mayRename = isPrivate || player.kind === "guest";
  return [
    mayRename &&
      form("rename-entrant", ({ name }) => change({ name }), entrantNameField(player.name, "name"), {
        style: "",
      }),
    h(
      "div",
      { class: "row" },
      state === "active"
        ? button("hold-entrant", () => change({ state: "paused" }))
        : button("bring-back", () => change({ state: "active" })),
      // An account needs no pass, since it can sign in on the other device.
      isIn && player.kind === "guest" && button("move-seat", () => close("seat")),
      isIn && button("remove-entrant", () => close("remove"), { style: "danger" }),
    ),
  ];
}

/**
 * @param {Entrant} reader
 * @param {Player} player
 * @param {(player: Player) => unknown} onFollow
 */
export async function showEntrant({ tournament, organiser }, player, onFollow) {
  const { id, status } = tournament;
  const [{ standing }, duels] = await Promise.all([
    getEntrant(id, player.id),
    getPairings(id, { player: player.id, limit: 100 }),
  ]);
  const isOn = status !== "finished";
  const pairings = [...duels.items].sort((a, b) => a.number - b.number);
  dropWork("rename-entrant");
  const choice = await openDialog(playerName(player), simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "stack entrant-sheet passing" },
      h(
        "div",
        { class: "row spread" },
        isOn &&
          player.id !== context.me?.id &&
          button("follow-entrant", () => close("follow"), { style: "primary" }),
        button("close", () => close()),
      ),
      pairings.length
        ? h(
            "ul",
            { class: "rows duel-list" },
            pairings.map((pairing) => duelRow(pairing, tournament, player)),
          )
        : h("p", { class: "soft" }, t("no-duels-yet")),
      isOn && organiser && standing && controls(tournament, standing, close),
    ),
  );
  // Only one dialog can be open, so these choices are carried out after it has closed.
  if (choice === "follow") onFollow(player);
  if (choice === "seat") await showPass(id, player);
  const question = t("remove-question", { name: playerName(player), status });
  if (choice === "remove" && (await confirm(question, t("remove-entrant")))) {
    await removeEntrant(id, player.id);
  }
  if (organiser) refreshWatched();
}
