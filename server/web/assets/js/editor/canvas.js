// The drawing surface: paints cells or places corners, by mouse, touch or keyboard.

import { between, distance, outlinePath } from "../board/geometry.js";
import { fill, set, svg } from "../dom.js";
import { t } from "../words.js";
import { extent, OUTSIDE, paint, roomAt, unusedId } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** The least that the grid shows, and how much free grid is kept past the house. */
const LEAST = [10, 7];
const SPARE = 2;
/** The picture's units for one square. */
const UNIT = 40;

/** A room's tint, which stays the same as other rooms come and go. @param {string} id */
export const tint = (id) => `tint-${(id.codePointAt(0) ?? 0) % 7}`;

export class Canvas {
  /** A room's id to paint with or `OUTSIDE` to rub out; for outlines, anything else draws. */
  tool = "A";
  /** @type {Draft} */
  #draft = { name: "" };
  /** @type {Remark[]} */
  #faults = [];
  /** The corners of the room being drawn. @type {Point[]} */
  #corners = [];
  /** Where the pointer last painted. @type {Point | undefined} */
  #stroke;
  #cursor = [0, 0];
  #size = LEAST;
  /** Plan units for one square, which is more than 1 only for very large outlines. */
  #pitch = 1;

  /** @param {(draft: Draft, continues: boolean) => void} onChange `continues` within one stroke. */
  constructor(onChange) {
    this.onChange = onChange;
    this.element = svg("svg", {
      class: "canvas",
      role: "application",
      tabindex: 0,
      "aria-label": t("canvas-label"),
      onpointerdown: (event) => this.#down(event),
      onpointermove: (event) => this.#move(event),
      onlostpointercapture: () => this.#endStroke(),
      onkeydown: (event) => this.#press(event),
    });
  }

  /** @param {Draft} draft @param {Remark[]} faults */
  show(draft, faults) {
    if (!draft.rooms) this.#corners = [];
    [this.#draft, this.#faults] = [draft, faults];
    this.#draw();
  }

  /** Takes back a corner of an unfinished room, if there is one. */
  undoCorner() {
    const undone = this.#corners.pop();
    this.#draw();
    return undone !== undefined;
  }

  /** In squares, with fractions. @param {PointerEvent} event */
  #at(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    return [x, y].map((value, axis) => Math.max(0, Math.min(this.#size[axis] - 0.001, value / UNIT)));
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    this.element.setPointerCapture(event.pointerId);
    this.#use(this.#at(event));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#stroke, this.#at(event)];
    if (from) {
      // A quick hand skips cells between two events.
      const steps = Math.ceil(distance(from, to) * 3);
      for (let step = 1; step <= steps; step++) this.#use(between(from, to, step / steps));
    } else if (event.pointerType === "mouse") {
      const cursor = to.map(this.#draft.cells ? Math.floor : Math.round);
      if (distance(cursor, this.#cursor) === 0) return;
      this.#cursor = cursor;
      this.#draw();
    }
  }

  #endStroke() {
    this.#stroke = undefined;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (move)
      this.#cursor = this.#cursor.map((value, axis) =>
        Math.max(0, Math.min(this.#size[axis] - 1, value + move[axis])),
      );
    else if (event.key === " " || event.key === "Enter") this.#use(this.#cursor.map((value) => value + 0.3));
    else if (event.key === "Escape") this.#corners = [];
    else return;
    event.preventDefault();
    this.#endStroke();
  }

  /** @param {Point} at */
  #use(at) {
    const { name, cells, rooms } = this.#draft;
    this.#cursor = at.map(cells ? Math.floor : Math.round);
    if (cells) {
      const [continues, [x, y]] = [this.#stroke !== undefined, this.#cursor];
      this.#stroke = at;
      if (!continues || (cells[y]?.[x] ?? OUTSIDE) !== this.tool)
        this.onChange(paint(this.#draft, this.#cursor, this.tool), continues);
    } else if (rooms && this.tool === OUTSIDE) {
      const rubbed = roomAt(
        rooms,
        at.map((value) => value * this.#pitch),
      );
      this.onChange({ name, rooms: rooms.filter((room) => room !== rubbed) }, false);
    } else if (rooms) {
      const corner = this.#cursor.map((value) => value * this.#pitch);
      const known = this.#corners.findIndex((earlier) => distance(earlier, corner) === 0);
      if (known < 0) this.#corners.push(corner);
      else if (known === 0 && this.#corners.length > 2) {
        this.onChange(
          { name, rooms: [...rooms, { id: unusedId(this.#draft), outline: this.#corners.splice(0) }] },
          false,
        );
      }
      this.#draw();
    }
  }

  #draw() {
    const { cells, rooms = [] } = this.#draft;
    // The grid keeps its size while it is being drawn on.
    if (!this.#stroke && !this.#corners.length) {
      const reach = extent(this.#draft);
      this.#pitch = cells ? 1 : Math.max(1, 10 ** Math.ceil(Math.log10(Math.max(...reach, 1) / 60)));
      this.#size = reach.map((length, axis) =>
        Math.max(LEAST[axis], Math.ceil(length / this.#pitch) + SPARE),
      );
    }
    const [width, height] = this.#size.map((length) => length * UNIT);
    const place = (/** @type {Point} */ point) => point.map((value) => (value * UNIT) / this.#pitch);
    const dot = (/** @type {Point} */ [cx, cy], /** @type {string} */ style, r = 5) =>
      svg("circle", { class: style, cx, cy, r });
    const square = (/** @type {Point} */ [x, y], /** @type {string} */ style) =>
      svg("rect", { class: style, x: x * UNIT, y: y * UNIT, width: UNIT, height: UNIT });
    const lines = this.#size.flatMap((count, axis) =>
      Array.from({ length: count + 1 }, (_, index) =>
        axis ? `M0 ${index * UNIT}H${width}` : `M${index * UNIT} 0V${height}`,
      ),
    );

    const painted = (cells ?? []).flatMap((row, y) =>
      row.flatMap((id, x) =>
        id === OUTSIDE
          ? []
          : [square([x, y], tint(id)), svg("text", { x: (x + 0.5) * UNIT, y: (y + 0.5) * UNIT }, id)],
      ),
    );
    const drawn = rooms
      .filter((room) => room.outline.length)
      .flatMap(({ id, outline }) => {
        const [x, y] = place(
          [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length),
        );
        const isFaulty = this.#faults.some((fault) => fault.room === id);
        const floor = svg("path", {
          class: `outline ${tint(id)}${isFaulty ? " faulty" : ""}`,
          d: outlinePath([outline.map(place)]),
        });
        return [floor, svg("text", { x, y }, id)];
      });
    const faults = this.#faults.map(({ row, column, at }) =>
      Array.isArray(at)
        ? dot(place(at), "fault", 14)
        : typeof row === "number" && square([Number(column) - 1, row - 1], "fault"),
    );
    const cursor = this.#cursor.map((value) => value * UNIT);
    const corners = this.#corners.map(place);
    fill(
      set(this.element, { viewBox: `-12 -12 ${width + 24} ${height + 24}` }),
      svg("path", { class: "grid", d: lines.join("") }),
      painted,
      drawn,
      corners.length > 0 && svg("polyline", { class: "sketch", points: [...corners, cursor].join(" ") }),
      corners.map((corner, index) => dot(corner, "corner", index ? 4 : 8)),
      faults,
      cells ? square(this.#cursor, "cursor") : dot(cursor, "cursor", 7),
    );
  }
}
