// Games in lists.

import { emblem } from "../board/figures.js";
import { context, url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { clockText, dateText, houseName, resultText, t } from "../core/words.js";
import { computerLevel, ROLES, roleOf } from "../roles.js";
import { thumbnail } from "./houses.js";
import { nameTag } from "./players.js";

/**
 * The house, the clock, and what kind of game it is.
 * @param {Game} game
 */
export const gameTermsText = (game) =>
  [
    houseName(game),
    (game.time_control || !computerLevel(game)) && clockText(game.time_control, game.days_per_move),
    game.opening.length && t("from-move", { ply: game.opening.length + 1 }),
    game.duel && t(game.duel.rated ? "rated-duel-game" : "duel-game", { game: game.duel.game }),
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * The player to show for a role. In a finished game they have no rating, since today's says nothing about it.
 * @param {Game} game
 * @param {Role} role
 * @returns {Player}
 */
export const playerIn = (game, role) =>
  game.result ? { ...game.players[role], rating: null } : game.players[role];

/** @param {Game} game */
const playerLines = (game) =>
  ROLES.map((role) =>
    h(
      "span",
      { class: classes("side", game.result?.winner === role && "won") },
      emblem(role),
      nameTag(playerIn(game, role)),
    ),
  );

/** @param {import("./steady.js").SteadyRow<Game>} place */
export function gameCard({ item: game, gone }) {
  const isMyTurn = !gone && game.turn && game.turn === roleOf(game, context.me?.id);
  return h(
    "a",
    { key: game.id, class: classes("card", gone && "gone"), href: url(`/games/${game.id}`) },
    thumbnail(game.house_id, game.moves),
    isMyTurn && h("strong", { class: "tag" }, t("your-turn")),
    h("div", { class: "caption" }, playerLines(game), h("small", { class: "soft" }, gameTermsText(game))),
  );
}

/** @param {Game} game */
export const gameRow = (game) =>
  h(
    "a",
    { key: game.id, class: "game-row", href: url(`/games/${game.id}`) },
    h("span", {}, playerLines(game)),
    h(
      "span",
      {},
      game.result ? resultText(game.result) : t("game-live"),
      h("small", { class: "soft" }, t("count-moves", { count: game.moves.length })),
    ),
    h("span", {}, gameTermsText(game), h("small", { class: "soft" }, dateText(game.started_at))),
  );
