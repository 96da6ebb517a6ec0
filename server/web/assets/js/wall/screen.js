// Puts a tournament on the big screen, and keeps it up to date.

import { load } from "../core/actions.js";
import { pathId } from "../core/context.js";
import { isTyping } from "../core/keys.js";
import { pageLink } from "../core/link.js";
import { Store } from "../core/store.js";
import { playTime } from "../core/time.js";
import { byId } from "../core/view.js";
import { mustLoad } from "../frame.js";
import { stayOnPageWhile } from "../inbox/store.js";
import { getAddress, getTournament } from "../tournament/api.js";
import { watchEntrant, watchTournament } from "../tournament/watch.js";
import { followGames } from "./games.js";
import { initialScreen, MOST_ROWS, update } from "./state.js";
import { screenView } from "./view.js";

const TICK_MS = 250;

/** @param {import("./state.js").ScreenState["kind"]} kind */
export async function showScreen(kind) {
  // The projector must stay on this page when its owner's game begins. A pupil who is only looking at the
  // wall is taken to their game.
  stayOnPageWhile(() => kind === "projector");
  const id = pathId();
  const [first, address] = await mustLoad(() =>
    Promise.all([getTournament(id, { limit: MOST_ROWS }), getAddress(id)]),
  );
  // The pairings that come over HTTP are not limited to the shown rows, so the wall waits for those from the
  // socket.
  const store = new Store(
    initialScreen({ kind, tournament: { ...first, pairings: [] }, address }, playTime()),
    update,
  );
  const { send, scope } = store;
  stayOnPageWhile(() => kind === "projector" || store.state.organiser);
  store.show((state) => screenView(state, send));

  watchTournament(id, (tournament) => send({ type: "table", tournament, at: playTime() }), {
    limit: MOST_ROWS,
  });
  watchEntrant(id, ({ organiser }) => send({ type: "organiser", organiser }));
  followGames(store);
  // A server that has been restarted, or has joined another network, may have another address.
  const findAddress = () =>
    load(
      "address",
      () => getAddress(id),
      (address) => send({ type: "address", address }),
    );
  pageLink().onOpen(findAddress);
  pageLink().on("resumed", findAddress);
  scope.every(TICK_MS, () => send({ type: "tick", at: playTime() }));

  scope.listen(document, "keydown", (event) => {
    if (event.key === "Escape" && !isTyping(event)) send({ type: "enlarge", number: 0 });
  });
  store.watch(({ enlarged }, event) => {
    if (event.type === "enlarge" && event.number !== enlarged) {
      byId(event.number ? "enlarged" : `duel-${enlarged}`)?.focus();
    }
  });
}
