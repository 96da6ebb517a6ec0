// A player's part in a tournament: in a sentence, and as the buttons that change it.

import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { changeEntrant } from "./api.js";
import { liveGame, partOf, sideOf } from "./state.js";
import { askAgain } from "./watch.js";

/**
 * What happens next for an entrant.
 * @param {Entrant} entrant
 */
export function partText(entrant) {
  const { tournament, standing, pairing, player_id } = entrant;
  const part = partOf(entrant);
  const opponent = pairing && sideOf(pairing, player_id).opponent;
  if (part === "finished" && standing?.rank) {
    return t("part-ranked", { rank: standing.rank, players: tournament.players });
  }
  const { system, round, rounds } = tournament;
  const text = t(`part-${part}`, { name: opponent && playerName(opponent), system });
  return part === "bye" ? `${text} ${t(round === rounds ? "bye-at-last" : "bye-meanwhile")}` : text;
}

/**
 * Pauses an active player, or resumes one who has paused. Anybody else gets nothing.
 * @param {Entrant} entrant
 */
export function pauseButton({ tournament, standing, pairing }) {
  if (tournament.status === "finished" || (standing?.state !== "active" && standing?.state !== "paused")) {
    return false;
  }
  const isPaused = standing.state === "paused";
  const press = async () => {
    await changeEntrant(tournament.id, standing.player.id, { state: isPaused ? "active" : "paused" });
    askAgain();
  };
  const look = { name: "own-part", style: isPaused ? "primary" : "", sudden: true };
  const when = liveGame(pairing) ? "later" : "playing";
  return button(isPaused ? `resume-${when}` : `pause-${when}`, press, look);
}
