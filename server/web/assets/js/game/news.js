// What a change in a game means to the reader: what they hear, and what a screen reader says.

import { announce, notify } from "../core/notices.js";
import { endingText, playerName, t } from "../core/words.js";
import { play } from "../parts/sounds.js";
import { moveText } from "../replay/moves.js";
import { other } from "../roles.js";
import { canMove, HURRY_MS, isHeld, myRole, OFFERS, ownPlies, timeLeft } from "./state.js";

/** @typedef {import("./state.js").Followed} Followed */

/** @param {Followed} before @param {Followed} after */
export function tellNews(before, after) {
  const was = before.game;
  const { game, house } = after;
  const me = myRole(after);
  if (!game) return;
  if (was?.id !== game.id) {
    if (me && !game.result && ownPlies(game) < 2) play("start");
    if (me && !game.result) announce(t("goal", { role: me }));
    return;
  }
  if (
    before.pending &&
    !after.pending &&
    after.id === game.id &&
    game.moves[was.moves.length] !== before.pending.wall
  ) {
    notify(t("move-undone"));
  }
  if (after.note && after.note !== before.note) announce(t(after.note));
  if (game.version !== was.version && house) {
    if (game.moves.length > was.moves.length) play(game.moves.length % 2 ? "gangster" : "sheriff");
    announce(`${moveText(house, game.moves)} ${canMove(after) ? t("your-turn") : ""}`);
  }
  if (game.result && !was.result) {
    play(me && game.result.winner !== me ? "lost" : "won");
    announce(endingText(game.result));
  }
  if (!me) return;

  if (isHeld(before) && !isHeld(after) && !game.result) play("start");
  const opponent = other(me);
  const asked = OFFERS.find((what) => game.offers?.[what] === opponent && was.offers?.[what] !== opponent);
  const canClaim = after.actions.includes("claim") && !before.actions.includes("claim");
  if (asked || canClaim) {
    play("offer");
    announce(t(asked ? `${asked}-asked` : "claim-now"));
  }
  const [wasHere, isHere] = [was, game].map(({ presence }) => presence?.present[opponent]);
  if (wasHere !== undefined && isHere !== undefined && wasHere !== isHere) {
    announce(t(isHere ? "player-here" : "player-left", { name: playerName(game.players[opponent]) }));
  }
  const isShort = (/** @type {Followed} */ state) => (timeLeft(state, me) ?? Infinity) < HURRY_MS;
  if (game.clock?.running === me && isShort(after) && !isShort(before)) {
    play("hurry");
    announce(t("time-short"));
  }
}
