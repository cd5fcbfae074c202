// Where the page starts.

import { loadConfig } from "./lib/config.js";
import { ignoreEchoes } from "./lib/echoes.js";
import { applyPreferences } from "./lib/preferences.js";
import { keepPresses } from "./lib/presses.js";
import { startRouter } from "./router.js";

const RETRY_MS = 3000;

async function start() {
  try {
    await Promise.all([applyPreferences(), loadConfig()]);
  } catch {
    setTimeout(start, RETRY_MS);
    return;
  }
  keepPresses();
  ignoreEchoes();
  startRouter();
}

start();
