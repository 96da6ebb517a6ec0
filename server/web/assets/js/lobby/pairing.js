// Quick pairing.

import { isPending } from "../core/actions.js";
import { go } from "../core/address.js";
import { isServerPause, refusalCode } from "../core/api.js";
import { context } from "../core/context.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { component, h } from "../core/view.js";
import { clockText, t } from "../core/words.js";
import { summon } from "../inbox/store.js";
import { button } from "../parts/buttons.js";
import { toggle } from "../parts/forms.js";
import { CLOCKS } from "./clocks.js";

/**
 * @typedef {object} Search
 * @property {TimeControl | null} clock The clock that an opponent is sought for, or null if none is.
 * @property {boolean} rated
 * @property {boolean} headStart
 * @property {string} words How the search is going.
 * @property {number} level The level of the computer that the server offers instead, or 0.
 */

const allowsHeadStart = remembered("pair-head-start", false);

/** @param {Link} link */
export const quickPairing = (link) => component(QuickPairing, { link });

class QuickPairing {
  element = Object.assign(document.createElement("div"), { className: "stack tight" });
  #store = simpleStore(
    /** @type {Search} */ ({
      clock: null,
      rated: true,
      headStart: allowsHeadStart.get(),
      words: "",
      level: 0,
    }),
  );
  /** @type {Link | undefined} */
  #link;
  /** Counts searches and cancellations, so that the late failure of one cannot end the next. */
  #attempt = 0;
  /** Until the server confirms a cancellation, a game may still come of the search. */
  #isCancelling = false;

  /** @param {{link: Link}} props */
  show({ link }) {
    if (this.#link) return;
    this.#link = link;
    const { send, scope } = this.#store;
    link.onOpen(() => this.#seek(link), scope);
    link.on("seeking", () => send({ words: t("seeking") }), scope);
    link.on("waiting_for_house", ({ ahead }) => send({ words: t("waiting-for-house", { ahead }) }), scope);
    // One with a `ref` answers the reader's own cancellation, and may come after they have chosen again.
    link.on("seek_closed", ({ ref }) => ref === undefined && send({ clock: null }), scope);
    link.on(
      "snapshot",
      ({ game }) =>
        (this.#store.state.clock || this.#isCancelling) && game.clock && this.#goToGame(link, game.id),
      scope,
    );
    link.on("computer_offered", ({ level }) => send({ level }), scope);
    this.#store.show((search) => this.#view(link, search), this.element);
  }

  destroy() {
    this.#store.scope.end();
  }

  /**
   * Goes to the game that was found. A hidden tab stops watching it instead, so that its reader does not
   * count as present, and calls them.
   * @param {Link} link
   * @param {string} game_id
   */
  #goToGame(link, game_id) {
    if (!document.hidden) return go(`/games/${game_id}`);
    this.#isCancelling = false;
    this.#store.send({ clock: null });
    link.send({ type: "unwatch", game_id });
    summon(game_id);
  }

  /**
   * Starts the search, or starts it again. No button may await this, since the answer comes only with a game.
   * @param {Link} link
   */
  async #seek(link) {
    const attempt = ++this.#attempt;
    const { clock, rated, headStart: head_start } = this.#store.state;
    try {
      if (clock) {
        await link.ask({ type: "quick_pair", clock, head_start, rated: rated && !!context.me?.rating });
      }
    } catch (error) {
      // The search starts again with the next connection, and outlasts a pause.
      if (attempt !== this.#attempt || refusalCode(error) === "offline" || isServerPause(error)) return;
      this.#store.send({ clock: null });
      throw error;
    }
  }

  /** @param {Link} link */
  async #cancel(link) {
    this.#attempt++;
    this.#store.send({ clock: null });
    // A game that waits for its house is called off when its socket closes, and so is the search.
    if (isPending("computer-instead")) return link.reconnect();
    this.#isCancelling = true;
    const refusal = await link.ask({ type: "cancel_pairing" }).then(() => undefined, refusalCode);
    this.#isCancelling = refusal === "already_paired";
  }

  /** @param {Link} link @param {Search} search */
  #view(link, { clock, rated, headStart, words, level }) {
    const { send } = this.#store;
    const cancel = () => void this.#cancel(link);
    const choose = async (/** @type {TimeControl} */ chosen) => {
      if (chosen === clock) return cancel();
      await link.asPlayer();
      send({ clock: chosen, words: t("seeking"), level: 0 });
      this.#seek(link);
    };
    const setRated = (/** @type {boolean} */ on) => {
      send({ rated: on });
      return this.#seek(link);
    };
    const setHeadStart = (/** @type {boolean} */ on) => {
      allowsHeadStart.set(on);
      send({ headStart: on });
      return this.#seek(link);
    };
    const playComputer = () =>
      link
        .ask({
          type: "play_computer",
          level,
          fresh_house: "medium",
          clock,
          duel: true,
          head_start: headStart,
        })
        .catch((error) => this.#store.state.clock && Promise.reject(error));
    const clocks = CLOCKS.map((each) =>
      button("pair", () => choose(each), { words: clockText(each), pressed: each === clock }),
    );
    const seeking = [
      h("p", { class: "seeking" }, words),
      h(
        "div",
        { class: "row" },
        button("cancel", cancel, { name: "cancel-pairing" }),
        level > 0 && button("computer-instead", playComputer, { style: "primary", sudden: true }),
      ),
    ];
    const note = h("p", { class: "soft" }, t(context.me?.rating ? "pairing-note" : "pairing-note-guest"));
    return [
      h("div", { class: "clocks" }, clocks),
      context.me?.rating && toggle("rated-duel", rated, setRated),
      toggle("pair-head-start", headStart, setHeadStart),
      h("div", { class: "stack tight search", role: "status" }, clock ? seeking : note),
    ];
  }
}
