// What players are called.

import { config } from "../lib/config.js";
import { html } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { t } from "../lib/text.js";
/** @import {Seat} from "../lib/types.js" */
import { nameAsRival, rivalName } from "./cast.js";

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
