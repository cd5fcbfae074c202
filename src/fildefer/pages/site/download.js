// Fetches Python's parts, once each, and tries again for as long as the network fails.

import { addressOf, ownServiceWorker, release } from "./release.js";
import { showStatus } from "./status.js";
import { reloadIfOutdated } from "./updates.js";

/** What Python needs to start. NumPy follows. */
export const FIRST_PARTS = ["loader", "glue", "wasm", "library"];
const PARTS = [...FIRST_PARTS, "numpy"];
const STALLED_MS = 20_000;
const RETRY_MS = { first: 1000, longest: 15_000 };

/** @type {Map<string, Promise<Blob>>} */
const downloads = new Map();
/** @type {Record<string, number>} */
const received = {};
/** @type {Set<string>} */
const interrupted = new Set();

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
export function download(name) {
  const started = downloads.get(name) ?? firstScreen.then(() => keepTrying(name));
  downloads.set(name, started);
  return started;
}

export async function downloadAll() {
  await Promise.all(FIRST_PARTS.map(download));
  await Promise.all(PARTS.map(download));
}

/** @param {string} name */
async function keepTrying(name) {
  for (let failures = 0; ; failures++) {
    try {
      return await fetchWhole(name, failures ? "reload" : "force-cache");
    } catch {
      interrupted.add(name);
      report(name, 0);
      // The host may have replaced this release.
      reloadIfOutdated();
      await pauseOrReconnection(Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest));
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
    const response = await fetch(addressOf(name), { cache, signal: stalled.signal });
    if (!response.ok || !response.body) throw new TypeError(`${name} was answered with ${response.status}.`);
    const reader = response.body.getReader();
    const chunks = [];
    let size = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALLED_MS);
      chunks.push(read.value);
      size += read.value.length;
      interrupted.delete(name);
      report(name, size);
    }
    if (size !== release.files[name].bytes) throw new TypeError(`${name} did not arrive whole.`);
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} name
 * @param {number} size
 */
function report(name, size) {
  received[name] = size;
  /** @param {(part: string) => number} bytes */
  const total = (bytes) => PARTS.reduce((sum, part) => sum + bytes(part), 0);
  showStatus({
    loaded: total((part) => received[part] ?? 0) / total((part) => release.files[part].bytes),
    isInterrupted: interrupted.size > 0,
  });
}

/** @param {number} milliseconds */
function pauseOrReconnection(milliseconds) {
  const signal = AbortSignal.timeout(milliseconds);
  return new Promise((resolve) => {
    addEventListener("online", resolve, { signal });
    signal.addEventListener("abort", resolve);
  });
}
