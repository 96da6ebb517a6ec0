// A position as a PNG file: the plain board, in the light theme, with its marks.

import { board } from "../board/board.js";
import { draw, h } from "../core/view.js";

/** The board is laid out at this size, and the picture has twice as many pixels each way. */
const SIZE = [800, 600];
const SCALE = 2;
/** What the style sheets decide about the board's shapes. A picture has no style sheet, so each shape gets a copy. */
const STYLES = `display opacity fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-linecap
  stroke-linejoin stroke-dasharray paint-order font-family font-size font-weight text-anchor dominant-baseline
  text-decoration`.split(/\s+/);

/**
 * The text of an SVG file that looks like `svg` does in the page.
 * @param {SVGSVGElement} svg
 */
function standalone(svg) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  for (const [index, shape] of svg.querySelectorAll("*").entries()) {
    const style = getComputedStyle(shape);
    for (const name of STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
    if (style.transform !== "none") copies[index].setAttribute("transform", style.transform);
    copies[index].removeAttribute("style");
  }
  copy.removeAttribute("style");
  copy.setAttribute("width", String(SIZE[0] * SCALE));
  copy.setAttribute("height", String(SIZE[1] * SCALE));
  return new XMLSerializer().serializeToString(copy);
}

/**
 * @param {import("../board/board.js").BoardProps} props
 * @returns {Promise<Blob>}
 */
export async function pictureOf(props) {
  const holder = document.body.appendChild(document.createElement("div"));
  draw(holder, h("div", { class: "unseen light" }, board({ ...props, size: SIZE, still: true })));
  const svg = /** @type {SVGSVGElement} */ (holder.querySelector("svg"));
  const ground = getComputedStyle(/** @type {Element} */ (svg.parentElement)).backgroundColor;
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([standalone(svg)], { type: "image/svg+xml" }));
  draw(holder, null);
  holder.remove();
  await image.decode();

  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  const painter = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  painter.fillStyle = ground;
  painter.fillRect(0, 0, canvas.width, canvas.height);
  painter.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}
