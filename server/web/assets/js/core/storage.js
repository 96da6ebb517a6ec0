// What this browser remembers. Nearly all of it belongs to one person, and is shown to no other.
//
// The browser keeps each player's values under their id. Values without an id are a visitor's, or come
// from a release that kept no ids, and go to the next player who is here. A tab keeps the values of its
// present reader only.

import { context } from "./context.js";

/** The names of the values that are the same whoever is here. */
const OF_DEVICE = ["counts", "muted", "tap", "reader", "banned"];

/** @param {string} [id] A player's. */
const prefixOf = (id) => `catchme${context.base}${id ? `@${id}` : ""}:`;

/**
 * A value that is read afresh each time, since another tab may have changed it. Where storage is
 * refused, it lasts as long as the page.
 * @template T
 * @param {string} name
 * @param {T} unset What it is until it has been set.
 * @param {"browser" | "tab"} reach
 */
export function remembered(name, unset, reach = "browser") {
  const isPersonal = reach === "browser" && !OF_DEVICE.includes(name);
  const key = () => prefixOf(isPersonal ? context.me?.id : "") + name;
  const storage = () => (reach === "tab" ? sessionStorage : localStorage);
  /** @type {T | undefined} */
  let unstored;
  return {
    /** @returns {T} */
    get() {
      try {
        return unstored ?? JSON.parse(storage().getItem(key()) ?? "null") ?? unset;
      } catch {
        return unset;
      }
    },
    /** @param {T} value */
    set(value) {
      try {
        storage().setItem(key(), JSON.stringify(value));
        unstored = undefined;
      } catch {
        unstored = value;
      }
    },
  };
}

/**
 * Calls `change` with the key and the name of each personal value.
 * @param {() => Storage} storage
 * @param {string} id
 * @param {(key: string, name: string) => void} change
 */
function eachValue(storage, id, change) {
  const prefix = prefixOf(id);
  try {
    for (const key of Object.keys(storage())) {
      const name = key.slice(prefix.length);
      if (key.startsWith(prefix) && !OF_DEVICE.includes(name)) change(key, name);
    }
  } catch {
    // Storage is refused or full, and whatever is left stays where it was.
  }
}

/**
 * Lists are joined, and of other values the receiver's stands. An empty id is the visitor's.
 * @param {string} fromId
 * @param {string} toId
 */
export function handOver(fromId, toId) {
  if (fromId === toId) return;
  eachValue(
    () => localStorage,
    fromId,
    (key, name) => {
      const [given, own] = [key, prefixOf(toId) + name].map((it) =>
        JSON.parse(localStorage.getItem(it) ?? "null"),
      );
      const both =
        Array.isArray(given) && Array.isArray(own) ? [...new Set([...given, ...own])] : own || given;
      localStorage.setItem(prefixOf(toId) + name, JSON.stringify(both));
      localStorage.removeItem(key);
    },
  );
}

/** @param {string} id */
export const forgetPlayer = (id) =>
  eachValue(
    () => localStorage,
    id,
    (key) => localStorage.removeItem(key),
  );

const tabReader = remembered("reader", "", "tab");

/**
 * Empties the tab's values if they are another player's.
 * @param {string} id
 */
export function giveTabTo(id) {
  if (tabReader.get() && tabReader.get() !== id) {
    eachValue(
      () => sessionStorage,
      "",
      (key) => sessionStorage.setItem(key, "null"),
    );
  }
  tabReader.set(id);
}

/** To be called whenever `context.me` is set. */
export function welcomeReader() {
  const id = context.me?.id ?? "";
  giveTabTo(id);
  handOver("", id);
}

welcomeReader();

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
