// A game: for its players, its spectators, and as a replay. Once it is over, `#5` in the address is
// its fifth ply, and may go on with a line that was tried there.

import { act, isPending } from "../core/actions.js";
import { pushAddress, setAddress } from "../core/address.js";
import { answerInPage, getHouse, getPosition } from "../core/api.js";
import { hashNumber, pathId } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { notify } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { hasCookie, setCookie } from "../core/storage.js";
import { firstAnswersTime } from "../core/time.js";
import { t } from "../core/words.js";
import { ADDRESS_MS, linkedLine, positionHash } from "../replay/address.js";
import { keptBoard } from "../replay/kept.js";
import { positionsOf, treeOf } from "../replay/tree.js";
import "../frame.js";
import { GamePage } from "../game/page.js";
import { myRole } from "../game/state.js";
import { gameView } from "../game/view.js";
import { roleOf } from "../roles.js";
import { followAcrossDuels } from "../tournament/following.js";

const page = new GamePage(pageLink(), { reviews: true });
const { store } = page;
const addressTimer = new Scope();
/** Whether the game on show already had a rematch or a second game when the reader came to it. */
let wasSuperseded = false;

/** Shows the position that the address names after its `#`. */
function stepToAddress() {
  const { game } = store.state;
  const isPly = game?.result && hashNumber() >= 0;
  store.send({ type: "step", ply: isPly ? hashNumber() : Infinity });
  const line = isPly && linkedLine(game.moves);
  if (line) {
    act("linked-line", async () => {
      await getPosition(await getHouse(game.house_id), line);
      if (store.state.game?.id === game.id) store.send({ type: "try", line, ply: line.length });
    });
  }
}

/** Puts the position on show into the address. */
function writeAddress() {
  const { game, replay } = store.state;
  if (game?.id === pathId() && !isPending("linked-line")) {
    setAddress(`/games/${game.id}${game.result ? positionHash(replay, game.moves) : ""}`);
  }
}

/** @param {Game} game */
function onGameShown(game) {
  const isPlayer = myRole(store.state) !== undefined;
  const kept = game.result && keptBoard(`game ${game.id}`).get();
  if (kept) store.send({ type: "tree", tree: treeOf(kept.mine) });
  if (game.id !== pathId()) {
    // If the previous game's page sent the player on at once, Back must not lead there again.
    const wasSentOn = wasSuperseded && isPlayer && !game.result;
    if (wasSentOn) setAddress(`/games/${game.id}`);
    else pushAddress(`/games/${game.id}`);
  } else if (game.result) stepToAddress();
  wasSuperseded = !!game.next_game_id;
  // An invitation's page sets this cookie when its lobby becomes a game, whoever got the seat.
  if (!hasCookie("taken", game.id)) return;
  setCookie("taken", "", 0);
  if (!isPlayer) notify(t("seat-gone"));
}

/** Shows the game that came with the page, so that the board can be used before the socket has opened. */
function showGameInPage() {
  const gameInPage = (/** @type {string} */ id) => answerInPage("GET /games/{id}", { path: { id } });
  const game = gameInPage(pathId());
  if (!game) return;
  // A player may have to be sent on to the next game, which only the socket's messages decide.
  const mayBeAwaited =
    roleOf(game, store.state.me) && game.next_game_id && !gameInPage(game.next_game_id)?.result;
  if (!mayBeAwaited) store.send({ type: "snapshot", game, at: firstAnswersTime(), fromPage: true });
}

store.show((state) => gameView(state, page));
store.watch((before) => {
  const { game, replay } = store.state;
  if (game && game.id !== before.game?.id) onGameShown(game);
  else if (replay === before.replay) return;
  else if (game?.result && replay.tree !== before.replay.tree) {
    keptBoard(`game ${game.id}`).set({ base: [{ moves: game.moves }], mine: positionsOf(replay.tree) });
  }
  addressTimer.end();
  addressTimer.after(ADDRESS_MS, writeAddress);
});
page.follow(pathId());
followAcrossDuels(page);
showGameInPage();
addEventListener("popstate", () => (pathId() === store.state.id ? stepToAddress() : page.follow(pathId())));
