// What the server says about itself and the reader, and where this page is.

/** @type {{base: string, origin: string, assets: string, me: Player | null, chat: boolean, registration: boolean}} */
export const context = JSON.parse(document.body.dataset.context ?? "{}");

/** @param {string} path */
export const url = (path) => context.base + path;

/** The id in an address such as `/games/ID`. */
export const pathId = () =>
  decodeURIComponent(location.pathname.slice(context.base.length).split("/")[2] ?? "");

/** The number after the `#`, whatever punctuation a chat has added to the link. NaN if there is none. */
export const hashNumber = () => Number.parseInt(location.hash.slice(1), 10);

export const query = () => new URLSearchParams(location.search);
