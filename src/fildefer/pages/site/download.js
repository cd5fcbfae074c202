// Fetches Python's parts, once each, and tries again for as long as the network or the host fails.

import { backOff, reloadIfOutdated } from "./offline.js";
import { ownServiceWorker, release } from "./release.js";
import { showStatus } from "./status.js";

/** What a first turn needs. */
export const FIRST_PARTS = ["loader", "glue", "wasm", "library", "games"];
/** Each may import those before it. */
const LATER_PARTS = ["more-games", "more-library", "numpy"];
const STALLED_MS = 20_000;

/** @type {Map<string, Promise<Blob>>} */
const downloads = new Map();
/** @type {Record<string, number>} */
const received = {};
/** @type {Set<string>} The parts that somebody waits for. Only these are shown arriving. */
const awaited = new Set();
/** @type {Map<string, number>} By part, the host's status at its last failure, or 0 if the network failed. */
const failures = new Map();

/** The first screen's files go first, unless everything is on the device already. */
const firstScreen = new Promise((resolve) => {
  if (ownServiceWorker()) resolve(null);
  const observer = new MutationObserver(() => resolve(observer.disconnect()));
  observer.observe(/** @type {HTMLElement} */ (document.querySelector("main")), { childList: true });
});

/**
 * One part, compressed. It stays in memory, so that restarting a worker needs no network.
 * @param {string} name
 */
function fetchOnce(name) {
  const started = downloads.get(name) ?? firstScreen.then(() => keepTrying(name));
  downloads.set(name, started);
  return started;
}

/**
 * Parts that are needed now, with their progress on show.
 * @param {string[]} names
 */
export async function download(names) {
  for (const name of names) awaited.add(name);
  showProgress();
  const parts = await Promise.all(names.map(fetchOnce));
  for (const name of names) awaited.delete(name);
  showProgress();
  return parts;
}

/**
 * A later part, after those that it may import. Only a teacher's first workbook asks for that part.
 * @param {string} name
 */
export function listPartsFor(name) {
  return [...LATER_PARTS.slice(0, LATER_PARTS.indexOf(name === "workbook" ? "numpy" : name)), name];
}

/** One at a time, so that a part which is needed meanwhile shares the line with one other at most. */
export async function downloadTheRest() {
  for (const name of LATER_PARTS) await fetchOnce(name);
}

/** @param {string} name */
async function keepTrying(name) {
  for (let tries = 0; ; tries++) {
    try {
      return await fetchWhole(name, tries ? "reload" : "force-cache");
    } catch (error) {
      failures.set(name, error instanceof Response ? error.status : 0);
      received[name] = 0;
      showProgress();
      // The host may have replaced this release.
      reloadIfOutdated();
      await backOff(tries, 15_000);
    }
  }
}

/**
 * @param {string} name
 * @param {RequestCache} cache A file's name holds its hash, so a cached copy is never out of date.
 */
async function fetchWhole(name, cache) {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALLED_MS);
  try {
    const response = await fetch(release.files[name].path, { cache, signal: stalled.signal });
    if (!response.ok || !response.body) throw response;
    const reader = response.body.getReader();
    const chunks = [];
    received[name] = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALLED_MS);
      chunks.push(read.value);
      received[name] += read.value.length;
      failures.delete(name);
      showProgress();
    }
    // A cut would have thrown, so the host or a filter has sent something else.
    if (received[name] !== release.files[name].bytes) throw response;
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}

function showProgress() {
  /** @param {(name: string) => number} bytes */
  const total = (bytes) => [...awaited].reduce((sum, name) => sum + bytes(name), 0);
  const [name, status] = [...failures].sort((one, other) => other[1] - one[1])[0] ?? [];
  showStatus({
    download:
      awaited.size > 0
        ? { received: total((each) => received[each] ?? 0), size: total((each) => release.files[each].bytes) }
        : null,
    failedPart: name ? { file: release.files[name].path, status } : null,
  });
}
