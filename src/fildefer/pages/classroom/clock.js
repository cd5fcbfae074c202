// Times that run by the server's clock, whatever this device believes. All are in seconds.

/** @import {Clock} from "fildefer/classrooms" */
import { html } from "../lib/dom.js";
import { language, t } from "../lib/text.js";
import { icon } from "../ui/icons.js";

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
