// Marks a sentence, whether it was chosen, built or typed. Nothing here touches the page.

/** @import {Entry} from "./glossary.js" */
/** @import {Exercise} from "./prompts.js" */
/** @import {Term} from "./words.js" */
import { mistakesWith } from "./mistakes.js";
import { inFrenchWords } from "./numbers.js";
import { unmarked } from "./sentences.js";
import { entryOf, lettersOf, numberIn, termsOf, withoutAccents, wordsOf } from "./words.js";

/** Ends the catalogue key `practice.reason.…`. @typedef {{kind: string, params?: Record<string, unknown>}} Reason */
/**
 * "unmarked" is an answer that is empty or has figures: the pupil is asked again, and nothing is counted.
 * @typedef {{verdict: "right", accents: string[]}
 *   | {verdict: "wrong", reason: Reason, missed: string[]}
 *   | {verdict: "unmarked", reason: Reason}} Marking
 */
/** A word of a taught sentence, with its letters and the index of its term. @typedef {{text: string, letters: string, at: number}} Expected */
/** A word that was changed, left out or added. @typedef {{expected?: Expected, given?: string, after?: string}} Difference */

/** A sentence that is wrong throughout says little about each of its words. */
const MOST_MISSED_WORDS = 3;
const LONGEST_QUOTATION = 24;
/** What each kind of difference weighs when an answer is compared with a wording. */
const COST = { leftOut: 0.4, nearlyRight: 0.5, added: 1, changed: 1.2, otherWording: 0.3 };

/** A split has hundreds of wordings, so only those that share the most words with an answer are compared in full. */
const MOST_COMPARED_WORDINGS = 6;

/** @type {WeakMap<string[], {wording: string, words: string[]}[]>} */
const cutWordings = new WeakMap();

/**
 * Each wording with its words, which have no accents.
 * @param {string[]} wordings
 */
function withWords(wordings) {
  const cut =
    cutWordings.get(wordings) ??
    wordings.map((wording) => ({ wording, words: wordsOf(withoutAccents(unmarked(wording))) }));
  cutWordings.set(wordings, cut);
  return cut;
}

/** The id of each word that numbers are made of. */
const NUMBER_IDS = new Map(
  [...Array(17).keys(), 20, 30, 40, 50, 60, 100].map((value) => [
    lettersOf(inFrenchWords(value)),
    `word.number.${value}`,
  ]),
);

/**
 * @param {Term[]} terms
 * @returns {Expected[]}
 */
function expectedWords(terms) {
  return terms.flatMap((term, at) =>
    wordsOf(term.text).map((text) => ({ text, letters: withoutAccents(text), at })),
  );
}

/**
 * The words of a right answer whose accents were left out or mistaken.
 * @param {string} wording
 * @param {string} given The same letters, perhaps spaced otherwise.
 */
function wrongAccents(wording, given) {
  const terms = termsOf(wording);
  /** @param {string} text */
  const split = (text) => text.match(/\P{M}\p{M}*/gu) ?? [];
  const typed = split(wordsOf(given).join(""));
  const wrong = expectedWords(terms).filter(
    ({ text, at }) => typed.splice(0, split(text).length).join("") !== text && terms[at].mark !== "name",
  );
  return [...new Set(wrong.map(({ text }) => text))];
}

/**
 * Whether two words are alike enough for one to be a try at the other.
 * @param {string} one
 * @param {string} other
 */
function areAlike(one, other) {
  const shared = [...one].filter((letter) => other.includes(letter)).length;
  return one[0] === other[0] && shared >= 0.6 * Math.max(one.length, other.length);
}

/**
 * The cheapest way to turn a wording into the words given, by edit distance.
 * @param {string} wording
 * @param {string[]} given
 */
function compare(wording, given) {
  const terms = termsOf(wording);
  /** @typedef {{cost: number, differences: Difference[]}} Edits */
  /** @type {(edits: Edits, cost: number, difference: Difference) => Edits} */
  const plus = (edits, cost, difference) => ({
    cost: edits.cost + cost,
    differences: [...edits.differences, difference],
  });
  const letters = given.map(withoutAccents);
  /** @type {Edits[]} The best edits so far for each length of `given`. */
  let row = [{ cost: 0, differences: [] }];
  for (const [index, word] of given.entries()) row.push(plus(row[index], COST.added, { given: word }));
  for (const expected of expectedWords(terms)) {
    const next = [plus(row[0], COST.leftOut, { expected })];
    for (const [index, word] of given.entries()) {
      const isNear =
        areAlike(expected.letters, letters[index]) ||
        (NUMBER_IDS.has(expected.letters) && (NUMBER_IDS.has(letters[index]) || /^\d+$/.test(word)));
      const ways = [
        expected.letters === letters[index]
          ? row[index]
          : plus(row[index], isNear ? COST.nearlyRight : COST.changed, { expected, given: word }),
        plus(row[index + 1], COST.leftOut, { expected, after: word }),
        plus(next[index], COST.added, { given: word }),
      ];
      next.push(ways.reduce((best, way) => (way.cost < best.cost - 1e-9 ? way : best)));
    }
    row = next;
  }
  const { cost, differences } = row[given.length];
  // An unfinished sentence is no further from a long wording than from a short one.
  const unfinished =
    differences.length - 1 - differences.findLastIndex((each) => each.given || each.after !== given.at(-1));
  return { terms, differences, cost: cost - COST.leftOut * Math.max(0, unfinished - 1) };
}

/**
 * Compares with the wording that the pupil was most likely trying for.
 * @param {string[]} wordings
 * @param {string[]} given
 */
