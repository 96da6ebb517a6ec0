// A position being solved: a puzzle, a task of homework, or a step of the journey.

import { asPremove, playPremove } from "../board/premove.js";

/**
 * The position that the solver is given.
 * @typedef {object} Posed
 * @property {House} house
 * @property {number[]} opening The moves that lead to the position.
 * @property {Position} position
 */
/**
 * Moves to the end of the game, which the reader steps through.
 * @typedef {object} Line
 * @property {"won" | "refutation" | "solution"} kind
 * @property {number[]} moves From the posed position on.
 * @property {number} ply How many of them are on the board.
 * @property {boolean} playing Whether it steps on by itself.
 * @property {Position["result"]} result
 */
/**
 * @template About What else the page keeps about the position, such as a puzzle's card.
 * @typedef {object} Solving
 * @property {Posed} posed
 * @property {About} about
 * @property {number[]} moves The solver's right moves so far, with the replies to them.
 * @property {Position} position The position after `moves`.
 * @property {number[] | null} attempt The moves that are being judged.
 * @property {number[]} premove The move that the solver has chosen meanwhile. See board/premove.js.
 * @property {import("../board/premove.js").DroppedPremove | null} droppedPremove
 * @property {number} slip The last wrong wall in this position, or 0.
 * @property {Line | null} line
 */
/**
 * @template About
 * @typedef {{type: "pose", posed: Posed, about: About}
 *   | {type: "cross", wall: number}
 *   | {type: "premove", walls: number[]}
 *   | {type: "judged", attempt: number[], answer: Schemas["Judgement"], about: About}
 *   | {type: "shown", posed: Posed, answer: Schemas["Judgement"], about: About}
 *   | {type: "learn", about: About}
 *   | {type: "step", ply: number}
 *   | {type: "advance" | "retry"}} SolvingEvent
 */

/**
 * @template About
 * @param {Posed} posed
 * @param {About} about
 * @returns {Solving<About>}
 */
export const initialState = (posed, about) => ({
  posed,
  about,
  moves: [],
  position: posed.position,
  attempt: null,
  premove: [],
  droppedPremove: null,
  slip: 0,
  line: null,
});

/**
 * The whole game as it stands on the board.
 * @param {Solving<unknown>} state
 */
export const movesOnBoard = ({ posed, moves, attempt, line }) => [
  ...posed.opening,
  ...(line?.moves.slice(0, line.ply) ?? attempt ?? moves),
];

/**
 * @param {Line} line
 * @param {number} wanted
 * @param {boolean} playing
 * @returns {Line}
 */
function lineAt(line, wanted, playing) {
  const ply = Math.max(0, Math.min(wanted, line.moves.length));
  return { ...line, ply, playing: playing && ply < line.moves.length };
}

/**
 * @param {Line["kind"]} kind
 * @param {number[]} played
 * @param {Schemas["Judgement"]} answer
 */
function lineAfter(kind, played, { line, position }) {
  const whole = { kind, moves: [...played, ...line], result: position.result, ply: 0, playing: false };
  return lineAt(whole, played.length, true);
}

/**
 * Plays a premove, or drops it, once the reply to a right move has come.
 * @template About
 * @param {Solving<About>} state
 * @param {number[]} premove
 * @returns {Solving<About>}
 */
function withPremove(state, premove) {
  const { wall, dropped } = playPremove(
    premove,
    state.posed.house,
    movesOnBoard(state),
    state.position.legal,
  );
  return dropped ? { ...state, droppedPremove: dropped } : { ...state, attempt: [...state.moves, wall] };
}

/**
 * @template About
 * @param {Solving<About>} state
 * @param {SolvingEvent<About>} event
 * @returns {Solving<About>}
 */
export function update(state, event) {
  const { line } = state;
  switch (event.type) {
    case "pose":
      return initialState(event.posed, event.about);
    case "learn":
      return { ...state, about: event.about };
    case "cross":
      return state.attempt || line || !state.position.legal.includes(event.wall)
        ? state
        : { ...state, attempt: [...state.moves, event.wall] };
    case "premove":
      if (!state.attempt) return state;
      return { ...state, premove: asPremove(state.posed.house, movesOnBoard(state), event.walls) };
    case "judged": {
      const { attempt, answer, about } = event;
      if (attempt !== state.attempt) return state;
      const judged = { ...state, about, attempt: null, premove: [], slip: 0 };
      if (!answer.correct) {
        return {
          ...judged,
          slip: attempt[attempt.length - 1],
          line: lineAfter("refutation", attempt, answer),
        };
      }
      if (answer.position.result) return { ...judged, line: lineAfter("won", attempt, answer) };
      const replied = { ...judged, moves: [...attempt, ...answer.line], position: answer.position };
      return state.premove.length ? withPremove(replied, state.premove) : replied;
    }
    case "shown":
      if (event.posed !== state.posed) return state;
      return { ...initialState(state.posed, event.about), line: lineAfter("solution", [], event.answer) };
    case "step":
      return line ? { ...state, line: lineAt(line, event.ply, false) } : state;
    case "advance":
      return line?.playing ? { ...state, line: lineAt(line, line.ply + 1, true) } : state;
    case "retry":
      // A wrong move is taken back. Anything else starts afresh.
      return line && line.kind !== "refutation"
        ? initialState(state.posed, state.about)
        : { ...state, attempt: null, premove: [], line: null };
  }
}
