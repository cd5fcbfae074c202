// What players are called.

/** @import {Seat} from "./types.js" */
import { config } from "./config.js";
import { html } from "./dom.js";
import { load, save } from "./storage.js";
import { t } from "./text.js";

/** First names of the period, the same in both languages. None starts with a vowel, which French would elide. */
export const BOT_NAMES = ["Gustave", "Louise", "Maurice", "Berthe", "Jules", "Camille"];
const HEADLINE_LETTERS = 14;

/**
 * Each seat's name. Namesakes are numbered, so that a sentence always means one player.
 * @param {Seat[]} seats
 */
export function seatNames(seats) {
  const names = seats.map((seat, index) => {
    const kind = seat.is_open ? "open" : seat.bot ? "bot" : "person";
    return seat.name || t(`seat.unnamed.${kind}`, { number: index + 1 });
  });
  return names.map((name, index) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${index + 1})`,
  );
}

/**
 * A name that leaves room for the rest of a headline.
 * @param {string} name
 */
export function shortName(name) {
  const letters = [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment);
  return letters.length > HEADLINE_LETTERS
    ? `${letters
        .slice(0, HEADLINE_LETTERS - 1)
        .join("")
        .trim()}…`
    : name;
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
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function nameInput(name, attributes) {
  const limit = config.limits.name;
  return html("input", { type: "text", value: name, maxlength: limit, autocomplete: "off", ...attributes });
}
