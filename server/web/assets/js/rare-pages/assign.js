// Adds a position to homework: `?puzzle=ID`, `?game=ID&ply=N` for a finished game after N moves, or
// `?house=ID&moves=1,4` for any position. In that last form, `ply` steps back along the moves.

import { board } from "../board/board.js";
import { dropWork, load } from "../core/actions.js";
import { setAddress } from "../core/address.js";
import { call, getAnalysis, getHouse, getPosition, localRefusal, Refusal, withQuery } from "../core/api.js";
import { addressQuery, context, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { titleField } from "../homework/details.js";
import { button, linkButton } from "../parts/buttons.js";
import { form, select } from "../parts/forms.js";
import { heading } from "../parts/sections.js";
import { moverOf } from "../roles.js";

/** @typedef {Schemas["HomeworkSummary"]} Summary */

const [puzzleId, gameId, houseId, movesText, plyText] = ["puzzle", "game", "house", "moves", "ply"].map(
  (name) => addressQuery().get(name),
);
/**
 * The id of the set that was last added to. It is offered first, since people add several positions to one
 * set.
 */
const lastSet = remembered("homework", "");
const badTask = (/** @type {string} */ why) =>
  new Refusal({ code: "bad_task", message: "", details: { why } });

/** @returns {Promise<{house_id: string, moves: number[], ply: number, class_id?: string | null}>} */
async function getSource() {
  if (context.me?.kind === "pupil") throw localRefusal("ask_teacher");
  if (puzzleId) {
    const puzzle = await call("GET /puzzles/{id}", { path: { id: puzzleId } });
    return { ...puzzle, ply: puzzle.moves.length };
  }
  if (houseId && !gameId) return getLine(houseId);
  if (!gameId || !/^\d+$/.test(plyText ?? "")) throw badTask("source");
  const game = await call("GET /games/{id}", { path: { id: gameId } });
  if (!game.result) throw localRefusal("game_not_over");
  if (Number(plyText) > game.moves.length) throw badTask("ply");
  return { ...game, ply: Number(plyText) };
}

/**
 * The moves in the address, once the server has found them legal.
 * @param {string} house_id
 */
async function getLine(house_id) {
  if (!/^(\d{1,3}(,\d{1,3})*)?$/.test(movesText ?? "") || !/^\d*$/.test(plyText ?? ""))
    throw badTask("source");
  const moves = movesText ? movesText.split(",").map(Number) : [];
  const house = await getHouse(house_id);
  if (house.hidden || house.deleted) throw localRefusal("house_not_found");
  await getPosition(house, moves);
  return { house_id, moves, ply: plyText ? Math.min(Number(plyText), moves.length) : moves.length };
}

/** @param {string | null} [after] @returns {Promise<Summary[]>} */
async function getSets(after) {
  const { items, next } = await call("GET /homework", { query: { limit: 100, after } });
  return next ? [...items, ...(await getSets(next))] : items;
}

const [source, allSets] = await mustLoad(() => Promise.all([getSource(), context.me ? getSets() : []]));
/** A class's game makes tasks only for that class. */
const sets = allSets.filter(({ class_id }) => !source.class_id || class_id === source.class_id);
const house = await mustLoad(() => getHouse(source.house_id));
const store = simpleStore({
  ply: source.ply,
  sets,
  /** A set's id, or "" for a new one. */
  chosen: (sets.find(({ id }) => id === lastSet.get()) ?? sets[0])?.id ?? "",
  added: /** @type {Summary | null} */ (null),
  everyWallWins: false,
});

/** Asks the engine whether the position is too easy. A puzzle never is, since it has a losing wall. */
function checkPosition() {
  if (puzzleId) return;
  const { ply } = store.state;
  const read = () => getAnalysis(house, source.moves.slice(0, ply));
  load("analysis", read, ({ exact, moves }) => {
    const allWin = moves.every(({ winner }) => winner === moverOf(ply));
    store.send({ everyWallWins: exact && moves.length > 0 && allWin });
  });
}

/** @param {number} ply */
function stepTo(ply) {
  dropWork("add-task");
  store.send({ ply, added: null, everyWallWins: false });
  checkPosition();
  setAddress(withQuery("/homework/add", { game: gameId, house: houseId, moves: movesText, ply }));
}

/**
 * @param {number} ply
 * @returns {Schemas["TaskSource"]}
 */
function taskAt(ply) {
  if (puzzleId) return { puzzle_id: puzzleId };
  return gameId ? { game_id: gameId, ply } : { house_id: house.id, moves: source.moves.slice(0, ply) };
}

/**
 * The way back to where the position came from.
 * @param {number} ply
 */
function backButton(ply) {
  if (puzzleId) return linkButton("back-to-puzzle", `/puzzles/${puzzleId}`);
  if (gameId) return linkButton("back-to-game", `/games/${gameId}#${ply}`);
  // The position may be from a study or a record, which only the page before this one knows.
  return history.length > 1 && button("assign-back", () => history.back());
}

/** @param {import("../parts/forms.js").Values} values */
async function add({ title }) {
  const { ply, chosen } = store.state;
  const task = taskAt(ply);
  await ensurePlayer();
  const set = await (chosen
    ? call("POST /homework/{id}/tasks", { path: { id: chosen }, body: task })
    : call("POST /homework", { body: { title, task, class_id: source.class_id } }));
  lastSet.set(set.id);
  const { sets } = store.state;
  store.send({
    sets: chosen ? sets : [set, ...sets],
    chosen: set.id,
    added: store.state.ply === ply ? set : null,
  });
}

/** @param {number} ply */
const stepper = (ply) =>
  h(
    "div",
    { class: "pair" },
    button("step-back", () => stepTo(ply - 1), { off: !ply, repeats: true }),
    button("step-forward", () => stepTo(ply + 1), { off: ply >= source.moves.length, repeats: true }),
  );

store.show(({ ply, sets, chosen, added, everyWallWins }) => {
  const names = [
    ...sets.map(({ id, title, class_name }) => [id, class_name ? `${class_name}: ${title}` : title]),
    ["", t("new-set")],
  ];
  const fields = [
    sets.length > 0 && select("which-set", names, chosen, (id) => store.send({ chosen: id, added: null })),
    !chosen && titleField(),
  ];
  const caption = [
    !puzzleId && (ply ? t("after-move", { ply }) : t("before-moves")),
    t("puzzle-task", { role: moverOf(ply) }),
  ];
  return [
    heading(t("page-assign"), backButton(ply)),
    h(
      "div",
      { class: "columns" },
      h("div", { class: "picture" }, board({ house, moves: source.moves.slice(0, ply), still: true })),
      h(
        "div",
        { class: "stack" },
        h("p", {}, h("strong", {}, caption.filter(Boolean).join(" · "))),
        !puzzleId && [stepper(ply), h("p", { class: "soft facts" }, t("assign-note"))],
        form("add-task", add, fields),
        everyWallWins && h("p", { class: "warning", role: "status" }, t("every-wall-wins")),
        h(
          "p",
          { role: "status" },
          added && [
            t("added-to", { count: added.task_count }),
            " ",
            h("a", { href: url(`/homework/${added.id}`) }, h("bdi", {}, added.title)),
          ],
        ),
      ),
    ),
  ];
});
checkPosition();
