// The time until a tournament does something by itself.

import { Scope } from "../core/scope.js";
import { playTime } from "../core/time.js";
import { component, draw } from "../core/view.js";
import { clockFace, durationText, t } from "../core/words.js";
import { upcoming } from "./state.js";

const TICK_MS = 250;
const HOUR_MS = 3_600_000;

/**
 * Counts down to the start, the next round or the end. It is null if none of them has a time.
 * @param {Tournament} tournament It must have just come, since its `now` is taken for the present.
 */
export const countdown = (tournament) => upcoming(tournament) && component(Countdown, { tournament });

class Countdown {
  element = Object.assign(document.createElement("span"), { className: "countdown" });
  #scope = new Scope();
  /** @type {Tournament | undefined} */
  #tournament;
  #heardAt = 0;

  constructor() {
    this.element.setAttribute("role", "timer");
    this.#scope.every(TICK_MS, () => this.#draw());
  }

  /** @param {{tournament: Tournament}} props */
  show({ tournament }) {
    if (tournament.now !== this.#tournament?.now) this.#heardAt = playTime();
    this.#tournament = tournament;
    this.#draw();
  }

  destroy() {
    this.#scope.end();
  }

  #draw() {
    const tournament = this.#tournament;
    const next = tournament && upcoming(tournament);
    if (!next) return;
    const elapsedMs = tournament.paused_at ? 0 : playTime() - this.#heardAt;
    const ms = Math.ceil((next.ms - elapsedMs) / 1000) * 1000;
    const time = ms < HOUR_MS ? clockFace(ms, false) : durationText(ms);
    const lacksPlayers = tournament.system !== "arena" && !tournament.can_start;
    const overdue = t(lacksPlayers ? "due-but-too-few" : "due-now", next);
    draw(this.element, ms > 0 ? t("due-in", { ...next, time }) : overdue);
  }
}
