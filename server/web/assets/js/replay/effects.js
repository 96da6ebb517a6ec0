// What a replay does beside drawing: its keys, its autoplay, and asking the engine about the position on
// show.

import { dropWork, isPending, load } from "../core/actions.js";
import { getAnalysis, getPosition } from "../core/api.js";
import { isTyping } from "../core/keys.js";
import { announce } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { moveText, plyForKey } from "./moves.js";
import { isFromGame, isIntro, knownAboutShown, nearestFork, shownMoves, updateReplay } from "./state.js";

/** @typedef {import("./state.js").ReplayEvent} ReplayEvent */
/**
 * A game as the replay's views take it, whether it is live, from a record, or played at one device. On a board
 * that shows no game, `moves` is empty.
 * @typedef {object} Played
 * @property {House} house
 * @property {number[]} moves
 * @property {number} [opening] How many of the moves the game began after.
 * @property {number[]} [times] How many milliseconds each move took.
 * @property {Schemas["Outcome"] | null} [result]
 * @property {boolean} over Whether the game may be studied, by trying other moves.
 * @property {import("./state.js").Replay} replay
 * @property {(event: ReplayEvent) => void} send
 */

const AUTOPLAY_MS = 900;
/** An opening is played out faster, since the time for the first move is already running. */
const INTRO_MS = 380;
const LONGEST_INTRO_MS = 5000;

/**
 * Gives a page's replay its keys, autoplay and analysis, until the store's scope ends.
 * @template S, E
 * @param {import("../core/store.js").Store<S, E>} store
 * @param {(state: S) => Played | null} playedOf
 */
export function runReplay(store, playedOf) {
  store.scope.listen(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const played = playedOf(store.state);
    if (!played || isTyping(event)) return;
    const ply = plyForKey(event.key, shownMoves(played.replay, played.moves).length);
    // Where there is no variation to choose, these two keys go on scrolling the page.
    const by = nearestFork(played.replay, played.moves) && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (ply !== undefined) played.send({ type: "step", ply });
    else if (by) played.send({ type: "turn", by });
    else return;
    event.preventDefault();
  });

  const autoplay = new Scope();
  store.scope.onEnd(() => autoplay.end());
  /** @param {Played | null} before */
  const onChange = (before) => {
    const played = playedOf(store.state);
    if (autoplayInterval(played) !== autoplayInterval(before)) {
      autoplay.end();
      if (played && autoplayInterval(played)) {
        autoplay.every(autoplayInterval(played), () => played.send({ type: "advance" }));
      }
    }
    if (!played || (studyKey(played) === studyKey(before) && played.house === before?.house)) return;
    if (before?.moves === played.moves && !isIntro(played.replay)) {
      announce(moveText(played.house, shownMoves(played.replay, played.moves)));
    }
    if (played.over && played.replay.ply !== null) loadStudy(played);
    else dropWork("study");
  };
  store.watch((before) => onChange(playedOf(before)));
  onChange(null);
}

/**
 * The milliseconds between two steps of autoplay, or 0 while it is off.
 * @param {Played | null} played
 */
function autoplayInterval(played) {
  if (!played?.replay.playing) return 0;
  return played.replay.intro ? Math.min(INTRO_MS, LONGEST_INTRO_MS / played.moves.length) : AUTOPLAY_MS;
}

/**
 * Loads a review. While the server is still proving it, this keeps asking for a fuller one.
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

/**
 * A value that changes whenever another position needs studying.
 * @param {Played | null} played
 */
const studyKey = (played) =>
  played &&
  played.replay.ply !== null &&
  `${played.over} ${played.replay.verdicts} ${shownMoves(played.replay, played.moves)}`;

/**
 * Loads the legal walls of the position on show, which is quick, and then the engine's analysis of it, if
 * verdicts are shown.
 * @param {Played} played
 */
function loadStudy({ house, moves, replay, send }) {
  const shown = shownMoves(replay, moves);
  if (knownAboutShown(replay, moves).analysis?.moves.length) return dropWork("study");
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
      const isCoveredByComingReview = isFromGame(replay, moves) && isPending("review") && !replay.review;
      if (replay.verdicts && !position.result && !isCoveredByComingReview) analyse();
    },
  );
}

/**
 * Adds the engine's best play after `line` as a variation, and shows the position after `line`.
 * @param {Played} played
 * @param {number[]} line
 */
export async function followBestLine({ house, moves, replay, send }, line) {
  const known = knownAboutShown(updateReplay(replay, { type: "show", line, ply: line.length }, moves), moves);
  const analysis = known.analysis?.line.length ? known.analysis : await getAnalysis(house, line);
  send({ type: "try", line: [...line, ...analysis.line], ply: line.length });
}
