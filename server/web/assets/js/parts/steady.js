// Lists that change by themselves, without moving anything that the reader may be about to press.

/** @template T @typedef {{item: T, gone: boolean}} Place */

/**
 * Each item keeps its place. One that has gone leaves a mark, until a new one takes the place or
 * nothing is left after it.
 * @template {{id: string}} T
 * @param {Place<T>[]} places
 * @param {T[]} items
 * @returns {Place<T>[]}
 */
export function steady(places, items) {
  const fresh = items.filter(({ id }) => !places.some(({ item }) => item.id === id));
  const kept = places.map((place) => {
    const item = items.find(({ id }) => id === place.item.id) ?? fresh.shift();
    return { item: item ?? place.item, gone: !item };
  });
  const all = [...kept, ...fresh.map((item) => ({ item, gone: false }))];
  return all.slice(0, all.findLastIndex(({ gone }) => !gone) + 1);
}
