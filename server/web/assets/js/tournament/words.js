// A tournament in words.

import { clockText, t } from "../core/words.js";

/** @param {TournamentSummary} tournament */
function lengthText({ system, status, rounds, minutes }) {
  if (system === "arena") return t("span-minutes", { minutes });
  // The rounds may follow the number of players, so a single one only means that few have come yet.
  return rounds && (rounds > 1 || status !== "open") && t("count-rounds", { count: rounds });
}

/**
 * Its system, length and clock.
 * @param {TournamentSummary} tournament
 */
export const termsText = (tournament) =>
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
 * How far it has come.
 * @param {TournamentSummary} tournament
 */
export const progressText = ({ status, system, round, rounds }) =>
  status === "running" && system !== "arena" && rounds
    ? t("round-number", { round, rounds })
    : t(`tournament-${status}`);

/**
 * Three digits at a time are easier to read out, and a pass's eight go in fours.
 * @param {string} code
 */
export const codeText = (code) => `${code.slice(0, code.length / 2)}\u00a0${code.slice(code.length / 2)}`;
