// A two-minute lesson. `#3` in the address is its third step.

import { board } from "../board/board.js";
import { exits } from "../board/exits.js";
import { dropWork, errorText, load } from "../core/actions.js";
import { go } from "../core/address.js";
import { getHouse, getPosition } from "../core/api.js";
import { hashNumber, url } from "../core/context.js";
import { announce } from "../core/notices.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button, linkButton } from "../parts/buttons.js";
import { playSound } from "../parts/sounds.js";
import { callout, stage } from "../parts/stage.js";
import { moverOf } from "../roles.js";
import { STEPS } from "../solo/lesson.js";

/**
 * `wall` is the one tried, or 0.
 * @typedef {{index: number, house: House, legal: number[], wall: number, after: Position | null}} Lesson
 */

/** Each step's house. The server is not told what follows the `#`, so the page holds them all. */
const houses = await mustLoad(() => Promise.all(STEPS.map(({ house }) => getHouse(house))));

/** @returns {Lesson} */
function stepInAddress() {
  const index = STEPS[hashNumber() - 1] ? hashNumber() - 1 : 0;
  const { moves } = STEPS[index];
  const house = houses[index];
  const legal = exits(house, moves, moverOf(moves.length));
  return { index, house, legal, wall: 0, after: null };
}

const store = simpleStore(stepInAddress());

/**
 * What to do, or how it went.
 * @param {Lesson} lesson
 */
function taskText({ index, after }) {
  const { name, isRight } = STEPS[index];
  if (!after) return t(`lesson-${name}-task`);
  return t(isRight(after) ? `lesson-${name}-done` : "lesson-wrong");
}

/** @param {number} wall */
function onCross(wall) {
  const { index, house } = store.state;
  store.send({ wall });
  load(
    "lesson",
    () => getPosition(house, [...STEPS[index].moves, wall]),
    (after) => {
      store.send({ after });
      playSound(STEPS[index].isRight(after) ? "start" : "lost");
    },
  );
}

function tryAgain() {
  dropWork("lesson");
  store.send({ wall: 0, after: null });
}

store.show((lesson) => {
  const { index, house, legal, wall, after } = lesson;
  const { name, moves, isRight } = STEPS[index];
  const isDone = !!after && isRight(after);
  const style = isDone ? "primary" : "";
  const onward = STEPS[index + 1]
    ? button("next", () => location.assign(`#${index + 2}`), { style })
    : button("setup-computer", () => go("/?play=computer&house=five-rooms"), { style });
  const dots = STEPS.map((_, step) =>
    h("a", { href: `#${step + 1}`, "aria-current": step === index && "step" }, step + 1),
  );
  return stage({
    board: board(
      wall
        ? { house, moves: [...moves, wall], winner: after?.result?.winner }
        : { house, moves, legal, onCross },
    ),
    desk: callout({
      title: t(`lesson-${name}`),
      text: [
        t(`lesson-${name}-text`),
        h("strong", { class: "task" }, errorText("lesson") || taskText(lesson)),
      ],
      role: moverOf(moves.length),
      slots: [
        button("try-again", tryAgain, { off: !wall, style: after && !isDone ? "primary" : "" }),
        onward,
      ],
    }),
    more: [
      h("nav", { class: "dots", "aria-label": t("page-learn") }, dots),
      linkButton("course-link", "/learn/course", isDone && !STEPS[index + 1] ? "primary" : ""),
      h("a", { href: url("/learn/classic") }, t("classic-link")),
      h("a", { href: url("/puzzles") }, t("page-puzzles")),
    ],
  });
});
store.watch((before) => {
  const { index } = store.state;
  if (index !== before.index) announce(t(`lesson-${STEPS[index].name}-text`));
  if (taskText(before) !== taskText(store.state)) announce(taskText(store.state));
});
addEventListener("hashchange", () => {
  dropWork("lesson");
  store.send(stepInAddress());
});
