import assert from "node:assert/strict";
import { test } from "node:test";
import { turnsOf } from "../../../src/fildefer/pages/practice/sentences.js";

test("a sentence belongs to whoever held the seat at that move", () => {
  const [ada, zoe] = [{ name: "Ada" }, { name: "Zoé" }];
  const events = [{ type: "roll" }, ...["strike", "build", "rivet"].map((type) => ({ type, seat: 0 }))];
  const steps = events.map((event, index) => ({ ply: index + 1, events: [event] }));
  const turns = turnsOf(
    steps,
    (ply) => [ply <= 3 ? ada : zoe],
    () => true,
  );
  assert.deepEqual(
    turns.map(({ speaker, events }) => [speaker?.name, ...events.map(({ type }) => type)]),
    [
      [undefined, "roll"],
      ["Ada", "strike", "build"],
      ["Zoé", "rivet"],
    ],
  );
});
