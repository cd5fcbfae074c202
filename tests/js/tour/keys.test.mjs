import assert from "node:assert/strict";
import { test } from "node:test";
import { isSamePosition } from "../../../src/fildefer/tour/pages/scene.js";
import { pileOfKey } from "../../../src/fildefer/tour/pages/tray.js";

test("another move at the same ply is another position", () => {
  const position = (rivets) => ({ ply: 1, scene: { players: [{ rivets }] } });
  assert.ok(isSamePosition(position(2), position(2)));
  assert.ok(!isSamePosition(position(2), position(3)));
});

test("digits pick piles on any layout", () => {
  const pressed = [
    ["4", "Digit4", 4],
    ["'", "Digit4", 4],
    ["&", "Digit1", "pool"],
    ["ě", "Digit2", 2],
    ["5", "Digit3", 5],
    ["6", "Numpad6", 6],
    ["ArrowLeft", "Numpad4", null],
    ["è", "Digit7", null],
    [" ", "Space", null],
  ];
  for (const [key, code, pile] of pressed) assert.equal(pileOfKey({ key, code }), pile, key);
});
