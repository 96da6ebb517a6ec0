// The reader's homework: the sets that they have made, and those that they have started.

import { go, restoreScroll } from "../core/address.js";
import { call } from "../core/api.js";
import { context, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { titleField } from "../homework/set.js";
import { linkButton } from "../parts/buttons.js";
import { form } from "../parts/forms.js";
import { getList, pagedList } from "../parts/paging.js";
import { heading, section, softNote } from "../parts/sections.js";

/** @typedef {import("../parts/paging.js").List<Schemas["HomeworkSummary"]>} List */

const [made, started] = await mustLoad(() =>
  Promise.all([
    context.me && getList("made", "GET /homework", {}),
    context.me && getList("started", "GET /homework", { started: true }),
  ]),
);
const store = simpleStore({ made, started });

/** @param {import("../parts/forms.js").Values} values */
async function create({ title }) {
  await ensurePlayer();
  await go(`/homework/${(await call("POST /homework", { body: { title } })).id}`);
}

/** @param {Schemas["HomeworkSummary"]} set */
function item({ id, title, author, task_count, pupil_count, solved_count }) {
  const facts =
    author.id === context.me?.id
      ? [t("count-tasks", { count: task_count }), t("count-pupils", { count: pupil_count })]
      : [playerName(author), t("solved-of", { solved: solved_count, total: task_count })];
  return h(
    "a",
    { key: id, class: "set-row", href: url(`/homework/${id}`) },
    h("strong", {}, h("bdi", {}, title)),
    h("small", { class: "soft" }, facts.join(" · ")),
  );
}

/** @param {List} list */
const rows = (list) =>
  pagedList(list, (longer) => store.send({ [list.name]: longer }), { item, style: "rows", empty: "no-sets" });

store.show(({ made, started }) => [
  heading(t("page-homework"), linkButton("page-puzzles", "/puzzles")),
  h("p", { class: "soft" }, t("homework-note")),
  h(
    "div",
    { class: "columns" },
    !!started?.items.length && section("started-sets", rows(started)),
    section("your-sets", made ? rows(made) : softNote("no-sets")),
    section("new-set", form("make-set", create, titleField())),
  ),
]);
restoreScroll();
