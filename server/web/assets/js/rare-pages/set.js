// A set of homework. Its teachers fill it and follow the results, and anybody else does it.

import { errorText } from "../core/actions.js";
import { go, restoreScroll } from "../core/address.js";
import { call } from "../core/api.js";
import { context, pathId, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { liveAnswer } from "../core/live.js";
import { notify } from "../core/notices.js";
import { simpleStore } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { readerNote } from "../entry/person.js";
import { mustLoad } from "../frame.js";
import { detailFields, dueText, isOverdue, noteOf, readDetails } from "../homework/details.js";
import { pickPuzzles } from "../homework/picker.js";
import { resultsTable } from "../homework/results.js";
import { classLink, nextNumber, ownPupil, setPath } from "../homework/set.js";
import { taskCards } from "../homework/tasks.js";
import { button, copyable, linkButton, loadStatus } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { form } from "../parts/forms.js";
import { heading, section, softNote } from "../parts/sections.js";
import { ownNameField } from "../tournament/entry.js";

/** @typedef {Schemas["Homework"]} Homework */
/** @typedef {import("../parts/forms.js").Values} Values */

const id = pathId();
/** The page is not shown until the set has been read. */
const store = simpleStore({ set: /** @type {Homework} */ ({}) });
const liveSet = liveAnswer("set", "GET /homework/{id}", { path: { id } }, (set) => store.send({ set }));
await mustLoad(liveSet.read);
/**
 * Changes go one at a time, so that the last answer is also the latest.
 * @type {Promise<unknown>}
 */
let changing = Promise.resolve();

/**
 * Sends a request that changes the set, once the earlier ones are answered, and shows the result.
 * @param {() => Promise<Homework>} request
 */
function change(request) {
  const done = changing.then(() => liveSet.replaceBy(request));
  changing = done.catch(() => {});
  return done;
}

/** @param {Schemas["HomeworkTask"]} task @param {number} number */
async function removeTask(task, number) {
  if (await confirm(t("remove-task-question", { number }), t("remove"))) {
    await change(() => call("DELETE /homework/{id}/tasks/{task}", { path: { id, task: task.id } }));
  }
}

/** @param {Schemas["Pupil"]} pupil */
async function removePupil({ name, player }) {
  const question = store.state.set.class_id ? "clear-work-question" : "remove-pupil-question";
  if (await confirm(t(question, { name }), t("remove"))) {
    await change(() => call("DELETE /homework/{id}/pupils/{player}", { path: { id, player: player.id } }));
  }
}

async function deleteSet() {
  if (!(await confirm(t("delete-set-question"), t("delete-set")))) return;
  await call("DELETE /homework/{id}", { path: { id } });
  const { class_id } = store.state.set;
  await go(class_id ? `/classes/${class_id}` : "/teach", "replace");
}

/** @param {Homework} set */
const sharing = ({ link }) =>
  section(
    "share-set",
    h("p", {}, t("share-set-note")),
    copyable("set-link", link ?? context.origin + url(setPath())),
    !link &&
      h(
        "p",
        { class: "warning" },
        t("loopback"),
        " ",
        h("code", {}, `catchme-server --listen 0.0.0.0:${location.port || 8080}`),
      ),
    h("img", { class: "qr", src: url(setPath("/qr.svg")), alt: t("qr-code"), width: 220, height: 220 }),
  );

/** @param {Homework} set */
const backToClass = ({ class_id, class_name }) => class_id && classLink(class_id, class_name);

/** @param {Values} values */
async function saveDetails(values) {
  const body = readDetails(values, store.state.set.due_at);
  await change(() => call("PATCH /homework/{id}", { path: { id }, body }));
  notify(t("set-saved"));
}

/** @param {Homework} set */
function teacherView(set) {
  const add = (/** @type {Puzzle} */ puzzle) =>
    change(() => call("POST /homework/{id}/tasks", { path: { id }, body: { puzzle_id: puzzle.id } }));
  const exercises = () => store.state.set.tasks.map(({ exercise }) => exercise);
  const pick = () => void pickPuzzles({ class_id: set.class_id, except: id }, exercises, add);
  const remover = (/** @type {Schemas["HomeworkTask"]} */ task, /** @type {number} */ number) =>
    button("remove", () => removeTask(task, number), { style: "link", label: t("remove-task", { number }) });
  return [
    heading(
      set.title,
      backToClass(set),
      button("add-puzzles", pick, { style: "primary" }),
      set.task_count > 0 && linkButton("print", setPath("/sheet")),
    ),
    set.class_id && h("p", { class: "soft" }, t("class-set-note")),
    set.due_at && h("p", {}, h("strong", {}, dueText(set))),
    noteOf(set),
    section(
      "set-tasks",
      taskCards(set, remover),
      softNote(set.task_count ? "more-tasks-note" : "no-tasks-note"),
    ),
    section("set-results", resultsTable(set, removePupil)),
    h(
      "div",
      { class: set.class_id ? "slim" : "columns" },
      !set.class_id && sharing(set),
      section(
        "your-set",
        context.me?.kind === "guest" &&
          softNote("guest-author", h("a", { href: url("/account") }, t("register"))),
        form("save-set", saveDetails, detailFields(set), {
          style: "",
          beside: button("delete-set", deleteSet, { style: "danger" }),
        }),
      ),
    ),
  ];
}

/**
 * Makes the reader a pupil of the set under that name, or renames them.
 * @param {string} name
 */
const enrol = (name) => call("POST /homework/{id}/pupils", { path: { id }, body: { name } });

/** @param {Values} values */
async function start({ name }) {
  // The guest gets no name, since anybody can search for a guest's name, and a pupil's must stay private.
  await ensurePlayer();
  const number = nextNumber(await enrol(name));
  await go(setPath(number ? `/solve#${number}` : ""));
}

/** @param {Homework} set */
function pupilView(set) {
  const pupil = ownPupil(set);
  const number = nextNumber(set);
  const rename = (/** @type {Values} */ { name }) => change(() => enrol(name));
  const tally = { solved: set.solved_count, total: set.task_count };
  const startFields = [ownNameField(), softNote("start-set-note")];
  return [
    heading(
      set.title,
      backToClass(set),
      pupil &&
        number > 0 &&
        linkButton(pupil.work.length ? "continue-set" : "start-set", setPath(`/solve#${number}`), "primary"),
      set.task_count > 0 && linkButton("print", setPath("/sheet")),
    ),
    h("p", { class: "soft" }, t("homework-about", { name: playerName(set.author), count: set.task_count })),
    set.due_at &&
      h("p", {}, h("strong", {}, dueText(set)), isOverdue(set) && number > 0 && [". ", t("late-work-note")]),
    noteOf(set),
    pupil
      ? [
          readerNote("playing-as", pupil.name),
          h("p", { class: "lead", role: "status" }, t("solved-of", tally)),
        ]
      : h("div", { class: "slim" }, form("start-set", start, startFields)),
    section("set-tasks", set.task_count ? taskCards(set) : softNote("no-tasks")),
    pupil &&
      !set.class_id &&
      h("div", { class: "slim" }, form("rename", rename, ownNameField(pupil.name), { style: "" })),
  ];
}

store.show(({ set }) => [
  set.is_teacher ? teacherView(set) : pupilView(set),
  errorText("set") && loadStatus("set"),
]);
store.watch(() => setTitle(store.state.set.title));
restoreScroll();
