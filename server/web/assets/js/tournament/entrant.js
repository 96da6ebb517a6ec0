// The dialog about one player: their duels, following them, and what an organiser can do about them.

import { dropWork } from "../core/actions.js";
import { context } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { confirm, openDialog } from "../parts/dialog.js";
import { form } from "../parts/forms.js";
import { changeEntrant, getAllPairings, getEntrant, removeEntrant } from "./api.js";
import { duelButton, openDuelDialog } from "./duel.js";
import { entrantNameField } from "./entry.js";
import { markTag } from "./marks.js";
import { showPass } from "./passes.js";
import { sideOf } from "./state.js";
import { gameLinks } from "./tables.js";
import { refreshWatched } from "./watch.js";
import { scoreText } from "./words.js";

/** @typedef {(value?: string) => void} Close */
/** @typedef {Pick<Entrant, "tournament" | "organiser">} Reader */

/**
 * @param {Pairing} pairing
 * @param {Reader} reader
 * @param {Player} player
 * @param {Close} close
 */
function duelRow(pairing, { tournament, organiser }, player, close) {
  const { opponent, score } = sideOf(pairing, player.id);
  return h(
    "li",
    { key: pairing.number },
    h(
      "span",
      { class: "duellists" },
      tournament.system !== "arena" && h("span", { class: "soft" }, t("column-round", pairing)),
      h("bdi", {}, opponent ? playerName(opponent) : t("no-opponent")),
      score && h("strong", {}, scoreText(opponent ? [score.won, score.lost] : [score.won])),
      markTag(pairing),
    ),
    gameLinks(pairing),
    organiser && duelButton(tournament, pairing, { onPress: () => close(`duel ${pairing.number}`) }),
  );
}

/**
 * @param {TournamentSummary} tournament
 * @param {Standing} standing
 * @param {Close} close
 */
function controls({ id, class_id, private: isPrivate }, { player, state }, close) {
  const change = async (/** @type {Schemas["EntrantChange"]} */ wanted) => {
    await changeEntrant(id, player.id, wanted);
    close();
  };
  const isIn = state !== "removed" && state !== "withdrawn";
  const mayRename = !class_id && (isPrivate || player.kind === "guest");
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
      // An account or a pupil needs no pass, since they can sign in on the other device.
      isIn && player.kind === "guest" && button("move-seat", () => close("seat")),
      isIn && button("remove-entrant", () => close("remove"), { style: "danger" }),
    ),
  ];
}

/**
 * @param {Reader} reader
 * @param {Player} player
 * @param {(player: Player) => unknown} [onFollow]
 */
export async function showEntrant(reader, player, onFollow) {
  const { tournament, organiser } = reader;
  const { id, status, on_paper } = tournament;
  const [{ standing }, pairings] = await Promise.all([
    getEntrant(id, player.id),
    getAllPairings(id, { player: player.id }),
  ]);
  const isOn = status !== "finished";
  dropWork("rename-entrant");
  const choice = await openDialog(playerName(player), simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "stack entrant-sheet passing" },
      h(
        "div",
        { class: "row spread" },
        isOn &&
          !on_paper &&
          onFollow &&
          player.id !== context.me?.id &&
          button("follow-entrant", () => close("follow"), { style: "primary" }),
        button("close", () => close()),
      ),
      pairings.length
        ? h(
            "ul",
            { class: "rows duel-list" },
            pairings.map((pairing) => duelRow(pairing, reader, player, close)),
          )
        : h("p", { class: "soft" }, t("no-duels-yet")),
      isOn && organiser && standing && controls(tournament, standing, close),
    ),
  );
  // Only one dialog can be open, so these choices are carried out after it has closed.
  if (choice === "follow") onFollow?.(player);
  const duel = pairings.find(({ number }) => choice === `duel ${number}`);
  if (duel) await openDuelDialog(tournament, duel);
  if (choice === "seat") await showPass(id, player);
  const question = t("remove-question", { name: playerName(player), status });
  if (choice === "remove" && (await confirm(question, t("remove-entrant")))) {
    await removeEntrant(id, player.id);
  }
  if (organiser) refreshWatched();
}
