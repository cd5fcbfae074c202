// Makes the pages talk to this device in place of a server.

import { transport } from "../lib/api.js";
import { adoptStoredGames } from "./keys.js";
import { sendToDevice, workers } from "./requests.js";
import { TableFeed } from "./table-feed.js";

export { workers };

/** Safari has been known never to answer a first request to open a database. */
const STORAGE_WAIT_MS = 1000;

/** Call it before the first page opens. It starts Python, and does not wait for it. */
export async function install() {
  transport.send = sendToDevice;
  transport.connect = (path, listener, signal) => new TableFeed(path, listener, signal);
  workers.quick.start();
  // Trouble with storage is reported when a game needs it. Puzzles and tutorials do not.
  const adopting = adoptStoredGames().catch(() => {});
  await Promise.race([adopting, new Promise((resolve) => setTimeout(resolve, STORAGE_WAIT_MS))]);
}
