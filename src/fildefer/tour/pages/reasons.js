/** Why a group, a bar, the pool or a strike cannot be chosen. Pure functions; `words.js` makes the sentence. */

import { targetsOf } from "./offers.js";
import { isSplit, kindsLeft, outcomesOf, pricedOutcomes } from "./outcomes.js";
import { rivetsInHand } from "./scene.js";

/** @import {Draft} from "./offers.js" */
/** @import {Outcome} from "./outcomes.js" */
/** @import {TourPosition} from "./scene.js" */
/** @import {Pile} from "./tray.js" */

/** `why` ends a catalogue key that starts with "tour.why.". @typedef {{why: string, cost?: number, face?: number}} Reason */

/** Either the cheapest of these outcomes costs too much, or there is none because the bars are too small.
 * @param {string} subject @param {Outcome[]} outcomes Cheapest first. @param {number} [face] @returns {Reason} */
const outOfReach = (subject, [cheapest], face) =>
  cheapest ? { why: `${subject}.costly`, cost: cheapest.cost, face } : { why: `${subject}.small`, face };

/** @param {TourPosition} position @param {number} face @returns {Reason | null} Null if it can build. */
function whyNotGroup(position, face) {
  const { groups, owners } = position.scene;
  if (outcomesOf(position, face).length > 0) return null;
  if (groups.find((group) => group.face === face)?.taken) return { why: "group.taken" };
  if (!owners.includes(null)) return { why: "finished" };
  return outOfReach("group", pricedOutcomes(position, face), face);
}

/** @param {TourPosition} position @param {Draft | null} draft @param {number} bar A free bar, out of reach. */
export function whyNotBar(position, draft, bar) {
  const outcomes = pricedOutcomes(position, draft?.face).filter((outcome) => kindsLeft(outcome, [bar]));
  if (!draft) return outOfReach("any", outcomes);
  const alone = outcomes.filter((outcome) => !isSplit(outcome));
  return alone.length > 0 ? outOfReach("bar", alone, draft.face) : outOfReach("half", outcomes, draft.face);
}

/** @param {TourPosition} position @returns {Reason | null} */
export function whyNotPool({ scene }) {
  if (scene.other_moves.includes("pool")) return null;
  return { why: scene.pool.taken ? "pool.taken" : "pool.empty" };
}

/** @param {TourPosition} position @param {Pile} pile */
export const whyNotPile = (position, pile) =>
  pile === "pool" ? whyNotPool(position) : whyNotGroup(position, pile);

/** @param {TourPosition} position @returns {Reason | null} */
export function whyNotStrike(position) {
  const { has_struck, players, rules } = position.scene;
  if (targetsOf(position).length > 0) return null;
  if (position.options.strike_limit === 0) return { why: "strike.off" };
  if (players[position.to_move ?? 0].strikes_left === 0) return { why: "strike.spent" };
  if (has_struck) return { why: "strike.done" };
  if (rivetsInHand(position) >= rules.strike) return { why: "strike.nobody" };
  return { why: "strike.costly", cost: rules.strike };
}
