// A game: for its players, its spectators, and as a replay. Once it is over, `#5` in the address is
// its fifth ply, and may go on with a line that was tried there.

import { act, isPending } from "../core/actions.js";
import { pushAddress, setAddress } from "../core/address.js";
import { getHouse, getPosition } from "../core/api.js";
import { hashNumber, pathId } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { notify } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { hasCookie, setCookie } from "../core/storage.js";
import { t } from "../core/words.js";
import { linkedLine, placeHash } from "../replay/onward.js";
import "../frame.js";
import { GamePage } from "../game/page.js";
import { myRole } from "../game/state.js";
import { gameView } from "../game/view.js";
import { goAlong } from "../tournament/following.js";

/** Browsers refuse to change the address many times a second. */
const ADDRESS_MS = 250;

const page = new GamePage(pageLink(), { reviews: true });
const { store } = page;
const addressing = new Scope();
/** Whether the game on show had been followed by another before the reader came to it. */
let wasStale = false;

function stepToAddress() {
  const { game } = store.state;
  const isPly = game?.result && hashNumber() >= 0;
  store.send({ type: "step", ply: isPly ? hashNumber() : Infinity });
  const line = isPly && linkedLine(game.moves);
  // The board trusts its moves, so the server checks them first.
  if (line) {
    act("linked-line", async () => {
      await getPosition(await getHouse(game.house_id), line);
      if (store.state.game?.id === game.id) store.send({ type: "try", line, ply: line.length });
    });
  }
}

function noteStep() {
  const { game, replay } = store.state;
  if (game?.id === pathId() && !isPending("linked-line")) {
    setAddress(`/games/${game.id}${game.result ? placeHash(replay, game.moves) : ""}`);
  }
}

/** @param {Game} game */
function arrive(game) {
  const isPlayer = myRole(store.state) !== undefined;
  // Back must not lead to a page that sends the player on again.
  if (game.id !== pathId()) {
    (wasStale && isPlayer && !game.result ? setAddress : pushAddress)(`/games/${game.id}`);
  } else if (game.result) stepToAddress();
  wasStale = !!game.next_game_id;
  if (!hasCookie("taken", game.id)) return;
  setCookie("taken", "", 0);
  if (!isPlayer) notify(t("seat-gone"));
}

store.show((state) => gameView(state, page));
store.watch((before) => {
  const { game, replay } = store.state;
  if (game && game.id !== before.game?.id) arrive(game);
  else if (replay === before.replay) return;
  addressing.end();
  addressing.after(ADDRESS_MS, noteStep);
});
page.follow(pathId());
goAlong(page);
addEventListener("popstate", () => (pathId() === store.state.id ? stepToAddress() : page.follow(pathId())));
