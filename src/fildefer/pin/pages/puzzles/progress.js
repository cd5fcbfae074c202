// Stars and the streak, stored in the browser.

import { load, save } from "../../../pages/lib/storage.js";

/**
 * @typedef {object} Attempt
 * @property {number} stars The most that were won.
 * @property {boolean} [isRevealed] The best string has been seen, so no more stars can be won.
 * @property {boolean} [isBegunOnTheDay] A daily puzzle that was opened on its own day.
 * @property {boolean} [isOnTheDay] Its star counts towards the streak.
 */

const KEY = "pin.puzzles";
const CLOCK_CHECK_MS = 5000;

/** @returns {Record<string, Attempt | undefined>} */
function attempts() {
  return load(KEY, {});
}

/** A date in the device's time zone, as a puzzle's name. @param {number} [daysAgo] */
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

/** Reads the storage afresh, so that what another tab has won is kept.
 * @param {string} id @param {Partial<Attempt>} changes */
function update(id, changes) {
  save(KEY, { ...attempts(), [id]: { ...attemptAt(id), ...changes } });
}

/** Notes that today's puzzle was opened today, so that it counts even if it is finished later.
 * @param {string} id */
export function recordOpened(id) {
  if (id === dayName() && !attemptAt(id).isBegunOnTheDay) update(id, { isBegunOnTheDay: true });
}

/** Keeps the most stars won. @param {string} id @param {number} stars
 * @returns {boolean} False if they do not count, because the best string has been seen. */
export function recordStars(id, stars) {
  const before = attemptAt(id);
  if (before.isRevealed) return false;
  const isInTime = before.isBegunOnTheDay || id === dayName();
  update(id, {
    stars: Math.max(before.stars, stars),
    isOnTheDay: before.isOnTheDay || (stars > 0 && isInTime),
  });
  return true;
}

/** @param {string} id */
export function recordRevealed(id) {
  update(id, { isRevealed: true });
}

/** Calls back when the date changes, or when another tab stores progress.
 * @param {() => void} changed @param {AbortSignal} signal */
export function watchProgress(changed, signal) {
  let day = dayName();
  const checkDate = () => {
    if (day === dayName()) return;
    day = dayName();
    changed();
  };
  // Polled, since a timer set for midnight would miss sleep, and a change of clock or time zone.
  const timer = setInterval(checkDate, CLOCK_CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", checkDate, { signal });
  addEventListener("focus", checkDate, { signal });
  addEventListener("storage", ({ key }) => key?.endsWith(KEY) && changed(), { signal });
}

/** Days in a row with a star won on the day. Today does not break it until it is over. */
export function streak() {
  const all = attempts();
  // After a journey west, the latest day that was solved can be tomorrow.
  const first = [-1, 0].find((daysAgo) => all[dayName(daysAgo)]?.isOnTheDay) ?? 1;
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
