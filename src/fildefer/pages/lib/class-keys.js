// The classes that this browser teaches or has joined, and its secrets for them.

import { forget, keys, load, save } from "./storage.js";

/**
 * @typedef {object} ClassKeys
 * @property {string | null} teacher
 * @property {string | null} offered A teacher's secret from a link, which the server has yet to confirm.
 * @property {string} [successor] The secret that the teacher has asked to replace theirs with.
 * @property {string | null} pupil The token that this browser used last.
 * @property {string[]} others The tokens of the pupils who have used this browser, the latest first.
 * @property {boolean} [has_saved_link] The teacher has the secret link elsewhere. False once it is replaced.
 * @property {string} code
 * @property {number} expires_at In seconds since 1970. Zero for a class that is no longer listed.
 */

const PREFIX = "class.";
const MOST_PUPILS = 12;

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

/**
 * Offers a pupil's place to them whenever they next have this browser.
 * @param {string} id
 * @param {string} token
 */
export function keepPupil(id, token) {
  remember(id, { others: [...new Set([token, ...keysOfClass(id).others])].slice(0, MOST_PUPILS) });
}

/** Those that have not been found erased, the longest-lived first. */
export function knownClasses() {
  return keys(PREFIX)
    .map((key) => key.slice(PREFIX.length))
    .map((id) => ({ id, ...keysOfClass(id) }))
    .filter((known) => known.expires_at > 0)
    .sort((one, other) => other.expires_at - one.expires_at);
}

/** @param {string} code */
export function spacedCode(code) {
  return `${code.slice(0, 3)}\u00a0${code.slice(3)}`;
}
