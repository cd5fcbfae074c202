// Times that run by the server's clock, whatever this device believes. All are in seconds.

import { html } from "../lib/dom.js";
import { language, t } from "../lib/text.js";
import { icon } from "../ui/icons.js";

/** @import {Clock} from "fildefer/classrooms" */

/** The last minute of a limit, and a wait of over a minute, are marked. */
const URGENT_SECONDS = 60;

let serverLead = 0;

/** @param {number} now */
export function setServerTime(now) {
  serverLead = now - Date.now() / 1000;
}

export function serverTime() {
  return Date.now() / 1000 + serverLead;
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * In this device's time zone.
 * @param {number} moment
 * @param {Intl.DateTimeFormatOptions} style
 */
function formatted(moment, style) {
  const locale = navigator.languages.find((tag) => tag.startsWith(language())) ?? language();
  const parts = new Intl.DateTimeFormat(locale, style).formatToParts(moment * 1000);
  const isFirst = (/** @type {Intl.DateTimeFormatPart} */ { type, value }) => type === "day" && value === "1";
  return parts.map((part) => (language() === "fr" && isFirst(part) ? "1er" : part.value)).join("");
}

/** @param {number} moment */
export function dayAndHour(moment) {
  return formatted(moment, { dateStyle: "long", timeStyle: "short" });
}

/** @param {number} moment */
export function shortDayAndHour(moment) {
  return formatted(moment, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
}

/** @param {number} moment */
export function weekdayAndHour(moment) {
  return formatted(moment, {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {HTMLElement} clock */
function updateClock(clock) {
  const { since, until, stopped } = clock.dataset;
  const now = stopped ? Number(stopped) : serverTime();
  const seconds = since ? now - Number(since) : Number(until) - now;
  const reading = minutesAndSeconds(seconds);
  if (clock.textContent !== reading) clock.textContent = reading;
  clock.classList.toggle("is-urgent", since ? seconds > URGENT_SECONDS : seconds <= URGENT_SECONDS);
  return clock;
}

/** @param {number} since */
export function stopwatch(since) {
  return updateClock(html("span.class-clock", { "data-since": since }));
}

/** @param {Clock} view */
export function countdown({ ends_at, paused_at }) {
  if (!ends_at) return null;
  const clock = html("span.class-clock", { "data-until": ends_at, "data-stopped": paused_at });
  const label = { class: "class-countdown", role: "timer", "aria-label": t("class.time_left") };
  return html("span", label, icon("clock"), updateClock(clock));
}

/** @param {Clock} view */
export function secondsLeft({ ends_at, paused_at }) {
  return ends_at ? Math.max(0, Math.round(ends_at - (paused_at ?? serverTime()))) : null;
}

/** @param {AbortSignal} signal */
export function runClocks(signal) {
  const ticking = setInterval(() => {
    for (const clock of document.querySelectorAll("span.class-clock"))
      updateClock(/** @type {HTMLElement} */ (clock));
  }, 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
}

// Due dates. The teacher types a day and a time in their own zone; the server keeps the moment.

/** @typedef {{day: string, time: string}} LocalTime As date and time inputs give them: "2027-03-28", "23:59". */

const END_OF_DAY = "23:59";
const USUAL_DAYS = 7;

/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, "0");

/**
 * The day and the minute of a moment, on this device's clock.
 * @param {number} moment
 * @returns {LocalTime}
 */
export function localTime(moment) {
  const date = new Date(moment * 1000);
  return {
    day: `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`,
    time: `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`,
  };
}

/**
 * The last instant of that minute, by the clocks of that day. Where the clocks change, the pupils get the
 * later reading: a minute that comes twice ends the second time, and one that is skipped moves forward.
 * @param {LocalTime} local
 */
export function dueMoment({ day, time }) {
  const first = new Date(`${day}T${time.slice(0, 5)}:59.999`).getTime() / 1000;
  // Clocks go back by an hour, or in one place by half an hour.
  const again = [3600, 1800].map((seconds) => first + seconds);
  return again.find((moment) => localTime(moment).time === localTime(first).time) ?? first;
}

/**
 * The end of the same day next week or, if the class closes before that, the last minute that it is open.
 * @param {number} now
 * @param {number} closing
 * @returns {LocalTime}
 */
export function usualDueDate(now, closing) {
  for (let days = USUAL_DAYS; days >= 0; days--) {
    // By the calendar, since a day is not always 24 hours long.
    const date = new Date(now * 1000);
    const noon = new Date(date.getFullYear(), date.getMonth(), date.getDate() + days, 12);
    const due = { day: localTime(noon.getTime() / 1000).day, time: END_OF_DAY };
    if (dueMoment(due) <= closing) return due;
  }
  return localTime(closing - 60);
}

/**
 * The first moment of the day, that many days before today.
 * @param {number} now
 * @param {number} daysAgo
 */
export function startOfDay(now, daysAgo) {
  const date = new Date(now * 1000);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() - daysAgo).getTime() / 1000;
}
