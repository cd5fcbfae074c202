import assert from "node:assert/strict";
import { test } from "node:test";
import { pileOfKey } from "../../../src/fildefer/tour/pages/keys.js";
import * as offers from "../../../src/fildefer/tour/pages/offers.js";
import { outcomesOf } from "../../../src/fildefer/tour/pages/outcomes.js";
import * as reasons from "../../../src/fildefer/tour/pages/reasons.js";
import { isSamePosition } from "../../../src/fildefer/tour/pages/scene.js";

const upright = (size) => ({ from: [0, 0], to: [0, size], size });
const flat = (size) => ({ from: [0, 0], to: [size, 0], size });

/** Three 4s and two taken 5s. The prices follow no rule, so a page that worked them out would be wrong. */
const position = (rivets, scene = {}) => ({
  ply: 1,
  to_move: 0,
  options: {},
  board: { bars: [flat(4), upright(3), upright(3), upright(4), upright(2), upright(2)] },
  scene: {
    groups: [
      { face: 4, count: 3, taken: false },
      { face: 5, count: 2, taken: true },
    ],
    pool: { dice: [1], pips: 1, taken: true },
    owners: Array(6).fill(null),
    players: [{ rivets }, { rivets: 0 }],
    prices: { 4: { single: { 3: 3, 4: 10 }, split: { 4: 11, 5: 13, 6: 17, 7: 19, 8: 23 } } },
    other_moves: ["rivet"],
    rules: { fixing: { single: 3, split: 5 }, strike: 7, points: { square: 2, rivet: 1 }, tokens: [] },
    ...scene,
  },
});
const draft = (...bars) => ({ face: 4, bars });
const keys = (shown) => outcomesOf(shown).map(({ key }) => key);

test("bars of one size and direction are one outcome, most points first", () => {
  assert.deepEqual(keys(position(11)), ["4-3", "4-4h", "4-4", "4-2-2"]);
  assert.deepEqual(
    outcomesOf(position(11)).map(({ points }) => points),
    [3, -2, -2, -3],
  );
});

test("the last bar of a kind cannot be both halves of a split", () => {
  assert.deepEqual(keys(position(11, { owners: [null, null, null, null, null, 1] })), ["4-3", "4-4h", "4-4"]);
});

test("a build has the scene's price, and its bars in order", () => {
  const { move, cost, fixing, bought, spare } = offers.buildFor(position(13), draft(5, 2));
  assert.deepEqual([move, cost, fixing, bought, spare], ["build 4 2 5", 13, 5, 2, 0]);
  assert.equal(offers.buildFor(position(12), draft(5, 2)), undefined);
  assert.equal(offers.buildFor(position(13), draft()), undefined);
});

test("a group with one outcome needs no card", () => {
  assert.deepEqual(offers.draftOfGroup(position(3), 4), draft(2));
  assert.deepEqual(offers.draftOfGroup(position(10), 4), draft());
});

test("a tapped bar keeps the outcome if it fits, and is otherwise built alone if it can be", () => {
  assert.deepEqual(offers.withBar(position(13), draft(2, 5), 3), draft(5, 3));
  assert.deepEqual(offers.withBar(position(13), draft(2, 5), 2), draft(5, 2));
  assert.deepEqual(offers.withBar(position(13), draft(2, 5), 1), draft(1));
  assert.deepEqual(offers.withBar(position(23), null, 2), draft(2));
  assert.deepEqual(offers.withBar(position(23), null, 6), draft(5, 6));
  assert.equal(offers.withBar(position(9), draft(), 1), null);
});

test("what cannot be chosen has its reason and its lowest cost", () => {
  const poor = position(2);
  const costly = (subject, cost) => ({ why: `${subject}.costly`, cost, face: 4 });
  assert.deepEqual(reasons.whyNotPile(poor, 4), costly("group", 3));
  assert.deepEqual(reasons.whyNotPile(poor, 5), { why: "group.taken" });
  assert.deepEqual(reasons.whyNotPile(poor, "pool"), { why: "pool.taken" });
  assert.deepEqual(reasons.whyNotBar(poor, draft(), 1), costly("bar", 10));
  assert.deepEqual(reasons.whyNotBar(poor, draft(), 5), costly("half", 11));
  assert.deepEqual(reasons.whyNotStrike(position(6)), { why: "strike.costly", cost: 7 });
  assert.deepEqual(reasons.whyNotStrike(position(7)), { why: "strike.nobody" });
  assert.equal(reasons.whyNotStrike(position(7, { other_moves: ["rivet", "strike 1"] })), null);
  const spent = position(7, { players: [{ rivets: 7, strikes_left: 0 }] });
  assert.deepEqual(reasons.whyNotStrike(spent), { why: "strike.spent" });
  assert.deepEqual(reasons.whyNotStrike({ ...spent, options: { strike_limit: 0 } }), { why: "strike.off" });
  const oneShortBar = position(9, { owners: [0, 0, 0, 0, 0, null] });
  assert.deepEqual(reasons.whyNotPile(oneShortBar, 4), { why: "group.small", face: 4 });
});

test("another move at the same ply is another position", () => {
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
