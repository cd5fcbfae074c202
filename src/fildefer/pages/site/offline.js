// Has the service worker save this release, so that the site opens with no network.

import { loadStyles } from "../lib/games.js";
import { LANGUAGES, phrasebook } from "../lib/text.js";
import { ownServiceWorker, release, SERVICE_WORKER } from "./release.js";
import { showStatus } from "./status.js";
import { savedRelease } from "./updates.js";

/** These start a page or a worker, so are not to be imported. */
const ENTRIES = /^pages\/([^/]+|site\/worker\.js)$/;
const RETRY_MS = { first: 2000, longest: 60_000 };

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
    const pause = Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest);
    await new Promise((resolve) => setTimeout(resolve, pause));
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
