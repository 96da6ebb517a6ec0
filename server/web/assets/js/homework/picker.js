// A dialog in which a teacher looks through the puzzles, and adds some. New ones come first.

import { load } from "../core/actions.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, loadStatus } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { getList, pagedList } from "../parts/paging.js";
import { filterFields } from "../solo/filter.js";
import { positionCard } from "./tasks.js";

/** @typedef {Schemas["OfferedPuzzle"]} OfferedPuzzle */

/**
 * A puzzle, with the day on which it was last set.
 * @param {OfferedPuzzle} puzzle
 * @param {View} action
 */
export function puzzleCard(puzzle, action) {
  const { id, last_set_at } = puzzle;
  const language = document.documentElement.lang;
  const day = last_set_at && new Date(last_set_at).toLocaleDateString(language, { dateStyle: "medium" });
  const mark = day && h("span", { class: "tag" }, t("set-before", { day }));
  return h("div", { key: id, class: "task-card" }, positionCard(puzzle), mark, action);
}

/**
 * @param {{class_id: string | null, except?: string}} whose The set's class, and its id if it has one yet.
 * @param {() => ({house_id: string, moves: number[]} | null)[]} currentTasks A withheld task is null.
 * @param {(puzzle: OfferedPuzzle) => unknown} add
 */
export function pickPuzzles(whose, currentTasks, add) {
  const store = simpleStore({
    filter: /** @type {import("../solo/filter.js").PuzzleFilter} */ ({ grade: "", role: "", theme: "" }),
    list: /** @type {import("../parts/paging.js").List<OfferedPuzzle> | null} */ (null),
  });
  const search = (/** @type {import("../solo/filter.js").PuzzleFilter} */ filter) => {
    store.send({ filter, list: null });
    const read = () => getList("puzzles", "GET /homework/puzzles", { ...whose, ...filter, limit: 12 });
    load("puzzles", read, (list) => store.send({ list }));
  };
  const item = (/** @type {OfferedPuzzle} */ puzzle) => {
    const isAdded = currentTasks().some(
      (task) => task?.house_id === puzzle.house_id && `${task.moves}` === `${puzzle.moves}`,
    );
    const options = { name: `add-${puzzle.id}`, off: isAdded };
    return puzzleCard(
      puzzle,
      button(isAdded ? "task-added" : "add-task", () => add(puzzle), options),
    );
  };
  search(store.state.filter);
  return openDialog(t("add-puzzles"), store, ({ filter, list }, close) =>
    h(
      "div",
      { class: "stack picker" },
      filterFields(filter, "grade-any", search),
      list
        ? pagedList(list, (longer) => store.send({ list: longer }), {
            item,
            style: "cards",
            empty: "error-no_puzzle_fits",
          })
        : loadStatus("puzzles", "loading"),
      h(
        "div",
        { class: "sending row end" },
        h("span", { class: "soft", role: "status" }, t("count-tasks", { count: currentTasks().length })),
        h("button", { class: "primary", onclick: () => close() }, t("picking-done")),
      ),
    ),
  );
}
