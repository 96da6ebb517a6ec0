// A two-minute lesson. Each step sets a position, and asks for one move.

import { getHouse, getPosition } from "../api.js";
import { Board } from "../board/board.js";
import { moverOf, url } from "../context.js";
import { el, fill } from "../dom.js";
import { play } from "../game/sounds.js";
import { stage } from "../game/table.js";
import { show } from "../page.js";
import { button, linkButton } from "../parts/forms.js";
import { t } from "../words.js";

/** @type {{name: string, house: string, moves: number[], isRight: (after: Position) => boolean}[]} */
const STEPS = [
  { name: "walls", house: "first-lesson", moves: [], isRight: () => true },
  { name: "junctions", house: "five-rooms", moves: [1, 3, 5, 7], isRight: ({ at }) => at.gangster === "E" },
  { name: "following", house: "first-lesson", moves: [1], isRight: ({ at }) => at.sheriff === "A" },
  {
    name: "escaped",
    house: "first-lesson",
    moves: [1, 2],
    isRight: ({ result }) => result?.reason === "escaped",
  },
  {
    name: "caught",
    house: "first-lesson",
    moves: [1, 4],
    isRight: ({ result }) => result?.reason === "caught",
  },
  {
    name: "cornered",
    house: "five-rooms",
    moves: [1, 2, 4, 6, 14, 3, 11],
    isRight: ({ result }) => result?.reason === "cornered",
  },
  {
    name: "trapped",
    house: "five-rooms",
    moves: [1, 2, 8, 9, 12, 13, 15],
    isRight: ({ result }) => result?.reason === "trapped",
  },
];

async function teach() {
  const index = Math.max(
    0,
    STEPS.findIndex((_, step) => location.hash === `#${step + 1}`),
  );
  const { name, house: houseId, moves, isRight } = STEPS[index];
  const house = await getHouse(houseId);
  const { legal } = await getPosition(house, moves);
  const [feedback, actions] = [el("p", { class: "hint", role: "status" }), el("div", { class: "row" })];

  function begin() {
    board.show({ moves, legal });
    fill(feedback);
    fill(actions);
  }

  /** @param {number} wall */
  async function onCross(wall) {
    const right = isRight(await getPosition(house, [...moves, wall]));
    board.show({ moves: [...moves, wall] });
    play(right ? "start" : "lost");
    fill(feedback, t(right ? `lesson-${name}-done` : "lesson-wrong"));
    const onward = STEPS[index + 1]
      ? [el("a", { class: "button primary", href: `#${index + 2}` }, t("next"))]
      : [
          linkButton("setup-computer", "/?play=computer&house=five-rooms", "primary"),
          linkButton("page-puzzles", "/puzzles"),
        ];
    const buttons = right ? onward : [button("try-again", begin, "primary")];
    fill(actions, buttons);
    buttons[0].focus({ preventScroll: true });
  }

  const board = new Board(house, { onCross });
  const dots = STEPS.map((_, step) =>
    el("a", { href: `#${step + 1}`, "aria-current": step === index && "step" }, step + 1),
  );
  show(
    stage(board.element, [
      el("h1", {}, t(`lesson-${name}`)),
      el("p", {}, t(`lesson-${name}-text`)),
      el("p", { class: `status ${moverOf(moves.length)}` }, t(`lesson-${name}-task`)),
      feedback,
      actions,
      el("nav", { class: "dots", "aria-label": t("page-learn") }, dots),
      el("p", {}, el("a", { href: url("/learn/classic") }, t("classic-link"))),
    ]),
  );
  begin();
}

addEventListener("hashchange", teach);
await teach();
