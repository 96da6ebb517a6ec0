// Questions for the class: the list of them, and one on the stage.

import { board } from "../board/board.js";
import { errorText, isPending } from "../core/actions.js";
import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { endingText, t } from "../core/words.js";
import { button, loadStatus } from "../parts/buttons.js";
import { thumbnail } from "../parts/houses.js";
import { section, softNote } from "../parts/sections.js";
import { callout, countsOption, stage } from "../parts/stage.js";
import { moveText, toolbar } from "../replay/moves.js";
import { shownMoves } from "../replay/state.js";

/** @typedef {import("./question.js").QuestionState} QuestionState */

/**
 * The questions so far, and the progress of the load named "questions".
 * @param {import("./question.js").FoundQuestions | null} found
 * @param {import("./view.js").Actions} actions
 */
export function questionList(found, { openQuestion, findQuestions }) {
  const cards = found?.items.map((question, index) =>
    h(
      "button",
      { class: "card question-card", onclick: () => openQuestion(index + 1) },
      h("span", { "aria-hidden": "true" }, thumbnail(question.house_id, question.moves)),
      h("strong", {}, t("question-number", { number: index + 1 })),
      h("small", {}, t("puzzle-task", question)),
    ),
  );
  const searching =
    found && !errorText("questions")
      ? h(
          "label",
          { class: "row soft" },
          h("progress", { max: found.games + 1, value: found.games + 1 - found.games_left }),
          t("question-games-left", { count: found.games_left }),
        )
      : loadStatus("questions", "question-searching");
  return section(
    "question-list",
    found?.games_left === 0 ? softNote(found.items.length ? "question-note" : "question-none") : searching,
    errorText("questions") && !isPending("questions") && h("div", {}, button("try-again", findQuestions)),
    errorText("question") && loadStatus("question"),
    h("div", { class: "cards" }, cards),
  );
}

/** @param {QuestionState} asked @param {number[]} shown */
function hintText({ question, house, moves, wrong, revealed, solved, ending }, shown) {
  if (shown.length !== question.moves.length) {
    const isEnd = revealed && shown.length === moves.length;
    return [moveText(house, shown), isEnd && ending && ` ${endingText(ending)}`];
  }
  if (revealed) {
    const answer = [solved && `${t("question-right")} `, t("puzzle-answer", { walls: question.winning })];
    return [h("b", {}, answer), " ", t("question-played", question)];
  }
  return wrong.length ? t("puzzle-wrong", { wall: wrong.at(-1) }) : t("question-hint", question);
}

/**
 * @param {QuestionState} asked
 * @param {number[]} shown
 * @param {(wall: number) => unknown} onCross
 */
function questionBoard({ question, house, moves, legal, wrong, revealed, ending }, shown, onCross) {
  const shared = { house, moves: shown, counted: countsOption.isOn() };
  if (shown.length !== question.moves.length) {
    return board({
      ...shared,
      winner: revealed && shown.length === moves.length ? ending?.winner : undefined,
    });
  }
  const marks = Object.fromEntries([
    ...[...wrong, ...(revealed ? [question.played] : [])].map((wall) => [wall, "loses"]),
    ...(revealed ? question.winning.map((wall) => [wall, "wins"]) : []),
  ]);
  const open = revealed ? { legal: question.winning, favoured: question.line[0] } : { legal };
  return board({ ...shared, ...open, marks, onCross });
}

/** @param {QuestionState} asked @param {(event: import("./question.js").QuestionEvent) => void} send */
export const playedOf = ({ house, moves, replay }, send) => ({ house, moves, replay, send, over: false });

/**
 * @param {QuestionState} asked
 * @param {number} count
 * @param {import("./view.js").Actions} actions
 */
export function questionStage(asked, count, { answer: send, openQuestion }) {
  const { number, question, revealed } = asked;
  const shown = shownMoves(asked.replay, asked.moves);
  const ply = question.moves.length;
  const onCross = (/** @type {number} */ wall) =>
    send(revealed && wall === question.line[0] ? { type: "step", ply: ply + 1 } : { type: "guess", wall });
  return stage({
    board: questionBoard(asked, shown, onCross),
    desk: [
      callout({
        title: t("puzzle-task", question),
        text: errorText("question") || hintText(asked, shown),
        role: question.role,
        slots: [
          shown.length === ply
            ? button("show-answer", () => send({ type: "reveal" }), { style: "primary", off: revealed })
            : button("question-back", () => send({ type: "step", ply })),
          button("question-next", () => openQuestion(number + 1), { name: "question", off: number >= count }),
        ],
      }),
      toolbar(playedOf(asked, send)),
    ],
    more: [
      h("p", { class: "soft" }, t("question-of", { number, count })),
      countsOption.control(),
      revealed && h("a", { href: url(`/games/${question.game_id}#${ply}`) }, t("question-game")),
      h(
        "div",
        {},
        button("question-close", () => openQuestion(0)),
      ),
    ],
  });
}
