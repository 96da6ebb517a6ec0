// A set of homework. Its author fills it, shares it and follows the results, and anybody else starts it.

import { errorText } from "../core/actions.js";
import { go, restoreScroll } from "../core/address.js";
import { call } from "../core/api.js";
import { context, pathId, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { liveAnswer } from "../core/live.js";
import { simpleStore } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { readerNote } from "../entry/person.js";
import { mustLoad } from "../frame.js";
import { pickPuzzles } from "../homework/picker.js";
import { resultsTable } from "../homework/results.js";
import { isAuthor, nextNumber, ownPupil, setPath, titleField } from "../homework/set.js";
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
  if (await confirm(t("remove-pupil-question", { name }), t("remove"))) {
    await change(() => call("DELETE /homework/{id}/pupils/{player}", { path: { id, player: player.id } }));
  }
}

async function deleteSet() {
  if (!(await confirm(t("delete-set-question"), t("delete-set")))) return;
  await call("DELETE /homework/{id}", { path: { id } });
  await go("/homework", "replace");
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
function authorView(set) {
  const add = (/** @type {Puzzle} */ puzzle) =>
    change(() => call("POST /homework/{id}/tasks", { path: { id }, body: { puzzle_id: puzzle.id } }));
  const pick = () => void pickPuzzles(() => store.state.set, add);
  const rename = (/** @type {Values} */ { title }) =>
    change(() => call("PATCH /homework/{id}", { path: { id }, body: { title } }));
  const remover = (/** @type {Schemas["HomeworkTask"]} */ task, /** @type {number} */ number) =>
    button("remove", () => removeTask(task, number), { style: "link", label: t("remove-task", { number }) });
  return [
    heading(
      set.title,
      button("add-puzzles", pick, { style: "primary" }),
      set.task_count > 0 && linkButton("print", setPath("/sheet")),
    ),
    section(
      "set-tasks",
      taskCards(set, remover),
      softNote(set.task_count ? "more-tasks-note" : "no-tasks-note"),
    ),
    section("set-results", resultsTable(set, removePupil)),
    h(
      "div",
      { class: "columns" },
      sharing(set),
      section(
        "your-set",
        context.me?.kind === "guest" &&
          softNote("guest-author", h("a", { href: url("/account") }, t("register"))),
        form("rename-set", rename, titleField(set.title), {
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
      pupil && number > 0 && linkButton("continue-set", setPath(`/solve#${number}`), "primary"),
      set.task_count > 0 && linkButton("print", setPath("/sheet")),
    ),
    h("p", { class: "soft" }, t("homework-about", { name: playerName(set.author), count: set.task_count })),
    pupil
      ? [
          readerNote("playing-as", pupil.name),
          h("p", { class: "lead", role: "status" }, t("solved-of", tally)),
        ]
      : h("div", { class: "slim" }, form("start-set", start, startFields)),
    section("set-tasks", set.task_count ? taskCards(set) : softNote("no-tasks")),
    pupil && h("div", { class: "slim" }, form("rename", rename, ownNameField(pupil.name), { style: "" })),
  ];
}

store.show(({ set }) => [
  isAuthor(set) ? authorView(set) : pupilView(set),
  errorText("set") && loadStatus("set"),
]);
store.watch(() => setTitle(store.state.set.title));
restoreScroll();
