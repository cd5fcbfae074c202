// The tables that this browser knows, and the secrets that it holds for them.
// Each table is stored on its own, so that two tabs never overwrite each other's.

import { forget, keys, load, save } from "./storage.js";

/**
 * @typedef {object} Keys
 * @property {Record<string, string>} tokens By seat.
 * @property {string | null} owner
 * @property {number} seen When the table was last opened, in milliseconds since 1970.
 * @property {{seat: number, version: number, moves: string[], request_id: string} | null} unsent
 */

const PREFIX = "table.";

/**
 * @param {string} id
 * @returns {Keys}
 */
export function keysOf(id) {
  return { tokens: {}, owner: null, seen: 0, unsent: null, ...load(PREFIX + id, {}) };
}

/**
 * Adds to what is held for a table.
 * @param {string} id
 * @param {Partial<Keys>} [more]
 * @returns {boolean} False if the browser will have forgotten it once the tab is closed.
 */
export function hold(id, more = {}) {
  const held = keysOf(id);
  return save(PREFIX + id, {
    ...held,
    ...more,
    tokens: { ...held.tokens, ...more.tokens },
    seen: Date.now(),
  });
}

/**
 * @param {string} id
 * @param {string} dead A seat's token that the server no longer honours.
 */
export function discardToken(id, dead) {
  const held = keysOf(id);
  const living = Object.entries(held.tokens).filter(([, token]) => token !== dead);
  save(PREFIX + id, { ...held, tokens: Object.fromEntries(living) });
}

/** @param {string} id */
export function release(id) {
  forget(PREFIX + id);
}

/** The most recently opened first. */
export function knownTables() {
  const ids = keys(PREFIX).map((key) => key.slice(PREFIX.length));
  const seen = new Map(ids.map((id) => [id, keysOf(id).seen]));
  return ids.sort((one, other) => (seen.get(other) ?? 0) - (seen.get(one) ?? 0));
}

/**
 * Keeps a new table's secrets and goes to it.
 * @param {{id: string, tokens: (string | null)[], owner_token: string}} created
 */
export function enterTable({ id, tokens, owner_token }) {
  const held = tokens.flatMap((token, seat) => (token ? [[seat, token]] : []));
  hold(id, { tokens: Object.fromEntries(held), owner: owner_token });
  location.hash = `#/table/${id}`;
}
