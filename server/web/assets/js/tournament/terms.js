// What an organiser has filled in, and the terms that it stands for.

import { clockOf, typedClock } from "../lobby/clocks.js";

/**
 * `minutes` and `increment` are the clock's, and `duration` is an arena's. `start` is in local time.
 * @typedef {import("../lobby/clocks.js").TypedClock & {
 *   system: string, rounds: string, duration: string, house: string, audience: string,
 *   paper: boolean, rated: boolean, headStart: boolean, bots: boolean, start: string
 * }} TournamentForm
 */

/**
 * The form's defaults, which suit a lesson. The clock keeps one slow pair from holding up the round.
 * @type {TournamentForm}
 */
export const FOR_A_CLASS = {
  ...typedClock({ initial_s: 300, increment_s: 3 }),
  system: "swiss",
  rounds: "",
  duration: "30",
  house: "small",
  audience: "link",
  paper: false,
  rated: false,
  headStart: false,
  bots: false,
  start: "",
};

/** @param {TournamentForm} draft */
export const isRated = ({ rated, system, paper }) => rated && system !== "arena" && !paper;

/**
 * The terms to send, but for the name and the house. What was filled in for another system, or for
 * play on devices, is left out.
 * @param {TournamentForm} filled
 */
export const termsOf = (filled) => ({
  system: /** @type {TournamentSummary["system"]} */ (filled.system),
  rounds: filled.system === "swiss" && filled.rounds ? Number(filled.rounds) : undefined,
  minutes: filled.system === "arena" ? Number(filled.duration) : undefined,
  on_paper: filled.paper,
  clock: filled.paper ? null : clockOf(filled),
  private: filled.audience === "link",
  rated: isRated(filled),
  head_start: filled.headStart,
  bots: filled.bots && !filled.paper,
  starts_at: filled.start && !filled.paper ? new Date(filled.start).toISOString() : undefined,
});
