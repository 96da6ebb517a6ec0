// A tournament's display, for a projector or for anybody who watches. It follows the event by itself.

import { load } from "../core/actions.js";
import { restoreScroll } from "../core/address.js";
import { pathId } from "../core/context.js";
import { isTyping } from "../core/keys.js";
import { pageLink } from "../core/link.js";
import { Store } from "../core/store.js";
import { playTime } from "../core/time.js";
import { byId } from "../core/view.js";
import { followGames } from "../display/games.js";
import { runQuestions } from "../display/question.js";
import { followResults } from "../display/results.js";
import { initialDisplay, sceneOf, update } from "../display/state.js";
import { displayView } from "../display/view.js";
import { mustLoad } from "../frame.js";
import { stayOnPageWhile } from "../inbox/store.js";
import { getAddress, getOwnEntrant, getTournament } from "../tournament/api.js";
import { followRoster } from "../tournament/roster.js";
import { MOST_ROWS } from "../tournament/state.js";
import { watchEntrant, watchTournament } from "../tournament/watch.js";

const TICK_MS = 250;

// The projector must stay on this page when its owner's game begins. A pupil who is only looking is taken to
// their game.
stayOnPageWhile(() => true);
const id = pathId();
const [tournament, address, entrant] = await mustLoad(() =>
  Promise.all([getTournament(id, { limit: MOST_ROWS }), getAddress(id), getOwnEntrant(id)]),
);
const known = { tournament, address, organiser: !!entrant?.organiser };
const store = new Store(initialDisplay(known, playTime()), update);
const { send, scope } = store;
stayOnPageWhile(() => store.state.organiser);
if (location.pathname.endsWith("/results")) send({ type: "choose", scene: "results" });

const turnRows = watchTournament(id, (tournament) => send({ type: "table", tournament, at: playTime() }), {
  limit: MOST_ROWS,
});
watchEntrant(id, ({ organiser }) => send({ type: "set", changes: { organiser } }));
followGames(store);
followRoster(store, (changes) => send({ type: "set", changes }));
followResults(store, turnRows);
const actions = { send, turnRows, ...runQuestions(store) };
store.show((state) => displayView(state, actions));
restoreScroll();

// A server that has been restarted, or has joined another network, may have another address.
const findAddress = () =>
  load(
    "address",
    () => getAddress(id),
    (address) => send({ type: "set", changes: { address } }),
  );
pageLink().onOpen(findAddress);
pageLink().on("resumed", findAddress);
// The results have no clocks, and their table is too large to draw four times a second.
scope.every(TICK_MS, () => sceneOf(store.state) !== "results" && send({ type: "tick", at: playTime() }));

scope.listen(document, "keydown", (event) => {
  if (event.key === "Escape" && !isTyping(event)) send({ type: "enlarge", number: 0 });
});
store.watch(({ enlarged }, event) => {
  if (event.type === "enlarge" && event.number !== enlarged) {
    byId(event.number ? "enlarged" : `duel-${enlarged}`)?.focus();
  }
});
