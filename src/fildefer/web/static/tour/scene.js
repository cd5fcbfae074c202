/** The server's description of a Tour position, and the figures printed on the pieces. */

/** @import {Position} from "../lib/types.js" */

/** @typedef {"bars" | "horizontals" | "rivets"} Token */
/** @typedef {{cost: number, bought: number}} Price */
/** @typedef {{face: number, count: number, taken: boolean}} Group */
/** @typedef {Record<Token | "squares" | "bonus" | "score", number> & {on_strike: boolean}} Player */
/**
 * @typedef {object} Scene
 * @property {number} round
 * @property {number} idle_rounds
 * @property {boolean} has_struck
 * @property {Group[]} groups
 * @property {{dice: number[], pips: number, taken: boolean}} pool
 * @property {(number | null)[]} owners
 * @property {Record<Token, number | null>} tokens
 * @property {Player[]} players
 * @property {Record<string, Record<"single" | "split", Record<string, Price>>>} prices By face, then total size.
 */
/** @typedef {Position<Scene>} TourPosition */

/** For captions only: the server decides what is legal, and who scores what.
 * @type {{name: Token, minimum: number, worth: number}[]} */
export const TOKENS = [
  { name: "bars", minimum: 5, worth: 4 },
  { name: "horizontals", minimum: 3, worth: 3 },
  { name: "rivets", minimum: 10, worth: 2 },
];
export const DICE = 12;
export const FIXING_COST = 2;
export const STRIKE_COST = 5;
export const IDLE_LIMIT = 8;

/** @param {string} move @returns {{verb: string, numbers: number[]}} */
export function readMove(move) {
  const [verb, ...numbers] = move.split(" ");
  return { verb, numbers: numbers.map(Number) };
}

/** @param {TourPosition} position @param {number} bar From 1. @returns {number} */
export const sizeOf = (position, bar) => position.board.bars[bar - 1].size;

/** @param {TourPosition} position @param {number} bar From 1. */
export const isHorizontal = ({ board }, bar) => board.bars[bar - 1].from[1] === board.bars[bar - 1].to[1];

/** @param {TourPosition} position @param {number} face */
export const countOf = ({ scene }, face) => scene.groups.find((group) => group.face === face)?.count ?? 0;

/** @param {TourPosition} position */
export const rivetsInHand = ({ scene, to_move }) => (to_move === null ? 0 : scene.players[to_move].rivets);
