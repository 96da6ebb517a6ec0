// The reader's own studies, the last changed first.

import { load } from "../core/actions.js";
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
import { getList, pagedList, reloadList } from "../parts/paging.js";
import { heading, softNote } from "../parts/sections.js";

/** @typedef {Schemas["StudySummary"]} Summary */
/** @typedef {import("../parts/paging.js").List<Summary>} List */

/**
 * The list, and the name of each of its houses by id.
 * @param {List} list
 */
async function withHouseNames(list) {
  const houses = await Promise.all(list.items.map(({ house_id }) => getHouse(house_id)));
  return { list, houseNames: new Map(houses.map(({ id, name }) => [id, name])) };
}

/**
 * Somebody who is not a player yet has no studies.
 * @type {List}
 */
const NO_STUDIES = { name: "studies", items: [], next: null, readPage: async () => NO_STUDIES };

const store = simpleStore(
  await mustLoad(async () =>
    withHouseNames(context.me ? await getList("studies", "GET /me/studies") : NO_STUDIES),
  ),
);

/** @param {List} list */
function showList(list) {
  store.send({ list });
  load(
    "houses",
    () => withHouseNames(list),
    ({ houseNames }) => store.send({ houseNames }),
  );
}

/** @param {Summary} study */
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

/** @param {Summary} study */
function row(study) {
  const { id, title, house_id, moves, comment_count, changed_at, hidden } = study;
  /** A number stays on one line with its noun. */
  const counted = (/** @type {string} */ key, /** @type {number} */ count) =>
    count > 0 && t(key, { count }).replace(" ", "\u00a0");
  const facts = [
    store.state.houseNames.get(house_id),
    counted("count-moves", moves.length),
    counted("studies-comments", comment_count),
  ];
  return h(
    "div",
    { key: id, class: "study-row" },
    h(
      "a",
      { href: url(`/studies/${id}`) },
      h("div", { "aria-hidden": "true" }, thumbnail(house_id, moves)),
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
