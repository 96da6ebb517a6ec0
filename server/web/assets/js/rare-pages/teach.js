// Where a teacher begins: their classes, their sets of homework, and running a tournament. A pupil sees their
// own class and homework here.

import { newClassForm } from "../classes/new-class.js";
import { classPath, classRow } from "../classes/rows.js";
import { go, reload, restoreScroll } from "../core/address.js";
import { call } from "../core/api.js";
import { context, hasAccount, isPupil } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { signInSection } from "../entry/sign-in.js";
import { mustLoad } from "../frame.js";
import { titleField } from "../homework/details.js";
import { setRow } from "../homework/lists.js";
import { linkButton } from "../parts/buttons.js";
import { form } from "../parts/forms.js";
import { getList, pagedList } from "../parts/paging.js";
import { heading, section, softNote } from "../parts/sections.js";

/** @typedef {import("../parts/paging.js").List<Schemas["HomeworkSummary"]>} Sets */

const [{ items: classes }, made, started] = await mustLoad(() =>
  Promise.all([
    hasAccount() || isPupil() ? call("GET /classes") : { items: [] },
    context.me && getList("made", "GET /homework", {}),
    context.me && getList("started", "GET /homework", { started: true }),
  ]),
);
const store = simpleStore({ made, started });
/** A colleague's invitation, without whatever punctuation a chat has added to the link. */
const secret = location.hash.replace(/[^A-Za-z0-9]/g, "");
const classForm = newClassForm(classes);

async function acceptInvitation() {
  const { id } = await call("POST /class-invitations", { body: { secret } });
  await go(classPath(id), "replace");
}

/** @param {import("../parts/forms.js").Values} values */
async function createSet({ title }) {
  await ensurePlayer();
  await go(`/homework/${(await call("POST /homework", { body: { title } })).id}`);
}

/** @param {Sets | null} list */
const setRows = (list) =>
  list && pagedList(list, (longer) => store.send({ [list.name]: longer }), { item: setRow, style: "rows" });

const classRows = () => classes.length > 0 && h("div", { class: "rows" }, classes.map(classRow));

const classesOfAccount = () => [
  secret &&
    section("class-invited", form("class-accept", acceptInvitation, h("p", {}, t("class-invited-note")))),
  section("page-classes", classRows() || softNote("class-about")),
  section("class-new", classForm()),
];

const classesOfOthers = () => [
  section(
    "page-classes",
    !secret && softNote("class-about"),
    h("p", { class: "warning" }, t(secret ? "class-invited-sign-in" : "class-needs-account")),
    h("p", {}, linkButton("register", "/account", "primary")),
  ),
  signInSection(reload),
];

store.show(({ made, started }) => {
  const startedSection = !!started?.items.length && section("started-sets", setRows(started));
  if (isPupil())
    return h("div", { class: "narrow stack apart" }, heading(t("nav-class")), classRows(), startedSection);
  return [
    heading(t("page-teach")),
    h(
      "div",
      { class: "columns" },
      h("div", { class: "stack apart" }, hasAccount() ? classesOfAccount() : classesOfOthers()),
      h(
        "div",
        { class: "stack apart" },
        section(
          "page-homework",
          softNote("homework-note"),
          setRows(made),
          form("make-set", createSet, titleField()),
        ),
        startedSection,
        section(
          "page-tournaments",
          softNote("tournaments-note"),
          h("p", {}, linkButton("page-organise", "/tournaments/new")),
        ),
      ),
    ),
  ];
});
restoreScroll();
