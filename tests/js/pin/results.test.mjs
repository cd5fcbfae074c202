import assert from "node:assert/strict";
import test from "node:test";

globalThis.location = new URL("http://localhost/");
const { latestResult, nextDismissed, pliesOf, shownResult, stringTakenBack } = await import(
  "../../../src/fildefer/pin/pages/results.js"
);

const FIRST = { seat: 1, string: "a1 b2L c4", score: 3 };
const SECOND = { seat: 0, string: "a1 b2R c1", score: 3 };
const pegs = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`b${at + 1}`, 1]));

function position(ply, seat, scene) {
  const empty = { round: 0, phase: "thread", pegs: pegs(6), wound: [], strings: [], finished: [] };
  return { ply, to_move: seat, options: {}, scene: { ...empty, is_challenge: false, ...scene } };
}

const threading = position(7, 1, {});
const challenge = position(9, 0, { is_challenge: true, strings: [FIRST] });
const finished = [{ strings: [FIRST, SECOND] }];
const nextRound = (placed, phase = "place") =>
  position(11 + placed, 1, { round: 1, phase, pegs: pegs(placed), finished });

/** The key of the result on show after each of these [cause, position, circumstances]. */
function shownAfter(...steps) {
  let dismissed = "";
  return steps.map(([cause, at, more]) => {
    const situation = { position: at, isHistory: false, hasDraft: false, hasAdvice: false, ...more };
    dismissed = nextDismissed(dismissed, cause, situation);
    return shownResult(dismissed, situation)?.key ?? null;
  });
}

test("a result stays through the rival's move, until it is dismissed", () => {
  assert.deepEqual(
    shownAfter(
      ["jump", threading],
      ["move", nextRound(0)],
      ["move", nextRound(1)],
      ["dismiss", nextRound(1)],
      ["move", nextRound(2)],
    ),
    [null, "0 whole", "0 whole", null, null],
  );
});

test("a spectator is moved on by the fourth peg, or by the next string on a board with fewer", () => {
  assert.deepEqual(shownAfter(["move", nextRound(3)], ["move", nextRound(4)]), ["0 whole", null]);
  assert.deepEqual(shownAfter(["move", nextRound(2, "anchor")], ["move", nextRound(2, "thread")]), [
    "0 whole",
    null,
  ]);
});

test("dealt pegs and their anchor do not hide the result of the round before", () => {
  const dealt = (ply, scene) => ({
    ...position(ply, 0, { round: 1, finished, ...scene }),
    options: { placing: "dealt" },
  });
  const [laid, anchored] = [dealt(17, { phase: "anchor" }), dealt(18, { anchor: "a1" })];
  assert.deepEqual(
    shownAfter(["move", laid], ["move", anchored], ["jump", anchored], ["dismiss", anchored]),
    ["0 whole", "0 whole", "0 whole", null],
  );
  assert.deepEqual(shownAfter(["jump", anchored, { hasDraft: true }]), [null]);
  assert.deepEqual(shownAfter(["jump", laid, { isHistory: true }]), [null]);
  assert.deepEqual(pliesOf(latestResult(anchored), anchored), [9, 11]);
});

test("a reload shows the result only to someone who has not played since", () => {
  assert.deepEqual(shownAfter(["jump", nextRound(1)]), ["0 whole"]);
  assert.deepEqual(shownAfter(["jump", nextRound(2)]), [null]);
  assert.deepEqual(shownAfter(["jump", challenge]), ["0 first"]);
  assert.deepEqual(shownAfter(["jump", challenge, { hasDraft: true }]), [null]);
});

test("a string that is taken back and played again has its result shown again", () => {
  assert.deepEqual(shownAfter(["dismiss", challenge], ["jump", threading], ["move", challenge]), [
    null,
    null,
    "0 first",
  ]);
});

test("stepping through the history neither dismisses a result nor brings one back", () => {
  const past = { isHistory: true };
  assert.deepEqual(
    shownAfter(["move", nextRound(0)], ["dismiss", nextRound(0), past], ["jump", nextRound(0)]),
    ["0 whole", "0 whole", "0 whole"],
  );
  assert.deepEqual(shownAfter(["dismiss", nextRound(0)], ["jump", challenge, past], ["jump", nextRound(0)]), [
    null,
    "0 first",
    null,
  ]);
  assert.deepEqual(shownAfter(["jump", challenge, { ...past, hasAdvice: true }]), [null]);
});

test("the last result cannot be dismissed", () => {
  assert.deepEqual(shownAfter(["dismiss", nextRound(6, "over")]), ["0 whole"]);
});

test("a takeback returns the string of the seat to move", () => {
  assert.equal(stringTakenBack(challenge, threading), FIRST.string);
  assert.equal(stringTakenBack(challenge, position(6, 0, { phase: "anchor" })), null);
  assert.equal(stringTakenBack(nextRound(2), nextRound(1)), null);
  assert.equal(stringTakenBack(threading, challenge), null);
  assert.equal(stringTakenBack(nextRound(0), challenge), SECOND.string);
});

test("each string is traced back to the move that ended it", () => {
  const plies = (at) => pliesOf(latestResult(at), at);
  assert.deepEqual(plies(challenge), [9]);
  assert.deepEqual(plies(nextRound(3)), [9, 11]);
});
