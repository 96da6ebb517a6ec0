// A set of homework on paper. Its teachers can add the answers on a last page.

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { getHouse } from "../core/api.js";
import { url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { dueText, noteOf } from "../homework/details.js";
import { getSet, setPath, withheldText } from "../homework/set.js";
import { button, linkButton } from "../parts/buttons.js";
import { toggle } from "../parts/forms.js";
import { heading } from "../parts/sections.js";
import { moverOf } from "../roles.js";

/** Each plan is laid out for the paper, whatever the screen that it is printed from. */
const PAPER = [500, 470];

const set = await mustLoad(getSet);
const houses = await mustLoad(() =>
  Promise.all(set.tasks.map(({ exercise }) => exercise && getHouse(exercise.house_id))),
);

/** @param {Schemas["HomeworkTask"]} task @param {number} index */
function figure(task, index) {
  const { exercise } = task;
  const house = houses[index];
  if (!exercise || !house) return h("figure", {}, h("figcaption", {}, `${index + 1}. ${withheldText(task)}`));
  return h(
    "figure",
    {},
    h("figcaption", {}, h("strong", {}, `${index + 1}.`), emblem(exercise.role), t("puzzle-task", exercise)),
    board({ house, moves: exercise.moves, size: PAPER, still: true }),
    h("p", { class: "signature" }, t("paper-wall")),
  );
}

/** @param {Schemas["HomeworkTask"]} task */
function answer(task) {
  if (!task.exercise?.answer) return h("li", {}, withheldText(task));
  const { winning, line } = task.exercise.answer;
  const plies = task.exercise.moves.length;
  const moves = line.map((wall, index) => [
    " ",
    h("span", { class: "ply" }, emblem(moverOf(plies + index)), wall),
  ]);
  return h(
    "li",
    {},
    h("strong", {}, t("paper-winning", { walls: winning, count: winning.length })),
    " ",
    t("paper-line"),
    moves,
  );
}

const store = simpleStore({ withAnswers: false });

store.show(({ withAnswers }) => [
  heading(
    set.title,
    linkButton("back-to-set", setPath()),
    set.is_teacher && toggle("with-answers", withAnswers, (withAnswers) => store.send({ withAnswers })),
    button("print", () => print(), { style: "primary" }),
  ),
  h(
    "div",
    { class: "paper-head" },
    h(
      "div",
      { class: "stack tight" },
      h("p", { class: "signature" }, t("paper-name")),
      set.due_at && h("p", {}, dueText(set)),
      noteOf(set),
      h("p", {}, t("paper-task")),
    ),
    set.link && h("img", { src: url(setPath("/qr.svg")), alt: t("qr-code"), width: 104, height: 104 }),
  ),
  h("div", { class: "figures" }, set.tasks.map(figure)),
  withAnswers &&
    h(
      "section",
      { class: "answers" },
      h("h2", {}, t("paper-answers", set)),
      h("ol", {}, set.tasks.map(answer)),
    ),
]);
