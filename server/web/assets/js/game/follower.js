// Keeps one game on the page, across reconnections and into the games that follow it.

import { getHouse } from "../api.js";
import { roleIn } from "../context.js";
import { notify, takeSeat } from "../page.js";
import { t } from "../words.js";
import { GAME_EVENTS } from "./live.js";
import { Table } from "./table.js";

const TICK_MS = 100;
/** Long enough to read how a duel's first game ended. */
const INTERVAL_MS = 3000;
const RETRY_MS = 2000;

export class Follower {
  /** @type {Table | undefined} */
  table;
  #id = "";
  #timer = 0;
  /** What has come while the house was being fetched. @type {ServerMessage[] | undefined} */
  #backlog;
  /** Whether the next game began while a spectator had stepped back. */
  #heldBack = false;

  /**
   * @param {import("../link.js").Link} link
   * @param {{onTable: (table: Table) => void, onStep?: (table: Table) => void, onEnd?: () => void, reviews: boolean}} page
   */
  constructor(link, page) {
    this.link = link;
    this.page = page;
    link.onOpen(() => this.#watch());
    link.on("snapshot", (message) => this.#receive(message));
    link.on("waiting_for_house", (queue) => notify(t("waiting-for-house", { ahead: queue.ahead })));
    for (const type of GAME_EVENTS)
      link.on(type, (message) => message.game_id === this.#id && this.#receive(message));
    // The page's clock may stop while a device sleeps.
    document.addEventListener("visibilitychange", () => document.hidden || this.#watch());
    setInterval(() => document.hidden || this.table?.game.result || this.table?.tick(), TICK_MS);
  }

  /** @param {string} id */
  follow(id) {
    clearTimeout(this.#timer);
    if (this.#id && this.#id !== id) this.link.send({ type: "unwatch", game_id: this.#id });
    [this.#id, this.#heldBack, this.#backlog] = [id, false, undefined];
    this.#watch();
  }

  #watch() {
    const id = this.#id;
    if (!id || !this.link.isOpen) return;
    this.link
      .ask({ type: "watch", game_id: id })
      .catch(() => setTimeout(() => id === this.#id && this.#watch(), RETRY_MS));
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const table = this.table?.game.id === this.#id ? this.table : undefined;
    if (this.#backlog) this.#backlog.push(message);
    else if (message.type !== "snapshot") table?.apply(message);
    else if (message.game.id !== this.#id) this.#meet(message, table);
    else if (!table) this.#seat(message.game);
    else {
      const missed = !table.game.next_game_id && message.game.next_game_id;
      table.replace(message.game);
      if (missed) this.#moveOn(table, missed);
    }
    if (this.table?.game.id === this.#id && this.table.game.result && !this.table.game.next_game_id)
      this.page.onEnd?.();
  }

  /** A snapshot of another game: the next one, or one of the reader's that began elsewhere. @param {Told<"snapshot">} message @param {Table} [table] */
  #meet({ game, previous_game_id }, table) {
    if (table && previous_game_id === this.#id) return this.#moveOn(table, game.id);
    if (previous_game_id || !roleIn(game)) return;
    const isPlaying = table !== undefined && roleIn(table.game) !== undefined && !table.game.result;
    // A seat that no page shows must not count as present.
    if (isPlaying) this.link.send({ type: "unwatch", game_id: game.id });
    takeSeat(game, isPlaying);
  }

  /** @param {Table} table @param {string} nextId */
  #moveOn(table, nextId) {
    table.game.next_game_id = nextId;
    table.tick();
    const leave = () => {
      this.#heldBack = !roleIn(table.game) && table.replay.ply !== null;
      if (!this.#heldBack) this.follow(nextId);
    };
    this.#timer = window.setTimeout(
      leave,
      table.game.duel?.game === 1 && table.game.result?.winner ? INTERVAL_MS : 0,
    );
  }

  /** @param {Game} game */
  async #seat(game) {
    /** @type {ServerMessage[]} */
    const backlog = [];
    this.#backlog = backlog;
    const asked = performance.now();
    const house = await getHouse(game.house_id).catch(() => undefined);
    if (this.#backlog !== backlog) return;
    this.#backlog = undefined;
    if (!house) return void setTimeout(() => this.#watch(), RETRY_MS);
    const onStep = () => {
      const next = table.game.next_game_id;
      if (this.#heldBack && next && table.replay.ply === null) this.follow(next);
      else this.page.onStep?.(table);
    };
    const table = new Table(this.link, house, game, {
      onStep,
      onNext: (id) => this.follow(id),
      reviews: this.page.reviews,
    });
    table.live.clockAt = table.live.presenceAt = asked;
    this.table = table;
    this.page.onTable(table);
    for (const message of backlog) this.#receive(message);
  }
}
