// Stars and the streak, stored in the browser.

import { load, save } from "../../lib/storage.js";

/** @typedef {{stars: number, isRevealed?: boolean, isOnTheDay?: boolean}} Attempt */

const KEY = "pin.puzzles";

/** @returns {Record<string, Attempt | undefined>} */
function attempts() {
  return load(KEY, {});
}

/** A day where the player is, as a puzzle's name. @param {number} [daysAgo] */
export function dayName(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo))
    .toISOString()
    .slice(0, 10);
}

/** @param {string} id @returns {Attempt} */
export function attemptAt(id) {
  return attempts()[id] ?? { stars: 0 };
}

/** Keeps the most stars won, unless the best string has been seen. @param {string} id @param {number} stars */
export function recordStars(id, stars) {
  const before = attemptAt(id);
  if (before.isRevealed) return;
  const isOnTheDay = before.isOnTheDay || (stars > 0 && id === dayName());
  save(KEY, { ...attempts(), [id]: { stars: Math.max(before.stars, stars), isOnTheDay } });
}

/** @param {string} id */
export function recordRevealed(id) {
  save(KEY, { ...attempts(), [id]: { ...attemptAt(id), isRevealed: true } });
}

/** Days in a row with a star won on the day. Today does not break it until it is over. */
export function streak() {
  const all = attempts();
  const first = all[dayName()]?.isOnTheDay ? 0 : 1;
  let days = 0;
  while (all[dayName(first + days)]?.isOnTheDay) days++;
  return days;
}

/** The first puzzle of the series that is still to do. */
export function nextInSeries() {
  const all = attempts();
  let number = 1;
  while (all[number]?.stars || all[number]?.isRevealed) number++;
  return number;
}

export function totalStars() {
  return Object.values(attempts()).reduce((total, attempt) => total + (attempt?.stars ?? 0), 0);
}
