// The characters who play the bots' levels. They are invented.

/** @import {Seat} from "../lib/types.js" */
import { html } from "../lib/dom.js";

/**
 * By level, the weakest first. The names are the same in both languages, and none starts with a vowel, which
 * French would elide.
 * @type {Record<string, string>}
 */
export const RIVALS = { easy: "Firmin", medium: "Léonie", hard: "Barnabé", master: "Célestine" };

/**
 * The name of a level's rival, if it has one.
 * @param {string | null} level
 */
export function rivalName(level) {
  return level !== null && Object.hasOwn(RIVALS, level) ? RIVALS[level] : undefined;
}

/**
 * The name of the rival in a seat that has no name of its own, or that kept another rival's when its level
 * was changed.
 * @param {Seat} seat
 */
export function nameAsRival({ name, bot, is_stand_in }) {
  const isFree = !is_stand_in && (!name || Object.values(RIVALS).includes(name));
  return isFree ? rivalName(bot) : undefined;
}

/**
 * Whether a seat is played by its level's rival, and not by a bot with another name or one that stands in.
 * @param {Seat} seat
 */
export function isRival(seat) {
  return nameAsRival(seat) !== undefined;
}

/**
 * A rival's portrait. It is decoration: the name always stands beside it.
 * @param {string} level
 */
export function portrait(level) {
  return html("img.portrait", { alt: "", src: new URL(`../art/rivals/${level}.svg`, import.meta.url) });
}

/**
 * The portrait of the rival in a seat, if there is one.
 * @param {Seat} seat
 */
export function portraitOf(seat) {
  return seat.bot && isRival(seat) ? portrait(seat.bot) : null;
}
