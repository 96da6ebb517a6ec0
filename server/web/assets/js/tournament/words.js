// A tournament in words.

import { clockText, t } from "../core/words.js";

/** Its system, length and clock. @param {TournamentSummary} tournament */
export const termsText = ({ system, rounds, minutes, clock, rated }) =>
  [
    t(`system-${system}`),
    system === "arena" ? t("span-minutes", { minutes }) : rounds && t("count-rounds", { count: rounds }),
    clockText(clock),
    rated && t("rated-tournament"),
  ]
    .filter(Boolean)
    .join(" · ");

/** How far it has come. @param {TournamentSummary} tournament */
export const progressText = ({ status, system, round, rounds }) =>
  status === "running" && system !== "arena" && rounds
    ? t("round-number", { round, rounds })
    : t(`tournament-${status}`);

/** Three digits at a time are easier to read out, and a pass's eight go in fours. @param {string} code */
export const codeText = (code) => `${code.slice(0, code.length / 2)}\u00a0${code.slice(code.length / 2)}`;
