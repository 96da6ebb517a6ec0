// The pen with which the characters, the faces and the furniture are drawn: flat colours in a dark outline.

import { draw, h } from "../core/view.js";

export const INK = "#252238";
export const WHITE = "#fffdf7";
export const GOLD = "#ffc933";

/** The attributes of a group whose shapes get the outline. */
export const OUTLINED = {
  stroke: INK,
  "stroke-width": 0.8,
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
};

/** A shape with the outline. @param {string} fill @param {string} d */
export const solid = (fill, d) => h("path", { fill, d });

/** A shape without the outline. @param {string} fill @param {string} d */
export const flat = (fill, d) => h("path", { fill, d, stroke: "none" });

/** A line, by default like the outline. @param {string} d @param {string} [stroke] @param {number} [width] */
export const line = (d, stroke, width) => h("path", { fill: "none", d, stroke, "stroke-width": width });

/** A thick line with the outline, such as an arm. @param {string} d @param {string} colour @param {number} width */
export const tube = (d, colour, width) => [line(d, INK, width + 1.5), line(d, colour, width)];

/** Path data for an ellipse. @param {number} x @param {number} y @param {number} rx */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;

/** Path data for two ellipses that mirror each other, such as eyes. @param {number} x @param {number} y @param {number} rx */
export const pair = (x, y, rx, ry = rx) => oval(-x, y, rx, ry) + oval(x, y, rx, ry);

/**
 * Path data for a star.
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} hollow How far out the corners between its points lie, as a share of the radius.
 */
export function star(x, y, radius, points = 5, hollow = 0.48) {
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const angle = (index * Math.PI) / points;
    const length = index % 2 ? radius * hollow : radius;
    return `${(x + length * Math.sin(angle)).toFixed(1)} ${(y - length * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}Z`;
}

/** @type {WeakMap<Element, View>} */
const contents = new WeakMap();

/**
 * An element whose content is drawn again only when it is given another object. A page is redrawn at each
 * tick of a clock, and this spares it comparing every stroke of every picture.
 * @param {string} tag
 * @param {import("../core/view.js").Props} props
 * @param {View} content
 */
export const fixedPicture = (tag, props, content) =>
  h(tag, {
    ...props,
    drawn(element) {
      if (contents.get(element) !== content) draw(element, content);
      contents.set(element, content);
    },
  });
