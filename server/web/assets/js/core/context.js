// What the server says about itself and the reader, and where this page is.

/**
 * @typedef {object} Context
 * @property {string} base
 * @property {string} origin
 * @property {string | null} originForOthers For a moderator: how other machines reach this one, if they can.
 * @property {string} assets
 * @property {string} name The site's.
 * @property {string | null} welcome
 * @property {boolean} chat
 * @property {string[][] | null} phrases If nothing else can be said: each in English and in Russian.
 * @property {boolean} registration
 * @property {boolean} membersOnly
 * @property {Player | null} me
 * @property {boolean} moderator
 * @property {boolean} shared Whether nobody is signed in at a device that others have used.
 * @property {boolean} outside Whether the site is for members, and the reader is not one.
 */

/** @type {Context} */
export const context = JSON.parse(document.body.dataset.context ?? "{}");

/** @param {string} path */
export const url = (path) => context.base + path;

/** The id in an address such as `/games/ID`. */
export const pathId = () =>
  decodeURIComponent(location.pathname.slice(context.base.length).split("/")[2] ?? "");

/** The number after the `#`, whatever punctuation a chat has added to the link. NaN if there is none. */
export const hashNumber = () => Number.parseInt(location.hash.slice(1), 10);

export const query = () => new URLSearchParams(location.search);
