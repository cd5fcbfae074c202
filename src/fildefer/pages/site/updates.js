// Notices a newer release, and moves to it at a moment that interrupts no game.

import { ownServiceWorker, release, releaseOf } from "./release.js";
import { isAtHome, showStatus } from "./status.js";

let isOutdated = false;
let isUntouched = true;

/**
 * Asks a service worker which release it serves. It answers once it has all of that release's files.
 * @param {ServiceWorker} worker
 * @returns {Promise<string | null>} Null if some are missing and cannot be fetched.
 */
export function savedRelease(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(release.id, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** The release that reloading the page would bring, if that can be told. */
async function nextRelease() {
  const worker = ownServiceWorker();
  if (worker) return savedRelease(worker);
  const response = await fetch(location.href, { cache: "no-cache", signal: AbortSignal.timeout(10_000) });
  return releaseOf(new DOMParser().parseFromString(await response.text(), "text/html"))?.id;
}

async function check() {
  const next = await nextRelease().catch(() => null);
  if (next) isOutdated = next !== release.id;
  showStatus({ isOutdated });
}

/** For when one of this release's files cannot be had. Games are stored, so a reload loses nothing. */
export async function reloadIfOutdated() {
  await check();
  if (isOutdated) location.reload();
}

async function look() {
  // A new service worker takes over, with `controllerchange`, once it has the whole of its release.
  if (ownServiceWorker()) (await navigator.serviceWorker.getRegistration())?.update().catch(() => {});
  await check();
}

export function watchForUpdates() {
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (isUntouched = false), { capture: true, once: true });
  }
  addEventListener("hashchange", () => {
    // A service worker keeps this release's files. Without one, the next screen's may be gone from the host.
    if (isOutdated && (isAtHome() || !ownServiceWorker())) location.reload();
    else if (isAtHome()) look();
  });
  addEventListener("online", look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  navigator.serviceWorker?.addEventListener("controllerchange", check);
  navigator.serviceWorker?.addEventListener("message", ({ data }) => showStatus({ unsavedFile: data }));
  // The browser's cache may have given a page that is out of date.
  look().then(() => isOutdated && isUntouched && !ownServiceWorker() && location.reload());
}
