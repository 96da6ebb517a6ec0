// What this browser remembers.

import { context } from "./context.js";

/**
 * A value that is read afresh each time, since another tab may have changed it. Where storage is
 * refused, it lasts as long as the page.
 * @template T
 * @param {string} name
 * @param {T} unset What it is until it has been set.
 * @param {"browser" | "tab"} reach
 */
export function remembered(name, unset, reach = "browser") {
  const key = `catchme${context.base}:${name}`;
  const storage = () => (reach === "tab" ? sessionStorage : localStorage);
  /** @type {T | undefined} */
  let unstored;
  return {
    /** @returns {T} */
    get() {
      try {
        return unstored ?? JSON.parse(storage().getItem(key) ?? "null") ?? unset;
      } catch {
        return unset;
      }
    },
    /** @param {T} value */
    set(value) {
      try {
        storage().setItem(key, JSON.stringify(value));
        unstored = undefined;
      } catch {
        unstored = value;
      }
    },
  };
}

/** @param {string} name @param {string} value @param {number} [seconds] */
export function setCookie(name, value, seconds = 365 * 24 * 60 * 60) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a LAN lacks.
  document.cookie = `catchme_${name}=${value}; Max-Age=${seconds}; Path=${context.base || "/"}; SameSite=Lax`;
}

/** @param {string} name @param {string} value */
export const hasCookie = (name, value) => document.cookie.split("; ").includes(`catchme_${name}=${value}`);
