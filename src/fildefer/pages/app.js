// Where the page starts.

import { guardDoublePresses } from "./lib/double-press.js";
import { loadConfig } from "./lib/games.js";
import { applyPreferences } from "./lib/preferences.js";
import { startRouter } from "./router.js";

const RETRY_MS = 3000;

async function start() {
  try {
    await Promise.all([applyPreferences(), loadConfig()]);
  } catch {
    setTimeout(start, RETRY_MS);
    return;
  }
  guardDoublePresses();
  startRouter();
}

// browser-check.js has told a browser that is too old.
if (!document.documentElement.hasAttribute("data-unsupported")) start();
