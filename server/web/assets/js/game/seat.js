// A player's name, whereabouts and clock.

import { emblem } from "../board/figures.js";
import { classes, h } from "../core/view.js";
import { clockFace, durationText, levelOf, spaceName, t } from "../core/words.js";
import { face } from "../parts/faces.js";
import { playerIn } from "../parts/games.js";
import { playerLink } from "../parts/players.js";
import { shownMoves } from "../replay/state.js";
import { crossings, moverOf, otherRole, spaceOf } from "../roles.js";
import { HURRY_MS } from "./state.js";

/**
 * A clock as it stood after `plies` moves.
 * @param {Game} game
 * @param {Role} role
 * @param {number} plies
 */
export function clockAfter(game, role, plies) {
  const own = game.clocks_ms.slice(0, plies).filter((_, index) => moverOf(index) === role);
  return game.time_control ? (own.at(-1) ?? game.time_control.initial_s * 1000) : null;
}

/**
 * What a rated duel did to a rating, such as "1500 → 1512 (+12)", or "". The game has the rating after the
 * duel.
 * @param {Game} game
 * @param {Role} role
 */
function ratingChange(game, role) {
  const change = game.duel?.rating_changes?.[role];
  const after = game.players[role].rating?.value;
  if (change == null) return "";
  const shift = `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;
  return after == null
    ? shift
    : `${Math.round(after) - Math.round(change)} → ${Math.round(after)} (${shift})`;
}

/**
 * The two players' lines: first the one above the board, and then the `near` one below it.
 * @param {Game} game
 * @param {import("../replay/effects.js").Played | null} played
 * @param {Role} near
 * @param {(role: Role) => number | null} timeOf
 * @param {ReturnType<typeof import("./state.js").slowTime>} [slow]
 */
export const seats = (game, played, near, timeOf, slow) =>
  [otherRole(near), near].map((role) => {
    const ms = timeOf(role);
    const toMove = game.turn === role;
    const crossed = played && crossings(played.house, shownMoves(played.replay, played.moves));
    const notes = [
      t(`role-${role}`),
      ratingChange(game, role) || (played && crossed && spaceName(played.house, spaceOf(crossed, role))),
      game.duel && t("duel-score", { count: game.duel.score[role] }),
    ];
    const isAway = game.presence?.present[role] === false && !game.result;
    const level = levelOf(game.players[role]);
    const hurry = ms !== null && ms < HURRY_MS;
    return h(
      "div",
      { class: classes("seat", role === near ? "near" : "far", role, toMove && "to-move") },
      emblem(role),
      level > 0 && face(level),
      h(
        "div",
        { class: "who" },
        h("div", {}, playerLink(playerIn(game, role)), " ", isAway && h("span", { class: "tag" }, t("away"))),
        h("small", { class: "soft" }, notes.filter(Boolean).join(" · ")),
      ),
      ms !== null &&
        h(
          "div",
          { class: classes("clock", toMove && hurry && "hurry"), role: "timer", translate: "no" },
          clockFace(ms, hurry),
        ),
      slow &&
        toMove &&
        h(
          "div",
          { class: classes("clock slow", slow.isShort && "hurry"), role: "timer" },
          durationText(slow.ms),
        ),
    );
  });
