// What is going on in a game, in a sentence or two, and what a player can do about it.

import { go } from "../core/address.js";
import { endingText, playerName, spanText, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { callout } from "../parts/stage.js";
import { lastVerdict, reviewButton } from "../replay/lesson.js";
import { moveText } from "../replay/moves.js";
import { backButton, studyWords } from "../replay/review.js";
import { isIntro } from "../replay/state.js";
import { moverOf, other } from "../roles.js";
import {
  canMove,
  hadTakeback,
  isHeld,
  isTimed,
  myRole,
  OFFERS,
  ownPlies,
  secondsUntil,
  slowTime,
} from "./state.js";
import { afterGameText, cutShortTitle, tournamentSlots } from "./tournament.js";

/** @typedef {import("./state.js").Followed} Followed */
/** @typedef {Exclude<Schemas["Action"], "unknown">} Action */
/** @typedef {{ask(action: Action): Promise<unknown>, follow(id: string): void}} Commands */

/**
 * Who has won, as a headline.
 * @param {Game} game
 * @param {Role} [me]
 */
export function headline({ result, duel, players }, me) {
  if (!result?.winner) return t("game-off");
  const named = (/** @type {Role} */ winner, /** @type {string} */ what) =>
    t(`${what}-${me ? (winner === me ? "won" : "lost") : "won-by"}`, { name: playerName(players[winner]) });
  if (!duel) return named(result.winner, "game");
  if (duel.game === 1) return named(result.winner, "first-game");
  return duel.score[result.winner] === 1 ? t("duel-drawn") : named(result.winner, "duel");
}

/** @param {Followed} state @param {Game} game */
function title(state, game) {
  if (game.result) return cutShortTitle(state, game) || headline(game, myRole(state));
  if (state.pending) return t("move-pending");
  // The head start waits for the house to load, and nobody is asked to move before it.
  if (isIntro(state.replay)) return t("intro-title");
  if (!game.turn) return t("ending-unknown");
  if (isHeld(state)) return t(myRole(state) ? "held-title" : "held-title-spectator");
  return canMove(state) ? t("your-turn") : t("to-move", { role: game.turn });
}

/**
 * What needs an answer, or has just had one. It is said whichever position is on show.
 * @param {Followed} state
 * @param {Game} game
 */
function urgentText(state, game) {
  const me = myRole(state);
  const claim = secondsUntil(state, "claim_in_ms");
  const offered = OFFERS.find((what) => game.offers?.[what]);
  if (me && claim !== null && game.turn !== me) {
    return claim ? t("claim-in", { count: claim }) : t("claim-now");
  }
  if (state.note) return t(state.note);
  if (!me || !offered) return "";
  if (game.offers?.[offered] !== me) return t(`${offered}-asked`);
  return t(offered === "rematch" ? `rematch-sent-${game.clock ? "timed" : "slow"}` : "takeback-sent");
}

/**
 * What hangs over the game, or what a newcomer needs to know.
 * @param {Followed} state
 * @param {Game} game
 */
function hintText(state, game) {
  const me = myRole(state);
  const abort = secondsUntil(state, "abort_in_ms");
  if (game.result) return [endingText(game.result), afterGameText(state, game)].filter(Boolean).join(" ");
  if (game.clock && !game.clock.running && (ownPlies(game) > 1 || hadTakeback(game))) return t("clocks-held");
  if (isHeld(state)) {
    return me ? t("held", { name: playerName(game.players[other(me)]) }) : t("held-spectator");
  }
  const slow = slowTime(state);
  if (slow?.isShort && game.turn === me) return t("deadline-near", { time: spanText(slow.ms) });
  // Somebody who has never moved has yet to open the game.
  const isAwaited =
    me &&
    ownPlies(game) < (me === moverOf(game.opening.length) ? 2 : 1) &&
    game.presence?.present[other(me)] === false;
  // Whoever is to move can still lose by not moving, so they are promised nothing.
  if (isAwaited && state.tournamentId && game.turn !== me && abort !== null) {
    return t("rival-awaited", { name: playerName(game.players[other(me)]), count: abort });
  }
  if (isAwaited && !isTimed(state)) {
    return t("opponent-awaited", { name: playerName(game.players[other(me)]) });
  }
  const goal = me && ownPlies(game) < 2 ? t("goal", { role: me }) : "";
  const last = state.house && game.moves.length > 0 && moveText(state.house, game.moves);
  return [goal || last, abort !== null && t("first-move-in", { count: abort })].filter(Boolean).join(" ");
}

/**
 * Whether a player can leave for another game: this one is over, or it will be a while.
 * @param {Followed} state
 * @param {Game} game
 */
function isDoneHere(state, game) {
  const me = myRole(state);
  if (!me || game.next_game_id) return false;
  return !!game.result || (!game.clock && game.turn !== me && game.players[other(me)].kind !== "computer");
}

/** @param {Followed} state @param {Game} game */
function leaveButton(state, game) {
  const look = { style: game.result ? "" : "primary", sudden: true };
  if (state.queued && isDoneHere(state, game)) {
    return button("next-game", () => go(`/games/${state.queued}`), look);
  }
  return game.result && !game.next_game_id && button("new-game", () => go("/"), look);
}

/**
 * The three slots are for yes, for no, and for leaving.
 * @param {Followed} state
 * @param {Game} game
 * @param {import("../replay/drive.js").Played | null} played
 * @param {Commands} commands
 */
export function gameCallout(state, game, played, commands) {
  const me = myRole(state);
  const offered = OFFERS.find((what) => game.offers?.[what]);
  const isTheirs = offered && game.offers?.[offered] !== me;
  /**
   * A button, if the server allows its action.
   * @param {Action} action
   * @param {string} key
   * @param {string} [style]
   */
  const allowed = (action, key, style) =>
    state.actions.includes(action) && button(key, () => commands.ask(action), { style, sudden: true });
  const next = game.next_game_id;
  const own = state.tournamentId ? tournamentSlots(state, game) : null;
  const slots = [
    allowed("claim", "claim", "primary") ||
      allowed("accept_takeback", "accept", "primary") ||
      (next && button("next-game", () => commands.follow(next), { style: "primary", sudden: true })) ||
      (own ? own.yes : allowed("rematch", isTheirs ? "accept" : "rematch", "primary")),
    !own && (allowed("decline", isTheirs ? "decline" : "withdraw") || (played && reviewButton(played))),
    (played && backButton(played)) || (own ? own.leave : leaveButton(state, game)),
  ];
  const studied = played && studyWords(played);
  const urgent = urgentText(state, game);
  if (studied) return callout({ slots, ...studied, text: (!studied.slots && urgent) || studied.text });
  const role = game.result ? game.result.winner : game.turn;
  return callout({
    title: title(state, game),
    text: urgent || [hintText(state, game), played?.over && lastVerdict(played)].filter(Boolean).join(" "),
    role,
    over: !!game.result,
    slots,
  });
}

/**
 * A player's standing buttons, which are there for the whole game.
 * @param {Followed} state
 * @param {Commands} commands
 */
export function playerButtons({ actions, tournamentId }, commands) {
  const resign = async () => (await confirm(t("resign-question"), t("resign"))) && commands.ask("resign");
  return [
    !tournamentId &&
      button("takeback", () => commands.ask("offer_takeback"), { off: !actions.includes("offer_takeback") }),
    actions.includes("abort")
      ? button("abort", () => commands.ask("abort"))
      : button("resign", resign, { off: !actions.includes("resign") }),
  ];
}
