// What this browser remembers. Several people may share a browser, so nearly every value belongs to one
// player.
//
// `localStorage` has each player's values under their id. Values without an id are a visitor's, or were
// stored by a release that kept no ids, and go to the next player who comes. `sessionStorage` has the values
// of the tab's present reader only.

import { context } from "./context.js";

/**
 * The browser's storage. It throws in an embed, which is nobody's and so must neither read nor change any
 * value. Every caller is ready for that, since a browser that refuses storage throws too.
 * @param {"browser" | "tab"} lifetime
 */
function storageFor(lifetime) {
  if (context.embedded) throw new Error("an embed has no storage");
  return lifetime === "tab" ? sessionStorage : localStorage;
}

/** The names of the values that are the same whoever is here. */
const DEVICE_NAMES = ["counts", "muted", "plain", "tap", "reader", "pupil", "class", "banned"];

/**
 * What the keys of a player's values begin with. Without an id, those of the visitor and the device.
 * @param {string} [id]
 */
const prefixOf = (id) => `catchme${context.base}${id ? `@${id}` : ""}:`;

/**
 * A stored value. It is read afresh each time, since another tab may have changed it. If the browser refuses
 * to store it, it lasts as long as the page.
 * @template T
 * @param {string} name
 * @param {T} fallback The value until one has been set.
 * @param {"browser" | "tab"} lifetime
 */
export function remembered(name, fallback, lifetime = "browser") {
  const isPersonal = lifetime === "browser" && !DEVICE_NAMES.includes(name);
  const key = () => prefixOf(isPersonal ? context.me?.id : "") + name;
  /** @type {T | undefined} */
  let unstored;
  return {
    /** @returns {T} */
    get() {
      try {
        return unstored ?? JSON.parse(storageFor(lifetime).getItem(key()) ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },
    /** @param {T} value */
    set(value) {
      try {
        storageFor(lifetime).setItem(key(), JSON.stringify(value));
        unstored = undefined;
      } catch {
        unstored = value;
      }
    },
  };
}

/**
 * Calls `change` for each of a player's values.
 * @param {"browser" | "tab"} lifetime
 * @param {string} id
 * @param {(key: string, name: string) => void} change
 */
function forEachPersonalValue(lifetime, id, change) {
  const prefix = prefixOf(id);
  try {
    for (const key of Object.keys(storageFor(lifetime))) {
      const name = key.slice(prefix.length);
      if (key.startsWith(prefix) && !DEVICE_NAMES.includes(name)) change(key, name);
    }
  } catch {
    // Storage is refused or full, and whatever is left stays where it was.
  }
}

/**
 * Moves one player's values to another. If both have a value, lists are joined, and otherwise the receiver's
 * is kept. The id "" means the visitor.
 * @param {string} fromId
 * @param {string} toId
 */
export function transferValues(fromId, toId) {
  if (fromId === toId) return;
  forEachPersonalValue("browser", fromId, (key, name) => {
    const ownKey = prefixOf(toId) + name;
    const given = JSON.parse(localStorage.getItem(key) ?? "null");
    const own = JSON.parse(localStorage.getItem(ownKey) ?? "null");
    const areLists = Array.isArray(given) && Array.isArray(own);
    const merged = areLists ? [...new Set([...given, ...own])] : own || given;
    localStorage.setItem(ownKey, JSON.stringify(merged));
    localStorage.removeItem(key);
  });
}

/**
 * Removes all that the browser stores for a player.
 * @param {string} id
 */
export const forgetPlayer = (id) =>
  forEachPersonalValue("browser", id, (key) => localStorage.removeItem(key));

const tabReader = remembered("reader", "", "tab");

/**
 * Makes the tab that player's. If it was another player's, its values are emptied.
 * @param {string} id
 */
export function giveTabTo(id) {
  if (tabReader.get() && tabReader.get() !== id) {
    forEachPersonalValue("tab", "", (key) => sessionStorage.setItem(key, "null"));
  }
  tabReader.set(id);
}

/** Gives the tab and the visitor's values to `context.me`. Call it whenever that is set. */
export function switchToReader() {
  const id = context.me?.id ?? "";
  giveTabTo(id);
  transferValues("", id);
}

switchToReader();

/**
 * @param {string} name
 * @param {string} value
 * @param {number} [seconds]
 */
export function setCookie(name, value, seconds = 365 * 24 * 60 * 60) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a LAN lacks.
  document.cookie = `catchme_${name}=${value}; Max-Age=${seconds}; Path=${context.base || "/"}; SameSite=Lax`;
}

/** @param {string} name @param {string} value */
export const hasCookie = (name, value) => document.cookie.split("; ").includes(`catchme_${name}=${value}`);
