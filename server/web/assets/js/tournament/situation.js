// A player's situation in a tournament: in a sentence, and the button that pauses or resumes them.

import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { changeEntrant } from "./api.js";
import { liveGameId, sideOf, situationOf } from "./state.js";
import { refreshWatched } from "./watch.js";

/**
 * What happens next for an entrant.
 * @param {Entrant} entrant
 */
export function situationText(entrant) {
  const { tournament, standing, pairing, player_id } = entrant;
  const situation = situationOf(entrant);
  const opponent = pairing && sideOf(pairing, player_id).opponent;
  if (situation === "finished" && standing?.rank) {
    return t("part-ranked", { rank: standing.rank, players: tournament.players });
  }
  const { system, on_paper, pairs_more } = tournament;
  const text = t(`part-${situation}`, { name: opponent && playerName(opponent), system, on_paper });
  return situation === "bye" && !on_paper
    ? `${text} ${t(pairs_more ? "bye-meanwhile" : "bye-at-last")}`
    : text;
}

/**
 * Pauses an active player, or resumes one who has paused. Anybody else gets nothing, and nor does anybody once
 * the last duels have been paired.
 * @param {Entrant} entrant
 */
export function pauseButton({ tournament, standing, pairing }) {
  if (!tournament.pairs_more || (standing?.state !== "active" && standing?.state !== "paused")) {
    return false;
  }
  const isPaused = standing.state === "paused";
  // A round robin pairs a paused player like anybody else.
  if (tournament.system === "round_robin" && !isPaused) return false;
  const press = async () => {
    await changeEntrant(tournament.id, standing.player.id, { state: isPaused ? "active" : "paused" });
    refreshWatched();
  };
  const options = { name: "own-part", style: isPaused ? "primary" : "", sudden: true };
  const when = liveGameId(pairing) ? "later" : "playing";
  return button(isPaused ? `resume-${when}` : `pause-${when}`, press, options);
}
