// Writing a comment on the position on show, and drawing marks on it.

import { notify } from "../core/notices.js";
import { h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { field, form } from "../parts/forms.js";
import { LIMITS, shownNotes } from "./state.js";

/** @typedef {import("./state.js").Desk} Desk */
/** @typedef {import("./state.js").DeskStore["send"]} Send */

const COLOURS = /** @type {const} */ (["green", "red", "blue", "yellow"]);

/** Puts the cursor into the comment's box, which the browser then scrolls to. */
export const writeComment = () =>
  document.querySelector(/** @type {"textarea"} */ (".notebook textarea"))?.focus();

/**
 * Drawing a mark again removes it, and drawing it in another colour changes its colour.
 * @param {Desk} desk
 * @param {Send} send
 * @param {BoardMark} mark
 */
function drawMark(desk, send, mark) {
  const { marks } = shownNotes(desk);
  const old = marks.find(({ at, to }) => at === mark.at && (to ?? null) === (mark.to ?? null));
  const others = marks.filter((each) => each !== old);
  if (others.length >= LIMITS.marks) notify(t("error-bad_study", { why: "marks", limit: LIMITS.marks }));
  else send({ type: "annotate", marks: old && old.colour === mark.colour ? others : [...others, mark] });
}

/**
 * What the board needs in order to be drawn on.
 * @param {Desk} desk
 * @param {Send} send
 * @returns {Partial<import("../board/board.js").BoardProps>}
 */
export const drawingProps = (desk, send) => ({
  drawing: desk.drawing,
  ink: desk.colour,
  onDraw: (stroke) => drawMark(desk, send, { ...stroke, colour: desk.colour }),
  ...(desk.drawing && { legal: [] }),
});

/** @param {Desk} desk @param {Send} send */
export const drawButton = ({ drawing }, send) =>
  button("draw", () => send({ type: "set", changes: { drawing: !drawing } }), {
    style: drawing ? "primary" : "",
    words: t(drawing ? "draw-done" : "draw"),
  });

/** @param {Desk} desk @param {Send} send */
export const colourButtons = (desk, send) =>
  h(
    "div",
    { class: "colours", role: "group", "aria-label": t("colour") },
    COLOURS.map((colour) =>
      button(`colour-${colour}`, () => send({ type: "set", changes: { colour } }), {
        style: `colour ${colour}`,
        words: "",
        label: t(`colour-${colour}`),
        pressed: colour === desk.colour,
      }),
    ),
  );

/** @param {Desk} desk @param {Send} send */
export const eraseButton = (desk, send) =>
  button("erase", () => send({ type: "annotate", marks: [] }), { off: !shownNotes(desk).marks.length });

/** @param {House} house @param {BoardMark["at"]} target */
const targetName = (house, target) =>
  typeof target === "number" ? t("by-wall", { wall: target }) : spaceName(house, target);

/**
 * The marks in words, and a form that draws one. Both are for those who use a keyboard or a screen reader.
 * @param {Desk} desk
 * @param {Send} send
 */
function markList(desk, send) {
  const { house } = desk.source;
  const { marks } = shownNotes(desk);
  const targets = [...house.rooms.map(({ id }) => id), "outside", ...house.walls.map(({ id }) => id)];
  const options = targets.map((target, index) => h("option", { value: index }, targetName(house, target)));
  const draw = (/** @type {import("../parts/forms.js").Values} */ { at, to }) => {
    const arrow = to && to !== at && { to: targets[Number(to)] };
    drawMark(desk, send, { at: targets[Number(at)], ...arrow, colour: desk.colour });
  };
  const row = (/** @type {BoardMark} */ mark) => {
    const ends = [mark.at, mark.to].flatMap((end) => (end == null ? [] : [targetName(house, end)]));
    const words = `${t(`colour-${mark.colour}`)}: ${ends.join(" → ")}`;
    const remove = () => drawMark(desk, send, mark);
    return h("li", {}, words, " ", button("mark-remove", remove, { style: "link" }));
  };
  return h(
    "details",
    {},
    h("summary", {}, t("marks-count", { count: marks.length, limit: LIMITS.marks })),
    h("ul", {}, marks.map(row)),
    form(
      "mark-add",
      draw,
      [
        field("mark-at", h("select", { name: "at" }, options)),
        field(
          "mark-to",
          h("select", { name: "to" }, h("option", { value: "" }, t("mark-no-arrow")), options),
        ),
        colourButtons(desk, send),
      ],
      { style: "" },
    ),
  );
}

/** @param {Desk} desk @param {Send} send */
export const notebook = (desk, send) =>
  h(
    "div",
    { class: "notebook" },
    h("textarea", {
      class: "prose",
      rows: 2,
      dir: "auto",
      maxlength: LIMITS.comment,
      placeholder: t("comment-here"),
      "aria-label": t("comment-here"),
      ".value": shownNotes(desk).comment,
      // Autoplay would take the position away from under the words.
      onfocus: () => desk.replay.playing && send({ type: "autoplay" }),
      oninput: ({ target }) => send({ type: "annotate", comment: target.value }),
      onkeydown: (event) => event.key === "Escape" && event.target.blur(),
    }),
    shownNotes(desk).comment.length >= LIMITS.comment &&
      h(
        "p",
        { class: "soft", role: "status" },
        t("error-bad_study", { why: "comment", limit: LIMITS.comment }),
      ),
    markList(desk, send),
  );
