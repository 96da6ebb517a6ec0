// What a replay needs beside drawing: its keys, its autoplay, and the engine's word on each position.

import { forget, isPending, load } from "../core/actions.js";
import { getAnalysis, getPosition } from "../core/api.js";
import { isTyping } from "../core/keys.js";
import { announce } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { moveText } from "./moves.js";
import { isReal, known, shownMoves } from "./state.js";

/** @typedef {import("./state.js").ReplayEvent} ReplayEvent */
/**
 * A game as a replay sees it.
 * @typedef {object} Played
 * @property {House} house
 * @property {number[]} moves
 * @property {number[]} [times]
 * @property {Schemas["Outcome"] | null} [result]
 * @property {boolean} over Other moves can then be tried.
 * @property {import("./state.js").Replay} replay
 * @property {(event: ReplayEvent) => void} send
 */

const AUTOPLAY_MS = 900;

/**
 * @template S, E
 * @param {import("../core/store.js").Store<S, E>} store
 * @param {(state: S) => Played | null} playedOf
 */
export function driveReplay(store, playedOf) {
  store.scope.listen(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const played = playedOf(store.state);
    if (!played || isTyping(event)) return;
    const now = shownMoves(played.replay, played.moves).length;
    const ply = { Home: 0, ArrowLeft: now - 1, ArrowRight: now + 1, End: Infinity }[event.key];
    if (ply === undefined) return;
    event.preventDefault();
    played.send({ type: "step", ply });
  });

  const autoplay = new Scope();
  store.scope.onEnd(() => autoplay.end());
  /** @param {Played | null} before */
  const react = (before) => {
    const played = playedOf(store.state);
    if (played?.replay.playing !== before?.replay.playing) {
      autoplay.end();
      if (played?.replay.playing) autoplay.every(AUTOPLAY_MS, () => played.send({ type: "advance" }));
    }
    if (!played || (studiedLine(played) === studiedLine(before) && played.house === before?.house)) return;
    if (before?.moves === played.moves)
      announce(moveText(played.house, shownMoves(played.replay, played.moves)));
    if (played.over && played.replay.ply !== null) study(played);
    else forget("study");
  };
  store.watch((before) => react(playedOf(before)));
  react(null);
}

/** @param {Played | null} played */
const studiedLine = (played) =>
  played && played.replay.ply !== null && `${played.over} ${shownMoves(played.replay, played.moves)}`;

/** The legal walls come first, since they cost the server nothing. @param {Played} played */
function study({ house, moves, replay, send }) {
  const shown = shownMoves(replay, moves);
  if (known(replay, moves).analysis?.moves.length) return forget("study");
  const line = String(shown);
  const analyse = () =>
    load(
      "study",
      () => getAnalysis(house, shown),
      (analysis) => send({ type: "study", line, analysis }),
    );
  load(
    "study",
    () => getPosition(house, shown),
    (position) => {
      send({ type: "study", line, position });
      // A review that is on its way covers the real game.
      if (!position.result && !(isReal(replay, moves) && isPending("review"))) analyse();
    },
  );
}
