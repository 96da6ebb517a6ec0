// What the reader keeps getting wrong.

import { restoreScroll } from "../core/address.js";
import { context } from "../core/context.js";
import { liveAnswer } from "../core/live.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { solveLink } from "../insights/summary.js";
import { insightsView } from "../insights/view.js";
import { linkButton } from "../parts/buttons.js";
import { heading, softNote } from "../parts/sections.js";

const store = simpleStore({ insights: /** @type {Schemas["Insights"] | null} */ (null) });
if (context.me) {
  await mustLoad(liveAnswer("insights", "GET /me/insights", {}, (insights) => store.send({ insights })).read);
}

store.show(({ insights }) => [
  heading(t("page-insights")),
  insights
    ? insightsView(insights, "h2", solveLink(insights))
    : h("p", { class: "lead" }, t("insights-no-games")),
  !insights?.faults.length && h("div", { class: "row" }, linkButton("insights-play", "/", "primary")),
  softNote("insights-about"),
]);
restoreScroll();
