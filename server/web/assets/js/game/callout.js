// What is going on in a game, in a sentence or two, and what a player can do about it.

import { premoveText } from "../board/premove-news.js";
import { go } from "../core/address.js";
import { durationText, endingText, playerName, t } from "../core/words.js";
import { afterStopGame } from "../journey/after-game.js";
import { button } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { callout } from "../parts/stage.js";
import { moveText } from "../replay/moves.js";
import { lastVerdict, reviewButton } from "../replay/review-panel.js";
import { isIntro } from "../replay/state.js";
import { backButton, studyCallout } from "../replay/study.js";
import { computerLevel, moverOf, otherRole } from "../roles.js";
import { haltHint, haltTitle } from "./halts.js";
import { nextOpponentButton } from "./next-opponent.js";
import {
  canMove,
  hadTakeback,
  isHeld,
  isTimed,
  movesMade,
  myRole,
  OFFERS,
  ownPlies,
  secondsUntil,
  slowTime,
} from "./state.js";
import {
  afterGameText,
  arenaPauseButton,
  arenaTimeLeft,
  cutShortTitle,
  tournamentSlots,
} from "./tournament.js";

/** @typedef {import("./state.js").Followed} Followed */
/** @typedef {Exclude<Schemas["Action"], "unknown">} Action */
/**
 * What the buttons can do.
 * @typedef {{ask(action: Action): Promise<unknown>, follow(id: string): void}} Commands
 */

/**
 * How the game has ended for the reader, if they played and somebody has won.
 * @param {Game} game
 * @param {Role} [me]
 */
export function ownOutcome({ result }, me) {
  if (!me || !result?.winner) return undefined;
  return result.winner === me ? "won" : "lost";
}

/**
 * Who has won, as a headline.
 * @param {Game} game
 * @param {Role} [me]
 */
export function headline(game, me) {
  const { result, duel, players } = game;
  if (!result?.winner) return t("game-off");
  const name = playerName(players[result.winner]);
  const outcome = ownOutcome(game, me) ?? "won-by";
  if (!duel) return t(`game-${outcome}`, { name });
  if (duel.game === 1) return t(`first-game-${outcome}`, { name });
  // If the second game's winner has only that one point, each player has won a game.
  return duel.score[result.winner] === 1 ? t("duel-drawn") : t(`duel-${outcome}`, { name });
}

/** @param {Followed} state @param {Game} game */
function title(state, game) {
  if (game.result) return cutShortTitle(state, game) || headline(game, myRole(state));
  if (state.pending) return t("move-pending");
  // The opening is played out first, and nobody is asked to move before that.
  if (isIntro(state.replay)) return t("intro-title");
  if (!game.turn) return t("ending-unknown");
  const halt = haltTitle(game, myRole(state));
  if (halt) return halt;
  if (isHeld(state)) return t(myRole(state) ? "held-title" : "held-title-spectator");
  return canMove(state) ? t("your-turn") : t("to-move", { role: game.turn });
}

/**
 * What needs an answer, or has just had one, or "". It is said even while an earlier position is on show.
 * @param {Followed} state
 * @param {Game} game
 */
function urgentText(state, game) {
  const me = myRole(state);
  const claimSeconds = secondsUntil(state, "claim_in_ms");
  const offered = OFFERS.find((what) => game.offers?.[what]);
  if (me && claimSeconds !== null && game.turn !== me) {
    return claimSeconds ? t("claim-in", { count: claimSeconds }) : t("claim-now");
  }
  if (state.note) return t(state.note);
  if (!me || !offered) return "";
  if (game.offers?.[offered] !== me) return t(`${offered}-asked`);
  return t(offered === "rematch" ? `rematch-sent-${game.clock ? "timed" : "slow"}` : "takeback-sent");
}

/**
 * What the game is waiting for, or what a newcomer needs to know.
 * @param {Followed} state
 * @param {Game} game
 */
function hintText(state, game) {
  const me = myRole(state);
  const abortSeconds = secondsUntil(state, "abort_in_ms");
  if (game.result) {
    const outcome = ownOutcome(game, me);
    const why = outcome ? t(`you-${outcome}-why`, game.result) : endingText(game.result);
    return [why, afterGameText(state, game)].filter(Boolean).join(" ");
  }
  const halt = haltHint(game, me);
  if (halt) return halt;
  const haveClocksStarted = ownPlies(game) > 1 || hadTakeback(game);
  if (game.clock && !game.clock.running && haveClocksStarted) return t("clocks-held");
  if (isHeld(state)) {
    return me ? t("held", { name: playerName(game.players[otherRole(me)]) }) : t("held-spectator");
  }
  const slow = slowTime(state);
  if (slow?.isShort && game.turn === me) return t("deadline-near", { time: durationText(slow.ms) });
  const isAwaited = me && isOpponentAwaited(game, me);
  // A reader who is to move can still lose by not moving, so they are not promised the win.
  if (isAwaited && state.tournamentId && game.turn !== me && abortSeconds !== null) {
    return t("rival-awaited", { name: playerName(game.players[otherRole(me)]), count: abortSeconds });
  }
  const premove = premoveHint(state, game);
  if (isAwaited && !isTimed(state) && !premove) {
    return t("opponent-awaited", { name: playerName(game.players[otherRole(me)]) });
  }
  const goal = me && ownPlies(game) < 2 ? t("goal", { role: me }) : "";
  const last = state.house && game.moves.length > 0 && moveText(state.house, game.moves);
  return [premove || goal || last, abortSeconds !== null && t("first-move-in", { count: abortSeconds })]
    .filter(Boolean)
    .join(" ");
}

