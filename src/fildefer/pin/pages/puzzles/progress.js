// Stars and the streak: stored in the browser, and shown in a row or in the link to today's puzzle.

import { html, keep, render } from "../../../pages/lib/dom.js";
import { load, save } from "../../../pages/lib/storage.js";
import { t } from "../../../pages/lib/text.js";
import { tile } from "../../../pages/ui/controls.js";
import { icon } from "../../../pages/ui/icons.js";

/**
 * @typedef {object} Attempt
 * @property {number} stars The most that were won.
 * @property {boolean} [isRevealed] The best string has been seen, so no more stars can be won.
 * @property {boolean} [isHinted] A hint has been given, so the third star cannot be won.
 * @property {boolean} [isBegunOnTheDay] A daily puzzle that was opened before its day was over.
 * @property {boolean} [isOnTheDay] Its star counts towards the streak.
 */

const KEY = "pin.puzzles";
const CLOCK_CHECK_MS = 5000;
const MORNING_HOUR = 6;
export const MAX_STARS = 3;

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

/** True for a daily puzzle whose day is not over. A link from further east can bring tomorrow's.
 * @param {string} id */
export function isCurrent(id) {
  return id.includes("-") && id >= dayName();
}

/** Notes that a daily puzzle was opened in time, so that it counts even if it is finished later.
 * @param {string} id */
export function recordOpened(id) {
  const { stars, isBegunOnTheDay } = attemptAt(id);
  if (isCurrent(id) && !isBegunOnTheDay) update(id, { isBegunOnTheDay: true, isOnTheDay: stars > 0 });
}

/** Keeps the most stars won. @param {string} id @param {number} earned What the score is worth unaided.
 * @returns {number | null} The stars that it wins, or null once the best string has been seen. */
export function recordStars(id, earned) {
  const before = attemptAt(id);
  if (before.isRevealed) return null;
  const stars = Math.min(earned, starsInReach(id));
  const isInTime = before.isBegunOnTheDay || isCurrent(id);
  update(id, {
    stars: Math.max(before.stars, stars),
    isOnTheDay: before.isOnTheDay || (stars > 0 && isInTime),
  });
  return stars;
}

/** The most stars that a puzzle can still have. @param {string} id */
export function starsInReach(id) {
  const { stars, isHinted, isRevealed } = attemptAt(id);
  return Math.max(stars, isRevealed ? 0 : isHinted ? MAX_STARS - 1 : MAX_STARS);
}

/** @param {string} id */
export function recordHinted(id) {
  update(id, { isHinted: true });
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

/** Days in a row with a star won in time. A day breaks it only once it is over, and a puzzle that was open at
 * midnight only in the morning. */
export function streak() {
  const all = attempts();
  const isNight = new Date().getHours() < MORNING_HOUR;
  let days = 0;
  // From tomorrow, which can be solved after a journey west, or from a friend's link.
  for (let daysAgo = -1; ; daysAgo++) {
    const attempt = all[dayName(daysAgo)];
    const isOpen = daysAgo < 1 || (daysAgo === 1 && isNight && attempt?.isBegunOnTheDay);
    if (attempt?.isOnTheDay) days++;
    else if (!isOpen) return days;
  }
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

/** A row of stars, of which `count` are won. @param {number} count */
export function stars(count) {
  const each = Array.from({ length: MAX_STARS }, (_, index) =>
    html("span", { class: index < count ? "is-won" : null }, icon("star")),
  );
  return html("span.pin-stars", { role: "img", "aria-label": t("pin.puzzles.stars", { count }) }, each);
}

/** A link that keeps itself up to date. @param {AbortSignal} signal */
export function todayLink(signal) {
  const holder = keep(html("div.turns"));
  const draw = () => {
    const won = attemptAt(dayName()).stars;
    const days = streak();
    const picture = html("span.calendar-leaf", { "aria-hidden": true }, new Date().getDate());
    const words =
      days > 0 ? t("pin.puzzles.streak", { count: days }) : won === 0 && t("pin.puzzles.invitation");
    const shown = { picture, title: t("pin.puzzles.today"), help: [won > 0 && [stars(won), " "], words] };
    render(holder, tile(shown, "#/pin/puzzles", { look: "waiting-link" }));
  };
  draw();
  watchProgress(draw, signal);
  return holder;
}
