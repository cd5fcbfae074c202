import assert from "node:assert/strict";
import { test } from "node:test";
import * as drafts from "../../../src/fildefer/tour/pages/drafts.js";

const kinds = [
  { size: 4, is_horizontal: true, bars: [1] },
  { size: 3, is_horizontal: false, bars: [2, 3] },
  { size: 2, is_horizontal: false, bars: [5, 6] },
];
/** A group of 4s, with an outcome for each list of shapes, each worth less than the one before. */
const position = (...shapes) => {
  const outcomes = shapes.map((each, index) => ({ shapes: each, points: -index, cost: 2 }));
  return { scene: { kinds, groups: [{ face: 4 }], choices: { groups: { 4: { outcomes } } } } };
};
const RICH = position([[1], [0]], [[2, 2]], [[1, 2]]);
const draft = (...bars) => ({ face: 4, bars });
const keys = (cards) => cards.map(({ key }) => key);

test("each outcome has a card before any has a second, and a needed card is among the few", () => {
  const cards = drafts.cardsOf(RICH, 4);
  assert.deepEqual(keys(cards), ["4-3", "4-2-2", "4-3-2", "4-4h"]);
  assert.deepEqual(keys(drafts.fewCards(cards, 3, [undefined])), ["4-3", "4-2-2", "4-3-2"]);
  assert.deepEqual(keys(drafts.fewCards(cards, 3, ["4-4h", "4-3-2"])), ["4-3", "4-3-2", "4-4h"]);
});

test("a build has its bars in order, and needs a card", () => {
  assert.equal(drafts.buildFor(RICH, draft(5, 2)).move, "build 4 2 5");
  assert.equal(drafts.buildFor(RICH, draft(2, 3)), undefined);
  assert.equal(drafts.buildFor(RICH, draft()), undefined);
});

test("a group with one card has it chosen", () => {
  assert.deepEqual(drafts.draftOfGroup(position([[1]]), 4), draft(2));
  assert.deepEqual(drafts.draftOfGroup(RICH, 4), draft());
});

test("a tapped bar keeps the card if it fits, and is otherwise built alone if it can be", () => {
  assert.deepEqual(drafts.withBar(RICH, draft(2, 5), 3), draft(5, 3));
  assert.deepEqual(drafts.withBar(RICH, draft(2, 5), 2), draft(5, 2));
  assert.deepEqual(drafts.withBar(RICH, draft(2, 5), 1), draft(1));
  assert.deepEqual(drafts.withBar(RICH, null, 2), draft(2));
  assert.deepEqual(drafts.withBar(RICH, null, 6), draft(5, 6));
  assert.equal(drafts.withBar(position([[1]]), draft(), 1), null);
});
