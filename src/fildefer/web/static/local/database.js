// The games kept on this device, one row each in IndexedDB. Python writes the rows: see site/local/rows.py.

/** @import {Summary} from "../table/protocol.js" */
import { Refusal } from "../lib/api.js";

/**
 * @typedef {object} Row The fields that the page reads.
 * @property {string} id
 * @property {number} revision
 * @property {number} updated_at
 * @property {Summary} summary
 * @property {object | null} owed The bot's turn or the verdict that the table waits for.
 * @property {{tokens: Record<string, string>, owner: string | null}} keys
 */

/** @typedef {Record<string, Row | null>} Rows By id, with null for a game that is not stored. */
/** @typedef {{id: string, row: Row | null}} Write Null deletes. */

const NAME = "fildefer";
const VERSION = 1;
const STORE = "tables";

/** @type {Promise<IDBDatabase> | null} */
let connection = null;
/** @type {Set<(id: string) => void>} */
const listeners = new Set();
const otherTabs = new BroadcastChannel("fildefer.tables");
otherTabs.onmessage = ({ data }) => announce(data);

/** @param {string[]} ids */
function announce(ids) {
  for (const id of ids) for (const listener of [...listeners]) listener(id);
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  const database = await resultOf(request);
  // A newer release in another tab cannot upgrade the database while it is open here.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Runs one transaction, and resolves once it is on the disk.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<Result>} work May await only requests to `store`.
 * @returns {Promise<Result>}
 */
async function transact(mode, work) {
  // Browsers close connections: when site data is cleared, and on iOS while the page is in the background.
  for (let isRetry = false; ; isRetry = true) {
    try {
      connection ??= connect();
      const transaction = (await connection).transaction(STORE, mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return (await Promise.all([work(transaction.objectStore(STORE)), ended]))[0];
    } catch (error) {
      const name = error instanceof Error && error.name;
      if (name === "QuotaExceededError") throw new Refusal("storage_full");
      if (name === "VersionError") throw new Refusal("game_from_newer_release");
      connection = null;
      if (isRetry) throw new Refusal("storage_blocked");
    }
  }
}

/**
 * @param {string[]} ids
 * @returns {Promise<Rows>}
 */
export async function readRows(ids) {
  if (ids.length === 0) return {};
  const rows = await transact("readonly", (store) => Promise.all(ids.map((id) => resultOf(store.get(id)))));
  return Object.fromEntries(ids.map((id, index) => [id, rows[index] ?? null]));
}

/** @returns {Promise<Row[]>} */
export function readAllRows() {
  return transact("readonly", (store) => resultOf(store.getAll()));
}

export async function storedIds() {
  return (await transact("readonly", (store) => resultOf(store.getAllKeys()))).map(String);
}

/**
 * Compare-and-swap: stores all the writes, unless another tab has changed one of their rows since it was read.
 * @param {Write[]} writes
 * @param {Rows} read
 * @returns {Promise<boolean>} Whether they were stored.
 */
export async function writeRows(writes, read) {
  if (writes.length === 0) return true;
  const isStored = await transact("readwrite", async (store) => {
    const present = await Promise.all(writes.map(({ id }) => resultOf(store.get(id))));
    if (writes.some(({ id }, index) => !Object.is(present[index]?.revision, read[id]?.revision)))
      return false;
    for (const { id, row } of writes) row ? store.put(row) : store.delete(id);
    return true;
  });
  if (isStored) {
    const ids = writes.map(({ id }) => id);
    otherTabs.postMessage(ids);
    announce(ids);
  }
  return isStored;
}

/**
 * @param {(id: string) => void} listener Called when any tab has stored or deleted a game.
 * @param {AbortSignal} signal
 */
export function onRowChange(listener, signal) {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}
