// One file with all that this device keeps. Python merges it back in: see site/local/backup.py.

/** @import {Write} from "./database.js" */
import { Refusal } from "../lib/api.js";
import { hold, release } from "../lib/keyring.js";
import { forget, keys, load, save } from "../lib/storage.js";
import { language } from "../lib/text.js";
import { saveFile } from "../ui/share.js";
import { readAllRows, writeRows } from "./database.js";
import { workers } from "./requests.js";

/** @typedef {Record<string, number>} Counts By the end of a key `home.backup.…`. */
/** @typedef {{writes: Write[], values: Record<string, unknown>, counts: Counts}} Merge */

const RESTORE = "fildefer.site.local.backup:answer";
/** As in Python, which checks it too. This only saves loading a huge file into memory. */
const MOST_BYTES = 30_000_000;
/** A game's tokens travel in its row. */
const NOT_BACKED_UP = /^(table\.|class\.|record$)/;

function readValues() {
  const backedUp = keys("").filter((key) => !NOT_BACKED_UP.test(key));
  return Object.fromEntries(backedUp.sort().map((key) => [key, load(key, null)]));
}

/** Needs no Python, so that games can be rescued whatever else has failed. */
export async function saveBackup() {
  const games = await readAllRows();
  const backup = { format: 1, kind: "fildefer-backup", stored: readValues(), games };
  const file = new Blob([`${JSON.stringify(backup)}\n`], { type: "application/json" });
  saveFile(file, `fildefer-backup-${new Date().toLocaleDateString("sv")}.json`);
}

/**
 * Merges a backup with what is on this device. If another tab stores something meanwhile, it starts again.
 * @param {Blob} file
 */
export async function restoreBackup(file) {
  const content = new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer());
  for (;;) {
    const [rows, values] = [await readAllRows(), readValues()];
    /** @type {Merge | {refusal: {code: string, message: string}}} */
    const merge = await workers.thinking.call(RESTORE, content, rows, values, language());
    if ("refusal" in merge) throw new Refusal(merge.refusal.code, merge.refusal);
    const isCurrent = JSON.stringify(values) === JSON.stringify(readValues());
    if (isCurrent && (await writeRows(merge.writes, Object.fromEntries(rows.map((row) => [row.id, row]))))) {
      storeValues(merge);
      return merge.counts;
    }
  }
}

/** @param {Merge} merge */
function storeValues({ writes, values }) {
  const entries = Object.entries(values);
  const outcomes = entries.map(([key, value]) => value === null || save(key, value));
  for (const { row } of writes) if (row) hold(row.id, row.keys);
  // What has moved to another key goes only once it is safe there.
  if (outcomes.includes(false)) throw new Refusal("storage_full");
  for (const [key, value] of entries) if (value === null) forget(key);
  for (const { id, row } of writes) if (!row) release(id);
}
