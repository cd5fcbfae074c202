import assert from "node:assert/strict";
import { test } from "node:test";
import {
  dueMoment,
  localTime,
  startOfDay,
  usualDueDate,
} from "../../../src/fildefer/pages/classroom/clock.js";

const seconds = (instant) => Date.parse(instant) / 1000;

for (const [zone, day, time, instant] of [
  ["Europe/London", "2027-03-27", "23:59", "2027-03-27T23:59:59.999Z"],
  ["Europe/London", "2027-03-28", "23:59", "2027-03-28T22:59:59.999Z"],
  ["America/Los_Angeles", "2027-11-06", "23:59", "2027-11-07T06:59:59.999Z"],
  ["America/Los_Angeles", "2027-11-07", "23:59", "2027-11-08T07:59:59.999Z"],
  ["America/St_Johns", "2027-01-10", "08:00", "2027-01-10T11:30:59.999Z"],
  ["Pacific/Auckland", "2027-01-01", "00:00", "2026-12-31T11:00:59.999Z"],
  // Minutes that come twice.
  ["Europe/Paris", "2027-10-31", "02:30", "2027-10-31T01:30:59.999Z"],
  ["America/Santiago", "2024-04-06", "23:59", "2024-04-07T03:59:59.999Z"],
  ["Australia/Lord_Howe", "2027-04-04", "01:45", "2027-04-03T15:15:59.999Z"],
]) {
  test(`${day} ${time} in ${zone} ends at ${instant}, and reads back the same`, () => {
    process.env.TZ = zone;
    assert.equal(dueMoment({ day, time }), seconds(instant));
    assert.deepEqual(localTime(seconds(instant)), { day, time });
  });
}

test("a minute that the clocks skip moves forward", () => {
  process.env.TZ = "America/Toronto";
  assert.deepEqual(localTime(dueMoment({ day: "2027-03-14", time: "02:30" })), {
    day: "2027-03-14",
    time: "03:30",
  });
});

test("the usual due date is a week on by the calendar, and never after the class closes", () => {
  process.env.TZ = "America/Toronto";
  const now = seconds("2027-03-10T23:30:00-05:00");
  assert.deepEqual(usualDueDate(now, now + 1e7), { day: "2027-03-17", time: "23:59" });
  assert.deepEqual(usualDueDate(now, seconds("2027-03-13T09:00:00-05:00")), {
    day: "2027-03-12",
    time: "23:59",
  });
  assert.deepEqual(usualDueDate(now, now + 600), { day: "2027-03-10", time: "23:39" });
});

test("a period starts at local midnight across a clock change", () => {
  process.env.TZ = "Europe/London";
  assert.equal(startOfDay(seconds("2027-03-30T00:30:00+01:00"), 6), seconds("2027-03-24T00:00:00Z"));
});
