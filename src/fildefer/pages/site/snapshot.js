// Keeps a snapshot of Python's memory on the device. Restoring it is several times quicker than starting.
//
// It is made here and not downloaded, since it would add half to the download. It is only a cache: whatever
// goes wrong, Python starts the slow way.

import { openDatabase, resultOf } from "../lib/storage.js";
import { release } from "./release.js";

const STORE = "snapshots";
/** Several sites may share one host. */
const SITE = new URL(".", document.baseURI).pathname;
const MADE_FROM = ["wasm", "library", "games"].map((name) => release.files[name].path).join();
const PATIENCE_MS = 3000;

/** @type {Promise<Blob | null> | null} */
let current = null;

/**
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>} The request's result, or null if storage is blocked, full or slow.
 */
function useStore(use) {
  const using = openDatabase("fildefer-snapshots", STORE).then((database) =>
    resultOf(use(database.transaction(STORE, "readwrite").objectStore(STORE))).finally(() =>
      database.close(),
    ),
  );
  return Promise.race([using, new Promise((_, reject) => setTimeout(reject, PATIENCE_MS))]).catch(() => null);
}

/** The snapshot for this release's Python, compressed, if there is one. */
export function loadSnapshot() {
  current ??= useStore((store) => store.get(SITE)).then((saved) =>
    saved?.madeFrom === MADE_FROM ? new Blob([saved.memory]) : null,
  );
  return current;
}

/**
 * @param {ArrayBuffer | null} memory Compressed. Not a Blob, which Safari's private windows cannot store. Null
 *   is for a snapshot that could not be restored: the next start makes another.
 */
export function saveSnapshot(memory) {
  current = Promise.resolve(memory && new Blob([memory]));
  if (memory) useStore((store) => store.put({ madeFrom: MADE_FROM, memory }, SITE));
}
