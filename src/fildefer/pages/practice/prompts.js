// From a move that is about to be played to what its player is asked. Nothing here touches the page.

/** @import {GameEvent, Position} from "../lib/types.js" */
/** @import {Entry} from "./glossary.js" */
/** @import {WrongForms} from "./mistakes.js" */
/** @import {Vocabulary} from "./vocabulary.js" */
/** @import {Term} from "./words.js" */
import { mark, wordingOf } from "./marking.js";
import { mistakesWith } from "./mistakes.js";
import { inFrenchWords } from "./numbers.js";
import { languageOf, markable, unmarked } from "./sentences.js";
import { termsOf, textOf, wordsOf } from "./words.js";

/**
 * @typedef {object} Exercise
 * @property {GameEvent} event What the move will do.
 * @property {string[]} wordings Every right sentence, with its marks. The first is the model, which we show.
 * @property {string} meaning The model in English.
 * @property {number[]} arguable
 * @property {WrongForms} wrongForms
 * @property {Entry[]} entries
 */
/** The term at an index, written wrongly. @typedef {{at: number, text: string}} Slip */
/** A sentence on offer. Its terms that differ between the choices stand out. @typedef {(Term & {varies: boolean})[]} Choice */

/** A longer sentence is built from phrases, so that its tiles fit a phone. */
const MOST_SINGLE_WORD_TILES = 8;
const DECOY_TILES = 2;

/**
 * @param {Vocabulary} vocabulary
 * @param {string[]} moves
 * @param {Position} position
 * @param {string[]} names By seat.
 * @returns {Exercise | null} Null if these moves have no sentence to ask for.
 */
export function exerciseFor({ speech, french, english, entries }, moves, position, names) {
  const { practice } = speech;
  const event = practice?.eventOf(moves, position);
  if (!practice || !event) return null;
  const language = {
    ...languageOf(french),
    /** @type {(value: number, gender?: "m" | "f") => string} */
    number: (value, gender = "m") => `[${inFrenchWords(value, gender)}|${value}${gender}]`,
  };
  const marked = names.map((name) => `[${markable(name)}|name]`);
  return {
    event,
    wordings: [
      String(speech.say(event, language, position, marked)),
      ...practice.otherWordings(event, language, position, marked),
    ],
    meaning: String(speech.say(event, languageOf(english), position, names)),
    arguable: practice.arguable?.(event) ?? [],
    wrongForms: practice.wrongForms,
    entries,
  };
}

/**
 * The model sentence, as it is shown.
 * @param {Exercise} exercise
 */
export function modelOf({ wordings }) {
  return unmarked(wordings[0]);
}

/**
 * A 32-bit FNV-1a hash.
 * @param {string} text
 */
export function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/**
 * The same order for the same seed, so that a reload shows the same prompt.
 * @template Item
 * @param {Item[]} items
 * @param {string} seed
 */
function shuffled(items, seed) {
  // Hashing twice spreads seeds that differ only in their last character.
  const ranked = items.map((item, index) => ({
    item,
    rank: hashOf(`${hashOf(`${seed} ${index}`)} ${seed}`),
  }));
  return ranked.sort((one, other) => one.rank - other.rank).map(({ item }) => item);
}

/**
 * @param {Term[]} terms
 * @param {Slip[]} slips
 */
function withSlips(terms, slips) {
  return terms.map((term, at) => ({
    ...term,
    text: slips.find((slip) => slip.at === at)?.text ?? term.text,
  }));
}

/**
 * One mistake for each term that can be mistaken, those about words that are due first.
 * @param {Exercise} exercise
 * @param {string} seed
 * @param {string[]} due
 * @returns {Slip[]}
 */
