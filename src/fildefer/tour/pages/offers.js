/** Choosing a build: what a tap on a group, a card or a bar leads to. Pure functions. */

import { isSplit, kindsLeft, outcomesOf } from "./outcomes.js";
import { readMove } from "./scene.js";

/** @import {Outcome} from "./outcomes.js" */
/** @import {TourPosition} from "./scene.js" */

/** An outcome on chosen bars. @typedef {Outcome & {bars: number[], move: string}} Build */
/** A group, with no bars yet or with those of a legal build, the last picked last.
 * @typedef {{face: number, bars: number[]}} Draft */

/** The build that a draft names, if it is a legal one.
 * @param {TourPosition} position @param {Draft} draft @returns {Build | undefined} */
export function buildFor(position, draft) {
  const bars = draft.bars.toSorted((a, b) => a - b);
  const outcome = outcomesOf(position, draft.face).find((each) => kindsLeft(each, bars)?.length === 0);
  return outcome && { ...outcome, bars, move: ["build", draft.face, ...bars].join(" ") };
}

/** An outcome on the bars given, and on the lowest free ones for the rest.
 * @param {Outcome} outcome @param {number[]} [given] @returns {Draft} */
export function draftOf(outcome, given = []) {
  const bars = [...given];
  for (const kind of kindsLeft(outcome, given) ?? []) {
    bars.unshift(...kind.bars.filter((bar) => !bars.includes(bar)).slice(0, 1));
  }
  return { face: outcome.face, bars };
}

/** A group that has just been picked. Its outcome is chosen too if it has only one.
 * @param {TourPosition} position @param {number} face @returns {Draft} */
export function draftOfGroup(position, face) {
  const outcomes = outcomesOf(position, face);
  return outcomes.length === 1 ? draftOf(outcomes[0]) : { face, bars: [] };
}

/** The bars to light: those like the chosen ones, or before any is chosen, all that the group can build.
 * @param {TourPosition} position @param {Draft} draft */
export function litBars(position, draft) {
  const build = buildFor(position, draft);
  const outcomes = build ? [build] : outcomesOf(position, draft.face);
  return new Set(outcomes.flatMap(({ kinds }) => kinds.flatMap((kind) => kind.bars)));
}

/**
 * The draft after a tap on a bar, or null if it cannot be built. The chosen outcome is kept if the bar fits it.
 * Otherwise the bar is built alone if it can be, with whichever group is best if none was picked.
 * @param {TourPosition} position @param {Draft | null} draft @param {number} bar @returns {Draft | null}
 */
export function withBar(position, draft, bar) {
  if (draft?.bars.includes(bar)) return { ...draft, bars: [...draft.bars.filter((b) => b !== bar), bar] };
  const build = draft && buildFor(position, draft);
  if (build && kindsLeft(build, [bar])) {
    const partner = draft.bars.findLast((other) => kindsLeft(build, [other, bar]));
    return { face: draft.face, bars: partner ? [partner, bar] : [bar] };
  }
  const outcomes = outcomesOf(position, draft?.face).filter((outcome) => kindsLeft(outcome, [bar]));
  const best = outcomes.find((outcome) => !isSplit(outcome)) ?? outcomes[0];
  return best ? draftOf(best, [bar]) : null;
}

/** The seats that a strike can be called on. @param {TourPosition} position */
export const targetsOf = ({ scene }) =>
  scene.other_moves.map(readMove).flatMap(({ verb, numbers }) => (verb === "strike" ? numbers : []));
