// The gallery of houses: the built-in ones, the reader's own and the published ones, or the results of a
// search.

import { restoreScroll } from "../core/address.js";
import { addressQuery, context, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { linkButton } from "../parts/buttons.js";
import { houseCard } from "../parts/houses.js";
import { getList, pagedList } from "../parts/paging.js";
import { heading, section } from "../parts/sections.js";

/** @typedef {{title: string, params: RequestOf<"GET /houses">["query"], empty: string}} Shelf */

const q = addressQuery().get("q");
/** @type {Shelf[]} */
const shelves = q
  ? [{ title: "found-houses", params: { q }, empty: "no-houses-found" }]
  : [
      { title: "builtin-houses", params: { builtin: true }, empty: "no-houses-found" },
      { title: "published-houses", params: { builtin: false }, empty: "no-published-houses" },
    ];
if (context.me && !q) {
  shelves.splice(1, 0, {
    title: "your-houses",
    params: { author: context.me.id, with_hidden: true },
    empty: "no-own-houses",
  });
}

const lists = await mustLoad(() =>
  Promise.all(shelves.map(({ title, params }) => getList(title, "GET /houses", params))),
);
const store = simpleStore(Object.fromEntries(lists.map((list) => [list.name, list])));
const search = h(
  "form",
  { class: "row copyable", role: "search", action: url("/houses") },
  h("input", {
    type: "search",
    name: "q",
    value: q,
    "aria-label": t("house-search"),
    placeholder: t("house-search"),
  }),
  h("button", {}, t("search")),
);
store.show((shown) => [
  heading(t("page-houses"), search, linkButton("draw-house", "/editor", "primary")),
  shelves.map(({ title, empty }) =>
    section(
      title,
      pagedList(shown[title], (longer) => store.send({ [title]: longer }), {
        item: houseCard,
        style: "cards",
        empty,
      }),
    ),
  ),
]);
restoreScroll();
