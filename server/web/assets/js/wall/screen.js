// Puts a tournament on the big screen, and keeps it up to date.

import { load } from "../core/actions.js";
import { pathId } from "../core/context.js";
import { isTyping } from "../core/keys.js";
import { pageLink } from "../core/link.js";
import { Store } from "../core/store.js";
import { playTime } from "../core/time.js";
import { byId } from "../core/view.js";
import { need } from "../frame.js";
import { keepReader } from "../inbox/store.js";
import { getAddress, getTournament } from "../tournament/api.js";
import { watchEntrant, watchTournament } from "../tournament/watch.js";
import { followGames } from "./games.js";
import { opened, ROWS, update } from "./state.js";
import { screenView } from "./view.js";

const TICK_MS = 250;

/** @param {import("./state.js").Screen["kind"]} kind */
export async function showScreen(kind) {
  // A class's screen stays put when its owner's game begins. A pupil who is only looking is taken there.
  keepReader(() => kind === "projector");
  const id = pathId();
  const [first, address] = await need(() =>
    Promise.all([getTournament(id, { limit: ROWS }), getAddress(id)]),
  );
  // Only the socket chooses pairings by the rows of the table, so the wall waits for it.
  const store = new Store(
    opened({ kind, tournament: { ...first, pairings: [] }, address }, playTime()),
    update,
  );
  const { send, scope } = store;
  keepReader(() => kind === "projector" || store.state.organiser);
  store.show((state) => screenView(state, send));

  watchTournament(id, (tournament) => send({ type: "table", tournament, at: playTime() }), {
    limit: ROWS,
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
