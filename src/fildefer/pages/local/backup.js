// One file with all that this device keeps: games, stars, streak and settings. Python reads it back.

import { Refusal, request } from "../lib/api.js";
import { keys, load, save } from "../lib/storage.js";
import { saveFile } from "../ui/share.js";
import { readAllRows } from "./database.js";
import { holdKeysOf } from "./keys.js";
import { isBackedUp, merged } from "./merge.js";

/** As in site/local/backup.py, which checks it too. This only saves loading a huge file into memory. */
const MOST_BYTES = 30_000_000;

/** Needs no Python, so that games can be rescued whatever else has failed. */
export async function saveBackup() {
  const stored = Object.fromEntries(
    keys("")
      .filter(isBackedUp)
      .map((key) => [key, load(key, null)]),
  );
  const backup = { format: 1, kind: "fildefer-backup", stored, games: await readAllRows() };
  const file = new Blob([`${JSON.stringify(backup)}\n`], { type: "application/json" });
  saveFile(file, `fildefer-backup-${new Date().toLocaleDateString("sv")}.json`);
}

/**
 * Adds a backup to what is on this device.
 * @param {Blob} file
 * @returns {Promise<{restored: number, present: number, unreadable: number}>} How many of its games.
 */
export async function restoreBackup(file) {
  const { stored, ...counts } = await request("POST", "device/restore", {
    body: file.slice(0, MOST_BYTES + 1),
  });
  holdKeysOf(await readAllRows());
  const outcomes = Object.entries(stored)
    .filter(([key]) => isBackedUp(key))
    .map(([key, saved]) => save(key, merged(key, load(key, null), saved)));
  if (outcomes.includes(false)) throw new Refusal("storage_full");
  return counts;
}
