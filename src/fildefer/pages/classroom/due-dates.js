// Due dates. The teacher types a day and a time in their own zone; the server keeps the moment, in seconds.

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
