// Keeps the pages' keyring in step with the stored games, each of which holds a copy of its tokens.

/** @import {Row} from "./database.js" */
import { hold, knownTables } from "../lib/keyring.js";
import { readRows, storedIds } from "./database.js";

/** @param {(Row | null)[]} rows */
export function holdKeysOf(rows) {
  for (const row of rows) if (row) hold(row.id, row.keys);
}

/** Lists the games that the keyring lacks: it may have been full or blocked, or the tab closed too soon. */
export async function adoptStoredGames() {
  const known = new Set(knownTables());
  const unknown = (await storedIds()).filter((id) => !known.has(id));
  holdKeysOf(Object.values(await readRows(unknown)));
}
