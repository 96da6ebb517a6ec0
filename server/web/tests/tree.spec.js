// The tree of moves, stepping through it, and the merging of two changed copies. No browser is needed.

import { expect, test } from "@playwright/test";
import { mergeTrees } from "../assets/js/analysis/merge.js";
import { LATEST, shownMoves, updateReplay } from "../assets/js/replay/state.js";
import {
  changeAt,
  EMPTY_TREE,
  nodeAt,
  positionsOf,
  promoted,
  treeOf,
  withLine,
  withoutLine,
} from "../assets/js/replay/tree.js";

const GAME = [1, 4, 8, 5];
const after = (...events) => events.reduce((replay, event) => updateReplay(replay, event, GAME), LATEST);
const go = (...line) => ({ type: "try", line, ply: line.length });
const step = (ply) => ({ type: "step", ply });
const lines = (tree) => positionsOf(tree).map(({ moves }) => moves.join(" "));
const shown = (replay) => shownMoves(replay, GAME).join(" ");
const commented = (tree, line, comment) => changeAt(tree, line, (node) => ({ ...node, comment }));

test("a variation stays when another is tried, and stepping back past it returns to the game", () => {
  const tried = [go(1, 2, 5), go(1, 3), go(1, 2, 8)];
  expect(lines(after(...tried).tree)).toEqual(["1 4 8 5", "1 2 5", "1 2 8", "1 3"]);
  expect(shown(after(...tried, step(2), step(3)))).toBe("1 2 8");
  expect(shown(after(...tried, step(1), step(2)))).toBe("1 4");
  expect(after(...tried, step(0), step(Infinity)).ply).toBeNull();
});

test("stepping through a game that has no variations stays in the game", () => {
  expect(after(step(1))).toMatchObject({ ply: 1, tried: null, tree: EMPTY_TREE });
  expect(shown(after(step(1), step(3)))).toBe("1 4 8");
});

test("turning goes round the moves of the nearest fork", () => {
  const turn = (by) => ({ type: "turn", by });
  const tried = [go(1, 2, 5), go(1, 3)];
  expect(shown(after(...tried, turn(1)))).toBe("1 4");
  expect(shown(after(...tried, turn(-1), step(3)))).toBe("1 2 5");
  expect(shown(after(...tried, step(0), step(1), turn(1)))).toBe("1 2");
  expect(shown(after(...tried, step(0), turn(1)))).toBe("");
});

test("a variation is promoted one fork at a time, and any move but the game's can be deleted", () => {
  const tried = [go(1, 2, 5), go(1, 2, 8)];
  const [promote, prune] = [{ type: "promote" }, { type: "prune" }];
  expect(lines(after(...tried, promote).tree)).toEqual(["1 4 8 5", "1 2 8", "1 2 5"]);
  expect(lines(after(...tried, promote, promote).tree)).toEqual(["1 2 8", "1 2 5", "1 4 8 5"]);
  const pruned = after(...tried, step(2), prune);
  expect([lines(pruned.tree), shown(pruned), pruned.tried]).toEqual([["1 4 8 5"], "1", null]);
  expect(lines(after(...tried, step(1), prune).tree)).toHaveLength(3);
});

test("moves after a resigned game's end do not hide its result", () => {
  const replay = after(go(...GAME, 9), step(0), step(Infinity));
  expect([replay.ply, lines(replay.tree)]).toEqual([null, ["1 4 8 5 9"]]);
});

test("a merge takes each side's changes, and keeps both texts of a comment that both wrote", () => {
  const base = commented(withLine(withLine(EMPTY_TREE, [1, 4]), [1, 2]), [1], "Old");
  const merged = (mine, theirs) => mergeTrees(base, mine, theirs);
  const comment = (mine, theirs) =>
    nodeAt(merged(commented(base, [1], mine), commented(base, [1], theirs)), [1]).comment;
  expect(comment("Mine ", "Old")).toBe("Mine ");
  expect(comment("Old", "")).toBe("");
  expect(comment("Mine", "")).toBe("Mine");
  expect(comment("Mine", "Theirs")).toBe("Theirs\n\nMine");
  expect(comment("New words", "New")).toBe("New words");
  expect(lines(merged(withoutLine(base, [1, 2]), withLine(base, [1, 3])))).toEqual(["1 4", "1 3", "1"]);
  expect(lines(merged(promoted(base, [1, 2]), withLine(base, [1, 3])))).toEqual(["1 2", "1 4", "1 3", "1"]);
  expect(lines(merged(withLine(base, [1, 3]), promoted(base, [1, 2])))).toEqual(["1 2", "1 4", "1 3", "1"]);
});

test("after any two runs of edits, positions give the tree back, and a merge has every new comment", () => {
  let seed = 7;
  const below = (count) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % count;
  };
  let written = 0;
  function edited(tree) {
    for (let edits = 0; edits < 6; edits++) {
      const line = Array.from({ length: 1 + below(3) }, () => 1 + below(3));
      const mark = (node) => ({ ...node, marks: [{ at: 1 + below(3), colour: "red" }] });
      tree = [
        () => withLine(tree, line),
        () => withoutLine(tree, line),
        () => promoted(tree, line),
        () => changeAt(tree, line, mark),
        () => commented(tree, line, `<${written++}>`),
      ][below(5)]();
    }
    return tree;
  }
  for (let round = 0; round < 300; round++) {
    const base = edited(EMPTY_TREE);
    const [mine, theirs] = [edited(base), edited(base)];
    expect(treeOf(positionsOf(mine))).toEqual(mine);
    expect(mergeTrees(base, mine, base)).toEqual(mine);
    expect(mergeTrees(base, base, theirs)).toEqual(theirs);
    const merged = mergeTrees(base, mine, theirs);
    const isNew = ({ moves, comment }) => comment && comment !== nodeAt(base, moves)?.comment;
    const lost = [mine, theirs]
      .flatMap((tree) => positionsOf(tree).filter(isNew))
      .filter(({ moves, comment }) => !nodeAt(merged, moves)?.comment.includes(comment));
    expect(lost).toEqual([]);
  }
});
