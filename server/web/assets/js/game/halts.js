// What is said of a tournament's game that stands still: it is paused, or waits for an absent player.

import { playerName, t } from "../core/words.js";
import { ROLES } from "../roles.js";
import { awaitedRoles, isPaused, ownPlies } from "./state.js";

/**
 * Why the game stands still, or "". A player is never told that it waits for themselves.
 * @param {Game} game
 * @param {Role} [me]
 */
export function haltTitle(game, me) {
  if (isPaused(game)) return t("game-paused");
  const others = awaitedRoles(game).filter((role) => role !== me);
  if (others.length === ROLES.length) return t("game-awaits-both");
  return others.length ? t("game-awaits", { name: playerName(game.players[others[0]]) }) : "";
}

/**
 * What happens next in a game that stands still, or "".
 * @param {Game} game
 * @param {Role} [me]
 */
export function haltHint(game, me) {
  if (isPaused(game)) return t("game-paused-hint");
  if (!awaitedRoles(game).length) return "";
  const isMover = game.turn === me;
  if (!haltTitle(game, me)) return t(isMover ? "game-awaits-you" : "game-awaits-why");
  const mayMove = isMover && ownPlies(game) < 2;
  return mayMove ? `${t("game-awaits-why")} ${t("game-awaits-move")}` : t("game-awaits-why");
}
