// The People page's lists, none of whose rows moves while the page is open.

import { steadyList } from "../parts/steady.js";

/** @typedef {import("./contacts.js").ListedContact} ListedContact */
/** @typedef {import("../parts/steady.js").SteadyRow<ListedContact>[]} ContactRows */
/**
 * @typedef {object} People
 * @property {string} query What is in the search box.
 * @property {{query: string, places: ContactRows} | null} found
 * @property {ContactRows | null} following Null until it has been read, as is `bots`.
 * @property {ContactRows | null} bots
 */
/**
 * @typedef {{type: "typed", query: string}
 *   | {type: "found", query: string, contacts: ListedContact[]}
 *   | {type: "following" | "bots", contacts: ListedContact[]}
 *   | {type: "followed", id: string, followed: boolean}} PeopleEvent
 */

/** @param {string} query @returns {People} */
export const initialState = (query) => ({ query, found: null, following: null, bots: null });

/**
 * Somebody who is no longer followed keeps their row, so that a slip can be undone.
 * @param {ContactRows} places
 * @param {ListedContact[]} following
 */
function keepUnfollowed(places, following) {
  const dropped = places.map(({ item }) => item).filter(({ id }) => !following.some((it) => it.id === id));
  return steadyList(places, [...following, ...dropped.map((item) => ({ ...item, followed: false }))]);
}

/**
 * @param {People} state
 * @param {PeopleEvent} event
 * @returns {People}
 */
export function update(state, event) {
  const { found, following, bots } = state;
  switch (event.type) {
    case "typed":
      return { ...state, query: event.query, found: event.query.trim() ? found : null };
    case "found": {
      const { query, contacts } = event;
      const places = steadyList(found?.query === query ? found.places : [], contacts);
      return query === state.query.trim() ? { ...state, found: { query, places } } : state;
    }
    case "following":
      return { ...state, following: keepUnfollowed(following ?? [], event.contacts) };
    case "bots":
      return { ...state, bots: steadyList(bots ?? [], event.contacts) };
    case "followed": {
      const { id, followed } = event;
      const marked = (/** @type {ContactRows} */ places) =>
        places.map((place) =>
          place.item.id === id ? { ...place, item: { ...place.item, followed } } : place,
        );
      return {
        ...state,
        found: found && { ...found, places: marked(found.places) },
        following: following && marked(following),
      };
    }
  }
}
