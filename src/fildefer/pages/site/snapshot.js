// Keeps a snapshot of Python's memory on the device. Restoring it is several times quicker than starting.
//
// It is made here and not downloaded, since it would add half to the download. It is only a cache: whatever
// goes wrong, Python starts the slow way.

import { release } from "./release.js";

const STORE = "snapshots";
/** Several sites may share one host. */
const SITE = new URL(".", document.baseURI).pathname;
const MADE_FROM = ["wasm", "library", "games"].map((name) => release.files[name].path).join();
const PATIENCE_MS = 3000;

/** @type {Promise<Blob | null> | null} */
let current = null;

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE_MS);
  });
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>} The request's result, or null if storage is blocked, full or slow.
 */
async function inStore(mode, use) {
  try {
    const opening = indexedDB.open("fildefer-snapshots");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    /** @type {IDBDatabase} */
    const database = await resultOf(opening);
    return await resultOf(use(database.transaction(STORE, mode).objectStore(STORE))).finally(() =>
      database.close(),
    );
  } catch {
    return null;
  }
}

/** The snapshot for this release's Python, compressed, if there is one. */
export function savedSnapshot() {
  current ??= inStore("readonly", (store) => store.get(SITE)).then((saved) =>
    saved?.madeFrom === MADE_FROM ? new Blob([saved.memory]) : null,
  );
  return current;
}

/** @param {ArrayBuffer} memory Compressed. Not a Blob, which Safari's private windows cannot store. */
export function saveSnapshot(memory) {
  current = Promise.resolve(new Blob([memory]));
  inStore("readwrite", (store) => store.put({ madeFrom: MADE_FROM, memory }, SITE));
}

/** For one that could not be restored. The next start makes another. */
export function distrustSnapshot() {
  current = Promise.resolve(null);
}
