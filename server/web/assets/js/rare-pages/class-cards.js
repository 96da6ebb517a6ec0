// The cards that have just been made, to be printed and cut out.

import { forgetCards, replaceCards, unprintedCards } from "../classes/cards.js";
import { grouped, withoutScheme } from "../classes/following.js";
import { classPath } from "../classes/rows.js";
import { go } from "../core/address.js";
import { call } from "../core/api.js";
import { pathId } from "../core/context.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button, linkButton } from "../parts/buttons.js";
import { heading } from "../parts/sections.js";

/** The light margin that a scanner needs round a QR code, in squares. */
const QUIET_ZONE = 3;

const id = pathId();
const [schoolClass, address] = await mustLoad(() =>
  Promise.all([
    call("GET /classes/{id}", { path: { id } }),
    call("GET /classes/{id}/address", { path: { id } }),
  ]),
);
const cards = unprintedCards(schoolClass);

/** @param {string[]} rows Each has a `1` for each dark square. */
function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}v1h-${run.length}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return h("svg", { viewBox, role: "img", "aria-label": t("class-qr") }, h("path", { d: runs.join("") }));
}

/** @param {(typeof cards)[0]} card */
const card = ({ pupilId, name, digits, picture }) =>
  h(
    "li",
    { key: pupilId },
    qrCode(picture),
    h(
      "div",
      {},
      h("strong", {}, h("bdi", {}, name)),
      h("small", {}, h("bdi", {}, schoolClass.name)),
      h("small", {}, t("class-card-how", { address: withoutScheme(address.join) })),
      h("b", { class: "card-digits" }, grouped(digits)),
    ),
  );

function finish() {
  forgetCards(id);
  return go(classPath(id));
}

const title = t("class-cards-of", { name: schoolClass.name });
show(() =>
  cards.length
    ? [
        h(
          "div",
          { class: "stack unprinted" },
          heading(
            title,
            button("class-print-cards", print, { style: "primary" }),
            button("class-cards-done", finish),
          ),
          h("p", {}, t("class-cards-note")),
          address.local_only && h("p", { class: "warning" }, t("class-local-only")),
        ),
        h("ul", { class: "pupil-cards" }, cards.map(card)),
      ]
    : [
        heading(title, linkButton("class-to-class", classPath(id))),
        h("p", {}, t("class-cards-gone")),
        schoolClass.is_teacher &&
          h(
            "div",
            {},
            button("class-new-cards", () => replaceCards(id)),
          ),
      ],
);
