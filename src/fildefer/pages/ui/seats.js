// How a player is shown: by a name, by the emblem of their seat and, for a rival, by a portrait.

import { html, svg } from "../lib/dom.js";
import { config } from "../lib/games.js";
import { load, save } from "../lib/storage.js";
import { t } from "../lib/text.js";

/** @import {Seat} from "../lib/types.js" */

/** So that colour is never the only sign of an owner. Each shape is centred on the origin, with a radius of 10. */
export const EMBLEMS = [
  "M-8.5 0a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0z",
  "M0-9.5 10 8H-10z",
  "M-7.5-7.5h15v15h-15z",
  "M0-10 9 0 0 10-9 0z",
  "M0-10 2.9-3.3 10-2.6 4.7 2.2 6.2 9.2 0 5.6-6.2 9.2-4.7 2.2-10-2.6-2.9-3.3z",
  "M-3.2-9h6.4v5.8H9v6.4H3.2V9h-6.4V3.2H-9v-6.4h5.8z",
];

/** @param {number} seat */
export function emblem(seat) {
  return svg(
    "svg",
    { class: `emblem seat-${seat}`, viewBox: "-11 -11 22 22", "aria-hidden": true },
    svg("path", { d: EMBLEMS[seat] }),
  );
}

/**
 * The invented characters who play each level, the weakest first. The names are the same in both languages, and
 * none starts with a vowel, which French would elide.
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

/** For a second bot of one level. As with rivals' names, none starts with a vowel. */
const BOT_NAMES = ["Gustave", "Louise", "Maurice", "Berthe", "Jules", "Camille"];
const SHORT_LETTERS = 18;
const NARROW_LETTERS = 10;

/**
 * What to call a seat's present or past holder.
 * @param {Seat} seat
 * @param {number} index
 */
export function seatName(seat, index) {
  const { name, bot, is_open, is_stand_in } = seat;
  const kind = is_open ? "open" : bot && !is_stand_in ? "bot" : "person";
  const own = nameAsRival(seat) || name || t(`seat.unnamed.${kind}`, { number: index + 1 });
  return is_stand_in ? t("seat.stand_in", { name: own }) : own;
}

/**
 * A name for a new bot: its level's rival, or another if that one is at the table already.
 * @param {string} level
 * @param {{name?: string | null}[]} others
 */
export function nameForBot(level, others) {
  return [rivalName(level), ...BOT_NAMES].find(
    (name) => name && others.every((other) => other.name !== name),
  );
}

/**
 * Each seat's name. Namesakes are numbered, so that a sentence always means one player.
 * @param {Seat[]} seats
 */
export function seatNames(seats) {
  const names = seats.map(seatName);
  return names.map((name, index) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${index + 1})`,
  );
}

/** @param {string} text */
const lettersOf = (text) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);

/**
 * A long name as on a class list: its first word, and its last word's initial.
 * @param {string} name
 */
export function shortName(name) {
  const [first, ...rest] = name.split(" ");
  if (rest.length === 0 || lettersOf(name).length <= SHORT_LETTERS) return name;
  const letters = lettersOf(rest[rest.length - 1]);
  return `${first} ${letters.find((letter) => /\p{Lu}/u.test(letter)) ?? letters[0]}.`;
}

/**
 * Each seat's name, for narrow places. One that would then look like another's stays whole.
 * @param {Seat[]} seats
 */
export function shortNames(seats) {
  const whole = seatNames(seats);
  const short = seats.map((seat, index) => seatName({ ...seat, name: shortName(seat.name ?? "") }, index));
  return short.map((name, index) => (short.indexOf(name) === short.lastIndexOf(name) ? name : whole[index]));
}

/**
 * Whether a name is too long for a third of a phone's width.
 * @param {string} name
 */
export function isLong(name) {
  return lettersOf(name).length > NARROW_LETTERS;
}

export function ownName() {
  return load("name", "");
}

/** @param {string} name */
export function rememberName(name) {
  save("name", name.trim());
}

/**
 * @param {string} name
 * @param {import("../lib/dom.js").Attributes} [attributes]
 */
export function nameInput(name, attributes) {
  const limit = config.limits.name;
  return html("input", { type: "text", value: name, maxlength: limit, autocomplete: "off", ...attributes });
}
