import assert from "node:assert/strict";
import { test } from "node:test";
import { isBackedUp, merged } from "../../../src/fildefer/pages/local/merge.js";

test("puzzles keep the most stars and every day of a streak", () => {
  const here = { 1: { stars: 3 }, "2026-01-02": { stars: 1, isOnTheDay: false }, 4: { stars: 1 } };
  const saved = {
    1: { stars: 1, isRevealed: true },
    "2026-01-02": { stars: 2, isOnTheDay: true },
    5: { stars: 2 },
  };
  const both = {
    1: { stars: 3, isRevealed: true },
    4: { stars: 1 },
    5: { stars: 2 },
    "2026-01-02": { stars: 2, isOnTheDay: true },
  };
  assert.deepEqual(merged("pin.puzzles", here, saved), both);
  assert.deepEqual(merged("pin.puzzles", saved, here), both);
  assert.deepEqual(merged("pin.puzzles", null, saved), saved);
});

test("odd attempts take nothing away", () => {
  const here = { 1: { stars: 2 } };
  for (const odd of [null, "text", [], { 1: null }, { 1: { stars: "many" } }, { 1: { stars: true } }]) {
    assert.deepEqual(merged("pin.puzzles", here, odd), here);
  }
});

test("a setting is restored only where there is none", () => {
  assert.deepEqual([merged("muted", false, true), merged("name", null, "Ada")], [false, "Ada"]);
  assert.deepEqual(["table.x", "class.x", "record", "seats.tour"].filter(isBackedUp), ["seats.tour"]);
});
