// A game: for its players, its spectators, and as a replay. Once it is over, `#5` in the address is
// its fifth ply.

import { pushAddress, setAddress } from "../core/address.js";
import { hashNumber, pathId } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { notify } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { hasCookie, setCookie } from "../core/storage.js";
import { t } from "../core/words.js";
import "../frame.js";
import { Follower } from "../game/follow.js";
import { myRole } from "../game/state.js";
import { gameView } from "../game/view.js";
import { goAlong } from "../tournament/following.js";

/** Browsers refuse to change the address many times a second. */
const ADDRESS_MS = 250;

const follower = new Follower(pageLink(), { reviews: true });
const { store } = follower;
const addressing = new Scope();
/** Whether the game on show had been followed by another before the reader came to it. */
let wasStale = false;

function stepToAddress() {
  const isPly = store.state.game?.result && hashNumber() >= 0;
  store.send({ type: "step", ply: isPly ? hashNumber() : Infinity });
}

function noteStep() {
  const { game, replay } = store.state;
  if (game?.id === pathId() && !replay.tried)
    setAddress(`/games/${game.id}${game.result && replay.ply !== null ? `#${replay.ply}` : ""}`);
}

/** @param {Game} game */
function arrive(game) {
  const isPlayer = myRole(store.state) !== undefined;
  if (game.id === pathId()) stepToAddress();
  // Back must not lead to a page that sends the player on again.
  else (wasStale && isPlayer && !game.result ? setAddress : pushAddress)(`/games/${game.id}`);
  wasStale = !!game.next_game_id;
  if (!hasCookie("taken", game.id)) return;
  setCookie("taken", "", 0);
  if (!isPlayer) notify(t("seat-gone"));
}

store.show((state) => gameView(state, follower));
store.watch((before) => {
  const { game, replay } = store.state;
  if (game && game.id !== before.game?.id) arrive(game);
  else if (replay === before.replay) return;
  addressing.end();
  addressing.after(ADDRESS_MS, noteStep);
});
follower.follow(pathId());
goAlong(follower);
addEventListener("popstate", () =>
  pathId() === store.state.id ? stepToAddress() : follower.follow(pathId()),
);
