// The organiser's controls.

import { act, dropWork } from "../core/actions.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button, copyable, linkButton } from "../parts/buttons.js";
import { confirm, openDialog } from "../parts/dialog.js";
import { toggle } from "../parts/forms.js";
import { changeEntrant, changeTournament, endTournament, tournamentPath } from "./api.js";
import { entryForm } from "./entry.js";
import { showPass } from "./passes.js";
import { startButton } from "./start.js";
import { refreshWatched } from "./watch.js";

/**
 * @typedef {object} OrganiserState
 * @property {Tournament} tournament
 * @property {Entrant} entrant
 * @property {Schemas["TournamentAddress"] | null} address
 * @property {Player[]} removed Those who are no longer in the table.
 * @property {Schemas["TournamentChange"]} switched
 *   What the reader has switched, until the server has answered.
 */
/** @typedef {(changes: Partial<OrganiserState>) => void} Change */

/**
 * Why the next round can or cannot start.
 * @param {Tournament} tournament
 */
function roundText({ can_start, playing, status, system }) {
  if (playing) return t("duels-in-play", { count: playing });
  if (can_start) return t(status === "open" ? "start-when-ready" : "round-is-over");
  return system === "arena" && status === "running" ? t("no-duels") : t("error-too_few_players");
}

/** @param {Tournament} tournament */
const hasRoundsLeft = ({ status, system, round, rounds }) =>
  status === "open" || (system !== "arena" && round !== rounds);

/**
 * A checkbox that shows its new value at once, and goes back if the server refuses.
 * @param {OrganiserState} desk
 * @param {Change} change
 * @param {"locked" | "chat"} name
 */
function switchFor({ tournament, switched }, change, name) {
  const set = (/** @type {boolean} */ on) =>
    act(`switch-${name}`, async () => {
      change({ switched: { ...switched, [name]: on } });
      try {
        await changeTournament(tournament.id, { [name]: on });
      } catch (error) {
        change({ switched: {} });
        throw error;
      } finally {
        refreshWatched();
      }
    });
  return toggle(`switch-${name}`, switched[name] ?? tournament[name], set);
}

/** @param {Tournament} tournament */
function openEntryDialog(tournament) {
  dropWork("enter-tournament");
  return openDialog(t("play-too"), simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "stack" },
      entryForm(tournament, () => close()),
      h(
        "div",
        { class: "row end" },
        button("cancel", () => close()),
      ),
    ),
  );
}

/** @param {Tournament} tournament @param {Player} player */
const removedRow = ({ id }, player) =>
  h(
    "div",
    { key: player.id, class: "row" },
    h("bdi", {}, playerName(player)),
    h("span", { class: "tag" }, t("entrant-removed")),
    button("bring-back", () => changeEntrant(id, player.id, { state: "active" }).then(refreshWatched), {
      style: "link",
      name: `bring-back ${player.id}`,
    }),
  );

/** @param {OrganiserState} state @param {Change} change */
export function organiserPanel(state, change) {
  const { tournament, entrant, address, removed } = state;
  const { id } = tournament;
  const end = async () =>
    (await confirm(t("end-question"), t("end-tournament"))) && endTournament(id).then(refreshWatched);
  return h(
    "section",
    { class: "columns organiser" },
    h(
      "div",
      { class: "stack tight" },
      h("h2", {}, t("you-organise")),
      h(
        "div",
        { class: "ways" },
        linkButton("to-projector", tournamentPath(id, "projector"), "primary"),
        hasRoundsLeft(tournament) && startButton(tournament, { style: "primary" }),
      ),
      h("p", { class: "soft aside" }, roundText(tournament)),
      copyable("tournament-link", address?.link ?? ""),
      address?.local_only && h("p", { class: "warning" }, t("only-this-computer")),
    ),
    h(
      "div",
      { class: "stack tight" },
      h("div", { class: "row about" }, switchFor(state, change, "locked"), switchFor(state, change, "chat")),
      h(
        "div",
        { class: "row" },
        button("play-too", () => openEntryDialog(tournament), { off: !!entrant.standing }),
        button("other-device", () => showPass(id)),
        button("end-tournament", end, { style: "danger" }),
      ),
      h("p", { class: "soft" }, t("organiser-hint")),
      removed.map((player) => removedRow(tournament, player)),
    ),
  );
}
