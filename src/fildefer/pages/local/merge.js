// Merging what a backup remembers with what this browser does.

const PUZZLES = "pin.puzzles";
const MOST_STARS = 3;

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Whether a key of lib/storage.js belongs in a backup. A game's tokens travel in its row.
 * @param {string} key
 */
export function isBackedUp(key) {
  return !/^(table|class)\./.test(key) && key !== "record";
}

/**
 * Of two attempts at one puzzle: the more stars, and all that either has done.
 * @param {Record<string, any>} here
 * @param {Record<string, any>} saved
 */
function bestOf(here, saved) {
  const savedStars = Number.isInteger(saved.stars) ? Math.min(saved.stars, MOST_STARS) : 0;
  const done = Object.entries(saved).filter(([, value]) => value === true);
  return { ...here, ...Object.fromEntries(done), stars: Math.max(here.stars ?? 0, savedStars) };
}

/**
 * The value to store. Puzzles are merged one by one; for all else, what this browser has comes first.
 * @param {string} key
 * @param {any} here Null if nothing is stored.
 * @param {any} saved
 */
export function merged(key, here, saved) {
  if (key !== PUZZLES) return here ?? saved;
  const attempts = Object.entries(isObject(saved) ? saved : {}).filter(([, attempt]) => isObject(attempt));
  return {
    ...here,
    ...Object.fromEntries(attempts.map(([id, each]) => [id, bestOf(here?.[id] ?? {}, each)])),
  };
}
