// The page of a stop that is a game, before that begins: who waits there, and the position.

import { board } from "../board/board.js";
import { go } from "../core/address.js";
import { url } from "../core/context.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { face } from "../parts/faces.js";
import { callout, stage } from "../parts/stage.js";
import { playStop } from "./onward.js";
import { starRow, stopName, stopPath } from "./stop.js";

/**
 * @param {Schemas["StopVisit"]} visit
 * @param {Schemas["StopGame"]} game
 * @param {House} house
 */
export function showGameStop({ stop, game_id, next }, game, house) {
  const play = () => (game_id ? go(`/games/${game_id}`) : playStop(stop.house_id, game));
  show(() =>
    stage({
      board: board({ house, moves: game.opening, still: true }),
      desk: h(
        "div",
        { class: "stop-desk game" },
        callout({
          title: stopName(stop),
          corner: starRow(stop.stars),
          text: [
            face(game.level),
            h("strong", { class: "task" }, t("stop-role", game), " ", t("stop-win-task", game)),
            t("stop-game-text"),
          ],
          role: game.role,
          slots: [
            next && linkButton("stop-skip", stopPath(next)),
            button(game_id ? "journey-continue" : "stop-play", play, { style: "primary onward" }),
          ],
        }),
      ),
      more: h("a", { href: url("/learn") }, t("journey-street")),
    }),
  );
}
