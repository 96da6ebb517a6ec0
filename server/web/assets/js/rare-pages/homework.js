// The reader's homework: the sets that they are a teacher of, and those that they are a pupil of.

import { go, restoreScroll } from "../core/address.js";
import { call } from "../core/api.js";
import { context, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { dueText, titleField } from "../homework/details.js";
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
function item(set) {
  const { id, title, author, class_name, task_count, pupil_count, solved_count } = set;
  const facts = set.is_teacher
    ? [class_name, t("count-tasks", { count: task_count }), t("count-pupils", { count: pupil_count })]
    : [class_name ?? playerName(author), t("solved-of", { solved: solved_count, total: task_count })];
  return h(
    "a",
    { key: id, class: "set-row", href: url(`/homework/${id}`) },
    h("strong", {}, h("bdi", {}, title)),
    h("small", { class: "soft" }, [...facts, dueText(set)].filter(Boolean).join(" · ")),
  );
}

/** @param {List} list */
const rows = (list) =>
  pagedList(list, (longer) => store.send({ [list.name]: longer }), { item, style: "rows", empty: "no-sets" });

const isPupil = context.me?.kind === "pupil";

store.show(({ made, started }) => [
  heading(t("page-homework"), linkButton("page-puzzles", "/puzzles")),
  !isPupil && h("p", { class: "soft" }, t("homework-note")),
  h(
    "div",
    { class: "columns" },
    started && (isPupil || started.items.length > 0) && section("started-sets", rows(started)),
    !isPupil && [
      section("your-sets", made ? rows(made) : softNote("no-sets")),
      section("new-set", form("make-set", create, titleField())),
    ],
  ),
]);
restoreScroll();
