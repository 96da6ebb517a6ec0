// One game on the screen, for its players and spectators alike, live or over.

import { codeOf, get } from "../api.js";
import { other, roleIn, url } from "../context.js";
import { el, refill, set } from "../dom.js";
import { announce, notify, setTitle } from "../page.js";
import { button } from "../parts/forms.js";
import { termsText } from "../parts/lists.js";
import { endingText, playerName, t } from "../words.js";
import { actionButtons, hintText, statusText } from "./actions.js";
import { Chat } from "./chat.js";
import { LiveGame } from "./live.js";
import { Replay } from "./replay.js";
import { HURRY_MS, Seat } from "./seat.js";
import { play, soundSwitch } from "./sounds.js";
import { moveText } from "./stepper.js";

/** The layout that every page with a large board shares. @param {Element} board @param {import("../dom.js").Child[]} panel @param {Element[]} seats */
export const stage = (board, panel, seats = []) =>
  el(
    "div",
    { class: seats.length ? "stage seated" : "stage" },
    seats[0],
    board,
    seats[1],
    el("div", { class: "panel stack" }, panel),
  );

/** @param {Game} game */
export const gameTitle = ({ players }) =>
  t("game-between", { gangster: playerName(players.gangster), sheriff: playerName(players.sheriff) });

/** A clock as it stood after `plies` moves. @param {Game} game @param {Role} role @param {number} plies */
export function clockAfter(game, role, plies) {
  const own = game.clocks_ms
    .slice(0, plies)
    .filter((_, index) => index % 2 === (role === "gangster" ? 0 : 1));
  return game.time_control ? (own.at(-1) ?? game.time_control.initial_s * 1000) : null;
}

export class Table {
  /** A move that has been made here and has not landed. @type {{version: number, wall: number} | undefined} */
  #pending;
  #reviewed = false;
  #hurried = false;
  #status = el("h1", { class: "status" });
  #hint = el("p", { class: "hint" });
  #actions = el("div", { class: "row actions" });
  #footer = el("span");

