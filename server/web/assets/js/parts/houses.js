// Houses in lists and menus.

import { board } from "../board/board.js";
import { readWithRetries } from "../core/actions.js";
import { builtinHouses, call, getHouse } from "../core/api.js";
import { context, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { component, draw, h } from "../core/view.js";
import { sizeText, t, translateHouse } from "../core/words.js";
import { nameTag } from "./players.js";

/**
 * Why a house takes no new games, in words, or "" if it takes them.
 * @param {House} house
 */
export const closedHouseText = ({ hidden, deleted }) =>
  deleted || hidden ? t(deleted ? "house-deleted" : "house-hidden") : "";

/**
 * A house's id on this server. One that came in a record, and so has none, is stored as the reader's, unpublished.
 * @param {House} house
 */
export async function storedHouseId({ id, source }) {
  if (id) return id;
  await ensurePlayer();
  return (await call("POST /houses", { body: source })).id;
}

/**
 * The houses to choose from: `first`, the built-in ones, and the reader's own.
 * @param {House} [first]
 */
export async function getHouseChoices(first) {
  const [builtin, own] = await Promise.all([
    builtinHouses(),
    context.me && call("GET /houses", { query: { author: context.me.id, limit: 100 } }),
  ]);
  const all = [...(first ? [first] : []), ...builtin, ...(own?.items.map(translateHouse) ?? [])];
  return new Map(all.map((house) => [house.id, house]));
}

/**
 * Each house's id and label, for `select`.
 * @param {Map<string, House>} houses
 */
export const houseOptions = (houses) =>
  [...houses.values()].map(({ id, name, walls }) => [
    id,
    `${name} · ${t("count-walls", { count: walls.length })}`,
  ]);

/**
 * A small board that fetches its own house.
 * @param {string} houseId
 * @param {number[]} [moves]
 */
export const thumbnail = (houseId, moves) => component(Thumbnail, { key: houseId, houseId, moves });

class Thumbnail {
  element = Object.assign(document.createElement("div"), { className: "picture" });
  /** @type {House | undefined} */
  #house;
  /** @type {{houseId: string, moves?: number[]} | undefined} */
  #props;

  /** @param {{houseId: string, moves?: number[]}} props */
  show(props) {
    if (!this.#props) this.#fetch(props.houseId);
    this.#props = props;
    this.#draw();
  }

  destroy() {
    this.#props = undefined;
    this.#draw();
  }

  /**
   * If the house is refused, the picture stays blank.
   * @param {string} id
   */
  async #fetch(id) {
    this.#house = await readWithRetries(
      () => getHouse(id),
      () => {},
      () => !!this.#props,
    ).catch(() => undefined);
    this.#draw();
  }

  #draw() {
    const house = this.#house;
    const props = this.#props;
    draw(this.element, house && props && board({ house, moves: props.moves, small: true }));
  }
}

/** @param {House} house */
export const houseCard = (house) =>
  h(
    "a",
    { key: house.id, class: "card", href: url(`/houses/${house.id}`) },
    h("div", { class: "picture", "aria-hidden": "true" }, board({ house, small: true })),
    h(
      "div",
      { class: "caption" },
      h("strong", {}, translateHouse(house).name),
      h("small", { class: "soft" }, sizeText(house)),
      house.hidden ? h("small", {}, t("house-hidden-tag")) : house.author && nameTag(house.author),
    ),
  );
