// The card that takes a player on with the journey. Its page needs the words and the style sheet `journey`.

import { call } from "../core/api.js";
import { context, url } from "../core/context.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { uploadSolvedSteps } from "./carry-over.js";
import { starTotal, stopName, stopPath, stopPicture } from "./stop.js";

/** How far the reader has come, or null for a visitor. `journey::read_progress` puts it into a page. */
export async function getJourneyProgress() {
  await uploadSolvedSteps();
  return context.me && call("GET /me/journey");
}

/**
 * One link to the next stop, with its name and picture and the stars so far. Once every stop is finished, it
 * leads to the street.
 * @param {Schemas["JourneyProgress"]} progress
 */
export function continueCard(progress) {
  const { next, total, finished } = progress;
  return h(
    "a",
    { class: "continue-card", href: url(next ? stopPath(next) : "/learn") },
    next && stopPicture(next),
    h(
      "span",
      { class: "about-stop" },
      h("small", {}, next ? t("journey-stop-number", { number: next.number, total }) : t("journey-title")),
      h("strong", {}, next ? stopName(next) : t("journey-complete")),
      starTotal(progress),
    ),
    h(
      "span",
      { class: "button primary" },
      t(next ? `journey-${finished ? "continue" : "start"}` : "journey-street"),
    ),
  );
}
