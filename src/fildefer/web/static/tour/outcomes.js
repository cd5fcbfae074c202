/** The distinct things that the groups on offer can build, priced from the scene's list. Pure functions. */

import { countOf, isHorizontal, rivetsInHand, sizeOf } from "./scene.js";

/** @import {TourPosition} from "./scene.js" */

/** Free bars of one size and direction, which are the same choice.
 * @typedef {{size: number, isHorizontal: boolean, bars: number[]}} Kind */
/**
 * One way to use a group, on whichever bars of its kinds.
 * @typedef {object} Outcome
 * @property {number} face
 * @property {Kind[]} kinds One for a single bar, two for a split.
 * @property {number} squares
 * @property {number} cost In rivets, all included.
 * @property {number} fixing The part of the cost that does not buy dice.
 * @property {number} bought Dice that the group lacks.
 * @property {number} spare Dice that are lost.
 */

/** @param {TourPosition} position @returns {Kind[]} */
function freeKinds(position) {
  /** @type {Map<string, Kind>} */
  const kinds = new Map();
  position.scene.owners.forEach((owner, index) => {
    if (owner !== null) return;
    const bar = index + 1;
    const shape = { size: sizeOf(position, bar), isHorizontal: isHorizontal(position, bar) };
    const key = `${shape.size} ${shape.isHorizontal}`;
    kinds.set(key, { ...shape, bars: [...(kinds.get(key)?.bars ?? []), bar] });
  });
  return [...kinds.values()];
}

/**
 * Every outcome that the server has priced, affordable or not, cheapest first.
 * @param {TourPosition} position
 * @param {number} [onlyFace] By default, those of every group.
 * @returns {Outcome[]}
 */
export function pricedOutcomes(position, onlyFace) {
  const { prices, rules } = position.scene;
  const free = freeKinds(position);
  const pairs = free.flatMap((kind, index) =>
    free.slice(kind.bars.length > 1 ? index : index + 1).map((other) => [kind, other]),
  );
  const choices = [...free.map((kind) => [kind]), ...pairs];
  const faces = onlyFace ? [onlyFace] : Object.keys(prices).map(Number);
  const outcomes = faces.flatMap((face) => {
    const dice = countOf(position, face);
    return choices.flatMap((kinds) => {
      const way = kinds.length === 1 ? "single" : "split";
      const squares = kinds.reduce((sum, kind) => sum + kind.size, 0);
      const cost = prices[face]?.[way][squares];
      if (cost === undefined) return [];
      const [bought, spare] = [Math.max(0, squares - dice), Math.max(0, dice - squares)];
      return { face, kinds, squares, cost, fixing: rules.fixing[way], bought, spare };
    });
  });
  return outcomes.sort((a, b) => a.cost - b.cost);
}

/**
 * The outcomes that the player to move can pay for, cheapest first.
 * @param {TourPosition} position
 * @param {number} [onlyFace] By default, those of every group.
 */
export const outcomesOf = (position, onlyFace) =>
  pricedOutcomes(position, onlyFace).filter(({ cost }) => cost <= rivetsInHand(position));

/** @param {Outcome} outcome */
export const isSplit = ({ kinds }) => kinds.length === 2;

/**
 * The kinds that an outcome still needs once these bars are chosen; null if they have no place in it.
 * @param {Outcome} outcome
 * @param {number[]} bars
 */
export function kindsLeft({ kinds }, bars) {
  const left = [...kinds];
  for (const bar of bars) {
    const index = left.findIndex((kind) => kind.bars.includes(bar));
    if (index < 0) return null;
    left.splice(index, 1);
  }
  return left;
}
