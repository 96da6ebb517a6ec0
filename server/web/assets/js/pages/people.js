// Finding players: by name, among those whom the reader follows, and among the bots.

import { errorText, isPending, load } from "../core/actions.js";
import { restoreScroll, setAddress } from "../core/address.js";
import { call, withQuery } from "../core/api.js";
import { addressQuery, context } from "../core/context.js";
import { Scope } from "../core/scope.js";
import { Store } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { linkButton, loadStatus } from "../parts/buttons.js";
import { heading, section, softNote } from "../parts/sections.js";
import { contactRow, listedContacts, POLL_MS } from "../people/contacts.js";
import { initialState, update } from "../people/state.js";

const TYPING_MS = 250;

const store = new Store(initialState(addressQuery().get("q") ?? ""), update);
const { send } = store;
const typing = new Scope();

/** @returns {Promise<import("../people/state.js").PeopleEvent>} */
async function getLists() {
  const q = store.state.query.trim();
  const [found, following, bots] = await Promise.all([
    q ? call("GET /players", { query: { q } }).then(listedContacts) : [],
    context.me ? call("GET /me/following").then(listedContacts) : [],
    call("GET /bots").then(listedContacts),
  ]);
  return { type: "lists", query: q, found, following, bots };
}

const refresh = () => load("contacts", getLists, send);

function search() {
  typing.end();
  setAddress(withQuery("/people", { q: store.state.query.trim() }));
  refresh();
}

/** @param {string} query */
function type(query) {
  send({ type: "typed", query });
  typing.end();
  typing.after(TYPING_MS, search);
}

/** @param {string} id @param {boolean} followed */
function onFollow(id, followed) {
  send({ type: "followed", id, followed });
  refresh();
}

/**
 * @param {import("../people/state.js").ContactRows} places
 * @param {string} empty
 * @param {Parameters<typeof contactRow>[1]} [options]
 */
const rows = (places, empty, options) =>
  places.length
    ? h(
        "div",
        { class: "rows" },
        places.map((place) => contactRow(place, options)),
      )
    : softNote(empty);

/** @param {string} query */
function searchBox(query) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    search();
  };
  return h(
    "form",
    { class: "row copyable", role: "search", onsubmit },
    h("input", {
      type: "search",
      ".value": query,
      maxlength: 100,
      autocapitalize: "none",
      autocomplete: "off",
      "aria-label": t("people-search"),
      placeholder: t("people-search"),
      oninput: ({ target }) => type(target.value),
    }),
    h("button", {}, t("search")),
  );
}

send(await mustLoad(getLists));
store.show(({ query, found, following, bots }) => [
  heading(t("page-people"), linkButton("page-leaderboard", "/leaderboard")),
  h(
    "div",
    { class: "columns" },
    section(
      "find-player",
      searchBox(query),
      found && rows(found.places, "no-players-found", { onFollow }),
      query && errorText("contacts") && loadStatus("contacts"),
    ),
    h(
      "div",
      { class: "stack apart" },
      section("following", rows(following, "nobody-followed", { onFollow })),
      section("bots-online", rows(bots, "no-bots")),
    ),
  ),
]);
restoreScroll();

function poll() {
  if (!document.hidden && !isPending("contacts")) refresh();
}
store.scope.every(POLL_MS, poll);
store.scope.onVisible(poll);
