import assert from "node:assert/strict";
import test, { beforeEach, mock } from "node:test";
import { save } from "../../../src/fildefer/pages/lib/storage.js";

globalThis.location = new URL("http://localhost/");
globalThis.addEventListener = () => {};
const progress = await import("../../../src/fildefer/pin/pages/puzzles/progress.js");

const stored = new Map();
Object.defineProperty(globalThis, "localStorage", {
  value: { getItem: (key) => stored.get(key) ?? null, setItem: (key, text) => stored.set(key, text) },
});
mock.timers.enable({ apis: ["Date"] });

function travel(moment, zone = "Europe/Paris") {
  process.env.TZ = zone;
  mock.timers.setTime(Date.parse(moment));
}

function solveToday() {
  progress.recordOpened(progress.dayName());
  progress.recordStars(progress.dayName(), 1);
}

beforeEach(() => stored.clear());

test("a puzzle that was opened on its day counts after midnight, and one opened later does not", () => {
  travel("2027-03-01T23:58+01:00");
  progress.recordOpened("2027-03-01");
  progress.recordOpened("2027-02-28");
  travel("2027-03-02T00:01+01:00");
  for (const day of ["2027-03-01", "2027-02-28"]) progress.recordStars(day, 2);
  assert.equal(progress.streak(), 1);
  assert.equal(progress.totalStars(), 4);
});

test("the streak runs through both changes of the clocks", () => {
  for (const moments of [
    ["2027-03-27T23:30+01:00", "2027-03-28T23:30+02:00", "2027-03-29T00:10+02:00"],
    ["2027-10-30T00:10+02:00", "2027-10-31T23:50+01:00", "2027-11-01T23:50+01:00"],
  ]) {
    for (const moment of moments) {
      travel(moment);
      solveToday();
    }
    assert.equal(progress.streak(), 3);
  }
});

test("the streak survives a journey west into the day before", () => {
  travel("2027-03-02T01:00+01:00");
  solveToday();
  travel("2027-03-02T01:00+01:00", "America/Montreal");
  assert.equal(progress.dayName(), "2027-03-01");
  assert.equal(progress.streak(), 1);
});

test("stars never fall, and none is won once the answer has been seen", () => {
  assert.deepEqual([progress.recordStars("4", 2), progress.recordStars("4", 1)], [2, 1]);
  progress.recordRevealed("4");
  assert.equal(progress.recordStars("4", 3), null);
  assert.equal(progress.attemptAt("4").stars, 2);
});

test("a hint costs the third star, unless it is already won", () => {
  progress.recordHinted("4");
  assert.deepEqual([progress.recordStars("4", 1), progress.recordStars("4", 3)], [1, 2]);
  progress.recordStars("5", 3);
  progress.recordHinted("5");
  assert.deepEqual([progress.attemptAt("4").stars, progress.recordStars("5", 3)], [2, 3]);
});

test("tomorrow's puzzle, from a friend's link, counts on its day and hides nothing meanwhile", () => {
  travel("2027-03-01T20:00-05:00", "America/Montreal");
  solveToday();
  travel("2027-03-02T20:00-05:00", "America/Montreal");
  progress.recordOpened("2027-03-03");
  progress.recordStars("2027-03-03", 2);
  assert.equal(progress.streak(), 2);
  solveToday();
  travel("2027-03-04T08:00-05:00", "America/Montreal");
  assert.equal(progress.streak(), 3);
});

test("stars that an earlier release stored ahead of their day count once the puzzle is opened", () => {
  travel("2027-03-03T09:00+01:00");
  save("pin.puzzles", { "2027-03-03": { stars: 2, isOnTheDay: false } });
  progress.recordOpened("2027-03-03");
  assert.equal(progress.streak(), 1);
});

test("a puzzle that is unfinished at midnight leaves the streak in sight until morning", () => {
  travel("2027-03-01T12:00+01:00");
  solveToday();
  travel("2027-03-02T23:58+01:00");
  progress.recordOpened("2027-03-02");
  travel("2027-03-03T00:01+01:00");
  assert.equal(progress.streak(), 1);
  travel("2027-03-03T09:00+01:00");
  assert.equal(progress.streak(), 0);
});
