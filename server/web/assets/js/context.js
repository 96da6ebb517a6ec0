// What the server says about itself and the reader, and what this browser remembers.

/** @type {{base: string, origin: string, assets: string, me: Player | null, chat: boolean, registration: boolean}} */
export const context = JSON.parse(document.body.dataset.context ?? "{}");

/** @type {Role[]} */
export const ROLES = ["gangster", "sheriff"];

/** Who made the move at that index of a game's moves. @param {number} index */
export const moverOf = (index) => ROLES[index % 2];

/** @param {Role} role @returns {Role} */
export const other = (role) => (role === "gangster" ? "sheriff" : "gangster");

/** The reader's role in a game, if they play in it. @param {Game} game */
export const roleIn = (game) => ROLES.find((role) => game.players[role].id === context.me?.id);

/** @param {string} path */
export const url = (path) => context.base + path;

/** @param {string} path */
export const go = (path) => location.assign(url(path));

/** The id in an address such as `/games/ID`. */
export const pathId = () =>
  decodeURIComponent(location.pathname.slice(context.base.length).split("/")[2] ?? "");

export const query = new URLSearchParams(location.search);

/**
 * A value kept in this browser. Where storage is refused, it lasts as long as the page.
 * @template T
 * @param {string} name
 * @param {T} value What it is until it has been set.
 */
export function remembered(name, value) {
  const key = `catchme${context.base}:${name}`;
  try {
    value = JSON.parse(localStorage.getItem(key) ?? "null") ?? value;
  } catch {}
  return {
    get: () => value,
    /** @param {T} next */
    set(next) {
      value = next;
      try {
        localStorage.setItem(key, JSON.stringify(next));
      } catch {}
    },
  };
}
