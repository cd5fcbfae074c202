// Half-made strings, kept in the browser so that a reload loses nothing.

import { load, save } from "../../lib/storage.js";
import { pack, unpack } from "../string/cord.js";
import { spellStop } from "../string/thread.js";

/** @import {Cord} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Stop} from "../string/thread.js" */

const KEY = "pin.drafts";
const KEPT = 12;

/** The name includes the layout, so that a draft is never loaded onto other pegs.
 * @param {string} name @param {Field} field @param {Stop[]} fixed */
export function draftName(name, field, fixed) {
  return [name, field.key, ...fixed.map(spellStop)].join(" ");
}

/** @returns {{name: string, cord: unknown}[]} */
function drafts() {
  const stored = load(KEY, /** @type {any[]} */ ([]));
  return Array.isArray(stored) ? stored.filter(Boolean) : [];
}

/** @param {string} name @param {Field} field */
export function loadDraft(name, field) {
  return unpack(field, drafts().find((draft) => draft.name === name)?.cord);
}

/** @param {string} name @param {Cord | null} cord */
export function saveDraft(name, cord) {
  const others = drafts().filter((draft) => draft.name !== name);
  save(KEY, (cord ? [{ name, cord: pack(cord) }, ...others] : others).slice(0, KEPT));
}
