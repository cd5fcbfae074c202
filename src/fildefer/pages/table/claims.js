// Finding out which seats some tokens open, and storing them.

/** @import {View} from "../lib/types.js" */
import { hold, keysOf } from "../lib/keyring.js";
import { identify } from "./requests.js";

/**
 * Stores those of the tokens that the table knows.
 * @param {string} id
 * @param {string[]} tokens
 * @returns {Promise<boolean>} Whether it knows them all.
 */
export async function claimSeats(id, tokens) {
  const identities = await Promise.all(tokens.map((token) => identify(id, token)));
  for (const [index, identity] of identities.entries()) {
    const token = tokens[index];
    if (identity?.is_owner) hold(id, { owner: token });
    if (identity && identity.seat !== null) hold(id, { tokens: { [identity.seat]: token } });
  }
  return identities.every(Boolean);
}

/**
 * A rematch keeps the tokens of the game before it, however its players come to it.
 * @param {View} view
 */
export async function claimEarlierSeats({ id, earlier }) {
  /** @param {string} table */
  const seatTokens = (table) => Object.values(keysOf(table).tokens);
  const seats = seatTokens(id).length > 0 ? [] : earlier.map(seatTokens).find((held) => held.length > 0);
  const owner = keysOf(id).owner ? null : earlier.map((table) => keysOf(table).owner).find(Boolean);
  await claimSeats(id, [...(seats ?? []), ...(owner ? [owner] : [])]);
}

/**
 * Looks for a seat that was asked for, and whose answer never came.
 * @param {string} id
 * @returns {Promise<boolean>} Whether there was one.
 */
export async function claimPendingSeat(id) {
  const { joining } = keysOf(id);
  if (!joining || !(await claimSeats(id, [joining]))) return false;
  hold(id, { joining: null });
  return true;
}
