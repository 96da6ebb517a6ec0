// What an organiser has filled in, and the terms that it stands for.

import { asTyped, clockOf } from "../lobby/clocks.js";

/**
 * `minutes` and `increment` are the clock's, and `duration` is an arena's. `start` is in local time.
 * @typedef {import("../lobby/clocks.js").Typed & {system: string, rounds: string, duration: string, house: string, audience: string, rated: boolean, headStart: boolean, bots: boolean, start: string}} Draft
 */

/**
 * It suits a lesson. The clock keeps one slow pair from holding up the round.
 * @type {Draft}
 */
export const FOR_A_CLASS = {
  ...asTyped({ initial_s: 300, increment_s: 3 }),
  system: "swiss",
  rounds: "",
  duration: "30",
  house: "small",
  audience: "link",
  rated: false,
  headStart: false,
  bots: false,
  start: "",
};

/** @param {Draft} draft */
export const isRated = ({ rated, system }) => rated && system !== "arena";

/**
 * All but the name and the house. What was filled in for another system is left out.
 * @param {Draft} draft
 */
export const termsOf = (draft) => ({
  system: /** @type {TournamentSummary["system"]} */ (draft.system),
  rounds: draft.system === "swiss" && draft.rounds ? Number(draft.rounds) : undefined,
  minutes: draft.system === "arena" ? Number(draft.duration) : undefined,
  clock: clockOf(draft),
  private: draft.audience === "link",
  rated: isRated(draft),
  head_start: draft.headStart,
  bots: draft.bots,
  starts_at: draft.start ? new Date(draft.start).toISOString() : undefined,
});
