// What the page of a game shows of the tournament that the game is part of.

import { go } from "../core/address.js";
import { stayAwake } from "../core/awake.js";
import { url } from "../core/context.js";
import { Scope } from "../core/scope.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mayLeave } from "../inbox/store.js";
import { button } from "../parts/buttons.js";
import { tournamentPath } from "../tournament/api.js";
import { countdown } from "../tournament/countdown.js";
import { followingNote } from "../tournament/following.js";
import { pauseButton, situationText } from "../tournament/situation.js";
import { endedPairing, expectsGame, sideOf, situationOf } from "../tournament/state.js";
import { watchEntrant, watchTournament } from "../tournament/watch.js";
import { progressText } from "../tournament/words.js";
import { myRole } from "./state.js";

/** @typedef {import("./state.js").Followed} Followed */

/**
 * Whether a round has just begun without the reader, who is still looking at their last game.
 * @param {Followed} before
 * @param {Followed} after
 */
const hasJustGotBye = ({ entrant: was }, after) =>
  !!(was && after.entrant && myRole(after)) &&
  situationOf(after.entrant) === "bye" &&
  was.pairing?.number !== after.entrant.pairing?.number;

/**
 * Whether the page needs the whole tournament: for an arena's time, or for a review that waits until the
 * other boards have finished.
 * @param {Followed} state
 */
const needsTournament = ({ tournamentId, sealed, entrant }) =>
  !!tournamentId && (sealed || entrant?.tournament.system === "arena");

/**
 * Keeps `entrant` and `tournament` up to date in the state of a tournament's game.
 * @param {import("./follow.js").GameStore} store
 */
export function watchItsTournament(store) {
  const scope = new Scope();
  store.watch((before) => {
    const { tournamentId: id } = store.state;
    stayAwake(expectsGame(store.state.entrant));
    const isAnotherTournament = id !== before.tournamentId;
    if (isAnotherTournament) scope.end();
    if (id && isAnotherTournament) {
      watchEntrant(id, (entrant) => store.send({ type: "entrant", entrant, at: 0 }), { scope });
    }
    if (needsTournament(store.state) && !needsTournament(before)) {
      watchTournament(id, (tournament) => store.send({ type: "tournament", tournament, at: 0 }), {
        limit: 1,
        scope,
      });
    }
    // A player with a bye goes to the tournament's page, which offers puzzles meanwhile.
    if (hasJustGotBye(before, store.state) && mayLeave()) go(tournamentPath(id));
  });
}

/**
 * The score of a duel that has ended without being played out, or "".
 * @param {Followed} state
 * @param {Game} game
 */
export function cutShortTitle({ entrant, me }, game) {
  const pairing = endedPairing(entrant, game.id);
  const score = pairing && sideOf(pairing, me ?? null).score;
  return score && (game.duel?.game === 1 || !game.result?.winner) ? t("duel-ended", score) : "";
}

/**
 * Where the reader stands in the tournament, if they have played this duel and it is over.
 * @param {Followed} state
 * @param {Game} game
 */
const entrantAfterDuel = (state, game) =>
  game.result && !game.next_game_id && myRole(state) && state.entrant?.standing ? state.entrant : null;

/**
 * What happens next for the reader in the tournament, or "".
 * @param {Followed} state
 * @param {Game} game
 */
export function afterGameText(state, game) {
  const entrant = entrantAfterDuel(state, game);
  // The tournament's news can be a second behind the game's.
  const isBehind = !entrant?.pairing?.points && entrant?.pairing?.game_ids.includes(game.id);
  return entrant && !isBehind ? situationText(entrant) : "";
}

/**
 * The buttons that a tournament's game has in place of "Rematch" and "New game".
 * @param {Followed} state
 * @param {Game} game
 */
export function tournamentSlots(state, game) {
  const entrant = entrantAfterDuel(state, game);
  /**
   * @param {string} key
   * @param {string} style
   * @param {string[]} page
   */
  const pageButton = (key, style, ...page) =>
    button(key, () => go(tournamentPath(state.tournamentId, ...page)), { style, sudden: true });
  const isActive = entrant?.standing?.state === "active";
  const isOver = !!game.result && state.entrant?.tournament.status === "finished";
  return {
    yes: isOver
      ? pageButton("see-results", "primary", "results")
      : entrant && !isActive && pauseButton(entrant),
    leave: game.result && !game.next_game_id && pageButton("to-tournament", ""),
  };
}

/**
 * How long an arena goes on pairing. Any other game gets nothing.
 * @param {Followed} state
 */
export const arenaTimeLeft = ({ tournament }) => tournament?.system === "arena" && countdown(tournament);

/**
 * An arena pairs again within seconds of a duel, so a player must be able to stop beforehand.
 * @param {Followed} state
 */
export const arenaPauseButton = ({ entrant }) =>
  entrant?.tournament.system === "arena" &&
  h("div", { class: "roomy" }, ["playing", "seeking"].includes(situationOf(entrant)) && pauseButton(entrant));

/**
 * The tournament's name, as the way back to it.
 * @param {Followed} state
 */
export const tournamentNote = ({ tournamentId, entrant }) =>
  h(
    "div",
    { class: "stack tight in-tournament" },
    h(
      "p",
      { class: "row spread" },
      h(
        "a",
        { href: url(tournamentPath(tournamentId)) },
        h("bdi", {}, entrant?.tournament.name ?? t("system-unknown")),
      ),
      entrant && h("span", { class: "soft" }, progressText(entrant.tournament)),
    ),
    followingNote(tournamentId),
  );
