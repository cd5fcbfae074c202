// The requests about a table or a record that are made with no session.

/** @import {GameRecord} from "fildefer/tables" */
import { Refusal, request } from "../lib/api.js";
import { keysOf, readerOf, release } from "../lib/keyring.js";
import { t } from "../lib/text.js";
import { confirmDialog } from "../ui/dialog.js";

/** How long a request that needs no thinking may go unanswered before it counts as lost. */
export const TIMEOUT_MS = 10_000;
const timeout = TIMEOUT_MS;

/** @param {string} table_id @param {AbortSignal} signal @param {number} [timeout] */
export const getHistory = (table_id, signal, timeout) =>
  request("GET ui/tables/{table_id}/history", { table_id }, { token: readerOf(table_id), signal, timeout });

/** @param {string} table_id @param {number} since @param {number} until */
export const getScenes = (table_id, since, until) =>
  request(
    "GET ui/tables/{table_id}/scenes",
    { table_id, since, until },
    { token: readerOf(table_id), timeout },
  );

/** @param {string} table_id @param {AbortSignal} signal */
export const pollReview = (table_id, signal) =>
  request(
    "GET ui/tables/{table_id}/review",
    { table_id, progress: true },
    { token: readerOf(table_id), signal },
  );

/** @param {string} table_id */
export const getRecord = (table_id) =>
  request("GET api/tables/{table_id}/record", { table_id }, { token: readerOf(table_id), timeout });

/** @param {string[]} ids @param {AbortSignal} signal */
export function getSummaries(ids, signal) {
  const tokens = Object.fromEntries(ids.map((id) => [id, readerOf(id) ?? ""]));
  return request("POST ui/tables/summaries", { ids, tokens }, { signal, timeout: 3 * timeout });
}

/** @param {string} typed */
export const lookUpCode = (typed) => request("GET ui/codes/{typed}", { typed }, { timeout });

/** @param {string} fragment */
export const getLink = (fragment) => request("POST ui/link", { fragment }, { timeout });

/** Whose a token is; null if the table does not know it. @param {string} table_id @param {string} token */
export const identify = (table_id, token) =>
  request("GET ui/tables/{table_id}/me", { table_id }, { token, timeout }).catch((error) => {
    if (error.status !== 403) throw error;
    return null;
  });

/** @param {string} table_id @param {string | null} token */
export const postRematch = (table_id, token) =>
  request("POST ui/tables/{table_id}/rematch", { table_id }, { token, timeout });

/** @param {string} table_id @param {string | null} token @param {number} version @param {AbortSignal} signal */
export const postHint = (table_id, token, version, signal) =>
  request("POST ui/tables/{table_id}/hint", { table_id, version }, { token, signal });

/**
 * Deletes a table that this browser created, or forgets another's, after asking.
 * @param {string} id
 * @returns {Promise<boolean>} Whether it was removed.
 */
export async function removeTable(id) {
  const { owner } = keysOf(id);
  const topic = owner ? "delete" : "forget";
  const question = { title: t(`${topic}.title`), text: t(`${topic}.text`), action: t(`${topic}.action`) };
  if (!(await confirmDialog(question))) return false;
  try {
    if (owner) await request("DELETE ui/tables/{table_id}", { table_id: id }, { token: owner, timeout });
  } catch (error) {
    // Another tab, or a request whose answer was lost, may have deleted it already.
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
  release(id);
  return true;
}

/** @param {object} record @param {AbortSignal} signal */
export const replay = (record, signal) => request("POST ui/replay", { record }, { signal });

/** @param {GameRecord} record @param {number} since @param {number} until */
export const replayScenes = (record, since, until) => request("POST ui/scenes", { record, since, until });

/** @param {GameRecord} record @param {AbortSignal} signal */
export const pollRecordReview = (record, signal) =>
  request("POST ui/review", { record, progress: true }, { signal });
