// Cuts French into pieces: a taught sentence into its terms, and any text into words that can be compared.

/** @import {Entry} from "./glossary.js" */
import { partsOf } from "./sentences.js";

/**
 * A word of a taught sentence, or a few that go together: « dés seuls », « vingt et un », a player's name.
 * @typedef {object} Term
 * @property {string} text
 * @property {string} after The punctuation and space that follow.
 * @property {string | null} mark A glossary word, "name", or a number's value and gender, such as "21f".
 */

const APOSTROPHES = /[’‘‛ʼʹ′`´＇]/g;
const ARTICLES = ["un", "une", "d’une", "le", "la", "les", "du", "mon", "ma", "tes", "aucun", "aucune"];

/**
 * @param {string} sentence With its marks.
 * @returns {Term[]}
 */
export function termsOf(sentence) {
  /** @type {Term[]} */
  const terms = [];
  for (const part of partsOf(sentence)) {
    if (typeof part !== "string") terms.push({ text: part.text, after: "", mark: part.word });
    else
      for (const [, text, gap] of part.matchAll(/([^\s.,:!?]+)|([\s.,:!?]+)/g)) {
        if (text) terms.push({ text, after: "", mark: null });
        else terms[terms.length - 1].after += gap;
      }
  }
  return terms;
}

/** @param {Term[]} terms */
export function textOf(terms) {
  return terms.map(({ text, after }) => text + after).join("");
}

/**
 * @param {Term} term
 * @returns {{value: number, gender: "m" | "f"} | null} Null unless the term is a number.
 */
export function numberIn({ mark }) {
  const found = mark?.match(/^(\d+)([mf])$/);
  return found ? { value: Number(found[1]), gender: found[2] === "f" ? "f" : "m" } : null;
}

/**
 * The glossary's entry for a term. That of an article or a number is its noun's.
 * @param {Term[]} terms
 * @param {number} index
 * @param {Entry[]} entries
 */
export function entryOf(terms, index, entries) {
  const leadsNoun = ARTICLES.includes(terms[index].text) || numberIn(terms[index]);
  const mark = terms[leadsNoun ? index + 1 : index]?.mark;
  return entries.find(({ word }) => word === mark);
}

/**
 * A text's words in lower case, without punctuation. An elided word ends in a straight apostrophe: « j' ».
 * @param {string} text
 * @returns {string[]}
 */
export function wordsOf(text) {
  const plain = text.replace(APOSTROPHES, "'").normalize("NFKC").toLowerCase();
  return plain.replace(/\s+'/g, "'").match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*'?/gu) ?? [];
}

/** @param {string} text */
export function withoutAccents(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").normalize("NFC");
}

/**
 * What is left of a text once case, spacing, punctuation and accents are forgiven.
 * @param {string} text
 */
export function lettersOf(text) {
  return withoutAccents(wordsOf(text).join(""));
}

/**
 * Every way to join one choice from each part, in order. An empty choice makes its part optional.
 * @param {(string | string[])[]} parts
 * @returns {string[]}
 */
export function everyWording(...parts) {
  let wordings = [""];
  for (const part of parts) {
    wordings = wordings.flatMap((start) => [part].flat().map((choice) => `${start} ${choice}`.trim()));
  }
  return wordings;
}
