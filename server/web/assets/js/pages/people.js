// Finding players: by name, among those whom the reader follows, among the bots, and on the leaderboards.

import { errorText } from "../core/actions.js";
import { restoreScroll, setAddress } from "../core/address.js";
import { withQuery } from "../core/api.js";
import { addressQuery, context } from "../core/context.js";
import { whenPlayer } from "../core/identity.js";
import { liveAnswer } from "../core/live.js";
import { Scope } from "../core/scope.js";
import { Store } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { loadStatus } from "../parts/buttons.js";
import { heading, section, softNote } from "../parts/sections.js";
import { contactRow, listedContacts } from "../people/contacts.js";
import { getLeaders, leaderSections } from "../people/leaders.js";
import { initialState, update } from "../people/state.js";

const TYPING_MS = 250;

const leaders = await mustLoad(getLeaders);
const store = new Store(initialState(addressQuery().get("q") ?? ""), update);
const { send } = store;
const typing = new Scope();
const searching = new Scope();

/** @param {"following" | "bots"} type */
const showList = (type) => (/** @type {Page<Contact>} */ page) =>
  send({ type, contacts: listedContacts(page) });
const followed = liveAnswer("following", "GET /me/following", {}, showList("following"));
const onlineBots = liveAnswer("bots", "GET /bots", {}, showList("bots"));

/** Shows the players who fit what is in the search box, in place of the last search's. */
function find() {
  searching.end();
  const query = store.state.query.trim();
  if (!query) return;
  const show = (/** @type {Page<Contact>} */ page) =>
    send({ type: "found", query, contacts: listedContacts(page) });
  return liveAnswer("found", "GET /players", { query: { q: query } }, show, { scope: searching }).refresh();
}

function search() {
  typing.end();
  setAddress(withQuery("/people", { q: store.state.query.trim() }));
  find();
}

/** @param {string} query */
function type(query) {
  send({ type: "typed", query });
  typing.end();
  typing.after(TYPING_MS, search);
}

/** @param {string} id @param {boolean} isFollowed */
function onFollow(id, isFollowed) {
  send({ type: "followed", id, followed: isFollowed });
  followed.refresh();
  find();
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

store.show(({ query, found, following, bots }) => [
  heading(t("page-people")),
  h(
    "div",
    { class: "columns" },
    h(
      "div",
      { class: "stack apart" },
      section(
        "find-player",
        searchBox(query),
        found && rows(found.places, "no-players-found", { onFollow }),
        query && errorText("found") && loadStatus("found"),
      ),
      section(
        "following",
        following || !context.me
          ? rows(following ?? [], "nobody-followed", { onFollow })
          : loadStatus("following", "loading"),
      ),
      !!bots?.length &&
        section(
          "bots-online",
          bots.map((place) => contactRow(place)),
        ),
    ),
    h("div", { class: "stack apart" }, leaderSections(leaders)),
  ),
]);
if (!context.me) whenPlayer(followed.refresh);
await Promise.all([find(), context.me && followed.refresh(), onlineBots.refresh()]);
restoreScroll();
if (location.hash === "#bots") document.getElementById("bots")?.scrollIntoView();
