// What the device keeps of practice. Each change reads the store afresh, since another tab may have written.

/** @import {Answer, Attempt, DueWords} from "./attempts.js" */
/** @import {PracticeStep} from "./steps.js" */
import { knownTables } from "../lib/keyring.js";
import { forget, keys, load, save } from "../lib/storage.js";

/**
 * `holder` is the id of who held the seat, and `at` is in milliseconds since 1970.
 * @typedef {Answer & {learner: string, holder: number, sentence: string, at: number}} KeptAnswer
 */
/** @typedef {{answers: KeptAnswer[], attempt: Attempt | null}} TablePractice */
/**
 * @typedef {object} Learner
 * @property {DueWords | null} due Null for someone new to this device.
 * @property {Answer[]} unsent
 * @property {PracticeStep | null} [step] Their own choice, outside a class.
 */

const TABLE = "practice.table.";
const LEARNER = "practice.learner.";

/**
 * @param {string} id
 * @returns {TablePractice}
 */
export function practiceAt(id) {
  return load(TABLE + id, /** @type {TablePractice} */ ({ answers: [], attempt: null }));
}

/**
 * @param {string} id
 * @param {Partial<TablePractice>} change
 */
export function keepPractice(id, change) {
  save(TABLE + id, { ...practiceAt(id), ...change });
}

/**
 * @param {string} name
 * @returns {Learner}
 */
export function learnerCalled(name) {
  return load(LEARNER + name, /** @type {Learner} */ ({ due: null, unsent: [] }));
}

/**
 * @param {string} name
 * @param {Partial<Learner>} change
 */
export function keepLearner(name, change) {
  save(LEARNER + name, { ...learnerCalled(name), ...change });
}

/** Forgets the answers given at tables that this browser no longer knows. */
export function forgetGoneTables() {
  const known = new Set(knownTables().map((id) => TABLE + id));
  for (const key of keys(TABLE)) if (!known.has(key)) forget(key);
}