function compareWithNearest(wordings, given) {
  const letters = given.map(withoutAccents);
  const others = withWords(wordings).map(({ wording, words }) => {
    const added = letters.filter((word) => !words.includes(word)).length;
    return { wording, distance: added + COST.leftOut * Math.abs(words.length - letters.length) };
  });
  others.sort((one, other) => one.distance - other.distance);
  const withModel = compare(wordings[0], given);
  let nearest = withModel;
  for (const { wording } of others.slice(0, MOST_COMPARED_WORDINGS)) {
    const { cost, ...rest } = compare(wording, given);
    if (cost + COST.otherWording < nearest.cost) nearest = { ...rest, cost: cost + COST.otherWording };
  }
  const isMostlyWrong = 2 * nearest.differences.filter((each) => each.given).length > given.length;
  return isMostlyWrong ? withModel : nearest;
}

/** @param {string} word */
const quoted = (word) =>
  (word.length > LONGEST_QUOTATION ? `${word.slice(0, LONGEST_QUOTATION)}…` : word).replace("'", "’");

/**
 * @param {Entry} noun
 * @returns {Reason}
 */
function genderReason({ kind, french }) {
  const noun = french.split(" ")[1].replace(/,$/, "");
  return { kind: kind === "f" ? "feminine" : "masculine", params: { noun } };
}

/**
 * What one difference shows, and the id of the word that it is about.
 * @param {Difference} difference
 * @param {Term[]} terms
 * @param {Exercise} exercise
 * @returns {{reason: Reason, id?: string}}
 */
function diagnose({ expected, given, after }, terms, { wrongForms, entries }) {
  const params = { given: quoted(given ?? "") };
  if (!expected) return { reason: { kind: "extra", params } };
  const term = terms[expected.at];
  const entry = entryOf(terms, expected.at, entries);
  const number = numberIn(term);
  // « Une » and « cents » are forms of « un » and « cent ».
  const id = number ? NUMBER_IDS.get(expected.letters.replace(/^(un|vingt|cent)[es]$/, "$1")) : entry?.id;
  const isOne = /^une?$/.test(expected.text);
  if (given && /^\d+$/.test(given) && (number || isOne)) return { reason: { kind: "figures" } };

  const letters = withoutAccents(given ?? "");
  const mistake = mistakesWith(term, wrongForms).find(({ text }) =>
    wordsOf(withoutAccents(text)).includes(letters),
  );
  if (mistake?.kind === "gender" && entry && (isOne || !number))
    return { reason: genderReason(entry), id: entry.id };
  const isMisspelt = given && areAlike(expected.letters, letters) && !NUMBER_IDS.has(letters);
  const isOtherNumber = given ? mistake || !isMisspelt : wordsOf(term.text).includes(after ?? "");
  if (number && isOtherNumber) return { reason: { kind: "number", params: { value: number.value } }, id };
  if (!given)
    return { reason: after ? { kind: "missing", params: { after: quoted(after) } } : { kind: "start" }, id };

  const isVerb = entry?.kind === "verb" && letters.slice(0, 3) === expected.letters.slice(0, 3);
  const kind = mistake?.kind ?? (isVerb ? "verb" : isMisspelt ? "spelling" : "word");
  return { reason: { kind, params: { ...params, verb: entry?.french } }, id };
}

/**
 * Why a sentence that is none of the wordings is wrong.
 * @param {Exercise} exercise
 * @param {string[]} given
 * @returns {Marking}
 */
function findFault(exercise, given) {
  const letters = given.map(withoutAccents);
  /** @param {(words: string[]) => string} form */
  const isTaughtAs = (form) => {
    const own = form(letters);
    return withWords(exercise.wordings).some(({ words }) => form(words) === own);
  };
  if (isTaughtAs((words) => words.join("").replaceAll("'", "")))
    return { verdict: "wrong", reason: { kind: "elision" }, missed: [] };

  const { terms, differences } = compareWithNearest(exercise.wordings, given);
  // A changed word says more than one left out or added.
  const changed = differences.filter((each) => each.expected && each.given);
  const ordered = [...changed, ...differences.filter((each) => !changed.includes(each))];
  const faults = ordered.map((difference) => diagnose(difference, terms, exercise));
  // « Une dé » and « un case » together use the right words too, but their fault is not the order.
  const isMoved = faults.some(({ reason }) => ["extra", "word", "spelling"].includes(reason.kind));
  if (isMoved && isTaughtAs((words) => words.toSorted().join()))
    return { verdict: "wrong", reason: { kind: "order" }, missed: [] };
  const figures = faults.find(({ reason }) => reason.kind === "figures");
  if (figures) return { verdict: "unmarked", reason: figures.reason };
  const missed = [...new Set(faults.flatMap(({ id }) => id ?? []))].slice(0, MOST_MISSED_WORDS);
  return { verdict: "wrong", reason: faults[0].reason, missed };
}

/**
 * The wording that a text is, once case, spacing, punctuation, accents and the kind of apostrophe are forgiven.
 * @param {Exercise} exercise
 * @param {string} text
 */
export function wordingOf({ wordings }, text) {
  const letters = lettersOf(text);
  return withWords(wordings).find(({ words }) => words.join("") === letters)?.wording;
}

/**
 * @param {Exercise} exercise
 * @param {string} text
 * @returns {Marking}
 */
export function mark(exercise, text) {
  const given = wordsOf(text);
  if (given.length === 0) return { verdict: "unmarked", reason: { kind: "empty" } };
  const wording = wordingOf(exercise, text);
  return wording ? { verdict: "right", accents: wrongAccents(wording, text) } : findFault(exercise, given);
}

/**
 * The words that count as missed when the pupil asks to be shown the sentence.
 * @param {Exercise} exercise
 */
export function missedIfShown(exercise) {
  const marking = findFault(exercise, []);
  return marking.verdict === "wrong" ? marking.missed : [];
}
