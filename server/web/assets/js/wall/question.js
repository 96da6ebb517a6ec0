// A mistake as a question for the class. Nothing of its answer is on the page until that is asked for.

import { getHouse, getPosition } from "../core/api.js";
import { LATEST, updateReplay } from "../replay/state.js";

/**
 * @typedef {object} QuestionState
 * @property {number} number From 1.
 * @property {Question} question
 * @property {House} house
 * @property {number[]} legal The legal walls in the question's position.
 * @property {Schemas["Outcome"] | null} ending How the answer's line ends.
 * @property {number[]} moves The moves to step through. They include the answer's line once it is revealed.
 * @property {number[]} wrong The walls that the class has tried in vain.
 * @property {boolean} revealed
 * @property {boolean} solved Whether it was the class that found the answer.
 * @property {import("../replay/state.js").Replay} replay
 */
/**
 * @typedef {{type: "reveal"} | {type: "guess", wall: number} | import("../replay/state.js").ReplayEvent}
 *   QuestionEvent
 */

/**
 * @param {Question} question
 * @param {number} number
 * @returns {Promise<QuestionState>}
 */
export async function loadQuestion(question, number) {
  const { house_id, moves, line } = question;
  const house = await getHouse(house_id);
  const [{ legal }, { result }] = await Promise.all([
    getPosition(house, moves),
    getPosition(house, [...moves, ...line]),
  ]);
  const untried = { wrong: [], revealed: false, solved: false, replay: LATEST };
  return { number, question, house, legal, ending: result, moves, ...untried };
}

/**
 * @param {QuestionState} asked
 * @param {QuestionEvent} event
 * @returns {QuestionState}
 */
export function updateQuestion(asked, event) {
  const { moves, line, winning } = asked.question;
  if (event.type !== "guess" && event.type !== "reveal") {
    return { ...asked, replay: updateReplay(asked.replay, event, asked.moves) };
  }
  if (asked.revealed) return asked;
  const solved = event.type === "guess";
  if (solved && !winning.includes(event.wall)) return { ...asked, wrong: [...asked.wrong, event.wall] };
  const replay = { ...LATEST, ply: moves.length };
  return { ...asked, revealed: true, solved, moves: [...moves, ...line], replay };
}
