// The classes that this browser teaches or has joined, and its secrets for them.

import { forget, keys, load, save } from "../lib/storage.js";

/**
 * @typedef {object} ClassKeys
 * @property {string | null} teacher
 * @property {string | null} offered A teacher's secret from a link, which the server has yet to confirm.
 * @property {string | null} pupil
 * @property {string[]} others The tokens of other pupils who have used this browser, the latest first.
 * @property {boolean} [has_saved_link] The teacher has saved the secret link.
 * @property {boolean} [must_save_link] They opened a long class here, so its page waits for that.
 * @property {string} code
 * @property {number} expires_at In seconds since 1970. A class is listed until then.
 */

const PREFIX = "class.";
const MOST_OTHERS = 8;

/**
 * @param {string} id
 * @returns {ClassKeys}
 */
export function keysOfClass(id) {
  /** @type {ClassKeys} */
  const none = { teacher: null, offered: null, pupil: null, others: [], code: "", expires_at: 0 };
  return load(PREFIX + id, none);
}

/**
 * @param {string} id
 * @param {Partial<ClassKeys>} more
 * @returns {boolean} False if the browser will have forgotten it once the tab is closed.
 */
export function remember(id, more) {
  return save(PREFIX + id, { ...keysOfClass(id), ...more });
}

/** @param {string} id */
export function forgetClass(id) {
  forget(PREFIX + id);
}

/**
 * Takes a class off the list but keeps its secrets, in case the server was wrong about its being gone.
 * @param {string} id
 */
export function unlistClass(id) {
  if (keysOfClass(id).expires_at) remember(id, { expires_at: 0 });
}

/** Made in the browser, so that a retried join finds the same pupil. */
export function newPupilToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Makes `pupil` this browser's token in the class.
 * @param {string} id
 * @param {string} pupil
 * @param {string} [earlier] The token that it replaces, if a pupil may want it back.
 */
export function rememberPupil(id, pupil, earlier) {
  const others = [earlier ?? pupil, ...keysOfClass(id).others].filter((token) => token !== pupil);
  remember(id, { pupil, others: others.slice(0, MOST_OTHERS) });
}

/** Those that have not expired, the longest-lived first. */
export function knownClasses() {
  return keys(PREFIX)
    .map((key) => key.slice(PREFIX.length))
    .map((id) => ({ id, ...keysOfClass(id) }))
    .filter((known) => known.expires_at * 1000 > Date.now())
    .sort((one, other) => other.expires_at - one.expires_at);
}
