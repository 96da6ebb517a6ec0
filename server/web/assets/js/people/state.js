// The People page's lists, none of whose rows moves while the page is open.

import { steadyList } from "../parts/steady.js";

/** @typedef {import("./contacts.js").ListedContact} ListedContact */
/** @typedef {import("../parts/steady.js").SteadyRow<ListedContact>[]} ContactRows */
/**
 * @typedef {object} People
 * @property {string} query What is in the search box.
 * @property {{query: string, places: ContactRows} | null} found
 * @property {ContactRows} following
 * @property {ContactRows} bots
 */
/**
 * @typedef {{type: "typed", query: string}
 *   | {type: "lists", query: string, found: ListedContact[], following: ListedContact[], bots: ListedContact[]}
 *   | {type: "followed", id: string, followed: boolean}} PeopleEvent
 */

/** @param {string} query @returns {People} */
export const initialState = (query) => ({ query, found: null, following: [], bots: [] });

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
    case "lists": {
      const { query } = event;
      const results = { query, places: steadyList(found?.query === query ? found.places : [], event.found) };
      return {
        ...state,
        found: query && query === state.query.trim() ? results : found,
        following: keepUnfollowed(following, event.following),
        bots: steadyList(bots, event.bots),
      };
    }
    case "followed": {
      const { id, followed } = event;
      const marked = (/** @type {ContactRows} */ places) =>
        places.map((place) =>
          place.item.id === id ? { ...place, item: { ...place.item, followed } } : place,
        );
      return {
        ...state,
        found: found && { ...found, places: marked(found.places) },
        following: marked(following),
      };
    }
  }
}