  /**
   * @param {import("../link.js").Link} link
   * @param {House} house
   * @param {Game} game
   * @param {{onStep: () => void, onNext: (id: string) => void, reviews: boolean}} page
   */
  constructor(link, house, game, page) {
    this.link = link;
    this.page = page;
    this.live = new LiveGame(game);
    const onStep = () => {
      this.tick();
      page.onStep();
    };
    this.replay = new Replay(house, { onCross: (wall) => this.#cross(wall), onStep });
    this.chat = new Chat(link, game.id);
    const near = roleIn(game) ?? "gangster";
    this.seats = [new Seat(other(near), "far"), new Seat(near, "near")];
    const about = el(
      "div",
      { class: "row about soft" },
      el("a", { href: url(`/houses/${house.id}`) }, termsText(game)),
      el("a", { href: url(`/api/v1/games/${game.id}/record`), download: true }, t("download-record")),
      soundSwitch(),
      this.#footer,
    );
    const state = el("div", { class: "stack tight" }, this.#status, this.#hint, this.#actions);
    const panel = [state, this.replay.stepper.element, this.replay.reviewElement, this.chat.element, about];
    this.element = stage(
      this.replay.board.element,
      panel,
      this.seats.map((seat) => seat.element),
    );
    if (!game.result && game.moves.length < 2 && roleIn(game)) play("start");
    this.#draw();
  }

  get game() {
    return this.live.game;
  }

  /** Takes a snapshot, which tells what became of a pending move. @param {Game} game */
  replace(game) {
    const before = this.game;
    this.live = new LiveGame(game, this.live.actions);
    const pending = this.#pending;
    if (pending && game.version === pending.version && !game.result) this.#send(pending);
    else if (pending) {
      this.#pending = undefined;
      if (game.moves[before.moves.length] !== pending.wall) notify(t("move-undone"));
    }
    if (game.version !== before.version) {
      announce(
        game.moves.length < before.moves.length ? t("taken-back") : moveText(this.replay.house, game.moves),
      );
      if (game.moves.length < before.moves.length) notify(t("taken-back"));
    }
    this.#draw();
  }

  /** @param {ServerMessage} message */
  apply(message) {
    const me = roleIn(this.game);
    this.live.apply(message);
    if (message.type === "actions") return this.tick();
    if (message.type === "moved") {
      this.#pending = undefined;
      // A player must see the position that they are to move in.
      if (me) this.replay.ply = null;
      play(message.role);
      announce(
        `${moveText(this.replay.house, this.game.moves)} ${message.turn && message.turn === me ? t("your-turn") : ""}`,
      );
    } else if (message.type === "ended") {
      this.#pending = undefined;
      play(me && message.result.winner !== me ? "lost" : "won");
      announce(endingText(message.result));
    } else if (message.type === "offers" && me) {
      const asked = /** @type {const} */ (["rematch", "takeback"]).find(
        (what) => message.offers[what] === other(me),
      );
      if (asked) play("offer");
      if (asked) announce(t(`${asked}-asked`));
    }
    this.#draw();
  }

  /** Redraws what changes with time alone. */
  tick() {
    const { game, live, replay } = this;
    for (const seat of this.seats) {
      seat.show(
        game,
        game.result && replay.ply !== null && !replay.isTrying
          ? clockAfter(game, seat.role, replay.ply)
          : live.timeLeft(seat.role),
      );
    }
    const me = roleIn(game);
    if (me && game.clock?.running === me && (live.timeLeft(me) ?? 0) < HURRY_MS && !this.#hurried) {
      this.#hurried = true;
      play("hurry");
    }
    refill(this.#hint, hintText(live));
    const next = game.next_game_id;
    refill(
      this.#actions,
      !game.result && replay.ply !== null && button("back-to-live", () => replay.step(Infinity), "primary"),
      next && button("next-game", () => this.page.onNext(next), "primary"),
      actionButtons(() => this.live, this.link),
    );
  }

  #draw() {
    const { game } = this;
    const [pending, myTurn] = [this.#pending, game.turn !== null && game.turn === roleIn(game)];
    const live = pending
      ? { moves: [...game.moves, pending.wall], pending: true }
      : myTurn
        ? { legal: game.legal, surrenders: game.surrenders }
        : {};
    this.replay.show({ moves: game.moves, times: game.move_times_ms, over: game.result !== null, live });
    refill(
      set(this.#status, {
        class: `status ${game.result?.winner ?? game.turn ?? ""}${game.result ? " over" : ""}`,
      }),
      statusText(game, !!pending),
    );
    refill(this.#footer, !!game.watchers && t("count-watchers", { count: game.watchers }));
    setTitle(myTurn && !pending ? `${t("your-turn")} · ${gameTitle(game)}` : gameTitle(game));
    this.chat.show(game);
    this.tick();
    // A review between a duel's two games would be help with the second.
    const midDuel = game.duel?.game === 1 && !game.next_game_id;
    if (game.result && game.moves.length > 1 && this.page.reviews && !midDuel && !this.#reviewed) {
      this.#reviewed = true;
      this.replay.review(get(`/games/${game.id}/review`));
    }
  }

  /** @param {number} wall */
  #cross(wall) {
    this.#pending = { version: this.game.version, wall };
    this.#draw();
    this.#send(this.#pending);
  }

  /** Sending twice is safe: a move lands at most once on its version. @param {{version: number, wall: number}} move */
  async #send(move) {
    try {
      await this.link.ask({ type: "move", game_id: this.game.id, ...move });
    } catch (error) {
      // Offline, it stays pending, and the next snapshot settles it.
      if (codeOf(error) === "offline" || this.#pending !== move) return;
      this.#pending = undefined;
      this.#draw();
      notify(t("move-undone"), " ", error instanceof Error && error.message);
    }
  }
}
