/** What a beginner says aloud, in French, for each move of Tour. */

import { isHorizontal } from "./scene.js";

/** @import {Language} from "../practice/sentences.js" */
/** @import {GameEvent} from "../lib/types.js" */
/** @import {TourPosition} from "./scene.js" */

export const details = ["token"];

/** Such as « une barre de quatre cases » or « deux barres de deux cases ».
 * @param {GameEvent} event @param {Language} language @param {TourPosition} position */
function bars(event, { t, number }, position) {
  /** @param {number} index @param {"bar" | "twins"} form */
  const phrase = (index, form) => {
    const count = event.sizes[index];
    const key = `speech.tour.${form}${isHorizontal(position, event.bars[index]) ? "_horizontal" : ""}`;
    return t(key, { count, size: number(count, "f") });
  };
  if (event.bars.length === 1) return phrase(0, "bar");
  const [first, second] = [phrase(0, "bar"), phrase(1, "bar")];
  return first === second ? phrase(0, "twins") : t("speech.tour.both", { first, second });
}

/** Several 1s are in the pool without being alone.
 * @param {number[]} dice @param {Language} language */
function poolDice(dice, { t }) {
  const count = dice.filter((face) => face !== 1).length;
  if (dice.length - count < 2) return t("speech.tour.pool.lone", { count: dice.length });
  const ones = t("speech.tour.pool.ones");
  return count === 0
    ? ones
    : t("speech.tour.both", { first: ones, second: t("speech.tour.pool.lone", { count }) });
}

/** @param {GameEvent} event @param {Language} language @param {TourPosition} position @param {string[]} names */
export function say(event, language, position, names) {
  const { t, number } = language;
  /** @param {number} count */
  const rivets = (count) => t("speech.tour.rivets", { count, many: number(count) });
  switch (event.type) {
    case "roll":
    case "rivet":
    case "skip":
      return t(`speech.tour.${event.type}`);
    case "pool":
      return t("speech.tour.pool", { dice: poolDice(event.dice, language), rivets: rivets(event.pips) });
    case "build":
      return t(event.bought > 0 ? "speech.tour.build_buying" : "speech.tour.build", {
        dice: number(event.count),
        face: number(event.face),
        count: event.bought,
        many: number(event.bought),
        bars: bars(event, language, position),
      });
    case "strike":
      return t("speech.tour.strike", { name: names[event.target], rivets: rivets(event.cost) });
    case "token":
      return event.seat === null ? null : t(`speech.tour.token.${event.token}`);
    default:
      return null;
  }
}
