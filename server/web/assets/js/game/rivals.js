// A game's players, to follow or challenge, and once it is over the score between them.

import { load } from "../core/actions.js";
import { call } from "../core/api.js";
import { simpleStore } from "../core/store.js";
import { component, h } from "../core/view.js";
import { t } from "../core/words.js";
import { contactRow, isReachable } from "../people/contacts.js";
import { getScore, scoreLine } from "../people/score.js";
import { otherRole } from "../roles.js";

/** @typedef {import("../people/contacts.js").ListedContact} ListedContact */
/** @typedef {{game: Game, me: Role | undefined}} Props */

/**
 * A player sees this only once their game is over, and a spectator always.
 * @param {Game} game
 * @param {Role | undefined} me
 */
export const rivals = (game, me) =>
  (!me || !!game.result) && component(Rivals, { key: `${game.id} ${!game.result}`, game, me });

/**
 * Fills a player's row until the server has answered.
 * @param {Player} player
 * @returns {ListedContact}
 */
const placeholderContact = (player) => ({
  id: player.id,
  player,
  game_id: null,
  online: false,
  playing: false,
  followed: false,
  challengeable: true,
});

class Rivals {
  element = Object.assign(document.createElement("section"), { className: "rivals" });
  #store = simpleStore({
    contacts: /** @type {ListedContact[]} */ ([]),
    score: /** @type {import("../people/score.js").Score | null} */ (null),
  });
  #isShown = false;

  /** @param {Props} props */
  show({ game, me = "gangster" }) {
    if (this.#isShown) return;
    this.#isShown = true;
    const store = this.#store;
    const near = game.players[me];
    const far = game.players[otherRole(me)];
    const others = [near, far].filter(isReachable);
    const hasScore = !!game.result && near.kind !== "deleted" && far.kind !== "deleted";
    const getContact = async (/** @type {Player} */ { id }) => ({
      ...(await call("GET /players/{id}/contact", { path: { id } })),
      id,
    });
    /** @type {import("../people/contacts.js").OnFollow} */
    const onFollow = (id, followed) =>
      store.send({ contacts: store.state.contacts.map((it) => (it.id === id ? { ...it, followed } : it)) });
    store.send({ contacts: others.map(placeholderContact) });
    load(
      "contacts",
      () => Promise.all(others.map(getContact)),
      (contacts) => store.send({ contacts }),
    );
    if (hasScore) {
      load(
        "score",
        () => getScore(near.id, far.id),
        (score) => store.send({ score }),
      );
    }
    store.show(
      ({ contacts, score }) => [
        hasScore && [h("h2", {}, t("score")), scoreLine(near, far, score)],
        contacts.map((item) => contactRow({ item, gone: false }, { onFollow, still: true })),
      ],
      this.element,
    );
  }

  destroy() {
    this.#store.scope.end();
  }
}
