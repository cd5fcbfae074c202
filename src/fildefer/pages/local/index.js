// Makes the pages talk to this device in place of a server.

import { transport } from "../lib/api.js";
import { adoptStoredGames } from "./keys.js";
import { sendToDevice, workers } from "./requests.js";
import { TableFeed } from "./table-feed.js";

/** Safari has been known never to answer a first request to open a database. */
const STORAGE_WAIT_MS = 1000;
/** Longer than a bot's pause. Bots that play each other would never leave one. */
const LULL = { milliseconds: 1500, mostRounds: 10 };

/** Resolves once Python and the line have been idle for a moment: a first turn is on show, or not asked for. */
export async function waitForLull() {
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

/** Call it before the first page opens. It starts Python, and does not wait for it. */
export async function install() {
  transport.send = sendToDevice;
  transport.connect = (path, listener, signal) => new TableFeed(path, listener, signal);
  workers.quick.start();
  // Trouble with storage is reported when a game needs it. Puzzles and tutorials do not.
  const adopting = adoptStoredGames().catch(() => {});
  await Promise.race([adopting, new Promise((resolve) => setTimeout(resolve, STORAGE_WAIT_MS))]);
}
