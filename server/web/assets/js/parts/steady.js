// Lists that change by themselves, without moving anything that the reader may be about to press.

/**
 * A row of such a list. If its item has `gone`, the row stays for now, so that no other moves.
 * @template T
 * @typedef {{item: T, gone: boolean}} SteadyRow
 */

/**
 * The rows for a new list of items. Each item keeps its row. The row of one that has gone stays until a new
 * item takes it, or until it is the last.
 * @template {{id: string}} T
 * @param {SteadyRow<T>[]} rows
 * @param {T[]} items
 * @returns {SteadyRow<T>[]}
 */
export function steadyList(rows, items) {
  const newItems = items.filter(({ id }) => !rows.some(({ item }) => item.id === id));
  const kept = rows.map((row) => {
    const item = items.find(({ id }) => id === row.item.id) ?? newItems.shift();
    return { item: item ?? row.item, gone: !item };
  });
  const all = [...kept, ...newItems.map((item) => ({ item, gone: false }))];
  return all.slice(0, all.findLastIndex(({ gone }) => !gone) + 1);
}
