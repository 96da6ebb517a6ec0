// A tree of moves, with a comment and marks at any position. A tree never changes: each function that edits
// one returns another. A *line* is the walls crossed from the start of the game.

/**
 * A position, and all that follows it. The tree itself is the start, whose `wall` is 0.
 * @typedef {object} Tree
 * @property {number} wall The move that led here.
 * @property {string} comment
 * @property {BoardMark[]} marks
 * @property {Tree[]} children The moves from here, with the main one first.
 */

/** @type {Tree} */
export const EMPTY_TREE = { wall: 0, comment: "", marks: [], children: [] };

/** @param {number[]} line @param {number[]} beginning */
export const startsWith = (line, beginning) => beginning.every((wall, index) => wall === line[index]);

/** @param {Tree | undefined} node @param {number} wall */
export const childOf = (node, wall) => node?.children.find((child) => child.wall === wall);

/**
 * The position after `line`, or undefined if the tree lacks it.
 * @param {Tree} tree
 * @param {number[]} line
 */
export const nodeAt = (tree, line) => line.reduce(childOf, /** @type {Tree | undefined} */ (tree));

/**
 * Changes the position after `line`. Moves that the tree lacks are added, each as the last variation.
 * @param {Tree} tree
 * @param {number[]} line
 * @param {(node: Tree) => Tree} change
 * @returns {Tree}
 */
export function changeAt(tree, line, change) {
  if (!line.length) return change(tree);
  const [wall, ...rest] = line;
  const old = childOf(tree, wall);
  const changed = changeAt(old ?? { ...EMPTY_TREE, wall }, rest, change);
  if (changed === old) return tree;
  const children = tree.children.map((child) => (child === old ? changed : child));
  return { ...tree, children: old ? children : [...children, changed] };
}

/** Gives the same tree if it has the line already. @param {Tree} tree @param {number[]} line */
export const withLine = (tree, line) => changeAt(tree, line, (node) => node);

/**
 * Removes the last move of `line`, and all that follows it.
 * @param {Tree} tree
 * @param {number[]} line
 */
export const withoutLine = (tree, line) =>
  changeAt(tree, line.slice(0, -1), (node) => ({
    ...node,
    children: node.children.filter(({ wall }) => wall !== line.at(-1)),
  }));

/**
 * `line`, continued by the main move of each position.
 * @param {Tree} tree
 * @param {number[]} line
 */
export function lineThrough(tree, line) {
  const whole = [...line];
  for (let next = nodeAt(tree, line)?.children[0]; next; next = next.children[0]) whole.push(next.wall);
  return whole;
}

/**
 * The forks on the way to the end of `line`. Each has the number of moves before it, its moves, and which of
 * them the line takes.
 * @param {Tree} tree
 * @param {number[]} line
 */
export function forksOn(tree, line) {
  const forks = [];
  /** @type {Tree | undefined} */
  let node = tree;
  for (const [ply, wall] of line.entries()) {
    const walls = node?.children.map((child) => child.wall) ?? [];
    if (walls.length > 1) forks.push({ ply, walls, taken: walls.indexOf(wall) });
    node = childOf(node, wall);
  }
  return forks;
}

/**
 * The number of moves before `line` last leaves a main move for a variation, or -1 on the main line.
 * @param {Tree} tree
 * @param {number[]} line
 */
export const variationStart = (tree, line) => forksOn(tree, line).findLast(({ taken }) => taken)?.ply ?? -1;

/**
 * Makes the variation that `line` ends in the main move of its fork.
 * @param {Tree} tree
 * @param {number[]} line
 */
export function promoted(tree, line) {
  const ply = variationStart(tree, line);
  if (ply < 0) return tree;
  return changeAt(tree, line.slice(0, ply), (node) => ({
    ...node,
    children: [...node.children].sort((a, b) => Number(b.wall === line[ply]) - Number(a.wall === line[ply])),
  }));
}

/**
 * Whether anything is written or drawn at this position or after it.
 * @param {Tree} node
 * @returns {boolean}
 */
export const hasNotes = ({ comment, marks, children }) =>
  !!comment.trim() || marks.length > 0 || children.some(hasNotes);

/**
 * @param {Tree} node
 * @returns {boolean}
 */
export const hasVariations = ({ children }) => children.length > 1 || children.some(hasVariations);

/**
 * The tree of a study or a record.
 * @param {StudyPosition[]} positions
 */
export const treeOf = (positions) =>
  positions.reduce(
    (tree, { moves, comment, marks = [] }) =>
      changeAt(tree, moves, (node) => ({
        ...node,
        comment: [node.comment, comment].filter(Boolean).join("\n"),
        marks: [...node.marks, ...marks],
      })),
    EMPTY_TREE,
  );

/**
 * The fewest positions from which `treeOf` makes this tree again. The first is the whole main line.
 * @param {Tree} node
 * @param {number[]} moves
 * @returns {StudyPosition[]}
 */
export function positionsOf(node, moves = []) {
  const later = node.children.flatMap((child) => positionsOf(child, [...moves, child.wall]));
  const comment = node.comment.trim() || undefined;
  const marks = node.marks.length ? node.marks : undefined;
  return comment || marks || !later.length ? [...later, { moves, comment, marks }] : later;
}
