/** Ways to read a Tour position, as Python describes it. */

/** @import {Scene} from "fildefer/tour" */
/** @import {Position} from "../../pages/lib/types.js" */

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

/** @param {TourPosition} position @param {number[]} bars */
export const shapesOf = (position, bars) =>
  bars.map((bar) => ({ size: sizeOf(position, bar), is_horizontal: isHorizontal(position, bar) }));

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
