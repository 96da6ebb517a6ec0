// Players, games and houses in lists.

import { get, getHouse } from "../api.js";
import { Board } from "../board/board.js";
import { emblem } from "../board/runners.js";
import { ROLES, roleIn, url } from "../context.js";
import { el, fill } from "../dom.js";
import { clockText, dateText, houseName, playerName, ratingText, sizeText, t, translated } from "../words.js";
import { button } from "./forms.js";

/** `bdi` keeps a name in a right-to-left script from reordering its neighbours. @param {Player} player */
export const nameTag = (player) =>
  el(
    "span",
    { class: "name" },
    el("bdi", {}, playerName(player)),
    player.rating && el("small", {}, ` ${ratingText(player)}`),
  );

/** @param {Player} player */
export const playerLink = (player) =>
  player.id ? el("a", { href: url(`/players/${player.id}`) }, nameTag(player)) : nameTag(player);

/** @param {Game} game */
const sides = (game) =>
  ROLES.map((role) =>
    el(
      "span",
      { class: game.result?.winner === role ? "side won" : "side" },
      emblem(role),
      nameTag(game.players[role]),
    ),
  );

/** The house, the clock, and what kind of game it is. @param {Game} game */
export const termsText = (game) =>
  [
    houseName(game),
    clockText(game.time_control),
    game.duel && t(game.duel.rated ? "rated-duel-game" : "duel-game", { game: game.duel.game }),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {string} key @param {import("../dom.js").Child[]} more */
export const emptyNote = (key, ...more) => el("p", { class: "soft note" }, t(key), " ", more);

/** A game as a link with a small board, which `show` keeps up to date. @param {Game} first */
export function gameCard(first) {
  const [picture, caption] = [el("div", { class: "picture" }), el("div", { class: "caption" })];
  const board = getHouse(first.house_id).then((house) => new Board(house, { small: true }));
  board.then(({ element }) => fill(picture, element));
  const element = el("a", { class: "card", href: url(`/games/${first.id}`) }, picture, caption);
  const show = (/** @type {Game} */ game) => {
    const myTurn = game.turn && game.turn === roleIn(game);
    fill(
      caption,
      sides(game),
      el("small", { class: "soft" }, termsText(game)),
      myTurn && el("strong", { class: "tag" }, t("your-turn")),
    );
    board.then((drawn) => drawn.show({ moves: game.moves }));
  };
  show(first);
  return { element, show };
}

/** Cards that are kept, and so animate, for as long as their games stay in the list. @param {string} emptyKey */
export function gameWall(emptyKey) {
  const element = el("div", { class: "cards" });
  /** @type {Map<string, ReturnType<typeof gameCard>>} */
  const cards = new Map();
  const empty = emptyNote(emptyKey);
  const show = (/** @type {Game[]} */ games) => {
    for (const [id, card] of cards) {
      if (!games.some((game) => game.id === id) && cards.delete(id)) card.element.remove();
    }
    for (const game of games) {
      const card = cards.get(game.id) ?? gameCard(game);
      if (cards.has(game.id)) card.show(game);
      else element.append(card.element);
      cards.set(game.id, card);
    }
    if (games.length) empty.remove();
    else element.append(empty);
  };
  return { element, show };
}

/** @param {Game} game */
export function gameRow(game) {
  const { result } = game;
  const verdict = result?.winner ? `${t("winner", { role: result.winner })}, ` : "";
  return el(
    "a",
    { class: "game-row", href: url(`/games/${game.id}`) },
    el("span", { class: "sides" }, sides(game)),
    el(
      "span",
      {},
      result ? verdict + t(`reason-${result.reason}`) : t("game-live"),
      el("small", { class: "soft" }, t("count-moves", { count: game.moves.length })),
    ),
    el("span", {}, termsText(game), el("small", { class: "soft" }, dateText(game.started_at))),
  );
}

/** @param {House} house */
export const houseCard = (house) =>
  el(
    "a",
    { class: "card", href: url(`/houses/${house.id}`) },
    el("div", { class: "picture" }, new Board(house, { small: true }).element),
    el(
      "div",
      { class: "caption" },
      el("strong", {}, translated(house).name),
      el("small", { class: "soft" }, sizeText(house)),
      house.author && nameTag(house.author),
    ),
  );

/**
 * One of the API's lists, with a button for its next page.
 * @template T
 * @param {string} path
 * @param {Record<string, string | null | undefined>} params
 * @param {{draw: (item: T) => Element, style: string, empty: string}} look
 */
export async function pagedList(path, params, { draw, style, empty }) {
  const items = el("div", { class: style });
  /** @type {string | null} */
  let after = null;
  const load = async () => {
    more.disabled = true;
    /** @type {Page<T>} */
    const page = await get(path, { ...params, after }).finally(() =>
      Object.assign(more, { disabled: false }),
    );
    items.append(...page.items.map(draw));
    [after, more.hidden] = [page.next, !page.next];
  };
  const more = button("more", load);
  await load();
  return items.children.length ? el("div", { class: "stack" }, items, more) : emptyNote(empty);
}

/** @param {Record<string, string | null | undefined>} params */
export const gameList = (params) =>
  pagedList("/games", params, { draw: gameRow, style: "rows", empty: "no-games" });

/** @param {Record<string, string | null | undefined>} params @param {string} empty */
export const houseList = (params, empty) =>
  pagedList("/houses", params, { draw: houseCard, style: "cards", empty });

/** @param {string} key @param {(import("../dom.js").Child | import("../dom.js").Child[])[]} children */
export const section = (key, ...children) => el("section", {}, el("h2", {}, t(key)), ...children);

/** A page's heading, with its buttons. @param {string} title @param {import("../dom.js").Child[]} buttons */
export const heading = (title, ...buttons) =>
  el("div", { class: "heading" }, el("h1", {}, title), el("div", { class: "row" }, buttons));
