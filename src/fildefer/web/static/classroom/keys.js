// The classes that this browser teaches or has joined, and its secrets for them.

import { forget, keys, load, save } from "../lib/storage.js";

/**
 * @typedef {object} ClassKeys
 * @property {string | null} teacher
 * @property {string | null} offered A teacher's secret from a link, which the server has yet to confirm.
 * @property {string | null} pupil
 * @property {string} code
 * @property {number} expires_at In seconds since 1970.
 */

const PREFIX = "class.";

/**
 * @param {string} id
 * @returns {ClassKeys}
 */
export function keysOfClass(id) {
  return { teacher: null, offered: null, pupil: null, code: "", expires_at: 0, ...load(PREFIX + id, {}) };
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

/** @param {string} id */
export function deviceToken(id) {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  const pupil =
    keysOfClass(id).pupil ?? [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  remember(id, { pupil });
  return pupil;
}

/** Those that have not expired, the longest-lived first. */
export function knownClasses() {
  return keys(PREFIX)
    .map((key) => key.slice(PREFIX.length))
    .map((id) => ({ id, ...keysOfClass(id) }))
    .filter((known) => known.expires_at * 1000 > Date.now())
    .sort((one, other) => other.expires_at - one.expires_at);
}
