// Puzzles: find the one room that wins, and then win.

import { forget, isPending, load, troubleOf } from "../core/actions.js";
import { pushAddress, setAddress } from "../core/address.js";
import { call, codeOf, getHouse } from "../core/api.js";
import { pathId, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { notify } from "../core/notices.js";
import { remembered } from "../core/storage.js";
import { Store } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { need } from "../frame.js";
import { button, linkButton } from "../parts/buttons.js";
import { callout, options, stage } from "../parts/stage.js";
import { carryOver, progressFigures } from "../solo/progress.js";
import { begin, update } from "../solo/puzzle.js";
import {
  driveSolving,
  lineToolbar,
  lineWalls,
  retryButton,
  solutionButton,
  solvingBoard,
  solvingWords,
} from "../solo/solving.js";
import { wishFields } from "../solo/wish.js";

/** @typedef {Schemas["PuzzleCard"]} Card */
/** @typedef {import("../solo/puzzle.js").Solving<Card>} Solving */

const [grade, role, theme] = ["grade", "puzzle-role", "puzzle-theme"].map((name) => remembered(name, ""));
const wish = () =>
  /** @type {import("../solo/wish.js").Wish} */ ({
    grade: grade.get(),
    role: role.get(),
    theme: theme.get(),
  });

/**
 * What an earlier visit did to the rating is no news.
 * @param {Card} card
 */
async function withHouse(card) {
  const { house_id, moves, position } = card.puzzle;
  /** @type {Card} */
  const about = { ...card, rating_change: null };
  return { about, posed: { house: await getHouse(house_id), opening: moves, position } };
}

/** A remembered choice that no puzzle fits must not keep the page from opening. */
const anyNext = () =>
  call("GET /puzzles/next", { query: wish() }).catch((error) =>
    codeOf(error) === "no_puzzle_fits" ? call("GET /puzzles/next") : Promise.reject(error),
  );

function inAddress() {
  const id = pathId();
  if (!id) return anyNext().then(withHouse);
  if (id === "daily") return call("GET /puzzles/daily").then(withHouse);
  return call("GET /puzzles/{id}/card", { path: { id } }).then(withHouse);
}

await carryOver().catch(() => notify(t("carry-over-later")));
const first = await need(inAddress);
/** @type {import("../solo/solving.js").SolvingStore<Card>} */
const store = new Store(begin(first.posed, first.about), update);

/** @param {() => Promise<Card>} getCard */
const open = (getCard) =>
  load(
    "puzzle",
    () => getCard().then(withHouse),
    (found) => {
      if (found.about.puzzle.id !== pathId()) pushAddress(`/puzzles/${found.about.puzzle.id}`);
      store.send({ type: "pose", ...found });
      scrollTo(0, 0);
    },
  );

const next = () => {
  const query = { ...wish(), leaving: store.state.about.puzzle.id };
  return open(() => call("GET /puzzles/next", { query }));
};

/** @param {import("../solo/wish.js").Wish} wanted */
function choose(wanted) {
  grade.set(wanted.grade ?? "");
  role.set(wanted.role ?? "");
  theme.set(wanted.theme ?? "");
  next();
}

/**
 * Has the server judge `moves`, or without them show the solution.
 * @param {Card} about
 * @param {number[]} [moves]
 */
async function ask({ puzzle, solved, rating_change }, moves) {
  await ensurePlayer();
  const path = { id: puzzle.id };
  const answer = moves
    ? await call("POST /puzzles/{id}/moves", { path, body: { moves } })
    : await call("POST /puzzles/{id}/solution", { path });
  return { answer, about: solved === null ? answer.card : { ...answer.card, rating_change } };
}

/** @param {Solving} state */
function words(state) {
  const { solved, daily, progress } = state.about;
  // Today's puzzle has a first try of its own.
  const earlier = daily ? progress.daily_solved : solved;
  const hint = earlier === null ? "puzzle-hint" : earlier ? "puzzle-solved-before" : "puzzle-missed-before";
  const said = solvingWords(state, `${daily ? `${t("daily-puzzle")}. ` : ""}${t(hint)}`);
  return said.over && !earlier ? { ...said, text: `${said.text} ${t("puzzle-not-counted")}` } : said;
}

/**
 * Themes give the answer away, so they wait until the first try is over.
 * @param {Solving} state
 */
function facts({ posed, about: { puzzle, themes, solved } }) {
  const theme = (/** @type {string} */ name) =>
    h("p", {}, h("strong", {}, t(`theme-${name}`)), `. ${t(`theme-${name}-about`)}`);
  const length = t("count-moves", { count: puzzle.depth });
  return h(
    "div",
    { class: "facts soft" },
    h("p", {}, `${posed.house.name} · ${t(`grade-${puzzle.grade}-one`)} · ${length}`),
    solved !== null && themes.map(theme),
  );
}

store.show((state) => {
  const { about, line } = state;
  const isFinished = !!line && line.kind !== "refutation";
  const said = words(state);
  const daily = t("daily-button", { state: String(about.progress.daily_solved) });
  return stage({
    board: solvingBoard(store),
    desk: [
      callout({
        ...said,
        text: troubleOf("puzzle") ? h("span", { class: "refusal" }, troubleOf("puzzle")) : said.text,
        slots: [
          retryButton(store),
          solutionButton(store, () => ask(about)),
          button("next-puzzle", next, { name: "puzzle", style: isFinished ? "primary" : "" }),
        ],
      }),
      lineToolbar(store),
    ],
    more: [
      progressFigures(about),
      h(
        "div",
        { class: "pair" },
        button("daily-puzzle", () => open(() => call("GET /puzzles/daily")), {
          words: daily,
          off: about.daily,
        }),
        linkButton("page-homework", "/homework"),
      ),
      wishFields(wish(), "grade-mine", choose),
      h(
        "div",
        { class: "row about" },
        h("a", { href: url(`/homework/add?puzzle=${about.puzzle.id}`) }, t("page-assign")),
        h("a", { href: url("/learn/course") }, t("page-course")),
      ),
      options(),
      lineWalls(store),
      facts(state),
    ],
  });
});

driveSolving(
  store,
  ({ about }, moves) => ask(about, moves),
  (state) => `${words(state).title}. ${words(state).text}`,
);
const entitle = () => setTitle(t("puzzle-task", store.state.about.puzzle));
store.watch(entitle);
// Whoever plays on has read why no other puzzle came.
store.watch(() => isPending("puzzle") || forget("puzzle"));
entitle();
// A bookmark of the daily puzzle stays one.
if (pathId() !== "daily") setAddress(`/puzzles/${first.about.puzzle.id}`);
addEventListener("popstate", () =>
  load("puzzle", inAddress, (found) => store.send({ type: "pose", ...found })),
);
