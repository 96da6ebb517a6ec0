// A dialog in which a set's author looks through the puzzles, and adds some.

import { load } from "../core/actions.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, loadStatus } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { getList, pagedList } from "../parts/paging.js";
import { filterFields } from "../solo/filter.js";
import { positionCard } from "./tasks.js";

/** @param {() => Schemas["Homework"]} currentSet @param {(puzzle: Puzzle) => Promise<unknown>} add */
export function pickPuzzles(currentSet, add) {
  const store = simpleStore({
    filter: /** @type {import("../solo/filter.js").PuzzleFilter} */ ({ grade: "easy", role: "", theme: "" }),
    list: /** @type {import("../parts/paging.js").List<Puzzle> | null} */ (null),
  });
  const search = (/** @type {import("../solo/filter.js").PuzzleFilter} */ filter) => {
    store.send({ filter, list: null });
    const read = () => getList("puzzles", "GET /puzzles", { ...filter, limit: 12 });
    load("puzzles", read, (list) => store.send({ list }));
  };
  const item = (/** @type {Puzzle} */ puzzle) => {
    const isAdded = currentSet().tasks.some(
      ({ exercise }) => exercise?.house_id === puzzle.house_id && `${exercise.moves}` === `${puzzle.moves}`,
    );
    const options = { name: `add-${puzzle.id}`, off: isAdded };
    return h(
      "div",
      { key: puzzle.id, class: "task-card" },
      positionCard(puzzle),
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
        h("span", { class: "soft", role: "status" }, t("count-tasks", { count: currentSet().task_count })),
        h("button", { class: "primary", onclick: () => close() }, t("picking-done")),
      ),
    ),
  );
}
