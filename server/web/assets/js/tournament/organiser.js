// The organiser's controls.

import { act, dropWork } from "../core/actions.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, copyable, linkButton } from "../parts/buttons.js";
import { confirm, openDialog } from "../parts/dialog.js";
import { select, toggle } from "../parts/forms.js";
import { changeTournament, endTournament, getAllPairings, tournamentPath } from "./api.js";
import { entryForm } from "./entry.js";
import { openPaperDuelDialog } from "./paper-duel.js";
import { showPass } from "./passes.js";
import { removedRows } from "./roster.js";
import { clocksButton, missingLine, startButton } from "./running.js";
import { refreshWatched } from "./watch.js";

/**
 * `switched` is what the reader has changed, until the server has answered.
 * @typedef {import("./roster.js").Roster & {
 *   entrant: Entrant, address: Schemas["TournamentAddress"] | null, switched: Schemas["TournamentChange"]
 * }} OrganiserState
 */
/** @typedef {(changes: Partial<OrganiserState>) => void} Change */

const MOST_ROUNDS = 30;

/**
 * Why the next round can or cannot start.
 * @param {Tournament} tournament
 */
function roundText({ can_start, playing, status, system, on_paper, paused_at }) {
  if (paused_at) return t("clocks-stopped");
  if (playing) return t(on_paper ? "results-to-enter" : "duels-in-play", { count: playing });
  if (can_start) return t(status === "open" ? "start-when-ready" : "round-is-over");
  return system === "arena" && status === "running" ? t("no-duels") : t("error-too_few_players");
}

/**
 * The controls of the terms that can still change. Each shows its new value at once, and goes back if the
 * server refuses.
 * @param {OrganiserState} state
 * @param {Change} change
 */
function switches({ tournament, switched }, change) {
  const { id, system, status, round, on_paper, locked, chat, rounds } = { ...tournament, ...switched };
  /** @param {"locked" | "chat" | "rounds"} name @param {boolean | number} value */
  const set = (name, value) =>
    act(`switch-${name}`, async () => {
      change({ switched: { ...switched, [name]: value } });
      try {
        await changeTournament(id, { [name]: value });
      } catch (error) {
        change({ switched: {} });
        throw error;
      } finally {
        refreshWatched();
      }
    });
  const counts = Array.from({ length: MOST_ROUNDS - round + 1 }, (_, more) => String(round + more));
  return h(
    "div",
    { class: "row about" },
    toggle("switch-locked", !!locked, (on) => set("locked", on)),
    !on_paper && toggle("switch-chat", !!chat, (on) => set("chat", on)),
    system === "swiss" &&
      status === "running" &&
      select(
        "terms-rounds",
        counts.map((count) => [count, count]),
        String(rounds),
        (count) => set("rounds", Number(count)),
      ),
  );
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

/**
 * What will count if the tournament ends now.
 * @param {Tournament} tournament
 */
async function endingText({ id, system, round, playing, on_paper }) {
  if (!playing) return t("end-final");
  if (on_paper) return t("end-on-paper", { count: playing });
  if (system === "arena") return t("end-unfinished", { system, count: playing });
  const pairings = await getAllPairings(id, { round });
  const count = pairings.filter(({ points }) => !points).length;
  if (!count) return t("end-final");
  const isAnyFinished = pairings.some(
    ({ decided }) => decided && !["bye", "called_off", "forfeit"].includes(decided),
  );
  return isAnyFinished ? t("end-unfinished", { system, count }) : t("end-void", { round });
}

/** @param {Tournament} tournament */
export const paperButtons = ({ id, on_paper, round }) =>
  on_paper && [
    linkButton("print-boards", tournamentPath(id, "paper")),
    button("add-duel", () => openPaperDuelDialog(id), { off: !round }),
  ];

/** @param {OrganiserState} state @param {Change} change */
export function organiserPanel(state, change) {
  const { tournament, entrant, address } = state;
  const { id, status, system, class_id, pairs_more } = tournament;
  const end = async () => {
    const question = `${t("end-question")} ${await endingText(tournament)}`;
    if (await confirm(question, t("end-tournament"))) await endTournament(id).then(refreshWatched);
  };
  const hasRoundsLeft = status === "open" || (system !== "arena" && pairs_more);
  return h(
    "section",
    { class: "columns organiser" },
    h(
      "div",
      { class: "stack tight" },
      h("h2", {}, t("you-organise")),
      h(
        "div",
        { class: "row main-controls" },
        linkButton("to-projector", tournamentPath(id, "display"), "primary"),
        hasRoundsLeft && startButton(tournament, { style: "primary" }),
        clocksButton(tournament),
        paperButtons(tournament),
      ),
      h(
        "div",
        { class: "round-news" },
        missingLine(tournament) || h("p", { class: "soft" }, roundText(tournament)),
      ),
      !class_id && copyable("tournament-link", address?.link ?? ""),
      address?.local_only && h("p", { class: "warning" }, t("only-this-computer")),
    ),
    h(
      "div",
      { class: "stack tight" },
      switches(state, change),
      h(
        "div",
        { class: "row" },
        button("play-too", () => openEntryDialog(tournament), { off: !!entrant.standing }),
        !class_id && button("other-device", () => showPass(id)),
        button("end-tournament", end, { style: "danger" }),
      ),
      h("p", { class: "soft" }, t("organiser-hint", { in_class: !!class_id })),
      removedRows(state),
    ),
  );
}
