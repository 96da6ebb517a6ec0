// Mistakes as questions for the class. Nothing of an answer is on the page until that is asked for.

import { dropWork, load } from "../core/actions.js";
import { pushAddress } from "../core/address.js";
import { getHouse, getPosition } from "../core/api.js";
import { hashNumber } from "../core/context.js";
import { sleep } from "../core/scope.js";
import { runReplay } from "../replay/effects.js";
import { LATEST, updateReplay } from "../replay/state.js";
import { getQuestions, tournamentPath } from "../tournament/api.js";
import { playedOf } from "./question-view.js";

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
 * `games` is how many games were still to be reviewed at first.
 * @typedef {Schemas["Questions"] & {games: number}} FoundQuestions
 */

/** How long to wait before asking for questions again, if the last request got no more games reviewed. */
const STALLED_MS = 2000;

/**
 * @param {Question} question
 * @param {number} number
 * @returns {Promise<QuestionState>}
 */
async function loadQuestion(question, number) {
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
function updateQuestion(asked, event) {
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

/**
 * Finds the questions once the tournament is over, and shows the one whose number is after the address's `#`.
 * @param {import("./state.js").DisplayStore} store
 */
export function runQuestions(store) {
  const { id } = store.state.tournament;
  const set = (/** @type {Partial<import("./state.js").DisplayState>} */ changes) =>
    store.send({ type: "set", changes });

  /** Asks until all games are reviewed. The server reviews a few more for each request. */
  function findQuestions() {
    // A replay reopens a tournament, and brings other games.
    if (store.state.tournament.status !== "finished") return set({ found: null, asked: null });
    load(
      "questions",
      () => getQuestions(id),
      async (answer) => {
        const before = store.state.found;
        set({ found: { ...answer, games: before?.games ?? answer.games_left } });
        if (!answer.games_left) return store.state.asked || showQuestionInAddress();
        if (answer.games_left === before?.games_left) await sleep(STALLED_MS);
        findQuestions();
      },
    );
  }

  function showQuestionInAddress() {
    const question = store.state.found?.items[hashNumber() - 1];
    dropWork("question");
    if (!question) return set({ asked: null });
    load(
      "question",
      () => loadQuestion(question, hashNumber()),
      (asked) => {
        set({ asked });
        scrollTo(0, 0);
      },
    );
  }

  /** @param {number} number Of a question, or 0 for the results. */
  function openQuestion(number) {
    if (number !== (hashNumber() || 0)) {
      pushAddress(tournamentPath(id, "display") + (number ? `#${number}` : ""));
    }
    showQuestionInAddress();
  }

  /** @param {QuestionEvent} event */
  const answer = (event) => set({ asked: store.state.asked && updateQuestion(store.state.asked, event) });

  runReplay(store, ({ asked }) => asked && playedOf(asked, answer));
  addEventListener("popstate", showQuestionInAddress);
  store.watch(({ tournament }) => tournament.status !== store.state.tournament.status && findQuestions());
  findQuestions();
  return { findQuestions, openQuestion, answer };
}
