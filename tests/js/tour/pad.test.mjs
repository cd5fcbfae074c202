import assert from "node:assert/strict";
import { test } from "node:test";
import { page } from "../table/english.mjs";

globalThis.addEventListener ??= () => {};
globalThis.matchMedia ??= () => ({});
const { save } = await page("pages/lib/storage.js");
const { loadPad } = await page("tour/pages/pad.js");

function reload(stored) {
  save("tour.pad", stored);
  return loadPad([2, 3]);
}

test("a stored pad comes back whole, and a damaged one blank", () => {
  const players = [
    { name: "Ada", squares: "4+3", rivets: "5" },
    { name: "", squares: "", rivets: "x" },
  ];
  const pad = { players, tokens: { bars: 1 }, round: 3, dice: [1, 2, 2], taken: [2, "pool"] };
  assert.deepEqual(reload(pad), pad);
  const damaged = [null, 3, "x", { players: "ab" }, { players: [null, 4], dice: [9], round: "1", taken: 2 }];
  const nobody = { name: "", squares: "", rivets: "" };
  const blank = { players: [nobody, nobody], tokens: {}, round: 0, dice: [], taken: [] };
  for (const stored of damaged) assert.deepEqual(reload(stored), blank);
});
