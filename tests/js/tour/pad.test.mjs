import assert from "node:assert/strict";
import { test } from "node:test";
import { amountOf, blankPad, restoredPad, scoresOf } from "../../../src/fildefer/tour/pages/pad/scores.js";

test("an amount is a whole number or a sum, however it is spaced", () => {
  const typed = { "": 0, " 18 ": 18, "007": 7, "4+4 + 3": 11, "4 3\u00a02": 9, "4+": 4, "１２": 12 };
  for (const [text, amount] of Object.entries(typed)) assert.equal(amountOf(text), amount, text);
  for (const text of ["-3", "1,5", "2.5", "1e3", "0x10", "douze", "99999"])
    assert.equal(amountOf(text), null, text);
});

test("scores use the figures given, and an unreadable amount gives none", () => {
  const rules = { points: { square: 2, rivet: 0.25 }, tokens: [{ name: "bars", worth: 7 }] };
  const players = [
    { squares: "3", rivets: "2" },
    { squares: "x", rivets: "" },
    { squares: "", rivets: "" },
  ];
  assert.deepEqual(scoresOf({ players, tokens: { bars: 2 } }, rules), [6.5, null, 7]);
});

test("a stored pad comes back whole, and a damaged one blank", () => {
  const players = [
    { name: "Ada", squares: "4+3", rivets: "5" },
    { name: "", squares: "", rivets: "x" },
  ];
  const pad = { players, tokens: { bars: 1 }, round: 3, dice: [1, 2, 2], taken: [2, "pool"] };
  assert.deepEqual(restoredPad(pad, [2, 3]), pad);
  const damaged = [null, 3, "x", { players: "ab" }, { players: [null, 4], dice: [9], round: "1", taken: 2 }];
  for (const stored of damaged) assert.deepEqual(restoredPad(stored, [2, 3]), blankPad(["", ""]));
});
