// Unconfirmed strings, kept in the browser so that a reload or a takeback loses nothing.

import { load, save } from "../../../pages/lib/storage.js";
import { pack, unpack } from "../string/cord.js";
import { spellStop } from "../string/thread.js";

/** @import {Cord} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Stop} from "../string/thread.js" */

const KEY = "pin.drafts";
const MAX_DRAFTS = 60;

/** The name includes the layout, so that a draft is never loaded onto other pegs.
 * @param {string} name @param {Field} field @param {Stop[]} fixed */
export function draftName(name, field, fixed) {
  return [name, field.key, ...fixed.map(spellStop)].join(" ");
}

/** The name of a seat's string at a table. @param {string | null} table @param {number} round
 * @param {number | null} seat */
export function turnName(table, round, seat) {
  return `table:${table} ${round} ${seat}`;
}

/** A stored name may lack its table's id, and then stands for any table. @param {string} name */
function spellings(name) {
  return [name, name.replace(/^table:\S+/, "table")];
}

export class Drafts {
  /** @type {{name: string, cord: unknown}[] | null} Stands in for the browser's storage, if set. */
  #inMemory;

  /** @param {{isStored?: boolean}} [options] Drafts that are not stored last as long as this object. */
  constructor({ isStored = true } = {}) {
    this.#inMemory = isStored ? null : [];
  }

  /** The newest first. @returns {{name: string, cord: unknown}[]} */
  #all() {
    const stored = this.#inMemory ?? load(KEY, []);
    return Array.isArray(stored) ? stored.filter(Boolean) : [];
  }

  /** @param {string} name @param {Field} field */
  load(name, field) {
    const names = spellings(name);
    return unpack(field, this.#all().find((draft) => names.includes(draft.name))?.cord);
  }

  /** @param {string} name @param {Cord} cord */
  save(name, cord) {
    const names = spellings(name);
    const others = this.#all().filter((draft) => !names.includes(draft.name));
    const drafts = [{ name, cord: pack(cord) }, ...others].slice(0, MAX_DRAFTS);
    if (this.#inMemory) this.#inMemory = drafts;
    else save(KEY, drafts);
  }
}
