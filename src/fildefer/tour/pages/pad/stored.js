/** The score pad's contents, as the browser stores them. */

/** @import {TokenName} from "fildefer/tour" */

/** Amounts are kept as typed. @typedef {{name: string, squares: string, rivets: string}} Column */
/**
 * @typedef {object} Pad
 * @property {Column[]} players
 * @property {Partial<Record<TokenName, number | null>>} tokens The seat to which each was given.
 * @property {number} round How many times the dice were rolled.
 * @property {number[]} dice The last roll, or none.
 * @property {(number | "pool")[]} taken
 */

/** @param {string} [name] @returns {Column} */
export const blankColumn = (name = "") => ({ name, squares: "", rivets: "" });

/** @param {string[]} names @returns {Pad} */
export const blankPad = (names) => ({
  players: names.map(blankColumn),
  tokens: {},
  round: 0,
  dice: [],
  taken: [],
});

/**
 * A stored pad. Whatever cannot be read is left blank.
 * @param {any} stored @param {number[]} playerCounts @returns {Pad}
 */
export function readPad(stored, playerCounts) {
  /** @param {unknown} value @returns {any[]} */
  const listed = (value) => (Array.isArray(value) ? value : []);
  /** @param {unknown} value */
  const text = (value) => (typeof value === "string" ? value : "");
  const players = listed(stored?.players);
  if (!playerCounts.includes(players.length)) return blankPad(Array(playerCounts[0]).fill(""));
  return {
    players: players.map((each) => ({
      name: text(each?.name),
      squares: text(each?.squares),
      rivets: text(each?.rivets),
    })),
    tokens: { ...stored.tokens },
    round: Number.isInteger(stored.round) ? stored.round : 0,
    dice: listed(stored.dice).filter((face) => [1, 2, 3, 4, 5, 6].includes(face)),
    taken: listed(stored.taken),
  };
}
