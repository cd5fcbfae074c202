/** The distinct things that the groups on offer can build, priced from the scene's list. Pure functions. */

import { countOf, isHorizontal, rivetsInHand, sizeOf } from "./scene.js";

/** @import {TokenRule, TourPosition} from "./scene.js" */

/** Free bars of one size and direction, which are the same choice. The lowest comes first.
 * @typedef {{size: number, isHorizontal: boolean, bars: number[]}} Kind */
/**
 * One way to use a group, on whichever bars of its kinds.
 * @typedef {object} Outcome
 * @property {string} key Names it among a position's outcomes, as in "4-3h-2".
 * @property {number} face
 * @property {Kind[]} kinds One for a single bar, two for a split.
 * @property {number} squares
 * @property {number} cost In rivets, all included.
 * @property {number} fixing The part of the cost that does not buy dice.
 * @property {number} bought Dice that the group lacks.
 * @property {number} spare Dice that are lost.
 * @property {number} points How the builder's score changes, with the rivets spent and the tokens.
 * @property {TokenRule[]} wins
 * @property {TokenRule[]} loses
 */

/** @param {TourPosition} position @returns {Kind[]} */
export function freeKinds(position) {
  /** @type {Map<string, Kind>} */
  const kinds = new Map();
  position.scene.owners.forEach((owner, index) => {
    if (owner !== null) return;
    const bar = index + 1;
    const shape = { size: sizeOf(position, bar), isHorizontal: isHorizontal(position, bar) };
    const key = `${shape.size} ${shape.isHorizontal}`;
    kinds.set(key, { ...shape, bars: [...(kinds.get(key)?.bars ?? []), bar] });
  });
  /** @param {number} bar */
  const height = (bar) => position.board.bars[bar - 1].from[1] + position.board.bars[bar - 1].to[1];
  return [...kinds.values()]
    .map((kind) => ({ ...kind, bars: kind.bars.sort((a, b) => height(a) - height(b)) }))
    .sort((a, b) => b.size - a.size || Number(b.isHorizontal) - Number(a.isHorizontal));
}

/** What a build does to the mover's score and tokens.
 * @param {TourPosition} position @param {Kind[]} kinds @param {number} squares @param {number} cost */
function gainsOf({ scene, to_move }, kinds, squares, cost) {
  const { players, tokens, token_needs, rules } = scene;
  const seat = to_move ?? 0;
  const horizontals = kinds.filter((kind) => kind.isHorizontal).length;
  const added = { bars: kinds.length, horizontals, rivets: -cost };
  /** @param {TokenRule} token */
  const willHold = ({ name }) => players[seat][name] + added[name] >= token_needs[name];
  const wins = rules.tokens.filter((token) => tokens[token.name] !== seat && willHold(token));
  const loses = rules.tokens.filter((token) => tokens[token.name] === seat && !willHold(token));
  /** @param {TokenRule[]} some */
  const worth = (some) => some.reduce((sum, token) => sum + token.worth, 0);
  const points = squares * rules.points.square - cost * rules.points.rivet + worth(wins) - worth(loses);
  return { points, wins, loses };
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
      const key = [face, ...kinds.map((kind) => `${kind.size}${kind.isHorizontal ? "h" : ""}`)].join("-");
      const gains = gainsOf(position, kinds, squares, cost);
      return { key, face, kinds, squares, cost, fixing: rules.fixing[way], bought, spare, ...gains };
    });
  });
  return outcomes.sort((a, b) => a.cost - b.cost);
}

/**
 * The outcomes that the player to move can pay for: most points first, then the cheapest.
 * @param {TourPosition} position
 * @param {number} [onlyFace] By default, those of every group.
 */
export const outcomesOf = (position, onlyFace) =>
  pricedOutcomes(position, onlyFace)
    .filter(({ cost }) => cost <= rivetsInHand(position))
    .sort((a, b) => b.points - a.points);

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
