// The home page. A newcomer is shown how to win, and everybody else where they left off.

import { load } from "../core/actions.js";
import { call } from "../core/api.js";
import { context } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { mustLoad } from "../frame.js";
import { NO_LISTS, othersLists, ownLists, watchLists } from "../home/lists.js";
import { hero, siteTitle, waysToPlay } from "../home/welcome.js";
import { continueCard, getJourneyProgress } from "../journey/continue.js";
import { openFromAddress } from "../lobby/setup.js";
import { loadToday, todayCard } from "../puzzles/today.js";

/** The reader's progress on the journey. Null for a newcomer, who has neither a star nor a game. */
async function getProgressIfReturning() {
  const progress = await getJourneyProgress();
  if (!progress || progress.stars) return progress;
  const games = await call("GET /games", { query: { player: context.me?.id, limit: 1 } });
  return games.items.length ? progress : null;
}

const progress = await mustLoad(getProgressIfReturning);
const store = simpleStore({
  ...NO_LISTS,
  today: /** @type {import("../puzzles/today.js").Today | null} */ (null),
});

store.show((home) => {
  // The card's place is kept while it loads, so that nothing moves under a finger.
  const today = h("div", { class: "today-place" }, home.today && todayCard(home.today));
  return progress
    ? [
        // The header has the site's name already.
        h("div", { class: context.welcome ? "hero-words" : "unseen" }, siteTitle()),
        ownLists(home),
        h("div", { class: "next-things" }, continueCard(progress), today),
        waysToPlay(home),
        othersLists(home),
      ]
    : [ownLists(home), hero(), waysToPlay(home), today, othersLists(home)];
});
load("today", loadToday, (today) => store.send({ today }));
watchLists(store);
openFromAddress();
