// What is going on in a game, in a sentence, and what a player can do about it.

import { other, roleIn } from "../context.js";
import { el } from "../dom.js";
import { confirm } from "../parts/dialog.js";
import { button, linkButton } from "../parts/forms.js";
import { endingText, t } from "../words.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */

/** @param {Game} game @param {boolean} pending */
export function statusText(game, pending) {
  const me = roleIn(game);
  if (game.result) return endingText(game.result);
  if (pending) return t("move-pending");
  if (!game.turn) return t("ending-unknown");
  return game.turn === me ? t("your-turn") : t("to-move", { role: game.turn });
}

/** What hangs over the game, or what a newcomer needs to know. @param {LiveGame} live */
export function hintText(live) {
  const { game } = live;
  const [me, claim, abort] = [
    roleIn(game),
    live.secondsUntil("claim_in_ms"),
    live.secondsUntil("abort_in_ms"),
  ];
  const { duel, result } = game;
  if (result && duel?.game === 2) {
    const leader = duel.score.gangster > duel.score.sheriff ? "gangster" : "sheriff";
    return duel.score[leader] === 1 ? t("duel-drawn") : t("duel-won", { name: game.players[leader].name });
  }
  if (result) return duel && result.winner ? t("duel-continues") : "";
  if (me && claim !== null && game.turn !== me)
    return claim ? t("claim-in", { count: claim }) : t("claim-now");
  if (game.clock && !game.clock.running && game.moves.length > 1) return t("clocks-held");
  const goal = me && game.moves.length < 2 ? t("goal", { role: me }) : "";
  return [goal, abort !== null && t("first-move-in", { count: abort })].filter(Boolean).join(" ");
}

/**
 * The listeners read the game when pressed, since an unchanged button outlives this call.
 * @param {() => LiveGame} current
 * @param {import("../link.js").Link} link
 */
export function actionButtons(current, link) {
  const { game } = current();
  const me = roleIn(game);
  if (!me) return [];
  const act =
    (
      /** @type {"resign" | "abort" | "claim" | "rematch" | "decline" | "offer_takeback" | "accept_takeback"} */ type,
    ) =>
    () =>
      link.ask({ type, game_id: game.id, version: current().game.version });
  const offer = (/** @type {"rematch" | "takeback"} */ what, /** @type {() => unknown} */ accept) => {
    const theirs = game.offers?.[what] === other(me);
    const answers = theirs
      ? [button("accept", accept, "primary"), button("decline", act("decline"))]
      : [button("withdraw", act("decline"))];
    return (
      game.offers?.[what] &&
      el("div", { class: "offer row" }, el("span", {}, t(`${what}-${theirs ? "asked" : "sent"}`)), answers)
    );
  };

  if (game.result) {
    const isOpen =
      !game.next_game_id &&
      !(game.duel?.game === 1 && game.result.winner) &&
      game.players[other(me)].kind !== "deleted";
    return [
      isOpen && (offer("rematch", act("rematch")) || button("rematch", act("rematch"), "primary")),
      linkButton("new-game", "/"),
    ];
  }
  const resign = async () => (await confirm(t("resign-question"), t("resign"))) && act("resign")();
  const hasMoved = game.moves.length > (me === "gangster" ? 0 : 1);
  return [
    game.turn !== me &&
      current().secondsUntil("claim_in_ms") === 0 &&
      button("claim", act("claim"), "primary"),
    offer("takeback", act("accept_takeback")) ||
      (hasMoved && !game.duel?.rated && button("takeback", act("offer_takeback"))),
    game.moves.length < 2 && game.duel?.game !== 2 ? button("abort", act("abort")) : button("resign", resign),
  ];
}
