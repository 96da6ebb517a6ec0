// The whole journey, as a street that winds down the page with a house for each stop.

import { emblem } from "../board/figures.js";
import { requestRedraw } from "../core/actions.js";
import { url } from "../core/context.js";
import { show } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { softNote } from "../parts/sections.js";
import { ROLES } from "../roles.js";
import { continueCard } from "./continue.js";
import { starRow, stopName, stopPath, stopPicture } from "./stop.js";

/** So many stops can be seen without scrolling. */
const STOPS_IN_FIRST_VIEW = 6;

/**
 * @param {Schemas["Stop"]} stop
 * @param {boolean} isNext
 */
const house = (stop, isNext) =>
  h(
    "a",
    { class: "stop", href: url(stopPath(stop)), "aria-current": isNext && "step" },
    stopPicture(stop),
    h(
      "span",
      { class: "kerb" },
      isNext && h("span", { class: "travellers" }, ROLES.map(emblem)),
      h("span", { class: isNext || stop.stars ? "unseen" : "house-number" }, stop.number),
      stop.stars > 0 && starRow(stop.stars),
    ),
    h("span", { class: "name" }, stopName(stop)),
    h("span", { class: "unseen" }, t("stop-kind", stop)),
  );

/** @param {Schemas["Journey"]} journey */
export function showStreet({ stops, progress }) {
  const isWide = matchMedia("(min-width: 720px)");
  isWide.addEventListener("change", requestRedraw);
  show(() => {
    const perLane = isWide.matches ? 6 : 3;
    const lanes = [];
    for (let first = 0; first < stops.length; first += perLane) {
      const houses = stops.slice(first, first + perLane).map((it) => house(it, it.id === progress.next?.id));
      lanes.push(h("div", { class: classes("lane", lanes.length % 2 === 1 && "back") }, houses));
    }
    return [
      h(
        "div",
        { class: "street-head" },
        h("div", {}, h("h1", {}, t("journey-title")), softNote("street-lead")),
        continueCard(progress),
      ),
      h("nav", { class: "street", "aria-label": t("journey-street") }, lanes),
      h(
        "div",
        { class: "stack tight" },
        softNote("street-rules"),
        h("p", {}, h("a", { href: url("/learn/classic") }, t("street-classic"))),
      ),
    ];
  });
  // After Back or a reload, the browser keeps the reader's own place.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type === "navigate" && (progress.next?.number ?? 0) > STOPS_IN_FIRST_VIEW) {
    document.querySelector(".stop[aria-current]")?.scrollIntoView({ block: "center" });
  }
}
