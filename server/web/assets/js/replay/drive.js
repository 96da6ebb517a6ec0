// What a replay needs beside drawing: its keys, its autoplay, and the engine's word on each position.

import { forget, isPending, load } from "../core/actions.js";
import { getAnalysis, getPosition } from "../core/api.js";
import { isTyping } from "../core/keys.js";
import { announce } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { moveText } from "./moves.js";
import { isIntro, isReal, known, shownMoves } from "./state.js";

/** @typedef {import("./state.js").ReplayEvent} ReplayEvent */
/**
 * A game as a replay sees it.
 * @typedef {object} Played
 * @property {House} house
 * @property {number[]} moves
 * @property {number} [opening] How many of the moves were a head start.
 * @property {number[]} [times]
 * @property {Schemas["Outcome"] | null} [result]
 * @property {boolean} over Other moves can then be tried.
 * @property {import("./state.js").Replay} replay
 * @property {(event: ReplayEvent) => void} send
 */

const AUTOPLAY_MS = 900;
/** The time for the first move is running meanwhile. */
const INTRO_MS = 380;
const LONGEST_INTRO_MS = 5000;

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
    if (pace(played) !== pace(before)) {
      autoplay.end();
      if (played && pace(played)) autoplay.every(pace(played), () => played.send({ type: "advance" }));
    }
    if (!played || (studiedLine(played) === studiedLine(before) && played.house === before?.house)) return;
    if (before?.moves === played.moves && !isIntro(played.replay)) {
      announce(moveText(played.house, shownMoves(played.replay, played.moves)));
    }
    if (played.over && played.replay.ply !== null) study(played);
    else forget("study");
  };
  store.watch((before) => react(playedOf(before)));
  react(null);
}

/**
 * The time between two steps that it takes by itself, or 0.
 * @param {Played | null} played
 */
function pace(played) {
  if (!played?.replay.playing) return 0;
  return played.replay.intro ? Math.min(INTRO_MS, LONGEST_INTRO_MS / played.moves.length) : AUTOPLAY_MS;
}

/**
 * Loads a review, and then a fuller one for as long as that is being proved.
 * @param {(query: {wait?: boolean}) => Promise<Review | null>} read
 * @param {(review: Review | null) => void} show
 * @returns {Promise<void>}
 */
export const loadReview = (read, show, query = {}) =>
  load(
    "review",
    () => read(query),
    (review) => {
      if (review?.proving) loadReview(read, show, { wait: true });
      show(review);
    },
  );

/** @param {Played | null} played */
const studiedLine = (played) =>
  played && played.replay.ply !== null && `${played.over} ${shownMoves(played.replay, played.moves)}`;

/**
 * The legal walls come first, since they cost the server nothing.
 * @param {Played} played
 */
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
      if (!position.result && !(isReal(replay, moves) && isPending("review") && !replay.review)) analyse();
    },
  );
}
