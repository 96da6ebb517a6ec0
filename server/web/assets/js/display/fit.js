// Grids that fill their box without scrolling, however many cells they have.

/**
 * The columns and rows that give the largest cells of that shape.
 * @param {number} count
 * @param {number} shape A cell's width over its height.
 * @param {number[]} box
 */
function gridFor(count, shape, [width, height]) {
  const grids = Array.from({ length: count }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(count / (index + 1));
    return { columns, rows, size: Math.min(width / columns / shape, height / rows) };
  });
  return grids.reduce((best, grid) => (grid.size > best.size ? grid : best));
}

/**
 * Props for a list, whose style then has `--columns`, `--rows` and a cell's height as `--cell`.
 * @param {string} style
 * @param {number} count
 * @param {number} shape
 */
export const fittedGridProps = (style, count, shape) => ({
  class: `fitted ${style}`,
  drawn: (/** @type {HTMLElement} */ list) => {
    const { columns, rows, size } = gridFor(Math.max(1, count), shape, [list.clientWidth, list.clientHeight]);
    for (const [name, value] of Object.entries({ columns, rows, cell: `${Math.floor(size)}px` })) {
      list.style.setProperty(`--${name}`, String(value));
    }
  },
});
