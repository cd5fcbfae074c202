import assert from "node:assert/strict";
import { test } from "node:test";
import * as plans from "../../../src/fildefer/pages/setup/plan.js";

const board = (name) => ({ name, data: { name }, scene: {} });
const starts = (two, three) => ({
  eiffel: { 2: { start_rivets: two }, 3: { start_rivets: three } },
  petite: { 2: null, 3: null },
});
const offer = {
  name: "tour",
  player_counts: [2, 3],
  boards: [board("eiffel"), board("petite")],
  options: {
    2: { sabotage: "extra", rivet_limit: null, start_rivets: [0, 0] },
    3: { sabotage: "extra", rivet_limit: null, start_rivets: [0, 0, 0] },
  },
  presets: [
    { name: "published", options: {}, is_fair: false, fair_starts: starts([0, 2], [0, 1, 3]) },
    { name: "builders", options: { rivet_limit: 15 }, is_fair: true, fair_starts: starts([0, 4], [0, 2, 5]) },
  ],
};
const fields = [
  { name: "sabotage" },
  { name: "start_rivets", perSeat: { min: 0, max: 20, limit: "rivet_limit" } },
];
const seat = (rivets) => ({ kind: "person", name: "", handicap: rivets && { start_rivets: rivets } });
const published = plans.defaultPlan(offer);
const fair = { ...published, isFair: true };
const rivets = (plan, seats) => plans.tableRequest(offer, plan, fields, seats).options.start_rivets;

test("a table and a class both start from the published game", () => {
  const expected = { game: "tour", board: "eiffel", options: offer.options[3] };
  assert.deepEqual(plans.gameRequest(offer, published, 3), expected);
  const table = plans.tableRequest(offer, published, fields, [seat(), seat(), seat()]);
  assert.deepEqual(table, { ...expected, fair_start: false });
  assert.ok(!plans.hasVariants(offer, published, [seat(), seat()]));
});

test("a handicap follows the person and a fair start the seat, whoever starts", () => {
  const seats = [seat(), seat(), seat(10)];
  const byStarter = (plan) => [0, 1, 2].map((first) => rivets(plan, plans.startingWith(seats, first)));
  assert.deepEqual(byStarter(published), [
    [0, 0, 10],
    [0, 10, 0],
    [10, 0, 0],
  ]);
  assert.deepEqual(byStarter(fair), [
    [0, 1, 13],
    [0, 11, 3],
    [10, 1, 3],
  ]);
  assert.deepEqual(rivets(fair, seats.slice(1)), [0, 12]);
  assert.deepEqual(offer.presets[0].fair_starts.eiffel[3].start_rivets, [0, 1, 3]);
});

test("a handicap leaves room for any seat's fair start", () => {
  const seats = [seat(20), seat(), seat()];
  assert.deepEqual(rivets(published, seats), [20, 0, 0]);
  assert.deepEqual(plans.handicapsOf(offer, fair, seats, fields[1]), { most: 17, amounts: [17, 0, 0] });
  assert.deepEqual(rivets(fair, plans.startingWith(seats, 1)), [0, 1, 20]);
});

test("only the default board has a fair start, not a file of the same name", () => {
  for (const other of [offer.boards[1], { ...board("eiffel"), isOwn: true }]) {
    const request = plans.tableRequest(offer, { ...fair, board: other }, fields, [seat(), seat()]);
    assert.deepEqual([request.options.start_rivets, request.fair_start], [[0, 0], false]);
    assert.deepEqual(request.board, other.isOwn ? other.data : "petite");
  }
});

test("a preset brings its own fair start, and its limit bounds a handicap", () => {
  const builders = { ...published, ...plans.presetPlan(offer, offer.presets[1]) };
  assert.ok(!plans.hasVariants(offer, builders));
  assert.deepEqual(rivets(builders, [seat(), seat(20)]), [0, 15]);
  assert.deepEqual(rivets(builders, [seat(), seat(), seat()]), [0, 2, 5]);
  const altered = { ...builders, options: { ...builders.options, sabotage: "instead" } };
  assert.equal(plans.presetWithin(offer, altered).name, "builders");
  assert.deepEqual(plans.changedOptions(offer, altered), [["sabotage", "instead"]]);
  for (const plan of [altered, fair, { ...builders, isFair: false }])
    assert.ok(plans.hasVariants(offer, plan));
});

test("a stored plan comes back whole, and a stale or damaged one as the default", () => {
  const plan = {
    board: { ...board("mine"), isOwn: true },
    options: { sabotage: "instead", rivet_limit: 12 },
    isFair: true,
  };
  assert.deepEqual(plans.restorePlan(offer, JSON.parse(JSON.stringify(plan))), plan);
  assert.ok(plans.hasVariants(offer, plan));
  for (const stored of [undefined, null, 3, "x", { board: { name: "gone" }, options: { gone: 1 } }]) {
    assert.deepEqual(plans.restorePlan(offer, stored), published);
  }
});

test("a game may have no options and no fair start", () => {
  const bare = { ...offer, options: { 2: {} }, presets: [] };
  const request = plans.tableRequest(
    bare,
    { ...plans.defaultPlan(bare), isFair: true },
    [],
    [seat(), seat()],
  );
  assert.deepEqual(request, { game: "tour", board: "eiffel", options: {}, fair_start: false });
});
