// Has the service worker save this release, so that the site opens with no network. Notices a newer release,
// and moves to it at a moment that interrupts no game.

import { loadStyles } from "../lib/games.js";
import { LANGUAGES, phrasebook } from "../lib/text.js";
import { ownServiceWorker, release, releaseOf, SERVICE_WORKER } from "./release.js";
import { isAtHome, showStatus } from "./status.js";

/** These start a page or a worker, so are not to be imported. */
const ENTRIES = /^pages\/([^/]+|site\/worker\.js)$/;

let isOutdated = false;
let isUntouched = true;

/**
 * Waits longer after each failure, but not once the network is back.
 * @param {number} failures
 * @param {number} longest In milliseconds.
 */
export function backOff(failures, longest) {
  const signal = AbortSignal.timeout(Math.min(1000 * 2 ** failures, longest));
  return new Promise((resolve) => {
    addEventListener("online", resolve, { signal });
    signal.addEventListener("abort", resolve);
  });
}

/** @returns {Promise<"ready" | "unavailable">} Once it is one or the other. */
export async function prepareForOffline() {
  // Plain HTTP has no service worker.
  for (let failures = 0; navigator.serviceWorker; failures++) {
    try {
      const worker = ownServiceWorker() ?? (await installedWorker());
      if (worker && (await savedRelease(worker))) {
        if (failures > 0) showStatus({ unsavedFile: null });
        return "ready";
      }
    } catch (error) {
      // A failed download is a TypeError. Anything else is a refusal, as in some private windows.
      if (!(error instanceof TypeError)) break;
    }
    showStatus({ offline: "incomplete" });
    await backOff(failures, 60_000);
  }
  loadEveryPage();
  return "unavailable";
}

/** @returns {Promise<ServiceWorker | null>} Null if it could not save the release. */
async function installedWorker() {
  const registration = await navigator.serviceWorker.register(SERVICE_WORKER, { updateViaCache: "none" });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration.active;
}

/** With no service worker, a game in progress must not depend on the host still having this release. */
function loadEveryPage() {
  for (const path of release.pages.filter((each) => !ENTRIES.test(each))) {
    (path.endsWith(".css") ? loadStyles([`../${path}`]) : import(`../../${path}`)).catch(() => {});
  }
  for (const code of Object.keys(LANGUAGES)) phrasebook(code).catch(() => {});
}

/**
 * Asks a service worker which release it serves. It answers once it has all of that release's files.
 * @param {ServiceWorker} worker
 * @returns {Promise<string | null>} Null if some are missing and cannot be fetched.
 */
function savedRelease(worker) {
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
