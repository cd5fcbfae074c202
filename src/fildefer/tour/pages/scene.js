/** The server's description of a Tour position, and ways to read it. */

/** @import {Position} from "../../pages/lib/types.js" */

/** @typedef {"bars" | "horizontals" | "rivets"} Token */
/** @typedef {{name: Token, minimum: number, worth: number}} TokenRule */
/** One bar, or two. @typedef {"single" | "split"} Way */
/**
 * The figures of the rules, which only the server knows.
 * @typedef {object} RuleFigures
 * @property {Record<Way, number>} fixing
 * @property {number} strike
 * @property {{square: number, rivet: number}} points What each is worth in the score.
 * @property {number} idle_rounds So many in a row end the game.
 * @property {TokenRule[]} tokens
 */
/** @typedef {{face: number, count: number, taken: boolean}} Group */
/** @typedef {Record<Token | "squares" | "bonus" | "score", number> & {on_strike: boolean, strikes_left: number | null}} Player */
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
 * @property {Record<string, Record<Way, Record<string, number>>>} prices By face, way and total size.
 * @property {Record<Token, number>} token_needs The lowest count with which the seat to move would hold each.
 * @property {{rivet: number, pool: number} | null} rivets_kept What the seat to move would gain, within the limit.
 * @property {string[]} other_moves The legal moves that are not builds.
 * @property {RuleFigures} rules
 */
/** @typedef {Position<Scene>} TourPosition */

export const DICE = 12;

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

/** A takeback and another move can lead to the same ply, so the scenes are compared too.
 * @param {TourPosition} one @param {TourPosition} other */
export const isSamePosition = (one, other) =>
  one.ply === other.ply &&
  one.is_over === other.is_over &&
  JSON.stringify(one.scene) === JSON.stringify(other.scene);
