// The organiser's controls that a tournament's page and its display share.

import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { changeTournament, getEntrant, startRound } from "./api.js";
import { openDuelDialog } from "./duel.js";
import { refreshWatched } from "./watch.js";

/** @param {Tournament} tournament @param {import("../parts/buttons.js").ButtonOptions} options */
export function startButton(tournament, options) {
  const { system, round, can_start } = tournament;
  const words = system === "arena" ? t("begin-arena") : t("begin-round", { round: round + 1 });
  const start = () => startRound(tournament).then(refreshWatched);
  return button("begin-round", start, { ...options, words, off: !can_start });
}

/**
 * Stops all clocks, or lets them go on.
 * @param {Tournament} tournament
 */
export function clocksButton({ id, status, on_paper, paused_at }) {
  const toggle = () => changeTournament(id, { paused: !paused_at }).then(refreshWatched);
  const options = { name: "clocks", style: paused_at ? "primary" : "" };
  return (
    status === "running" && !on_paper && button(paused_at ? "resume-clocks" : "pause-clocks", toggle, options)
  );
}

/**
 * Everybody whom a game waits for. A name opens the dialog of that player's duel. It keeps to one line, since
 * names come and go while the organiser is pressing things below it.
 * @param {Tournament} tournament
 */
export function missingLine(tournament) {
  const { id, missing = [] } = tournament;
  const name = (/** @type {Player} */ player) => {
    const open = async () => {
      const { pairing } = await getEntrant(id, player.id);
      if (pairing) await openDuelDialog(tournament, pairing);
    };
    return h("li", { key: player.id }, button("missing", open, { style: "link", words: playerName(player) }));
  };
  return (
    missing.length > 0 &&
    h("div", { class: "missing" }, h("b", {}, t("missing-players")), h("ul", {}, missing.map(name)))
  );
}
