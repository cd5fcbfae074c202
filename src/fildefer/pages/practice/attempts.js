// How far a player has got with one prompt, and what that counts for. Nothing here touches the page.

/** @import {Marking, Reason} from "./marking.js" */
/** @import {PracticeStep} from "./steps.js" */

/**
 * All that is needed to show a prompt again after a reload or a pause.
 * @typedef {object} Attempt
 * @property {string} id That of its answer: the table, the ply and the seat.
 * @property {string} learner
 * @property {string} position Tells this position from another that has the same ply.
 * @property {string[]} moves
 * @property {PracticeStep} step
 * @property {string} sentence The model.
 * @property {string[]} due The words that were due when it began, which decide its wrong choices.
 * @property {boolean} isOpen False once the player has gone back to the board.
 * @property {boolean} knowsOfTakeback One had been asked for before the move was chosen.
 * @property {"asking" | "shown" | "right"} phase
 * @property {string[]} misses What was given wrongly.
 * @property {string} typed
 * @property {number[]} laid The tiles taken, in order.
 * @property {Reason | null} reason
 * @property {string[]} accents The words of a right answer whose accents need attention.
 */
/**
 * What is reported of a sentence. It is made at the first try, and never changed.
 * @typedef {object} Answer
 * @property {string} id
 * @property {PracticeStep} step
 * @property {boolean | null} is_right Null for reading aloud, which nobody marks.
 * @property {string[]} missed Catalogue keys.
 */
/** How many more times each missed word must be given rightly, by id. @typedef {Record<string, number>} DueWords */

const MISSES_BEFORE_SHOWING = 2;
const RIGHT_ANSWERS_TO_CLEAR = 2;

/**
 * Choosing the same move again goes on from where the player was.
 * @param {Pick<Attempt, "id" | "learner" | "position" | "moves" | "step" | "sentence" | "due" | "knowsOfTakeback">} asked
 * @param {Attempt | null} last
 * @returns {Attempt}
 */
export function begin(asked, last) {
  const fields = /** @type {const} */ (["id", "learner", "position", "step", "sentence"]);
  if (last && fields.every((field) => last[field] === asked[field]))
    return { ...last, ...asked, due: last.due, isOpen: true };
  return {
    ...asked,
    isOpen: true,
    phase: "asking",
    misses: [],
    typed: "",
    laid: [],
    reason: null,
    accents: [],
  };
}

/**
 * What decides the order of its choices and tiles.
 * @param {Attempt} attempt
 */
export function seedOf({ id, sentence }) {
  return `${id} ${sentence}`;
}

/**
 * The same wrong answer twice, as from a double press, is one miss.
 * @param {Attempt} attempt
 * @param {string} given
 * @param {Marking} marking
 * @returns {Attempt}
 */
export function afterTry(attempt, given, marking) {
  if (marking.verdict === "right")
    return { ...attempt, phase: "right", reason: null, accents: marking.accents };
  const misses = marking.verdict === "wrong" ? [...new Set([...attempt.misses, given])] : attempt.misses;
  const phase = misses.length < MISSES_BEFORE_SHOWING ? "asking" : "shown";
  return { ...attempt, misses, phase, reason: marking.reason };
}

/**
 * @param {DueWords} due
 * @param {Answer} answer
 * @param {string[]} used The ids of the words in its sentence.
 * @returns {DueWords}
 */
export function dueAfter(due, { is_right: isRight, missed }, used) {
  const left = Object.entries(due).map(([id, times]) => [
    id,
    isRight && used.includes(id) ? times - 1 : times,
  ]);
  return { ...Object.fromEntries(left.filter(([, times]) => Number(times) > 0)), ...allDue(missed) };
}

/**
 * @param {string[]} ids
 * @returns {DueWords}
 */
export function allDue(ids) {
  return Object.fromEntries(ids.map((id) => [id, RIGHT_ANSWERS_TO_CLEAR]));
}

/**
 * One player's figures. The words missed are in pairs with how often, the most often first.
 * @param {Answer[]} answers
 */
export function totalsOf(answers) {
  /** @type {Map<string, number>} */
  const times = new Map();
  for (const id of answers.flatMap(({ missed }) => missed)) times.set(id, (times.get(id) ?? 0) + 1);
  return {
    sentences: answers.length,
    marked: answers.filter((answer) => answer.is_right !== null).length,
    right: answers.filter((answer) => answer.is_right).length,
    missed: [...times].sort((one, other) => other[1] - one[1]),
  };
}
