// Has the service worker save this release, so that the site opens with no network.

import { LANGUAGES, phrasebook } from "../lib/text.js";
import { release } from "./release.js";
import { showStatus } from "./status.js";
import { savedRelease } from "./updates.js";

const RETRY_MS = { first: 2000, longest: 60_000 };

/** @returns {Promise<"ready" | "unavailable">} Once it is one or the other. */
export async function prepareForOffline() {
  for (let failures = 0; ; failures++) {
    try {
      // Plain HTTP has no service worker, and some private windows refuse one.
      if (!navigator.serviceWorker) break;
      const options = { updateViaCache: /** @type {const} */ ("none") };
      const { controller } = navigator.serviceWorker;
      const known = await navigator.serviceWorker.getRegistration();
      // On a shared host, the service worker in control may be another site's, from a folder above.
      const isOurs = known?.scope === new URL(".", document.baseURI).href;
      const worker =
        (isOurs && controller) ||
        (await activeWorker(await navigator.serviceWorker.register("service-worker.js", options)));
      if (worker && (await savedRelease(worker))) return "ready";
    } catch (error) {
      // A failed download is a TypeError.
      if (!(error instanceof TypeError)) break;
    }
    showStatus({ offline: "incomplete" });
    await new Promise((resolve) =>
      setTimeout(resolve, Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest)),
    );
  }
  loadEveryScript();
  return "unavailable";
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<ServiceWorker | null>} Null if it could not install.
 */
async function activeWorker(registration) {
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration.active;
}

/** With no service worker, a game in progress must not depend on the host still having this release. */
function loadEveryScript() {
  for (const path of release.modules) {
    const href = new URL(`../${path}`, import.meta.url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  for (const code of Object.keys(LANGUAGES)) phrasebook(code).catch(() => {});
}
