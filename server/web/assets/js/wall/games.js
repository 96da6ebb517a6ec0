// Follows the games on the wall, and no others.

import { forget, isPending, load } from "../core/actions.js";
import { call, getHouse } from "../core/api.js";
import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { playTime } from "../core/time.js";
import { duelsIn } from "./state.js";

/** @typedef {import("./state.js").Screen} Screen */
/** @typedef {import("../core/store.js").Store<Screen, import("./state.js").ScreenEvent>} ScreenStore */

const OWN_GAME_MS = 2000;

/** The latest game of each duel on the wall that is, or is not, the reader's own. @param {Screen} state @param {boolean} own */
const latestGames = ({ places }, own) =>
  duelsIn(places)
    .filter(({ player_ids }) => player_ids.includes(context.me?.id ?? "") === own)
    .flatMap(({ game_ids }) => game_ids.slice(-1));

/** @param {ScreenStore} store */
export function followGames(store) {
  const link = pageLink();
  /** @param {string} id @param {import("../game/state.js").GameEvent} event */
  const tell = (id, event) => store.send({ type: "game", id, event });
  /** @param {string} game_id */
  const watch = (game_id) =>
    load(
      `game ${game_id}`,
      () => link.ask({ type: "watch", game_id }),
      () => {},
    );
  /** @param {string} game_id */
  function unwatch(game_id) {
    forget(`game ${game_id}`);
    link.send({ type: "unwatch", game_id });
  }
  /** @param {Game} game */
  function take(game) {
    tell(game.id, { type: "snapshot", game, at: playTime() });
    if (store.state.games[game.id]?.house !== null) return;
    load(
      `house ${game.id}`,
      () => getHouse(game.house_id),
      (house) => tell(game.id, { type: "house", house }),
    );
  }

  // A duel's second game comes unasked. It is watched once the table names it, if its duel is still on the wall.
  link.on("snapshot", ({ game }) =>
    latestGames(store.state, false).includes(game.id) ? take(game) : unwatch(game.id),
  );
  for (const type of /** @type {const} */ (["moved", "ended", "clock", "presence"]))
    link.on(type, (message) => tell(message.game_id, { ...message, at: playTime() }));
  link.onOpen(() => latestGames(store.state, false).forEach(watch));
  store.watch((before) => {
    if (before.games === store.state.games) return;
    const [old, wanted] = [latestGames(before, false), latestGames(store.state, false)];
    for (const id of old) if (!wanted.includes(id)) unwatch(id);
    for (const id of Object.keys(before.games)) if (!store.state.games[id]) forget(`house ${id}`);
    const fellBehind = (/** @type {string} */ id) => store.state.games[id].behind && !before.games[id].behind;
    for (const id of wanted) if (!old.includes(id) || fellBehind(id)) watch(id);
  });

  // To watch a game of the reader's own would count them as present, at a board where they cannot move.
  store.scope.every(OWN_GAME_MS, () => {
    const [id] = latestGames(store.state, true);
    if (id && !store.state.games[id].game?.result && !isPending("own game"))
      load("own game", () => call("GET /games/{id}", { path: { id } }), take);
  });
}