function slipsFor(exercise, seed, due) {
  const terms = termsOf(exercise.wordings[0]);
  const modelOnly = { ...exercise, wordings: exercise.wordings.slice(0, 1) };
  /** @param {Slip} slip */
  const isDue = (slip) => {
    const marking = due.length > 0 ? mark(modelOnly, textOf(withSlips(terms, [slip]))) : null;
    return marking?.verdict === "wrong" && marking.missed.some((id) => due.includes(id));
  };
  const slips = terms.flatMap((term, at) => {
    const mistakes = mistakesWith(term, exercise.wrongForms, exercise.arguable);
    const ways = shuffled(mistakes, `${seed} ${at}`).map(({ text }) => ({ at, text }));
    return ways.find(isDue) ?? ways.slice(0, 1);
  });
  const order = shuffled(slips, seed);
  const first = order.filter(isDue);
  return [...first, ...order.filter((slip) => !first.includes(slip))];
}

/**
 * The model and two sentences that are wrong.
 * @param {Exercise} exercise
 * @param {string} seed
 * @param {string[]} due The ids of the words that the pupil has lately missed.
 * @returns {Choice[]}
 */
export function choicesFor(exercise, seed, due) {
  const terms = termsOf(exercise.wordings[0]);
  const [one, other] = slipsFor(exercise, seed, due);
  // Were each wrong choice one slip from the model, the model could be found by a vote, with no French.
  // So two times in three, one of them has both slips, unless those cancel out.
  const isBothWrong = !wordingOf(exercise, textOf(withSlips(terms, [one, other])));
  const hasBoth = shuffled([true, true, false], `${seed} both`)[0] && isBothWrong;
  const choices = [[], [one], hasBoth ? [one, other] : [other]].map((slips) =>
    withSlips(terms, slips).map((term, at) => ({ ...term, varies: at === one.at || at === other.at })),
  );
  return shuffled(choices, `${seed} order`);
}

/**
 * The indexes of the terms on each tile. In a long sentence, a small word or a number joins what follows it.
 * @param {Term[]} terms
 */
function tileGroups(terms) {
  /** @type {number[][]} */
  const groups = [];
  for (const at of terms.keys()) {
    const before = terms[at - 1];
    const leads = before?.after === " " && (!before.mark || (/^\d/.test(before.mark) && terms[at].mark));
    if (terms.length > MOST_SINGLE_WORD_TILES && leads) groups[groups.length - 1].push(at);
    else groups.push([at]);
  }
  return groups;
}

/**
 * The tiles of the model and a few wrong ones, shuffled.
 * @param {Exercise} exercise
 * @param {string} seed
 * @param {string[]} due
 * @returns {string[]}
 */
export function tilesFor(exercise, seed, due) {
  const terms = termsOf(exercise.wordings[0]);
  const groups = tileGroups(terms);
  /** @param {Term[]} written */
  const tilesOf = (written) => groups.map((group) => group.map((at) => written[at].text).join(" "));
  const tiles = tilesOf(terms);
  const decoys = slipsFor(exercise, seed, due).flatMap((slip) =>
    tilesOf(withSlips(terms, [slip])).filter((tile) => !tiles.includes(tile)),
  );
  return shuffled([...tiles, ...[...new Set(decoys)].slice(0, DECOY_TILES)], `${seed} order`);
}

/**
 * Whether the model holds a word.
 * @param {Exercise} exercise
 * @param {Entry} entry
 */
export function usesWord(exercise, { word, kind, french }) {
  if (kind === "number") return wordsOf(modelOf(exercise)).includes(french);
  return termsOf(exercise.wordings[0]).some((term) => term.mark === word);
}

/**
 * A word that is due but not in this sentence, to be shown beside it with its meaning.
 * @param {Exercise} exercise
 * @param {string} seed
 * @param {string[]} due
 * @returns {Entry | undefined}
 */
export function reminderFor(exercise, seed, due) {
  const entries = exercise.entries.filter((entry) => due.includes(entry.id) && !usesWord(exercise, entry));
  return shuffled(entries, seed)[0];
}
