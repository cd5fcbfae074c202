/** Putting a build together bar by bar: which bars are on offer, and what a tap does. Pure functions. */

import { isSplit, kindsLeft, outcomesOf } from "./outcomes.js";
import { readMove } from "./scene.js";

/** @import {Outcome} from "./outcomes.js" */
/** @import {TourPosition} from "./scene.js" */

/** An outcome on chosen bars. @typedef {Outcome & {bars: number[], move: string}} Build */
/** A lit bar: `needsPartner` if it can only be half of a split, and `cost` is then the cheapest such split.
 * @typedef {{cost: number, bought: number, needsPartner: boolean}} Offer */
/** A build being put together. @typedef {{face: number, bars: number[], isSplit: boolean}} Draft */

/** The build that a draft names, once it is complete.
 * @param {TourPosition} position @param {Draft} draft @returns {Build | undefined} */
export function buildFor(position, draft) {
  if (draft.bars.length !== (draft.isSplit ? 2 : 1)) return undefined;
  const bars = draft.bars.toSorted((a, b) => a - b);
  const outcome = outcomesOf(position, draft.face).find((each) => kindsLeft(each, bars)?.length === 0);
  return outcome && { ...outcome, bars, move: ["build", draft.face, ...bars].join(" ") };
}

/** The bars that may be picked next, each at its lowest cost. @param {TourPosition} position @param {Draft} draft */
export function offersFor(position, draft) {
  const kept = draft.isSplit ? draft.bars.slice(0, 1) : [];
  const outcomes = outcomesOf(position, draft.face);
  const singles = draft.isSplit ? [] : outcomes.filter((outcome) => !isSplit(outcome));
  /** @type {Map<number, Offer>} */
  const offers = new Map();
  for (const outcome of [...singles, ...outcomes.filter(isSplit)]) {
    const kinds = kindsLeft(outcome, kept) ?? [];
    const offer = { cost: outcome.cost, bought: outcome.bought, needsPartner: kinds.length > 1 };
    for (const bar of kinds.flatMap((kind) => kind.bars)) {
      if (!kept.includes(bar) && !offers.has(bar)) offers.set(bar, offer);
    }
  }
  return offers;
}

/** The draft after a tap on a bar, or null if that bar is not on offer.
 * @param {TourPosition} position @param {Draft} draft @param {number} bar @returns {Draft | null} */
export function withBar(position, draft, bar) {
  if (draft.bars.includes(bar)) {
    const bars = draft.bars.filter((other) => other !== bar);
    return { ...draft, bars, isSplit: bars.length > 0 };
  }
  const offer = offersFor(position, draft).get(bar);
  if (!offer) return null;
  const kept = draft.isSplit ? draft.bars.slice(0, 1) : [];
  return { face: draft.face, bars: [...kept, bar], isSplit: draft.isSplit || offer.needsPartner };
}

/** The draft with splitting turned on or off, keeping its first bar if that still fits; null if it cannot be.
 * @param {TourPosition} position @param {Draft} draft @returns {Draft | null} */
export function withSplitToggled(position, draft) {
  const fresh = { face: draft.face, bars: [], isSplit: !draft.isSplit };
  const offers = offersFor(position, fresh);
  if (offers.size === 0) return null;
  const fits = offers.get(draft.bars[0])?.needsPartner === fresh.isSplit;
  return fits ? { ...fresh, bars: [draft.bars[0]] } : fresh;
}

/** The draft with its last bar moved to a neighbour on offer.
 * @param {TourPosition} position @param {Draft} draft @param {number[]} order Every bar. @param {number} by
 * @returns {Draft} */
export function stepped(position, draft, order, by) {
  const { face, bars } = draft;
  // A split that only the bar's small size forced ends when the choice moves on.
  const isForced = bars.length === 1 && !buildFor(position, { face, bars, isSplit: false });
  const base = { face, bars: bars.slice(0, -1), isSplit: draft.isSplit && !isForced };
  const offers = offersFor(position, base);
  const stops = order.filter((bar) => offers.has(bar));
  const index = bars.length > 0 ? stops.indexOf(bars[bars.length - 1]) + by : Math.min(by, 0);
  return withBar(position, base, stops[(index + stops.length) % stops.length]) ?? draft;
}

/** A draft for a bar tapped before any group: the cheapest way to build it, alone if possible.
 * @param {TourPosition} position @param {number} bar @returns {Draft | null} */
export function draftFor(position, bar) {
  const outcomes = outcomesOf(position).filter((outcome) => kindsLeft(outcome, [bar]));
  const best = outcomes.find((outcome) => !isSplit(outcome)) ?? outcomes[0];
  return best ? { face: best.face, bars: [bar], isSplit: isSplit(best) } : null;
}

/** The seats that a strike can be called on. @param {TourPosition} position */
export const targetsOf = ({ scene }) =>
  scene.other_moves.map(readMove).flatMap(({ verb, numbers }) => (verb === "strike" ? numbers : []));
