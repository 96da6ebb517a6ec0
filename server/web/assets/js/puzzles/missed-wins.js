// The wins that the reader has missed in their own games, as puzzles.

import { errorText, isPending, load } from "../core/actions.js";
import { go, pushAddress, setAddress } from "../core/address.js";
import { call } from "../core/api.js";
import { context, url } from "../core/context.js";
import { liveAnswer } from "../core/live.js";
import { Store, simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { shortDateText, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { countedLine, exampleUrl } from "../insights/summary.js";
import { button, linkButton } from "../parts/buttons.js";
import { boardOptions, callout, stage } from "../parts/stage.js";
import { initialState, update } from "../solo/puzzle.js";
import {
  lineToolbar,
  lineWalls,
  retryButton,
  runSolving,
  solutionButton,
  solvingBoard,
  solvingCallout,
} from "../solo/solving.js";
import { modeLinks } from "./modes.js";
import { goalTitle, pose } from "./posing.js";
import { goalText } from "./today.js";

/** @typedef {Schemas["MissedWin"]} MissedWin */
/** @typedef {import("../solo/solving.js").SolvingStore<MissedWin>} MissedWinStore */

const PATH = "/puzzles/mine";

/** @param {MissedWin} missedWin */
const pathTo = ({ puzzle }) => `${PATH}/${puzzle.id}`;

/** @param {string} [leaving] */
const getNext = async (leaving) =>
  (await call("GET /me/missed-wins/next", { query: { leaving } })).missed_win;

/** @param {MissedWin | null} about */
const prepare = async (about) => about && { about, posed: await pose(about.puzzle) };

async function loadFromAddress() {
  const id = location.pathname.slice(url(PATH).length + 1);
  return prepare(await (id ? call("GET /me/missed-wins/{id}", { path: { id } }) : getNext()));
}

/**
 * Has the server judge `moves`, or without them show the solution.
 * @param {MissedWin} about
 * @param {number[]} [moves]
 */
async function ask({ puzzle }, moves) {
  const path = { id: puzzle.id };
  const answer = moves
    ? await call("POST /me/missed-wins/{id}/moves", { path, body: { moves } })
    : await call("POST /me/missed-wins/{id}/solution", { path });
  return { answer, about: answer.missed_win };
}

/** @param {import("../solo/puzzle.js").Solving<MissedWin>} state */
function words(state) {
  const { about, line } = state;
  const said = solvingCallout(state, t("missed-win-hint", about));
  if (!line) return { ...said, title: goalText(about.puzzle) };
  return said.over && about.state === "failed" ? { ...said, text: t("missed-win-hint", about) } : said;
}

/** @param {MissedWinStore} store */
function view(store) {
  const { about, posed, line } = store.state;
  const { mistake, puzzle } = about;
  const said = words(store.state);
  const next = async () => {
    const found = await getNext(puzzle.id).then(prepare);
    if (!found) return go(PATH);
    if (found.about.puzzle.id !== puzzle.id) pushAddress(pathTo(found.about));
    store.send({ type: "pose", ...found });
    scrollTo(0, 0);
  };
  const game = t("missed-win-game", { house: posed.house.name, date: shortDateText(mistake.started_at) });
  return stage({
    board: solvingBoard(store),
    seats: [modeLinks("mine")],
    desk: [
      callout({
        ...said,
        title: line ? said.title : goalTitle(puzzle),
        text: errorText("puzzle") || said.text,
        slots: [
          retryButton(store),
          solutionButton(store, () => ask(about)),
          button("next-puzzle", next, { style: line && line.kind !== "refutation" ? "primary" : "" }),
        ],
      }),
      lineToolbar(store),
    ],
    more: [
      h(
        "div",
        { class: "facts" },
        h("a", { href: exampleUrl(mistake) }, game),
        h("p", { class: "soft" }, t("missed-wins-progress", about.progress)),
      ),
      lineWalls(store),
      boardOptions(),
      h("div", { class: "row about" }, h("a", { href: url("/learn/mistakes") }, t("page-insights"))),
    ],
  });
}

/**
 * Why there is nothing to solve.
 * @param {Schemas["Insights"] | null} insights
 */
function restText(insights) {
  if (!insights) return t("missed-wins-none");
  const { open, solved, next_due_at } = insights.puzzles;
  if (isPending("puzzle") || insights.games.to_come > insights.games.sealed) return t("insights-not-yet");
  if (open) return t("missed-wins-sealed");
  if (next_due_at) return t("missed-wins-due", { time: shortDateText(next_due_at) });
  return t(solved ? "missed-wins-done" : "missed-wins-none");
}

/** Says why there is nothing to solve, and goes to the first puzzle that turns up. */
async function wait() {
  const store = simpleStore({ insights: /** @type {Schemas["Insights"] | null} */ (null) });
  const live = liveAnswer("insights", "GET /me/insights", {}, (insights) => {
    if (insights.puzzles.open)
      load("puzzle", () => getNext().then((found) => found && go(pathTo(found), "replace")));
    store.send({ insights });
  });
  if (context.me) await mustLoad(live.read);
  store.show(({ insights }) =>
    h(
      "div",
      { class: "run-rest stack" },
      modeLinks("mine"),
      h("h1", {}, t("missed-wins")),
      h("p", { role: "status" }, restText(insights)),
      insights && countedLine(insights),
      linkButton("insights-play", "/", "primary"),
      linkButton("page-insights", "/learn/mistakes"),
    ),
  );
}

export async function openMissedWins() {
  const first = context.me && (await mustLoad(loadFromAddress));
  if (!first) return wait();
  /** @type {MissedWinStore} */
  const store = new Store(initialState(first.posed, first.about), update);
  store.show(() => view(store));
  runSolving(
    store,
    ({ about }, moves) => ask(about, moves),
    (state) => `${words(state).title}. ${words(state).text}`,
  );
  setAddress(pathTo(first.about));
  addEventListener("popstate", () =>
    load("puzzle", loadFromAddress, (found) => found && store.send({ type: "pose", ...found })),
  );
}
