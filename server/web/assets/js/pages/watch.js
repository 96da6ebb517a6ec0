// The games that are being played, as cards.

import "../frame.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { watchOverview } from "../lobby/overview.js";
import { linkButton } from "../parts/buttons.js";
import { gameCard } from "../parts/games.js";
import { heading, softNote } from "../parts/sections.js";
import { steadyList } from "../parts/steady.js";

const store = simpleStore({
  live: /** @type {import("../parts/steady.js").SteadyRow<Game>[] | null} */ (null),
});
store.show(({ live }) => [
  heading(
    t("page-watch"),
    linkButton("all-live-games", "/games?player=&status=live"),
    linkButton("page-tv", "/tv", "primary"),
  ),
  live?.length
    ? h("div", { class: "cards" }, live.map(gameCard))
    : softNote(live ? "no-live-games" : "loading"),
]);
watchOverview(({ live }) => store.send({ live: steadyList(store.state.live ?? [], live) }));
