// What the server says about itself and the reader, and where this page is.

/**
 * @typedef {object} Context
 * @property {string} base The path that the site is under, such as "/games", or "".
 * @property {string} origin The site's scheme and host, for links that are handed to others.
 * @property {string | null} originForOthers
 *   For a moderator: the origin by which other machines reach the site.
 * @property {string} assets The path of the scripts and style sheets.
 * @property {string} page The name of this page's module, in `pages/` or `rare-pages/`.
 * @property {boolean} embedded Whether another site may be framing this page. It then acts as nobody.
 * @property {string} name The site's name.
 * @property {string | null} welcome The host's greeting.
 * @property {boolean} chat
 * @property {boolean} children Whether every chat allows only the ready-made phrases, as a class's does.
 * @property {string[][]} phrases The ready-made phrases, each in English and Russian.
 * @property {boolean} registration
 * @property {boolean} membersOnly
 * @property {Player | null} me The reader, who is the person at this browser. Null for a visitor.
 * @property {boolean} moderator
 * @property {boolean} shared Whether nobody is signed in at a device that others have used.
 * @property {boolean} outside Whether the site is for members, and the reader is not one.
 */

/**
 * The server writes it into every page.
 * @type {Context}
 */
export const context = JSON.parse(document.body.dataset.context ?? "{}");

/** Whether the reader has a password. */
export const hasAccount = () => context.me?.kind === "account" || context.me?.kind === "bot";

/** Whether the reader is a child who signs in through their class. */
export const isPupil = () => context.me?.kind === "pupil";

/**
 * The address of a path on this site.
 * @param {string} path
 */
export const url = (path) => context.base + path;

/**
 * The whole address of a path on this site, as other machines reach it.
 * @param {string} path
 */
export const urlForOthers = (path) => (context.originForOthers ?? context.origin) + url(path);

/** The id in an address such as `/games/ID`. */
export const pathId = () =>
  decodeURIComponent(location.pathname.slice(context.base.length).split("/")[2] ?? "");

/** The number after the `#`, whatever punctuation a chat has added to the link. NaN if there is none. */
export const hashNumber = () => Number.parseInt(location.hash.slice(1), 10);

/** The parameters after the `?` in the page's address. */
export const addressQuery = () => new URLSearchParams(location.search);

/**
 * The walls that a parameter of the address lists, as in `?moves=1,4`. They may be anything but legal moves.
 * @param {string} name
 */
export const wallsInAddress = (name) =>
  addressQuery().get(name)?.split(",").filter(Boolean).map(Number) ?? [];

/** How many of the address's moves were a head start, as in `?opening=8`. It may be more than there are. */
export const openingInAddress = () =>
  Math.max(0, Number.parseInt(addressQuery().get("opening") ?? "", 10) || 0);
