/** Choosing among the scene's choices: what a tap on a group, a card or a bar leads to. Pure functions. */

/** @import {Kind, Outcome, Reason} from "fildefer/tour" */
/** @import {TourPosition} from "./scene.js" */
/** @import {Pile} from "./tray.js" */

/** One shape of an outcome. Its key, such as "4-3h-2", names it among a position's cards.
 * @typedef {Outcome & {key: string, face: number, kinds: Kind[]}} Card */
/** A card on chosen bars. @typedef {Card & {bars: number[], move: string}} Build */
/** A group, with no bars yet or with those of a legal build, the last picked last.
 * @typedef {{face: number, bars: number[]}} Draft */

/** A group's cards: one for each outcome, in the scene's order, and then the outcomes' other shapes.
 * @param {TourPosition} position @param {number} face @returns {Card[]} */
export function cardsOf({ scene }, face) {
  const byOutcome = (scene.choices?.groups[face]?.outcomes ?? []).map((outcome) =>
    outcome.shapes.map((shape) => {
      const kinds = shape.map((index) => scene.kinds[index]);
      const key = [face, ...kinds.map((kind) => `${kind.size}${kind.is_horizontal ? "h" : ""}`)].join("-");
      return { ...outcome, key, face, kinds };
    }),
  );
  return [...byOutcome.map(([first]) => first), ...byOutcome.flatMap((cards) => cards.slice(1))];
}

/** @param {TourPosition} position */
export const allCards = (position) => position.scene.groups.flatMap(({ face }) => cardsOf(position, face));

/** Most points first, then the cheapest. @param {Card[]} cards */
export const byPoints = (cards) => cards.toSorted((a, b) => b.points - a.points || a.cost - b.cost);

/** The first few cards, of which the last make way for any that must be in sight.
 * @param {Card[]} cards @param {number} count @param {(string | undefined)[]} needed Keys. */
export function fewCards(cards, count, needed) {
  const isNeeded = (/** @type {Card} */ card) => Number(needed.includes(card.key));
  const shown = cards.toSorted((a, b) => isNeeded(b) - isNeeded(a)).slice(0, count);
  return cards.filter((card) => shown.includes(card));
}

/** The kinds that a card still needs once these bars are chosen; null if they have no place in it.
 * @param {Card} card @param {number[]} bars */
function kindsLeft({ kinds }, bars) {
  const left = [...kinds];
  for (const bar of bars) {
    const index = left.findIndex((kind) => kind.bars.includes(bar));
    if (index < 0) return null;
    left.splice(index, 1);
  }
  return left;
}

/** The build that a draft names, if it is a legal one.
 * @param {TourPosition} position @param {Draft} draft @returns {Build | undefined} */
export function buildFor(position, draft) {
  const bars = draft.bars.toSorted((a, b) => a - b);
  const card = cardsOf(position, draft.face).find((each) => kindsLeft(each, bars)?.length === 0);
  return card && { ...card, bars, move: ["build", draft.face, ...bars].join(" ") };
}

/** A card on the bars given, and on the lowest free ones for the rest.
 * @param {Card} card @param {number[]} [given] @returns {Draft} */
export function draftOf(card, given = []) {
  const bars = [...given];
  for (const kind of kindsLeft(card, given) ?? []) {
    bars.unshift(...kind.bars.filter((bar) => !bars.includes(bar)).slice(0, 1));
  }
  return { face: card.face, bars };
}

/** A group that has just been picked. Its card is chosen too if it has only one.
 * @param {TourPosition} position @param {number} face @returns {Draft} */
export function draftOfGroup(position, face) {
  const cards = cardsOf(position, face);
  return cards.length === 1 ? draftOf(cards[0]) : { face, bars: [] };
}

/** The bars to light: those like the chosen ones, or before any is chosen, all that the group can build.
 * @param {TourPosition} position @param {Draft} draft */
export function litBars(position, draft) {
  const build = buildFor(position, draft);
  const cards = build ? [build] : cardsOf(position, draft.face);
  return new Set(cards.flatMap(({ kinds }) => kinds.flatMap((kind) => kind.bars)));
}

/**
 * The draft after a tap on a bar, or null if it cannot be built. The chosen card is kept if the bar fits it.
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
  const possible = draft ? cardsOf(position, draft.face) : allCards(position);
  const cards = byPoints(possible.filter((card) => kindsLeft(card, [bar])));
  const best = cards.find(({ kinds }) => kinds.length === 1) ?? cards[0];
  return best ? draftOf(best, [bar]) : null;
}

/** @param {TourPosition} position @param {Pile} pile @returns {Reason | null} */
export function whyNotPile({ scene: { choices } }, pile) {
  const choice = pile === "pool" ? choices?.pool : choices?.groups[pile];
  return choice ? choice.refusal : { why: "group.taken" };
}

/** @param {TourPosition} position @param {Draft | null} draft @param {number} bar A free one. */
export function whyNotBar({ scene: { choices, kinds } }, draft, bar) {
  const choice = draft ? choices?.groups[draft.face] : choices;
  return choice?.bar_refusals[kinds.findIndex((kind) => kind.bars.includes(bar))] ?? null;
}
