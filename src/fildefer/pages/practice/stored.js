// What the device keeps of practice. Each change reads the store afresh, since another tab may have written.

/** @import {FrenchData, StepOrNone, WordListData} from "fildefer/french" */
/** @import {OlderAnswer} from "fildefer/tables" */
/** @import {Attempt} from "./dialog.js" */
import { Refusal } from "../lib/api.js";
import { knownTables } from "../lib/keyring.js";
import { askToKeepStorage, forget, keys, load, save } from "../lib/storage.js";

/**
 * What follows a name from game to game, outside a class.
 * @typedef {object} Learner
 * @property {Record<string, number> | null} due The words that they missed. Null for someone new to this device.
 * @property {StepOrNone | null} own_step
 * @property {StepOrNone | null} [step] As release 1.0 kept it, with null for none.
 */
/**
 * Where word lists are kept.
 * @typedef {object} Shelf
 * @property {() => Promise<WordListData[]>} load
 * @property {(words: WordListData) => Promise<void>} save
 * @property {(id: string) => Promise<void>} remove
 */

const PROMPT = "practice.prompt.";
const LEARNER = "practice.learner.name.";
const LIST = "practice.list.";
const OLDER_ANSWERS = "practice.table.";

/** @type {FrenchData} */
export const NO_FRENCH = {
  source: "move",
  step: "none",
  per_move: 1,
  goal: 0,
  words: null,
  direction: "to_french",
};

/**
 * The French of this device's next game. Release 1.0 kept a switch and a step.
 * @returns {FrenchData}
 */
export function loadUsualFrench() {
  const step = isOnForEveryGame() ? load("practice.usual_step", NO_FRENCH.step) : "none";
  const french = load("practice.french", { ...NO_FRENCH, step });
  const words = french.words && loadLists().find(({ id }) => id === french.words?.id);
  return words || french.source !== "list"
    ? { ...french, words: words ?? null }
    : { ...french, source: "move", words: null };
}

/** @param {FrenchData} french */
export function saveUsualFrench(french) {
  save("practice.french", { ...french, words: french.words && { id: french.words.id } });
  forget("say_aloud");
}

/** Whether release 1.0's switch is still on. It also applies to games that are under way. */
export function isOnForEveryGame() {
  return load("say_aloud", false);
}

/**
 * @param {string} table
 * @returns {Attempt | null}
 */
export function loadAttempt(table) {
  const attempt = load(PROMPT + table, /** @type {Attempt | null} */ (null));
  return attempt?.prompt?.key ? attempt : null;
}

/**
 * @param {string} table
 * @param {Attempt | null} attempt
 */
export function saveAttempt(table, attempt) {
  if (attempt) save(PROMPT + table, attempt);
  else forget(PROMPT + table);
}

/**
 * @param {string | null} name
 * @returns {Learner}
 */
export function loadLearner(name) {
  const { step, ...kept } = load(
    LEARNER + (name ?? "").toLowerCase(),
    /** @type {Learner} */ ({ due: null, own_step: null }),
  );
  return step === undefined ? kept : { ...kept, own_step: step ?? "none" };
}

/**
 * @param {string | null} name
 * @param {Partial<Learner>} change
 */
export function saveLearner(name, change) {
  save(LEARNER + (name ?? "").toLowerCase(), { ...loadLearner(name), ...change, changed_at: Date.now() });
}

/**
 * The answers that release 1.0 kept in the browser.
 * @param {string} table
 * @returns {OlderAnswer[]}
 */
export function loadOlderAnswers(table) {
  const { answers } = load(OLDER_ANSWERS + table, { answers: /** @type {OlderAnswer[]} */ ([]) });
  return answers.map(({ holder, step, is_right, missed, sentence, at }) => ({
    holder,
    step,
    is_right,
    missed,
    sentence,
    at,
  }));
}

/** Forgets what was kept for tables that this browser no longer knows. */
export function forgetGoneTables() {
  const known = new Set(knownTables());
  for (const start of [PROMPT, OLDER_ANSWERS])
    for (const key of keys(start)) if (!known.has(key.slice(start.length))) forget(key);
}

/** @returns {WordListData[]} */
function loadLists() {
  const lists = keys(LIST).map((key) => load(key, { id: "", name: "", items: [], changed_at: 0 }));
  return lists.filter(({ items }) => items.length > 0);
}

/** @type {Shelf} */
export const deviceShelf = {
  load: async () => loadLists(),
  async save(words) {
    if (!save(LIST + words.id, words)) throw new Refusal("storage_full");
    askToKeepStorage();
  },
  async remove(id) {
    // A mark is left, so that an older backup does not bring the list back.
    save(LIST + id, { id, changed_at: Date.now(), is_deleted: true });
  },
};
