// Joins two people's changes to one tree, or those of two tabs. `base` is the tree that both started from.
// Where the two disagree, whatever was written is kept.

import { childOf, EMPTY_TREE, positionsOf } from "../replay/tree.js";

/** @typedef {import("../replay/tree.js").Tree} Tree */

/**
 * A mark as text, which is the same for equal marks.
 * @param {BoardMark} mark
 */
const markKey = ({ at, to, colour }) => JSON.stringify([at, to ?? null, colour ?? "green"]);

/**
 * A tree as text, which is the same for equal trees.
 * @param {Tree} tree
 */
export const treeKey = (tree) =>
  JSON.stringify(positionsOf(tree).map(({ moves, comment, marks }) => [moves, comment, marks?.map(markKey)]));

/**
 * If both have changed a comment, it gets both texts, unless one holds the other.
 * @param {string} base
 * @param {string} mine
 * @param {string} theirs
 */
function mergeComments(base, mine, theirs) {
  const [was, ours, other] = [base, mine, theirs].map((text) => text.trim());
  if (other === was) return mine;
  if (ours === was) return theirs;
  if (ours.includes(other)) return mine;
  return other.includes(ours) ? theirs : `${other}\n\n${mine}`;
}

/**
 * Keeps the marks that neither has removed, and those that either has added.
 * @param {BoardMark[]} base
 * @param {BoardMark[]} mine
 * @param {BoardMark[]} theirs
 */
function mergeMarks(base, mine, theirs) {
  const [was, ours, other] = [base, mine, theirs].map((marks) => marks.map(markKey));
  return [
    ...mine.filter((mark) => other.includes(markKey(mark)) || !was.includes(markKey(mark))),
    ...theirs.filter((mark) => !ours.includes(markKey(mark)) && !was.includes(markKey(mark))),
  ];
}

/**
 * A move that only one side has. It stays if that side has added it, or has changed anything after it since the
 * other side deleted it.
 * @param {Tree | undefined} base
 * @param {Tree} kept
 */
const unlessDeleted = (base, kept) => (base && treeKey(base) === treeKey(kept) ? [] : [kept]);

/**
 * @param {Tree} base
 * @param {Tree} mine
 * @param {Tree} theirs
 * @returns {Tree}
 */
export function mergeTrees(base, mine, theirs) {
  const wallsOf = (/** @type {Tree} */ node) => node.children.map(({ wall }) => wall);
  const [was, ours, other] = [base, mine, theirs].map(wallsOf);
  const stillOurs = was.filter((wall) => ours.includes(wall));
  const haveWeReordered = stillOurs.some((wall, index) => wall !== ours[index]);
  const walls = new Set(haveWeReordered ? [...ours, ...other] : [...other, ...ours]);
  const children = [...walls].flatMap((wall) => {
    const [before, one, another] = [base, mine, theirs].map((node) => childOf(node, wall));
    if (one && another) return [mergeTrees(before ?? EMPTY_TREE, one, another)];
    return unlessDeleted(before, /** @type {Tree} */ (one ?? another));
  });
  return {
    wall: mine.wall,
    comment: mergeComments(base.comment, mine.comment, theirs.comment),
    marks: mergeMarks(base.marks, mine.marks, theirs.marks),
    children,
  };
}
