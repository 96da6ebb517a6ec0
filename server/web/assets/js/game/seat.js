// A player's name, presence and clock.

import { emblem } from "../board/runners.js";
import { el, refill, set } from "../dom.js";
import { playerLink } from "../parts/lists.js";
import { t } from "../words.js";

export const HURRY_MS = 10_000;

/** @param {number} ms */
function clockFace(ms) {
  const seconds = Math.floor(ms / 1000);
  const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return ms < HURRY_MS ? `${face}.${Math.floor(ms / 100) % 10}` : face;
}

export class Seat {
  #who = el("div", { class: "who" });
  #clock = el("div", { class: "clock", role: "timer" });

  /** @param {Role} role @param {"near" | "far"} side */
  constructor(role, side) {
    this.role = role;
    this.element = el("div", { class: `seat ${side} ${role}` }, emblem(role), this.#who, this.#clock);
  }

  /** @param {Game} game @param {number | null} ms */
  show(game, ms) {
    const { role } = this;
    const change = game.duel?.rating_changes?.[role];
    const notes = [
      t(`role-${role}`),
      game.duel && t("duel-score", { count: game.duel.score[role] }),
      change != null && `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`,
    ];
    const away =
      game.presence?.present[role] === false && !game.result && el("span", { class: "tag" }, t("away"));
    refill(
      this.#who,
      playerLink(game.players[role]),
      el("small", { class: "soft" }, notes.filter(Boolean).join(" · "), " ", away),
    );
    this.element.classList.toggle("to-move", game.turn === role);
    set(this.#clock, {
      hidden: ms === null,
      class: game.turn === role && (ms ?? 0) < HURRY_MS ? "clock hurry" : "clock",
    });
    refill(this.#clock, clockFace(ms ?? 0));
  }
}
