/** The score pad's contents, and its arithmetic. Pure functions. */

/** @import {RuleFigures, Token} from "../scene.js" */

/** Amounts are kept as typed. @typedef {{name: string, squares: string, rivets: string}} Column */
/**
 * @typedef {object} Pad
 * @property {Column[]} players
 * @property {Partial<Record<Token, number | null>>} tokens Each token's holder.
 * @property {number} round How many times the dice were rolled.
 * @property {number[]} dice The last roll, or none.
 * @property {(number | "pool")[]} taken
 */

const MOST_DIGITS = 4;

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
export function restoredPad(stored, playerCounts) {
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

/** A whole number, or a sum such as "4+3 2". Nothing is 0, and anything else is null. @param {string} typed */
export function amountOf(typed) {
  const terms = typed
    .normalize("NFKC")
    .split(/[\s+]+/)
    .filter(Boolean);
  if (!terms.every((term) => /^\d+$/.test(term) && term.length <= MOST_DIGITS)) return null;
  return terms.reduce((sum, term) => sum + Number(term), 0);
}

/** Each player's score, or null where an amount cannot be read. @param {Pad} pad @param {RuleFigures} rules */
export const scoresOf = ({ players, tokens }, rules) =>
  players.map((player, seat) => {
    const [squares, rivets] = [amountOf(player.squares), amountOf(player.rivets)];
    if (squares === null || rivets === null) return null;
    const bonus = rules.tokens.reduce((sum, { name, worth }) => sum + (tokens[name] === seat ? worth : 0), 0);
    return squares * rules.points.square + rivets * rules.points.rivet + bonus;
  });
