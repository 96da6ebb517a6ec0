// The two roles, and who has crossed which wall.

/** @typedef {{role: Role, wall: number, from: string, to: string}} Crossing */

/** @type {Role[]} */
export const ROLES = ["gangster", "sheriff"];

/**
 * Who made the move at that index of a game's moves.
 * @param {number} index
 */
export const moverOf = (index) => ROLES[index % 2];

/** @param {Role} role @returns {Role} */
export const otherRole = (role) => (role === "gangster" ? "sheriff" : "gangster");

/**
 * The player's role in the game, or undefined if they are not playing in it.
 * @param {Game} game
 * @param {string | undefined} playerId
 */
export const roleOf = (game, playerId) => ROLES.find((role) => game.players[role].id === playerId);

/**
 * Who crossed each wall, and from where to where.
 * @param {House} house
 * @param {number[]} moves
 * @returns {Crossing[]}
 */
export function crossings(house, moves) {
  const at = { gangster: "outside", sheriff: "outside" };
  return moves.map((wall, index) => {
    const role = moverOf(index);
    const from = at[role];
    at[role] = house.walls[wall - 1].between.find((space) => space !== from) ?? from;
    return { role, wall, from, to: at[role] };
  });
}

/**
 * The space that a player is in after those crossings.
 * @param {Crossing[]} crossed
 * @param {Role} role
 */
export const spaceOf = (crossed, role) =>
  crossed.findLast((crossing) => crossing.role === role)?.to ?? "outside";

/**
 * The computer's level, if it plays in the game.
 * @param {Game} game
 */
export const computerLevel = ({ players }) => players.gangster.level ?? players.sheriff.level ?? undefined;
