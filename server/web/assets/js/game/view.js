// One game on the screen, for its players and spectators alike, live or over.

import { premovableWalls } from "../board/premove.js";
import { url } from "../core/context.js";
import { playTime } from "../core/time.js";
import { h } from "../core/view.js";
import { playerName, shortDateText, t } from "../core/words.js";
import { embedButton } from "../embed/code.js";
import { linkButton, loadStatus } from "../parts/buttons.js";
import { gameTermsText } from "../parts/games.js";
import { boardOptions, stage } from "../parts/stage.js";
import { positionHash } from "../replay/address.js";
import { moveList } from "../replay/move-list.js";
import { toolbar } from "../replay/moves.js";
import { positionActions } from "../replay/position-actions.js";
import { reviewPanel } from "../replay/review-panel.js";
import { replayBoard } from "../replay/study.js";
import { computerLevel } from "../roles.js";
import { gameCallout, playerButtons } from "./callout.js";
import { chat } from "./chat.js";
import { rivals } from "./rivals.js";
import { clockAfter, seats } from "./seat.js";
import { canMove, canPremove, movesMade, myRole, slowTime, timeLeft } from "./state.js";
import { tournamentNote } from "./tournament.js";

/** @typedef {import("./state.js").Followed} Followed */

/** @param {Game} game */
export const gameTitle = ({ players }) =>
  t("game-between", { gangster: playerName(players.gangster), sheriff: playerName(players.sheriff) });

/**
 * What a player can do on the board, in the latest position.
 * @param {Followed} state
 * @param {Game} game
 * @param {House} house
 * @param {import("./follow.js").GameStore["send"]} send
 * @returns {Partial<import("../board/board.js").BoardProps>}
 */
function playerBoard(state, { legal, surrenders }, house, send) {
  const moves = movesMade(state);
  return {
    moves,
    pending: !!state.pending,
    ...(canMove(state) && { legal, surrenders }),
    ...(canPremove(state) && { premovable: premovableWalls(house, moves), premove: state.premove[0] }),
    onCross: (wall) => send({ type: "cross", wall, at: playTime() }),
    onPremove: (walls) => send({ type: "premove", walls }),
  };
}

/** @param {Followed} state @param {import("./page.js").GamePage} page */
export function gameView(state, page) {
  const { game, pending, replay } = state;
  if (!game) return h("section", { class: "empty" }, loadStatus("game watch", "loading"));
  const me = myRole(state);
  const played = page.played(state);
  const timeOf = (/** @type {Role} */ role) =>
    game.result && replay.ply !== null && !replay.tried
      ? clockAfter(game, role, replay.ply)
      : timeLeft(state, role);
  const slow = slowTime(state);
  // While a move is on its way, neither clock runs, so neither is lit.
  const turn = pending && game.clock ? null : game.turn;
  const isSolo = !!me && !!computerLevel(game);
  const hasChat = !state.fromPage && !isSolo && (!state.tournamentId || state.entrant?.tournament.chat);
  return stage({
    board: played
      ? replayBoard(played, me && playerBoard(state, game, played.house, page.store.send))
      : loadStatus("game house", "loading"),
    seats: seats({ ...game, turn }, played, me ?? "gangster", timeOf, slow),
    desk: [
      gameCallout(state, game, played, page),
      played && toolbar(played, me && playerButtons(state, page)),
    ],
    more: [
      !state.fromPage && (state.tournamentId ? tournamentNote(state) : rivals(game, me)),
      played && moveList(played),
      played?.over &&
        h(
          "div",
          { class: "stack tight" },
          linkButton("to-analysis", `/analysis?game=${game.id}${positionHash(replay, game.moves)}`),
          positionActions(played, { gameId: game.id }),
        ),
      boardOptions(),
      me && !game.result && h("p", { class: "about soft" }, t("how-to-move")),
      state.sealed && !replay.review
        ? h("p", { class: "soft" }, t(state.tournamentId ? "review-after-round" : "error-house_sealed"))
        : played && reviewPanel(played),
      hasChat && chat(page.link, game, me !== undefined),
      h(
        "div",
        { class: "row about soft" },
        h("a", { href: url(`/houses/${game.house_id}`) }, gameTermsText(game)),
        slow && h("span", {}, t("move-by", { date: shortDateText(Date.now() + slow.ms) })),
        h("a", { href: url(`/api/v1/games/${game.id}/record`), download: true }, t("download-record")),
        embedButton(`/games/${game.id}`, Object.values(game.players)),
        h("span", {}, t(game.private ? "watched-by-link" : "watched-by-anybody")),
        !!game.watchers && h("span", {}, t("count-watchers", { count: game.watchers })),
      ),
    ],
  });
}
