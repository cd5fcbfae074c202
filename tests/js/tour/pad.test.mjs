import assert from "node:assert/strict";
import { test } from "node:test";
import { blankPad, readPad } from "../../../src/fildefer/tour/pages/pad/stored.js";

test("a stored pad comes back whole, and a damaged one blank", () => {
  const players = [
    { name: "Ada", squares: "4+3", rivets: "5" },
    { name: "", squares: "", rivets: "x" },
  ];
  const pad = { players, tokens: { bars: 1 }, round: 3, dice: [1, 2, 2], taken: [2, "pool"] };
  assert.deepEqual(readPad(pad, [2, 3]), pad);
  const damaged = [null, 3, "x", { players: "ab" }, { players: [null, 4], dice: [9], round: "1", taken: 2 }];
  for (const stored of damaged) assert.deepEqual(readPad(stored, [2, 3]), blankPad(["", ""]));
});
