// Plays the sounds for a change in a game, and has a screen reader announce it.

import { reportDroppedPremove } from "../board/premove-news.js";
import { announce, notify } from "../core/notices.js";
import { endingText, playerName, t } from "../core/words.js";
import { playEnding, playSound } from "../parts/sounds.js";
import { moveText } from "../replay/moves.js";
import { otherRole } from "../roles.js";
import { ownOutcome } from "./callout.js";
import { haltTitle } from "./halts.js";
import {
  canMove,
  HURRY_MS,
  isHeld,
  isPaused,
  movesToSound,
  myRole,
  OFFERS,
  ownPlies,
  timeLeft,
} from "./state.js";

/** @typedef {import("./state.js").Followed} Followed */

/** @param {Followed} before @param {Followed} after */
export function announceChanges(before, after) {
  const earlier = before.game;
  const { game, house } = after;
  const me = myRole(after);
  if (!game) return;
  if (earlier?.id !== game.id) {
    if (me && !game.result && ownPlies(game) < 2) playSound("start");
    if (me && !game.result) announce(t("goal", { role: me }));
    return;
  }
  for (const role of movesToSound(before, after)) playSound(role);
  if (after.droppedPremove && after.droppedPremove !== before.droppedPremove) {
    reportDroppedPremove(after.droppedPremove);
  }
  const settledMove = after.id === game.id && !after.pending && before.pending;
  if (settledMove && game.moves[earlier.moves.length] !== settledMove.wall) notify(t("move-undone"));
  if (after.note && after.note !== before.note) announce(t(after.note));
  if (game.version !== earlier.version && house) {
    announce(`${moveText(house, game.moves)} ${canMove(after) ? t("your-turn") : ""}`);
  }
  if (game.result && !earlier.result) {
    playEnding(game.result.reason, ownOutcome(game, me));
    announce(endingText(game.result));
  }
  const halt = haltTitle(game, me);
  if (halt && halt !== haltTitle(earlier, me)) announce(halt);
  if (!me) return;

  if (isPaused(earlier) && !isPaused(game) && !game.result) {
    playSound("start");
    announce(t("game-goes-on"));
  }
  if (isHeld(before) && !isHeld(after) && !game.result) playSound("start");
  const opponent = otherRole(me);
  const asked = OFFERS.find(
    (what) => game.offers?.[what] === opponent && earlier.offers?.[what] !== opponent,
  );
  const canClaim = after.actions.includes("claim") && !before.actions.includes("claim");
  if (asked || canClaim) {
    playSound("offer");
    announce(t(asked ? `${asked}-asked` : "claim-now"));
  }
  const [wasHere, isHere] = [earlier, game].map(({ presence }) => presence?.present[opponent]);
  if (wasHere !== undefined && isHere !== undefined && wasHere !== isHere) {
    announce(t(isHere ? "player-here" : "player-left", { name: playerName(game.players[opponent]) }));
  }
  const isShort = (/** @type {Followed} */ state) => (timeLeft(state, me) ?? Infinity) < HURRY_MS;
  if (game.clock?.running === me && isShort(after) && !isShort(before)) {
    playSound("hurry");
    announce(t("time-short"));
  }
}
