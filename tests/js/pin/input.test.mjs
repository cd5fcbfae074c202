import assert from "node:assert/strict";
import test from "node:test";
import { holeSeenAt } from "../../../src/fildefer/pin/pages/art/drawing.js";
import { Drafts, draftName, turnName } from "../../../src/fildefer/pin/pages/play/drafts.js";
import { resting } from "../../../src/fildefer/pin/pages/string/cord.js";
import { Field } from "../../../src/fildefer/pin/pages/string/field.js";

globalThis.location = new URL("http://localhost/");
globalThis.matchMedia = () => ({});
globalThis.addEventListener = () => {};
const { keyName } = await import("../../../src/fildefer/pages/lib/keyboard.js");
const { sumOf } = await import("../../../src/fildefer/pin/pages/play/panel.js");

test("keys mean the same on French, Dvorak and Russian keyboards", () => {
  for (const [key, code, name] of [
    ["é", "Digit2", "2"],
    ["2", "Numpad2", "2"],
    ["L", "KeyP", "l"],
    ["д", "KeyL", "l"],
    ["Backspace", "Backspace", "Backspace"],
  ]) {
    assert.equal(keyName({ key, code }), name);
  }
});

test("a sum breaks at ordinary spaces, and is grouped past twenty terms", () => {
  assert.equal(sumOf([1, 5, 2]), "1\u00a0+ 5\u00a0+ 2");
  assert.equal(sumOf([...Array(20).fill(2), 7]).replaceAll("\u00a0", " "), "1 × 7 + 20 × 2");
});

test("a draft belongs to its table", () => {
  const field = new Field(
    { holes_per_side: 7, pitch_mm: 30, peg_diameter_mm: 8, string_mm: 600 },
    { b3: 1 },
    "a1",
  );
  const nameAt = (table) => draftName(turnName(table, 0, 1), field, []);
  const drafts = new Drafts({ isStored: false });
  const cord = resting(field, [{ hole: "b3", side: -1 }]);
  drafts.save(nameAt("one"), cord);
  assert.deepEqual(drafts.load(nameAt("one"), field), cord);
  assert.equal(drafts.load(nameAt("other"), field), null);
});

test("a peg's head and the room over it are the peg's, and the hole above keeps its own", () => {
  const board = { holes_per_side: 7, pitch_mm: 30, peg_diameter_mm: 8, string_mm: 600, pegs: [] };
  const field = new Field(board, { c3: 5, e3: 1, e4: 2 }, "a1");
  const over = (hole, pitches) => holeSeenAt(field, { x: field.centre(hole).x, y: 60 + 30 * pitches });
  assert.deepEqual(
    [-0.6, -0.4, 0.35, 0.55, 0.68, 0.75, 1].map((pitches) => over("c3", pitches)),
    ["c2", "c3", "c3", "c3", "c3", "c4", "c4"],
  );
  assert.deepEqual([over("e3", 0.65), over("e3", 0.8), over("g3", 0.55)], ["e3", "e4", "g4"]);
});
