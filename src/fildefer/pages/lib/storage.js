// What this browser remembers. Where storage is blocked or full, it lasts until the tab is closed.

const FORMAT = 1;
const PREFIX = "fildefer.";

/** @type {Map<string, string>} */
const unstored = new Map();

/**
 * The stored value if it is of the fallback's type, and so for each field that the fallback has. A null
 * fallback takes anything.
 * @param {any} stored
 * @param {any} fallback
 * @returns {any}
 */
export function fitShape(stored, fallback) {
  if (fallback === null || stored === null || stored === undefined) return stored ?? fallback;
  if (typeof stored !== typeof fallback || Array.isArray(stored) !== Array.isArray(fallback)) return fallback;
  if (typeof stored !== "object" || Array.isArray(stored)) return stored;
  const fields = Object.entries(fallback).map(([name, usual]) => [name, fitShape(stored[name], usual)]);
  return { ...stored, ...Object.fromEntries(fields) };
}

/** @typedef {"localStorage" | "sessionStorage"} Shelf By name, since merely naming a blocked one throws. */

/**
 * @param {Shelf} shelf
 * @param {string} key
 */
function read(shelf, key) {
  try {
    return JSON.parse(unstored.get(key) ?? globalThis[shelf].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Shelf} shelf
 * @param {string} key
 * @param {object} content
 */
function write(shelf, key, content) {
  const text = JSON.stringify(content);
  try {
    globalThis[shelf].setItem(PREFIX + key, text);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, text);
    return false;
  }
}

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback Given when nothing readable is stored. Its fields replace missing or damaged ones.
 * @returns {Value}
 */
export function load(key, fallback) {
  const stored = read("localStorage", key);
  return stored?.format === FORMAT ? fitShape(stored.value, fallback) : fallback;
}

/** @type {(key: string, value: unknown) => boolean} False if the value will not outlive the tab. */
export const save = (key, value) => write("localStorage", key, { format: FORMAT, value });

/** @type {(form: string) => Record<string, any>} Empty if nothing readable was saved. */
export const loadDraft = (form) => ({ ...read("sessionStorage", `setup.${form}`) });

/**
 * Keeps a form's choices while the tab is open, so that Back and a reload lose nothing. They are not kept longer:
 * next week's game should not inherit today's handicap.
 * @type {(form: string, draft: object) => boolean}
 */
export const saveDraft = (form, draft) => write("sessionStorage", `setup.${form}`, draft);

/** @param {string} key */
export function forget(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Blocked storage holds nothing to remove.
  }
}

/** @param {string} start Only keys that begin so are listed. */
export function keys(start) {
  const found = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) found.add(key.slice(PREFIX.length));
    }
  } catch {
    // Blocked storage holds nothing to list.
  }
  return [...found].filter((key) => key.startsWith(start));
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {string} name
 * @param {string} store Its only one.
 * @param {string} [keyPath]
 */
export async function openDatabase(name, store, keyPath) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(store, { keyPath });
  const database = await resultOf(request);
  // A newer release in another tab cannot upgrade the database while it is open here.
  database.onversionchange = () => database.close();
  return database;
}

/** An iPhone or iPad, whatever the browser. An iPad calls itself a Mac, but no Mac has a touch screen. */
export function isIos() {
  return navigator.vendor.startsWith("Apple") && navigator.maxTouchPoints > 1;
}

/**
 * Whether this browser erases all that a site stored after seven days of use without a visit. Safari does, and
 * so does every browser on an iPhone or iPad, unless the site was opened from the home screen.
 */
export function mayEraseStorage() {
  return navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;
}

/** Asks the browser to spare this site when it frees space. Call it on storing something that cannot be made again. */
export function askToKeepStorage() {
  // Firefox would put the question to the person, in the middle of a game. Plain HTTP has no `storage`.
  if (navigator.vendor) navigator.storage?.persist?.().catch(() => {});
}
