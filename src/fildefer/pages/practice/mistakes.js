// The mistakes that learners make with a term. They supply the wrong choices, and name the fault in a miss.

/** @import {Term} from "./words.js" */
import { inFrenchWords } from "./numbers.js";
import { numberIn } from "./words.js";

/** @typedef {"number" | "gender" | "plural" | "agreement" | "verb" | "elision" | "word"} MistakeKind */
/** @typedef {{kind: MistakeKind, text: string}} Mistake */
/** A game's wrong forms, by kind and then by the right form. @typedef {Partial<Record<MistakeKind, Forms>>} WrongForms */
/** @typedef {Record<string, string[]>} Forms */

/** @type {Forms} */
const OTHER_GENDER = {
  un: ["une"],
  une: ["un"],
  "d’une": ["d’un"],
  le: ["la"],
  du: ["de la"],
  mon: ["ma"],
  aucun: ["aucune"],
  aucune: ["aucun"],
  Elle: ["Il"],
};

/** Numbers that look or sound alike, or are neighbours in counting. */
const CONFUSED_NUMBERS = [
  [2, 10, 12],
  [3, 13, 30],
  [4, 14, 40],
  [5, 15, 50],
  [6, 16, 60],
  [4, 5],
  [6, 7],
  [6, 10],
  [7, 8, 9],
  [11, 12],
  [13, 16],
];

/**
 * Other numbers that take the same plural, so that the number is the only fault.
 * @param {number} value
 */
function confusedWith(value) {
  if (value < 2) return [];
  const alike = CONFUSED_NUMBERS.filter((group) => group.includes(value)).flat();
  return (alike.length > 0 ? alike : [value - 10, value + 1, value + 10]).filter((other) => other !== value);
}

/**
 * @param {Term} term
 * @param {WrongForms} wrongForms
 * @param {number[]} [arguable] Numbers that could be defended for this move, and so are never called wrong.
 * @returns {Mistake[]}
 */
export function mistakesWith(term, wrongForms, arguable = []) {
  const { text, mark } = term;
  const number = numberIn(term);
  if (number) {
    const { value, gender } = number;
    const others = confusedWith(value).filter((other) => !arguable.includes(other));
    /** @type {Mistake[]} */
    const mistakes = others.map((other) => ({ kind: "number", text: inFrenchWords(other, gender) }));
    const otherGender = inFrenchWords(value, gender === "f" ? "m" : "f");
    return otherGender === text ? mistakes : [...mistakes, { kind: "gender", text: otherGender }];
  }
  if (mark === "name") return [];
  const kinds = /** @type {[MistakeKind, Forms][]} */ (
    Object.entries({ gender: OTHER_GENDER, ...wrongForms })
  );
  return kinds.flatMap(([kind, forms]) => (forms[text] ?? []).map((wrong) => ({ kind, text: wrong })));
}
