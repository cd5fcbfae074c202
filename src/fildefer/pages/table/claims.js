// Finding out which seats some tokens open, storing them, and giving a table up.

/** @import {View} from "../lib/types.js" */
import { Refusal } from "../lib/api.js";
import { askTable, hold, keysOf, release } from "../lib/keyring.js";
import { t } from "../lib/text.js";
import { confirmDialog } from "../ui/dialog.js";

/** Whose a token is; null if the table does not know it. @param {string} id @param {string} token */
export const identify = (id, token) =>
  askTable("GET ui/tables/{table_id}/me", id, {}, { token }).catch((error) => {
    if (error.status !== 403) throw error;
    return null;
  });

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

/**
 * Deletes a table that this browser created, or forgets another's, after asking.
 * @param {string} id
 * @returns {Promise<boolean>} Whether it was removed.
 */
export async function removeTable(id) {
  const topic = keysOf(id).owner ? "delete" : "forget";
  const question = { title: t(`${topic}.title`), text: t(`${topic}.text`), action: t(`${topic}.action`) };
  if (!(await confirmDialog(question))) return false;
  await dropTable(id);
  return true;
}

/** @param {string} id */
export async function dropTable(id) {
  const { owner } = keysOf(id);
  try {
    if (owner) await askTable("DELETE ui/tables/{table_id}", id, {}, { token: owner });
  } catch (error) {
    // Another tab, or a request whose answer was lost, may have deleted it already.
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
  release(id);
}
