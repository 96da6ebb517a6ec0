// A tournament in words.

import { clockText, t } from "../core/words.js";

/** @param {TournamentSummary} tournament */
function lengthText({ system, status, rounds, minutes }) {
  if (system === "arena") return t("span-minutes", { minutes });
  // Before the start, the number of rounds may depend on the players so far, so "1 round" would mislead.
  return rounds && (rounds > 1 || status !== "open") && t("count-rounds", { count: rounds });
}

/**
 * Its system, length and clock.
 * @param {TournamentSummary} tournament
 */
export const tournamentTermsText = (tournament) =>
  [
    t(`system-${tournament.system}`),
    lengthText(tournament),
    tournament.on_paper ? t("on-paper") : clockText(tournament.clock),
    tournament.head_start && t("head-start"),
    tournament.rated && t("rated-tournament"),
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * Such as "Round 2 of 5", or else the tournament's status.
 * @param {TournamentSummary} tournament
 */
export const progressText = ({ status, system, round, rounds }) =>
  status === "running" && system !== "arena" && rounds
    ? t("round-number", { round, rounds })
    : t(`tournament-${status}`);

/**
 * A duel's score, or what a bye has given.
 * @param {number[]} points
 */
export const scoreText = ([won, lost]) =>
  lost === undefined ? `+${won}` : t("score-figures", { won, lost });

/**
 * Splits a code into groups, which are easier to read out: "250 337", or "2503 3718".
 * @param {string} code
 */
export const codeText = (code) => code.replace(code.length % 3 ? /.{4}(?=.)/g : /.{3}(?=.)/g, "$&\u00a0");
