// The reader's own studies, the last changed first.

import { restoreScroll } from "../core/address.js";
import { call, getHouse, refusalCode } from "../core/api.js";
import { context, url } from "../core/context.js";
import { notify } from "../core/notices.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { dateText, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button, linkButton } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { thumbnail } from "../parts/houses.js";
import { pagedList, readList, reloadList } from "../parts/paging.js";
import { heading, softNote } from "../parts/sections.js";

/** @typedef {Schemas["StudySummary"] & {house: House}} Entry */

/**
 * A page of the reader's studies, each with its house. Somebody who is not a player yet has none.
 * @param {string | null} after
 * @returns {Promise<Page<Entry>>}
 */
async function readPage(after) {
  if (!context.me) return { items: [], next: null };
  const { items, next } = await call("GET /me/studies", { query: { after } });
  const entries = items.map(async (study) => ({ ...study, house: await getHouse(study.house_id) }));
  return { items: await Promise.all(entries), next };
}

const store = simpleStore({ list: await mustLoad(() => readList({ name: "studies", readPage })) });
const showList = (/** @type {typeof store.state.list} */ list) => store.send({ list });

/** @param {Entry} study */
async function remove({ id, title }) {
  if (!(await confirm(t("studies-delete-question", { title }), t("studies-delete")))) return;
  try {
    await call("DELETE /studies/{id}", { path: { id } });
  } catch (error) {
    // Another tab has deleted it already.
    if (refusalCode(error) !== "study_not_found") throw error;
  }
  const { list } = store.state;
  const items = list.items.filter((study) => study.id !== id);
  showList({ ...list, items });
  notify(t("studies-deleted"));
  if (!items.length && list.next) reloadList(list, showList);
}

/** @param {Entry} study */
function row(study) {
  const { id, title, house, moves, comment_count, changed_at, hidden } = study;
  const facts = [
    house.name,
    t("count-moves", { count: moves.length }),
    comment_count && t("studies-comments", { count: comment_count }),
  ];
  return h(
    "div",
    { key: id, class: "study-row" },
    h(
      "a",
      { href: url(`/studies/${id}`) },
      h("div", { "aria-hidden": "true" }, thumbnail(house.id, moves)),
      h(
        "span",
        {},
        h("strong", {}, h("bdi", {}, title)),
        hidden && h("span", { class: "tag" }, t("studies-hidden")),
        h("small", { class: "soft" }, facts.filter(Boolean).join(" · ")),
        h("small", { class: "soft" }, dateText(changed_at)),
      ),
    ),
    button("studies-delete", () => remove(study), {
      style: "link",
      name: `delete ${id}`,
      label: t("studies-delete-this", { title }),
    }),
  );
}

const invitation = () =>
  h(
    "div",
    { class: "studies-empty" },
    h("div", { "aria-hidden": "true" }, thumbnail("five-rooms", [1, 4, 8, 5, 13])),
    h("h2", {}, t("studies-none")),
    h("p", {}, t("studies-about")),
    linkButton("studies-new", "/analysis", "primary"),
  );

store.show(({ list }) => {
  const isEmpty = !list.items.length && !list.next;
  return [
    heading(t("page-studies"), !isEmpty && linkButton("studies-new", "/analysis", "primary")),
    isEmpty ? invitation() : pagedList(list, showList, { item: row, style: "study-rows" }),
    h(
      "div",
      { class: "stack tight studies-notes" },
      softNote(context.me?.kind === "pupil" ? "studies-readers-class" : "studies-readers"),
      context.me?.kind === "guest" && !isEmpty && softNote("studies-guest"),
      softNote("studies-limits"),
    ),
  ];
});
restoreScroll();
