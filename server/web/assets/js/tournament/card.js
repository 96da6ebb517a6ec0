// The reader's own card on a tournament's page: how to enter, or what is next for them.

import { go } from "../core/address.js";
import { refusalCode } from "../core/api.js";
import { pageLink } from "../core/link.js";
import { classes, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { notMeButton } from "../entry/person.js";
import { askToPlay } from "../lobby/lobbies.js";
import { button, linkButton } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { enterTournament, removeEntrant, tournamentPath } from "./api.js";
import { entryForm } from "./entry.js";
import { pauseButton, situationText } from "./situation.js";
import { liveGameId, situationOf } from "./state.js";
import { refreshWatched } from "./watch.js";

const HOUSES_FOR_A_BYE = ["cottage", "five-rooms", "farm"];

/**
 * Starts a game against the computer for a player with a bye. It avoids the round's own house, where the
 * server refuses practice.
 * @param {TournamentSummary} tournament
 * @param {Pairing | null} bye
 */
async function playComputer(tournament, bye) {
  const [usual, spare] = HOUSES_FOR_A_BYE.filter((id) => id !== tournament.house_id && id !== bye?.house_id);
  // Without a clock, the next round can take the player away.
  const terms = /** @type {const} */ ({ type: "play_computer", role: "random", clock: null, private: true });
  const ask = (/** @type {string} */ house_id) => askToPlay(pageLink(), { ...terms, house_id, level: 2 });
  // The round's house may be a copy of the first choice, under another id.
  const answer = await ask(usual).catch((error) =>
    refusalCode(error) === "house_sealed" ? ask(spare) : Promise.reject(error),
  );
  if (answer.type === "snapshot") await go(`/games/${answer.game.id}`);
}

/**
 * What there is to do now.
 * @param {Entrant} entrant
 * @param {Standing} standing
 */
function nextStepButtons(entrant, { player }) {
  const { tournament, pairing } = entrant;
  const comeBack = () =>
    enterTournament(tournament.id, tournament.class_id ? undefined : player.name).then(refreshWatched);
  const options = { style: "primary", sudden: true };
  switch (situationOf(entrant)) {
    case "playing":
      return button("to-own-game", () => go(`/games/${liveGameId(pairing)}`), options);
    case "bye":
      return [
        linkButton("solve-puzzle", "/puzzles", "primary"),
        button("setup-computer", () => playComputer(tournament, pairing), options),
      ];
    case "early":
      return linkButton("page-learn", "/learn");
    case "paused":
      return pauseButton(entrant);
    case "withdrawn":
      return tournament.can_enter && button("enter-again", comeBack, options);
    case "finished":
      return linkButton("see-results", tournamentPath(tournament.id, "display"), "primary");
    default:
      return null;
  }
}

/** @param {Entrant} entrant @param {Standing} standing */
function leaveButtons(entrant, { player, state }) {
  const { id, status } = entrant.tournament;
  if (status === "finished" || state === "withdrawn" || state === "removed") return null;
  const leave = async () => {
    if (await confirm(t("leave-question", { status }), t("leave-tournament"))) {
      await removeEntrant(id, player.id).then(refreshWatched);
    }
  };
  return [situationOf(entrant) !== "paused" && pauseButton(entrant), button("leave-tournament", leave)];
}

/**
 * The entry form, or the reader's name, score and next step. An organiser who does not play gets no card.
 * @param {Entrant} entrant
 * @param {(entrant: Entrant) => unknown} onEntered
 */
export function ownCard(entrant, onEntered) {
  const { tournament, standing, organiser } = entrant;
  const situation = situationOf(entrant);
  const card = (/** @type {View[]} */ ...parts) =>
    h("section", { key: String(!standing), class: classes("own-card stack", `is-${situation}`) }, parts);
  if (situation === "stranger") return !organiser && card(entryForm(tournament, onEntered));
  const sentence = h("p", { class: "lead", role: "status" }, situationText(entrant));
  if (!standing) {
    return card(
      sentence,
      h("div", {}, linkButton("see-results", tournamentPath(tournament.id, "display"), "primary")),
    );
  }
  const hasScore = tournament.status !== "open" && standing.rank > 0;
  return card(
    h(
      "p",
      { class: "own-name" },
      h("strong", {}, h("bdi", {}, playerName(standing.player))),
      hasScore && h("span", { class: "soft" }, t("own-score", standing)),
      notMeButton(playerName(standing.player)),
    ),
    sentence,
    h(
      "div",
      { class: "row own-buttons" },
      h("div", { class: "row" }, nextStepButtons(entrant, standing)),
      h("div", { class: "row" }, leaveButtons(entrant, standing)),
    ),
  );
}
