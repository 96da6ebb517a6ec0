// Points and segments.

/**
 * The point `length` away from `p` in a direction.
 * @param {Point} p
 * @param {Point} direction
 * @param {number} length
 */
export const step = (p, direction, length) => [p[0] + direction[0] * length, p[1] + direction[1] * length];

/** @param {Point} p @param {Point} q */
export const distance = (p, q) => Math.sqrt((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2);

/**
 * The point that lies `share` of the way from `p` to `q`.
 * @param {Point} p
 * @param {Point} q
 * @param {number} share
 */
export const between = (p, q, share) => step(p, [q[0] - p[0], q[1] - p[1]], share);

/**
 * @param {Point} p
 * @param {Point} a
 * @param {Point} b
 */
export function distanceToSegment(p, a, b) {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const share = ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
  return distance(p, between(a, b, Math.max(0, Math.min(1, share))));
}

/**
 * Positive if `p` is on one side of the line from `a` to `b`, and negative on the other.
 * @param {Point} a
 * @param {Point} b
 * @param {Point} p
 */
const side = (a, b, p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);

/**
 * Whether the segment from `a` to `b` crosses that from `c` to `d`. Touching does not count.
 * @param {Point} a
 * @param {Point} b
 * @param {Point} c
 * @param {Point} d
 */
export const segmentsCross = (a, b, c, d) =>
  side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;

/**
 * Whether `p` is inside an odd number of `rings`.
 * @param {Point} p
 * @param {Point[][]} rings
 */
export function isInside(p, rings) {
  let inside = false;
  for (const ring of rings) {
    ring.forEach((a, index) => {
      const b = ring[(index + 1) % ring.length];
      // Each edge that a horizontal ray from `p` meets leads into the ring, or out of it.
      const spansRay = a[1] > p[1] !== b[1] > p[1];
      if (spansRay && side(a, b, p) > 0 === b[1] > a[1]) inside = !inside;
    });
  }
  return inside;
}

/** @param {Point[]} points */
export function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/**
 * The item with the highest score, or undefined if none has a score above -Infinity.
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => number} score
 */
export function maxBy(items, score) {
  let [found, most] = [/** @type {T | undefined} */ (undefined), -Infinity];
  for (const item of items) {
    const value = score(item);
    if (value > most) [found, most] = [item, value];
  }
  return found;
}

/** @param {Point} p */
export const coordinates = (p) => `${p[0].toFixed(1)} ${p[1].toFixed(1)}`;

/** SVG path data for a straight line. @param {Point} a @param {Point} b */
export const segmentPath = (a, b) => `M${coordinates(a)}L${coordinates(b)}`;

/**
 * SVG path data for closed outlines.
 * @param {Point[][]} rings
 */
export const outlinePath = (rings) => rings.map((ring) => `M${ring.map(coordinates).join("L")}Z`).join("");

/**
 * SVG path data through `points`, with its corners rounded.
 * @param {Point[]} points
 * @param {number} radius
 */
export function roundedPath(points, radius) {
  const corner = (/** @type {Point} */ point, /** @type {number} */ index) => {
    if (index === 0 || index === points.length - 1) return coordinates(point);
    const towards = (/** @type {Point} */ q) =>
      between(point, q, Math.min(0.5, radius / (distance(point, q) || 1)));
    const curveStart = towards(points[index - 1]);
    const curveEnd = towards(points[index + 1]);
    return `${coordinates(curveStart)}Q${coordinates(point)} ${coordinates(curveEnd)}`;
  };
  return points.length ? `M${points.map(corner).join("L")}` : "";
}
