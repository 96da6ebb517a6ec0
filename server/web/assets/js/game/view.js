// One game on the screen, for its players and spectators alike, live or over.

import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { playerName, shortDateText, t } from "../core/words.js";
import { loadStatus } from "../parts/buttons.js";
import { gameTermsText } from "../parts/games.js";
import { boardOptions, stage } from "../parts/stage.js";
import { moveList, toolbar } from "../replay/moves.js";
import { positionActions } from "../replay/position-actions.js";
import { reviewPanel } from "../replay/review-panel.js";
import { replayBoard } from "../replay/study.js";
import { gameCallout, playerButtons } from "./callout.js";
import { chat } from "./chat.js";
import { rivals } from "./rivals.js";
import { clockAfter, seats } from "./seat.js";
import { canMove, myRole, slowTime, timeLeft } from "./state.js";
import { tournamentNote } from "./tournament.js";

/** @typedef {import("./state.js").Followed} Followed */

/** @param {Game} game */
export const gameTitle = ({ players }) =>
  t("game-between", { gangster: playerName(players.gangster), sheriff: playerName(players.sheriff) });

/** @param {Followed} state @param {import("./page.js").GamePage} page */
export function gameView(state, page) {
  const { game, pending, replay } = state;
  if (!game) return h("section", { class: "empty" }, loadStatus("game watch", "loading"));
  const me = myRole(state);
  const played = page.played(state);
  const onCross = (/** @type {number} */ wall) => page.store.send({ type: "cross", wall });
  const latestPosition = pending
    ? { moves: [...game.moves, pending.wall], pending: true }
    : canMove(state) && { legal: game.legal, surrenders: game.surrenders };
  const timeOf = (/** @type {Role} */ role) =>
    game.result && replay.ply !== null && !replay.tried
      ? clockAfter(game, role, replay.ply)
      : timeLeft(state, role);
  const slow = slowTime(state);
  // Against the computer, a countdown of two weeks would only confuse, so it shows only near its end.
  const hidesDeadline = Object.values(game.players).some(({ kind }) => kind === "computer") && !slow?.isShort;
  return stage({
    board: played
      ? replayBoard(played, { ...latestPosition, onCross: me && onCross })
      : loadStatus("game house", "loading"),
    seats: seats(game, played, me ?? "gangster", timeOf, hidesDeadline ? null : slow),
    desk: [
      gameCallout(state, game, played, page),
      played && toolbar(played, me && playerButtons(state, page)),
    ],
    more: [
      state.tournamentId ? tournamentNote(state) : rivals(game, me),
      played && moveList(played),
      played && positionActions(played, game.id),
      boardOptions(),
      state.sealed && !replay.review
        ? h("p", { class: "soft" }, t(state.tournamentId ? "review-after-round" : "error-house_sealed"))
        : played && reviewPanel(played),
      (!state.tournamentId || state.entrant?.tournament.chat) && chat(page.link, game, me !== undefined),
      h(
        "div",
        { class: "row about soft" },
        h("a", { href: url(`/houses/${game.house_id}`) }, gameTermsText(game)),
        slow && h("span", {}, t("move-by", { date: shortDateText(Date.now() + slow.ms) })),
        h("a", { href: url(`/api/v1/games/${game.id}/record`), download: true }, t("download-record")),
        h("span", {}, t(game.private ? "watched-by-link" : "watched-by-anybody")),
        !!game.watchers && h("span", {}, t("count-watchers", { count: game.watchers })),
      ),
    ],
  });
}
