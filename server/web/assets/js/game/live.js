// A game as its events leave it. Times are kept by the page's monotonic clock, never the device's date.

export class LiveGame {
  clockAt = performance.now();
  presenceAt = performance.now();

  /** @param {Game} game @param {Schemas["Action"][]} actions What the server says that the reader may do. */
  constructor(game, actions = []) {
    this.game = game;
    this.actions = actions;
  }

  /** @param {ServerMessage} message One about this game. */
  apply(message) {
    const { game } = this;
    if ("clock" in message && message.type !== "seeking")
      [game.clock, this.clockAt] = [message.clock, performance.now()];
    if (message.type === "moved") {
      const { version, turn, legal, surrenders, role, clock } = message;
      Object.assign(game, { version, turn, legal, surrenders, moves: [...game.moves, message.wall] });
      game.at[role] = message.to;
      game.move_times_ms.push(message.took_ms);
      if (clock) game.clocks_ms.push(clock[`${role}_ms`]);
    } else if (message.type === "ended") {
      Object.assign(game, {
        result: message.result,
        duel: message.duel,
        turn: null,
        legal: [],
        offers: null,
      });
    } else if (message.type === "presence")
      [game.presence, this.presenceAt] = [message.presence, performance.now()];
    else if (message.type === "watchers") game.watchers = message.count;
    else if (message.type === "offers") game.offers = message.offers;
    else if (message.type === "actions") this.actions = message.actions;
    else if (message.type === "chat") game.chat = [...(game.chat ?? []), message.line];
    else if (message.type === "chat_hidden")
      game.chat = game.chat?.filter((line) => line.id !== message.line_id);
  }

  /** @param {Role} role */
  timeLeft(role) {
    const { clock } = this.game;
    return clock
      ? Math.max(0, clock[`${role}_ms`] - (clock.running === role ? performance.now() - this.clockAt : 0))
      : null;
  }

  /** Whole seconds until a wait is over, or null if there is none. @param {"claim_in_ms" | "abort_in_ms"} wait */
  secondsUntil(wait) {
    const ms = this.game.result ? null : this.game.presence?.[wait];
    return ms == null ? null : Math.max(0, Math.ceil((ms - (performance.now() - this.presenceAt)) / 1000));
  }
}

/** The messages that `apply` takes. */
export const GAME_EVENTS = /** @type {const} */ ([
  "moved",
  "ended",
  "clock",
  "presence",
  "watchers",
  "offers",
  "actions",
  "chat",
  "chat_hidden",
]);
