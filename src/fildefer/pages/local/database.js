// The games kept on this device, one row each in IndexedDB. Python writes the rows: see site/local/rows.py.

import { Refusal } from "../lib/api.js";
import { hold, knownTables } from "../lib/keyring.js";
import { openDatabase, resultOf } from "../lib/storage.js";

/** @import {Summary} from "fildefer/tables" */

/**
 * @typedef {object} Row The fields that the page reads.
 * @property {string} id
 * @property {number} revision
 * @property {number} updated_at
 * @property {Summary} summary
 * @property {{hints: boolean}} progress
 * @property {object | null} owed The bot's turn or the verdict that the table waits for.
 * @property {{tokens: Record<string, string>, owner: string | null}} keys
 */

/** @typedef {Record<string, Row | null>} Rows By id, with null for a game that is not stored. */
/** @typedef {{id: string, row: Row | null}} Write Null deletes. */

/**
 * @typedef {object} Store
 * @property {(id: string) => Promise<Row | undefined>} get
 * @property {() => Promise<Row[]>} all
 * @property {() => Promise<unknown[]>} ids
 * @property {(write: Write) => unknown} write
 */

const NAME = "fildefer";
const STORE = "tables";
/** Before each try at a transaction. */
const PAUSES_MS = [0, 0, 200, 500];

/** @type {Promise<IDBDatabase> | null} */
let connection = null;
let hasConnected = false;
/** @type {string | null} The name of the error for which the database has never opened, so far. */
let outage = null;
/** @type {Map<string, Row>} The games played meanwhile. They are stored as soon as it opens. */
const unstored = new Map();
/** @type {Set<(id: string) => void>} */
const listeners = new Set();
const otherTabs = new BroadcastChannel("fildefer.tables");
otherTabs.onmessage = ({ data }) => announce(data);

/** @param {string[]} ids */
function announce(ids) {
  for (const id of ids) for (const listener of [...listeners]) listener(id);
}

async function connect() {
  const database = await openDatabase(NAME, STORE, "id");
  if (unstored.size > 0) {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    for (const row of unstored.values()) transaction.objectStore(STORE).put(row);
    await endOf(transaction);
    unstored.clear();
  }
  [hasConnected, outage] = [true, null];
  return database;
}

/** @param {IDBTransaction} transaction */
function endOf(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {(store: IDBObjectStore) => Store} */
const onDisk = (store) => ({
  get: (id) => resultOf(store.get(id)),
  all: () => resultOf(store.getAll()),
  ids: () => resultOf(store.getAllKeys()),
  write: ({ id, row }) => (row ? store.put(row) : store.delete(id)),
});

/** @type {(rows: Map<string, Row>) => Store} */
const inMemory = (rows) => ({
  get: async (id) => rows.get(id),
  all: async () => [...rows.values()],
  ids: async () => [...rows.keys()],
  write: ({ id, row }) => (row ? rows.set(id, row) : rows.delete(id)),
});

/**
 * Runs one transaction, and resolves once it is on the disk.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: Store) => Promise<Result>} work May await only requests to `store`.
 * @returns {Promise<Result>}
 */
async function transact(mode, work) {
  // Browsers close connections: when site data is cleared, and on iOS while the page is in the background.
  let failure = "";
  for (const pause of outage ? [0] : PAUSES_MS) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      connection ??= connect();
      const transaction = (await connection).transaction(STORE, mode, { durability: "strict" });
      return (await Promise.all([work(onDisk(transaction.objectStore(STORE))), endOf(transaction)]))[0];
    } catch (error) {
      failure = error instanceof Error ? error.name : "Error";
      connection = null;
      if (failure === "QuotaExceededError") throw new Refusal("storage_full");
      if (failure === "VersionError") throw new Refusal("game_from_newer_release");
    }
  }
  if (hasConnected) throw new Refusal("storage_failed");
  outage = failure;
  return work(inMemory(unstored));
}

/** Whether the disk may hold games that cannot be read just now. One that is forbidden holds none. */
function mayHideGames() {
  return outage !== null && (outage !== "SecurityError" || unstored.size === 0);
}

/**
 * @param {string[]} ids
 * @returns {Promise<Rows>}
 */
export async function readRows(ids) {
  if (ids.length === 0) return {};
  const rows = await transact("readonly", (store) => Promise.all(ids.map(store.get)));
  if (mayHideGames() && ids.some((id, index) => !rows[index] && knownTables().includes(id))) {
    throw new Refusal("storage_failed");
  }
  return Object.fromEntries(ids.map((id, index) => [id, rows[index] ?? null]));
}

/** @returns {Promise<Row[]>} Every game, or else a refusal. */
export async function readAllRows() {
  const rows = await transact("readonly", (store) => store.all());
  if (mayHideGames()) throw new Refusal("storage_failed");
  return rows;
}

/** Whether games are held only in memory. Known once one has been read or written. */
export function isStorageBlocked() {
  return outage !== null;
}

/** A row has a copy of its tokens, in case the keyring was full or blocked, or the tab closed too soon. */
export async function adoptStoredGames() {
  const known = new Set(knownTables());
  const ids = (await transact("readonly", (store) => store.ids())).map(String);
  const rows = await readRows(ids.filter((id) => !known.has(id)));
  for (const row of Object.values(rows)) if (row) hold(row.id, row.keys);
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
    const present = await Promise.all(writes.map(({ id }) => store.get(id)));
    if (writes.some(({ id }, index) => !Object.is(present[index]?.revision, read[id]?.revision)))
      return false;
    for (const write of writes) store.write(write);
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
