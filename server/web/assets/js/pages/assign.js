// Adds a position to homework: `?puzzle=ID`, or `?game=ID&ply=N` for a finished game after N moves.

import { board } from "../board/board.js";
import { dropWork } from "../core/actions.js";
import { setAddress } from "../core/address.js";
import { call, getHouse, localRefusal, Refusal, withQuery } from "../core/api.js";
import { addressQuery, context, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { titleField } from "../homework/set.js";
import { button, linkButton } from "../parts/buttons.js";
import { form, select } from "../parts/forms.js";
import { heading } from "../parts/sections.js";
import { moverOf } from "../roles.js";

/** @typedef {Schemas["HomeworkSummary"]} Summary */

const [puzzleId, gameId, plyText] = ["puzzle", "game", "ply"].map((name) => addressQuery().get(name));
/**
 * The id of the set that was last added to. It is offered first, since people add several positions to one
 * set.
 */
const lastSet = remembered("homework", "");
const badTask = (/** @type {string} */ why) =>
  new Refusal({ code: "bad_task", message: "", details: { why } });

/** @returns {Promise<{house_id: string, moves: number[], ply: number}>} */
async function getSource() {
  if (puzzleId) {
    const puzzle = await call("GET /puzzles/{id}", { path: { id: puzzleId } });
    return { ...puzzle, ply: puzzle.moves.length };
  }
  if (!gameId || !/^\d+$/.test(plyText ?? "")) throw badTask("source");
  const game = await call("GET /games/{id}", { path: { id: gameId } });
  if (!game.result) throw localRefusal("game_not_over");
  if (Number(plyText) > game.moves.length) throw badTask("ply");
  return { ...game, ply: Number(plyText) };
}

/** @param {string | null} [after] @returns {Promise<Summary[]>} */
async function getSets(after) {
  const { items, next } = await call("GET /homework", { query: { limit: 100, after } });
  return next ? [...items, ...(await getSets(next))] : items;
}

const [source, sets] = await mustLoad(() => Promise.all([getSource(), context.me ? getSets() : []]));
const house = await mustLoad(() => getHouse(source.house_id));
const store = simpleStore({
  ply: source.ply,
  sets,
  /** A set's id, or "" for a new one. */
  chosen: (sets.find(({ id }) => id === lastSet.get()) ?? sets[0])?.id ?? "",
  added: /** @type {Summary | null} */ (null),
});

/** @param {number} ply */
function stepTo(ply) {
  dropWork("add-task");
  store.send({ ply, added: null });
  setAddress(withQuery("/homework/add", { game: gameId, ply }));
}

/** @param {import("../parts/forms.js").Values} values */
async function add({ title }) {
  const { ply, chosen } = store.state;
  const task = puzzleId ? { puzzle_id: puzzleId } : { game_id: gameId, ply };
  await ensurePlayer();
  const set = await (chosen
    ? call("POST /homework/{id}/tasks", { path: { id: chosen }, body: task })
    : call("POST /homework", { body: { title, task } }));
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

store.show(({ ply, sets, chosen, added }) => {
  const names = [...sets.map(({ id, title }) => [id, title]), ["", t("new-set")]];
  const fields = [
    sets.length > 0 && select("which-set", names, chosen, (id) => store.send({ chosen: id, added: null })),
    !chosen && titleField(),
  ];
  const back = puzzleId
    ? linkButton("back-to-puzzle", `/puzzles/${puzzleId}`)
    : linkButton("back-to-game", `/games/${gameId}#${ply}`);
  const caption = [
    gameId && (ply ? t("after-move", { ply }) : t("before-moves")),
    t("puzzle-task", { role: moverOf(ply) }),
  ];
  return [
    heading(t("page-assign"), back),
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