/**
 * The reader's premove and how to cancel it, or "".
 * @param {Followed} state
 * @param {Game} game
 */
function premoveHint(state, game) {
  const [wall] = state.premove;
  if (!wall || !state.house) return "";
  // A premove is kept only in this page, which a player of a slow game would expect to be able to close.
  const isSlow = !game.clock && !computerLevel(game);
  return `${premoveText(state.house, movesMade(state), wall)} ${t(isSlow ? "premove-hint-slow" : "premove-hint")}`;
}

/**
 * Whether the opponent is away and has not moved yet, and so may not have seen the game.
 * @param {Game} game
 * @param {Role} me
 */
function isOpponentAwaited(game, me) {
  const movesFirst = me === moverOf(game.opening.length);
  const hasOpponentMoved = ownPlies(game) >= (movesFirst ? 2 : 1);
  return !hasOpponentMoved && game.presence?.present[otherRole(me)] === false;
}

/**
 * Whether a player can leave for another game: this one is over, or is slow and waits for a person's move.
 * @param {Followed} state
 * @param {Game} game
 */
function isDoneHere(state, game) {
  const me = myRole(state);
  if (!me || game.next_game_id) return false;
  return !!game.result || (!game.clock && game.turn !== me && !computerLevel(game));
}

/** @param {Followed} state @param {Game} game */
function leaveButton(state, game) {
  const options = { style: game.result ? "" : "primary", sudden: true };
  if (state.queued && isDoneHere(state, game)) {
    return button("next-game", () => go(`/games/${state.queued}`), options);
  }
  return game.result && !game.next_game_id && button("new-game", () => go("/"), options);
}

/**
 * The callout of a game. Its three slots are for agreeing, for declining, and for leaving.
 * @param {Followed} state
 * @param {Game} game
 * @param {import("../replay/effects.js").Played | null} played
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
  const actionButton = (action, key, style) =>
    state.actions.includes(action) && button(key, () => commands.ask(action), { style, sudden: true });
  const next = game.next_game_id;
  const inTournament = state.tournamentId ? tournamentSlots(state, game) : null;
  const agreeSlot =
    actionButton("claim", "claim", "primary") ||
    actionButton("accept_takeback", "accept", "primary") ||
    (next && button("next-game", () => commands.follow(next), { style: "primary", sudden: true })) ||
    (inTournament ? inTournament.yes : actionButton("rematch", isTheirs ? "accept" : "rematch", "primary"));
  const declineSlot =
    !inTournament &&
    (actionButton("decline", isTheirs ? "decline" : "withdraw") || (played && reviewButton(played)));
  const back = played && backButton(played);
  const leaveSlot = back || (inTournament ? inTournament.leave : leaveButton(state, game));
  const stop = afterStopGame(game, me);
  const nextOpponent = !stop && !inTournament && nextOpponentButton(game, me);
  /** @type {View[]} */
  let slots = [agreeSlot, declineSlot, leaveSlot];
  if (stop) slots = [stop.onward, declineSlot, back || stop.leave];
  else if (nextOpponent) slots = [nextOpponent, declineSlot, back || actionButton("rematch", "rematch")];
  const studied = played && studyCallout(played);
  const urgent = urgentText(state, game);
  // "Try again" has slots of its own, and takes over the whole callout.
  if (studied?.slots) return callout(studied);
  if (studied) return callout({ ...studied, slots, text: urgent || studied.text });
  const role = game.result ? game.result.winner : game.turn;
  return callout({
    title: title(state, game),
    corner: stop?.stars ?? arenaTimeLeft(state),
    text: urgent || [hintText(state, game), played?.over && lastVerdict(played)].filter(Boolean).join(" "),
    role,
    over: !!game.result,
    outcome: ownOutcome(game, me),
    slots,
  });
}

/**
 * The buttons that a player has for the whole game: taking back or pausing in an arena, and aborting or
 * resigning.
 * @param {Followed} state
 * @param {Commands} commands
 */
export function playerButtons(state, commands) {
  const { actions, game, tournamentId } = state;
  const resign = async () => (await confirm(t("resign-question"), t("resign"))) && commands.ask("resign");
  return [
    tournamentId
      ? arenaPauseButton(state)
      : button("takeback", () => commands.ask("offer_takeback"), {
          // The computer need not be asked.
          words: game && computerLevel(game) ? t("take-back") : undefined,
          off: !actions.includes("offer_takeback"),
        }),
    actions.includes("abort")
      ? button("abort", () => commands.ask("abort"))
      : button("resign", resign, { off: !actions.includes("resign") }),
  ];
}
