// Where the static site starts, in place of app.js: the same pages, with Python in a worker for a server.

import { transport } from "./lib/api.js";
import { applyPreferences } from "./lib/preferences.js";
import { adoptStoredGames } from "./local/database.js";
import { sendToDevice, workers } from "./local/requests.js";
import { TableFeed } from "./local/table-feed.js";
import { download, downloadTheRest, FIRST_PARTS } from "./site/download.js";
import { prepareForOffline, reloadIfOutdated, watchForUpdates } from "./site/offline.js";
import { ownServiceWorker } from "./site/release.js";
import { showStatus, showUnsupported, startStatus } from "./site/status.js";

/** Safari has been known never to answer a first request to open a database. */
const STORAGE_WAIT_MS = 1000;
/** Longer than a bot's pause. Bots that play each other would never leave one. */
const LULL = { milliseconds: 1500, mostRounds: 10 };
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

/** Resolves once Python and the line have been idle for a moment: a first turn is on show, or not asked for. */
async function waitForLull() {
  const all = Object.values(workers);
  let files = 0;
  const observer = new PerformanceObserver(() => files++);
  observer.observe({ type: "resource" });
  const countActivity = () => all.reduce((sum, { callCount }) => sum + callCount, files);
  for (let rounds = 0, before = -1; rounds < LULL.mostRounds && before !== countActivity(); rounds++) {
    before = countActivity();
    await Promise.all(all.map((python) => python.settle()));
    await new Promise((resolve) => setTimeout(resolve, LULL.milliseconds));
  }
  observer.disconnect();
}

async function start() {
  const lack = obstacle();
  if (lack) {
    await applyPreferences();
    return showUnsupported(lack);
  }
  watchForUpdates();
  const downloaded = download(FIRST_PARTS);
  transport.send = sendToDevice;
  transport.connect = (path, listener, signal) => new TableFeed(path, listener, signal);
  workers.quick.start();
  // Trouble with storage is reported when a game needs it. Puzzles and tutorials do not.
  const adopting = adoptStoredGames().catch(() => {});
  await Promise.race([adopting, new Promise((resolve) => setTimeout(resolve, STORAGE_WAIT_MS))]);
  await import("./app.js");
  startStatus();
  await downloaded;
  if (!ownServiceWorker()) {
    // The line is free while Python starts.
    import("./screens/table.js").catch(() => {});
    await waitForLull();
    await downloadTheRest();
  }
  showStatus({ offline: await prepareForOffline() });
}

// browser-check.js has told a browser that is too old for the pages themselves.
if (!document.documentElement.hasAttribute("data-unsupported")) {
  start().catch(async (error) => {
    await reloadIfOutdated();
    throw error;
  });
}
