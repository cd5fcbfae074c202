/** What can be built and at what price, and why the rest cannot, read from the legal moves and the price list. */

import { t } from "../lib/text.js";
import { countOf, readMove, rivetsInHand, STRIKE_COST, sizeOf } from "./scene.js";
import { groupName } from "./words.js";

/** @import {Price, TourPosition} from "./scene.js" */

/** @typedef {Price & {move: string, face: number, bars: number[], squares: number}} Build */
/** A lit bar: `needsPartner` if it can only be half of a split, and `cost` is then the cheapest such split.
 * @typedef {{cost: number, bought: number, needsPartner: boolean}} Offer */
/** A build being put together. @typedef {{face: number, bars: number[], isSplit: boolean}} Draft */

/** @type {WeakMap<string[], Build[]>} */
const known = new WeakMap();

/** @param {TourPosition} position @param {number[]} bars */
const squaresOf = (position, bars) => bars.reduce((sum, bar) => sum + sizeOf(position, bar), 0);

/** @param {TourPosition} position @param {number} face @param {number[]} bars @returns {Price | undefined} */
const priceOf = (position, face, bars) =>
  position.scene.prices[face]?.[bars.length === 1 ? "single" : "split"][squaresOf(position, bars)];

/** Every legal build, cheapest first. @param {TourPosition} position @returns {Build[]} */
export function buildsOf(position) {
  const builds =
    known.get(position.legal_moves) ??
    position.legal_moves
      .flatMap((move) => {
        const { verb, numbers } = readMove(move);
        const [face, ...bars] = numbers;
        const price = verb === "build" && priceOf(position, face, bars);
        return price ? [{ ...price, move, face, bars, squares: squaresOf(position, bars) }] : [];
      })
      .sort((a, b) => a.cost - b.cost);
  known.set(position.legal_moves, builds);
  return builds;
}

/** @param {TourPosition} position @param {Draft} draft The build that it names, once it is complete. */
export function buildFor(position, { face, bars, isSplit }) {
  if (bars.length !== (isSplit ? 2 : 1)) return undefined;
  const move = ["build", face, ...bars.toSorted((a, b) => a - b)].join(" ");
  return buildsOf(position).find((build) => build.move === move);
}

/** The bars that may be picked next. @param {TourPosition} position @param {Draft} draft */
export function offersFor(position, { face, bars, isSplit }) {
  const kept = isSplit ? bars[0] : undefined;
  /** @type {Map<number, Offer>} */
  const offers = new Map();
  for (const length of isSplit ? [2] : [1, 2]) {
    for (const build of buildsOf(position)) {
      if (build.face !== face || build.bars.length !== length || (kept && !build.bars.includes(kept)))
        continue;
      const offer = { cost: build.cost, bought: build.bought, needsPartner: length === 2 && !kept };
      for (const bar of build.bars) if (bar !== kept && !offers.has(bar)) offers.set(bar, offer);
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
  const builds = buildsOf(position).filter((build) => build.bars.includes(bar));
  const build = builds.find((each) => each.bars.length === 1) ?? builds[0];
  return build ? { face: build.face, bars: [bar], isSplit: build.bars.length === 2 } : null;
}

/** @param {TourPosition} position */
const freeBars = ({ scene }) => scene.owners.flatMap((owner, index) => (owner === null ? [index + 1] : []));

/** The least that any of these builds would cost, affordable or not; Infinity if none has a price.
 * @param {TourPosition} position @param {number[]} faces @param {number[][]} choices */
function cheapest(position, faces, choices) {
  const costs = faces.flatMap((face) =>
    choices.map((bars) => priceOf(position, face, bars)?.cost ?? Infinity),
  );
  return costs.reduce((least, cost) => Math.min(least, cost), Infinity);
}

/** @param {TourPosition} position @param {number} bar */
const pairsWith = (position, bar) =>
  freeBars(position).flatMap((other) => (other === bar ? [] : [[bar, other]]));

/** @param {TourPosition} position @param {string} key @param {number} cost @param {number} [face] */
function shortOf(position, key, cost, face) {
  const group = face ? groupName(face, countOf(position, face)) : "";
  const inHand = t("tour.rivets", { count: rivetsInHand(position) });
  return t(Number.isFinite(cost) ? `${key}.costly` : `${key}.small`, { group, cost, inHand });
}

/** @param {TourPosition} position @param {number} face @returns {string | null} Null if it can build. */
export function whyNotGroup(position, face) {
  if (buildsOf(position).some((build) => build.face === face)) return null;
  if (position.scene.groups.find((group) => group.face === face)?.taken) return t("tour.why.group.taken");
  const free = freeBars(position);
  if (free.length === 0) return t("tour.why.finished");
  const choices = free.flatMap((bar) => [[bar], ...pairsWith(position, bar)]);
  return shortOf(position, "tour.why.group", cheapest(position, [face], choices), face);
}

/** @param {TourPosition} position @param {number} face */
export function whyNotSplit(position, face) {
  const pairs = freeBars(position).flatMap((bar) => pairsWith(position, bar));
  return shortOf(position, "tour.why.split", cheapest(position, [face], pairs), face);
}

/** @param {TourPosition} position @param {Draft | null} draft @param {number} bar A free bar that is not lit. */
export function whyNotBar(position, draft, bar) {
  const pairs = pairsWith(position, bar);
  if (!draft) {
    const faces = position.scene.groups.filter((group) => !group.taken).map((group) => group.face);
    return shortOf(position, "tour.why.any", cheapest(position, faces, [[bar], ...pairs]));
  }
  const { face, bars, isSplit } = draft;
  if (isSplit) {
    return shortOf(
      position,
      "tour.why.pair",
      cheapest(position, [face], bars[0] ? [[bars[0], bar]] : pairs),
      face,
    );
  }
  const alone = cheapest(position, [face], [[bar]]);
  if (Number.isFinite(alone)) return shortOf(position, "tour.why.bar", alone, face);
  return shortOf(position, "tour.why.half", cheapest(position, [face], pairs), face);
}

/** @param {TourPosition} position @returns {string | null} */
export function whyNotPool({ legal_moves, scene }) {
  if (legal_moves.includes("pool")) return null;
  return t(scene.pool.taken ? "tour.why.pool.taken" : "tour.why.pool.empty");
}

/** The seats whose workers can be called out. @param {TourPosition} position */
export const targetsOf = (position) =>
  position.legal_moves.filter((move) => move.startsWith("strike")).map((move) => readMove(move).numbers[0]);

/** @param {TourPosition} position @returns {string | null} */
export function whyNotStrike(position) {
  if (targetsOf(position).length > 0) return null;
  if (position.scene.has_struck) return t("tour.why.strike.done");
  if (rivetsInHand(position) >= STRIKE_COST) return t("tour.why.strike.nobody");
  return shortOf(position, "tour.why.strike", STRIKE_COST);
}
