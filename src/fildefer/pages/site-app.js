// Where the static site starts, in place of app.js: the same pages, with Python in a worker for a server.

import { applyPreferences } from "./lib/preferences.js";
import { download, downloadTheRest, FIRST_PARTS } from "./site/download.js";
import { prepareForOffline } from "./site/offline.js";
import { ownServiceWorker } from "./site/release.js";
import { showStatus, showUnsupported, startStatus } from "./site/status.js";
import { reloadIfOutdated, watchForUpdates } from "./site/updates.js";

/** A module whose one function makes a 128-bit vector, as the kernels do. */
const USES_VECTORS = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** @returns {string | undefined} The catalogue's key for what this browser lacks. */
function obstacle() {
  if (typeof WebAssembly !== "object" || typeof Worker !== "function") return "site.turned_off";
  const isRecent = "DecompressionStream" in window && WebAssembly.validate(new Uint8Array(USES_VECTORS));
  if (!isRecent) return "site.too_old";
}

async function start() {
  const lack = obstacle();
  if (lack) {
    await applyPreferences();
    return showUnsupported(lack);
  }
  watchForUpdates();
  const downloaded = download(FIRST_PARTS);
  const { install, waitForLull } = await import("./local/index.js");
  await install();
  await import("./app.js");
  startStatus();
  await downloaded;
  if (!ownServiceWorker()) {
    // The line is free while Python starts.
    import("./screens/table.js").catch(() => {});
    await waitForLull();
  }
  await downloadTheRest();
  showStatus({ offline: await prepareForOffline() });
}

// browser-check.js has told a browser that is too old for the pages themselves.
if (!document.documentElement.hasAttribute("data-unsupported")) {
  start().catch(async (error) => {
    await reloadIfOutdated();
    throw error;
  });
}
