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
  const { game, actions } = current();
  const me = roleIn(game);
  if (!me) return [];
  /** @typedef {Exclude<Schemas["Action"], "unknown">} Action */
  const act = (/** @type {Action} */ type) => () =>
    link.ask({ type, game_id: game.id, version: current().game.version });
  /** A button, if the server allows its action. @param {Action} type @param {string} label @param {string} [style] */
  const allowed = (type, label, style) => actions.includes(type) && button(label, act(type), style);
  const offer = (/** @type {"rematch" | "takeback"} */ what, /** @type {Action} */ accept) => {
    const theirs = game.offers?.[what] === other(me);
    const answers = theirs
      ? [allowed(accept, "accept", "primary"), allowed("decline", "decline")]
      : [allowed("decline", "withdraw")];
    return (
      game.offers?.[what] &&
      el("div", { class: "offer row" }, el("span", {}, t(`${what}-${theirs ? "asked" : "sent"}`)), answers)
    );
  };
  const resign = async () => (await confirm(t("resign-question"), t("resign"))) && act("resign")();
  return [
    allowed("claim", "claim", "primary"),
    offer("takeback", "accept_takeback") || allowed("offer_takeback", "takeback"),
    allowed("abort", "abort") || (actions.includes("resign") && button("resign", resign)),
    offer("rematch", "rematch") || allowed("rematch", "rematch", "primary"),
    game.result && linkButton("new-game", "/"),
  ];
}
