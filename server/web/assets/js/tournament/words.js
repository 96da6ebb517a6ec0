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
    clockText(tournament.clock),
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
 * Splits a code or a pass in halves, which are easier to read out: "250 337".
 * @param {string} code
 */
export const codeText = (code) => `${code.slice(0, code.length / 2)}\u00a0${code.slice(code.length / 2)}`;
