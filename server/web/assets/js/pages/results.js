// A tournament's results: the podium, the cross-table, and questions for the class.

import { dropWork, load } from "../core/actions.js";
import { pushAddress, restoreScroll } from "../core/address.js";
import { hashNumber, pathId } from "../core/context.js";
import { sleep } from "../core/scope.js";
import { simpleStore } from "../core/store.js";
import { mustLoad } from "../frame.js";
import { runReplay } from "../replay/effects.js";
import { getPairings, getQuestions, getTournament, tournamentPath } from "../tournament/api.js";
import { watchTournament } from "../tournament/watch.js";
import { pager } from "../wall/controls.js";
import { crossTable, hasCells } from "../wall/crosstable.js";
import { loadQuestion, updateQuestion } from "../wall/question.js";
import { playedOf, questionList, questionStage } from "../wall/question-view.js";
import { resultsView } from "../wall/results-view.js";

const ROWS = 100;
/** How long to wait before asking for questions again, if the last request got no more games reviewed. */
const STALLED_MS = 2000;

const id = pathId();
const first = await mustLoad(() => getTournament(id, { limit: ROWS }));
const store = simpleStore({
  tournament: first,
  top: first.standings,
  pairings: first.pairings,
  unfolded: /** @type {import("../wall/crosstable.js").Unfolded | null} */ (null),
  found: /** @type {import("../wall/question-view.js").FoundQuestions | null} */ (null),
  asked: /** @type {import("../wall/question.js").QuestionState | null} */ (null),
});
const { send } = store;

/** @param {Tournament} tournament */
function takeTable(tournament) {
  const before = store.state.tournament;
  send({ tournament, ...(tournament.offset === 0 && { top: tournament.standings }) });
  if (tournament.status !== before.status) findQuestions();
  if (hasCells(tournament) && JSON.stringify(tournament.pairings) !== JSON.stringify(before.pairings)) {
    load(
      "pairings",
      () => getTournament(id, { limit: 1 }),
      ({ pairings }) => send({ pairings }),
    );
  }
}

/**
 * Oldest first.
 * @param {string} player
 * @param {string | null} [after]
 * @returns {Promise<Pairing[]>}
 */
async function duelsOf(player, after) {
  const { items, next } = await getPairings(id, { player, after, limit: 100 });
  return [...items, ...(next ? await duelsOf(player, next) : [])].sort((a, b) => a.number - b.number);
}

/** @param {string} player */
function unfold(player) {
  dropWork("duels");
  if (store.state.unfolded?.id === player) return send({ unfolded: null });
  send({ unfolded: { id: player, pairings: null } });
  load(
    "duels",
    () => duelsOf(player),
    (pairings) => send({ unfolded: { id: player, pairings } }),
  );
}

/** Asks for the questions until all games are reviewed. The server reviews a few more for each request. */
function findQuestions() {
  if (store.state.tournament.status !== "finished") return;
  load(
    "questions",
    () => getQuestions(id),
    async (answer) => {
      const before = store.state.found;
      send({ found: { ...answer, games: before?.games ?? answer.games_left } });
      if (!answer.games_left) return store.state.asked || showQuestionInAddress();
      if (answer.games_left === before?.games_left) await sleep(STALLED_MS);
      findQuestions();
    },
  );
}

/** The number after the `#` is that of the question on show. */
function showQuestionInAddress() {
  const question = store.state.found?.items[hashNumber() - 1];
  dropWork("question");
  if (!question) return send({ asked: null });
  load(
    "question",
    () => loadQuestion(question, hashNumber()),
    (asked) => {
      send({ asked });
      scrollTo(0, 0);
    },
  );
}

/** @param {number} number Of a question, or 0 for the results. */
function open(number) {
  if (number !== (hashNumber() || 0)) {
    pushAddress(tournamentPath(id, "results") + (number ? `#${number}` : ""));
  }
  showQuestionInAddress();
}

/** @param {import("../wall/question.js").QuestionEvent} event */
const answer = (event) => send({ asked: store.state.asked && updateQuestion(store.state.asked, event) });

const turnTo = watchTournament(id, takeTable, { limit: ROWS });
store.show(({ tournament, top, pairings, unfolded, found, asked }) => {
  if (asked) return questionStage(asked, found?.items.length ?? 0, answer, open);
  const table = [
    crossTable(tournament, pairings, unfolded, unfold),
    pager(tournament.offset / ROWS, Math.ceil(tournament.players / ROWS), (page) => turnTo(page * ROWS)),
  ];
  return resultsView(tournament, { top, table, questions: questionList(found, open, findQuestions) });
});
runReplay(store, ({ asked }) => asked && playedOf(asked, answer));
addEventListener("popstate", showQuestionInAddress);
findQuestions();
restoreScroll();
