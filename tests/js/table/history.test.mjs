import assert from "node:assert/strict";
import { test } from "node:test";
import { page } from "./english.mjs";

const { catchUp, mergeView, newsBetween } = await page("pages/table/history.js");

const step = (ply) => ({ ply, move: `move ${ply}` });
const note = (number, type = "hint", ply = 1) => ({ number, type, ply });
const viewOf = (revision, ply, latest, notes, note_count = notes.length) => ({
  revision,
  ply,
  latest,
  notes,
  note_count,
});
const KNOWN = { view: viewOf(5, 1, [step(1)], [note(1)]), steps: [step(0), step(1)], notes: [note(1)] };

test("a view adds its new steps and notes, which are the news", () => {
  const view = viewOf(6, 3, [step(2), step(3)], [note(1), note(2)]);
  const after = mergeView(KNOWN, view);
  assert.deepEqual(after, { view, steps: [0, 1, 2, 3].map(step), notes: [note(1), note(2)] });
  assert.deepEqual(newsBetween(KNOWN, after), { steps: [step(2), step(3)], notes: [note(2)] });
});

test("an old or repeated view changes nothing", () => {
  assert.equal(mergeView(KNOWN, viewOf(4, 0, [], [])), KNOWN);
  assert.equal(mergeView(KNOWN, KNOWN.view), KNOWN);
});

test("a late verdict about an earlier move is added once", () => {
  const notes = [note(1), note(2, "verdict", 0)];
  assert.deepEqual(mergeView(KNOWN, viewOf(6, 1, [step(1)], notes)).notes, notes);
});

test("a missed move, a missed note, a dropped note or a takeback needs the history", () => {
  assert.equal(mergeView(KNOWN, viewOf(7, 3, [step(3)], [note(1)])), null);
  assert.equal(mergeView(KNOWN, viewOf(7, 1, [], [note(3)], 2)), null);
  assert.equal(mergeView(KNOWN, viewOf(7, 1, [], [note(2)], 1)), null);
  assert.equal(mergeView(KNOWN, viewOf(8, 1, [step(1)], [note(1), note(2, "takeback", 0)])), null);
});

test("a history older than what is known is not taken", async () => {
  const stale = { view: viewOf(3, 0, [], []), steps: [step(0)], notes: [] };
  assert.equal(await catchUp(KNOWN, viewOf(9, 5, [], []), async () => stale), KNOWN);
});

test("moves played after a takeback are not animated from the undone position", () => {
  const notes = [note(1), note(2, "takeback", 0)];
  const after = { view: viewOf(9, 2, [], notes), steps: [0, 1, 2].map(step), notes };
  assert.deepEqual(newsBetween(KNOWN, after), { steps: [], notes: [notes[1]] });
});
