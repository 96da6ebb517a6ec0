// A puzzle being solved.

/**
 * @typedef {object} Solving
 * @property {Puzzle} puzzle
 * @property {House} house
 * @property {number[]} moves The right ones so far, with the answers to them.
 * @property {Position} position
 * @property {number[] | null} attempt The moves that the server is judging.
 * @property {{wall: number, winning: number[]} | null} slip The last wrong try in this position.
 * @property {boolean} revealed
 */
/**
 * @typedef {{type: "pose", puzzle: Puzzle, house: House}
 *   | {type: "cross", wall: number}
 *   | {type: "judged", attempt: number[], answer: AttemptResult}
 *   | {type: "reveal"}} PuzzleEvent
 */

/** @param {Puzzle} puzzle @param {House} house @returns {Solving} */
export const posed = (puzzle, house) => ({
  puzzle,
  house,
  moves: [],
  position: puzzle.position,
  attempt: null,
  slip: null,
  revealed: false,
});

/** @param {Solving} state @param {PuzzleEvent} event @returns {Solving} */
export function update(state, event) {
  switch (event.type) {
    case "pose":
      return posed(event.puzzle, event.house);
    case "cross":
      return state.attempt || !state.position.legal.includes(event.wall)
        ? state
        : { ...state, attempt: [...state.moves, event.wall] };
    case "judged": {
      const { attempt, answer } = event;
      if (attempt !== state.attempt) return state;
      const judged = { ...state, attempt: null, slip: null, revealed: false };
      if (!answer.correct)
        return { ...judged, slip: { wall: attempt[attempt.length - 1], winning: answer.winning } };
      return {
        ...judged,
        moves: answer.reply ? [...attempt, answer.reply] : attempt,
        position: answer.position,
      };
    }
    case "reveal":
      return { ...state, revealed: !!state.slip };
  }
}
