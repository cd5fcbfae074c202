// Dragging the string: the free end follows the pointer in short steps, as far as a real one could.
//
// Moves the free end along a straight line, and finds exactly which pegs the cord catches and leaves.
//
// The cord meets a peg when its end crosses the prolongation of the run to that peg, and leaves its
// last peg when the end crosses back. So each event is a ray, and the sweep takes them in order.

import { keepOut, planted } from "./cord.js";
import {
  advance,
  between,
  contact,
  distance,
  FULL_TURN,
  runBetween,
  seenFrom,
  turnBetween,
} from "./geometry.js";
import { lastPost, lay, linkedPegs, obstacle, plantFault } from "./thread.js";

/** @import {Field} from "./field.js" */
/** @import {Point, Post, Side} from "./geometry.js" */
/** @import {Stop} from "./thread.js" */
/** @import {Cord} from "./cord.js" */

/** @typedef {{origin: Point, heading: number, cos: number, sin: number, towards: number}} Ray */
/** @typedef {{way: Ray, stop: Stop, reach: number}} Catch */

const MAX_TURN = FULL_TURN - 0.25;
// An event needs the end clearly past its ray, so that catching and leaving never chase each other.
const PAST_MM = 1e-9;
const ON_RAY_MM = 1e-7;
const SAME_MOMENT = 1e-9;

/** @type {WeakMap<Field, Map<string, Catch[]>>} */
const catchesByField = new WeakMap();

/** A ray that counts when it is crossed to its left (`towards` 1) or to its right (-1).
 * @param {Point} origin @param {number} heading @param {number} towards @returns {Ray} */
function ray(origin, heading, towards) {
  return { origin, heading, cos: Math.cos(heading), sin: Math.sin(heading), towards };
}

/** Every way to meet a peg from the last stop, nearest first. @param {Field} field @param {Stop[]} stops */
function catchesAfter(field, stops) {
  const last = stops.at(-1);
  const known = catchesByField.get(field) ?? new Map();
  catchesByField.set(field, known);
  const key = `${last?.hole} ${last?.side}`;
  if (!known.has(key)) {
    const post = lastPost(field, stops);
    const catches = field.pegs
      .filter((peg) => peg.hole !== last?.hole)
      .flatMap(({ x, y, hole }) =>
        /** @type {Side[]} */ ([1, -1]).map((side) => {
          const run = runBetween(post, { x, y, offset: side * field.radius });
          return { way: ray(run.to, run.heading, side), stop: { hole, side }, reach: run.length };
        }),
      );
    known.set(
      key,
      catches.sort((a, b) => a.reach - b.reach),
    );
  }
  return /** @type {Catch[]} */ (known.get(key));
}

/** The share of the way at which a ray is crossed, or Infinity.
 * @param {Ray} ray @param {Point} from @param {Point} to */
function crossing({ origin, cos, sin, towards }, from, to) {
  const after = towards * ((to.y - origin.y) * cos - (to.x - origin.x) * sin);
  if (after <= PAST_MM) return Infinity;
  const before = towards * ((from.y - origin.y) * cos - (from.x - origin.x) * sin);
  if (before > ON_RAY_MM) return Infinity;
  const share = before >= 0 ? 0 : before / (before - after);
  const { x, y } = between(from, to, share);
  return (x - origin.x) * cos + (y - origin.y) * sin > 0 ? share : Infinity;
}

/** The rays at which the last peg is left, and at which the cord has gone as far round it as it may.
 * @param {Field} field @param {Stop[]} stops @param {Point} tip @returns {{leave: Ray, limit: Ray} | null} */
function lastPegRays(field, stops, tip) {
  const stop = stops.at(-1);
  if (!stop) return null;
  const post = lastPost(field, stops);
  const arriving = runBetween(lastPost(field, stops.slice(0, -1)), post);
  const leaving = runBetween(post, { x: tip.x, y: tip.y, offset: 0 });
  // A tapped string may already turn further than a drag may take it.
  const turn = turnBetween(arriving.heading, leaving.heading, stop.side);
  const furthest = arriving.heading + stop.side * Math.max(MAX_TURN, turn);
  return {
    leave: ray(arriving.to, arriving.heading, -stop.side),
    limit: ray(contact(post, furthest), furthest, stop.side),
  };
}

/** The stops once the end has gone straight from `from` to `to`, a way that must miss every peg.
 * `limit` is set if the end would have gone too far round its last peg, and is the ray that stops it.
 * @param {Field} field @param {Stop[]} wound @param {Point} from @param {Point} to
 * @returns {{stops: Stop[], limit: Ray | null}} */
function sweep(field, wound, from, to) {
  let stops = wound;
  let tip = from;
  for (;;) {
    const rays = lastPegRays(field, stops, tip);
    let first = rays ? crossing(rays.leave, tip, to) : Infinity;
    let caught = null;
    for (const candidate of catchesAfter(field, stops)) {
      const share = crossing(candidate.way, tip, to);
      if (share < first - SAME_MOMENT) [first, caught] = [share, candidate.stop];
    }
    if (rays && crossing(rays.limit, tip, to) < first) return { stops, limit: rays.limit };
    if (first === Infinity) return { stops, limit: null };
    stops = caught ? [...stops, caught] : stops.slice(0, -1);
    tip = between(tip, to, first);
  }
}

/** @typedef {"length" | "turn" | null} Restraint What keeps the end from the pointer. */

const STEPS_ON_THE_WAY = 8;
const STEPS_AT_THE_END = 80;
const SNAP_PITCHES = 0.75;
const DELIBERATE_PITCHES = 0.25;

/** A step so short that, with both its ends kept out of a peg, it cannot cut through it. @param {Field} field */
function stride(field) {
  const outer = keepOut(field);
  return Math.min(Math.sqrt(outer ** 2 - field.radius ** 2), outer / 2);
}

/** The point itself, or the nearest one that is clear of the pegs. @param {Field} field @param {Point} point */
function clearOfPegs(field, point) {
  const outer = keepOut(field);
  const peg = field.pegs.find((each) => distance(point, each) < outer - 1e-9);
  return peg ? advance(peg, Math.atan2(point.y - peg.y, point.x - peg.x), outer) : point;
}

/** @type {WeakMap<Stop[], {field: Field, post: Post, length: number, heading: number}>} */
const woundParts = new WeakMap();

/** The last run and the whole length. What is wound is measured once, however often the end moves.
 * @param {Field} field @param {Stop[]} stops @param {Point} tip */
function measure(field, stops, tip) {
  let wound = woundParts.get(stops);
  if (wound?.field !== field) {
    const { runs, length } = lay(field, stops);
    wound = { field, post: lastPost(field, stops), length, heading: runs.at(-1)?.heading ?? 0 };
    woundParts.set(stops, wound);
  }
  const run = runBetween(wound.post, { x: tip.x, y: tip.y, offset: 0 });
  const turn = stops.length > 0 ? turnBetween(wound.heading, run.heading, stops[stops.length - 1].side) : 0;
  return { run, length: wound.length + field.radius * turn + run.length };
}

/** One step, amended so that it slides along whatever restrains it; null if it cannot be taken.
 * @param {Field} field @param {Cord} cord @param {Point} target @param {{restraint: Restraint}} outcome
 * @returns {Cord | null} */
function step(field, cord, target, outcome) {
  let tip = target;
  for (let attempt = 0; attempt < 4; attempt++) {
    tip = clearOfPegs(field, tip);
    if (distance(cord.tip, tip) > 2 * stride(field)) return null;
    const { stops, limit } = sweep(field, cord.stops, cord.tip, tip);
    if (limit) {
      outcome.restraint = "turn";
      tip = advance(limit.origin, limit.heading, seenFrom(limit.origin, limit.heading, tip).ahead);
      continue;
    }
    const { run, length } = measure(field, stops, tip);
    const excess = length - field.board.string_mm;
    // A tapped string can rest a little past its length, and must still be able to come back.
    if (excess <= 1e-9 || length < measure(field, cord.stops, cord.tip).length - 1e-6) {
      return obstacle(field, run) ? null : { stops, tip, planted: null };
    }
    outcome.restraint = "length";
    tip = advance(tip, run.heading, -excess);
  }
  return null;
}

/** Steps towards the pointer for as long as that brings the end nearer to it.
 * @param {Field} field @param {Cord} start @param {Point} pointer @param {number} mostSteps
 * @param {{restraint: Restraint}} outcome */
function chase(field, start, pointer, mostSteps, outcome) {
  let cord = start;
  for (let count = 0; count < mostSteps; count++) {
    const gap = distance(cord.tip, pointer);
    if (gap === 0) break;
    const reach = Math.min(gap, stride(field));
    const heading = Math.atan2(pointer.y - cord.tip.y, pointer.x - cord.tip.x);
    // Shorter steps fit tight places; the slanted ones get round a peg that is met dead centre.
    const targets = [
      reach === gap ? pointer : advance(cord.tip, heading, reach),
      advance(cord.tip, heading, reach / 4),
      advance(cord.tip, heading + 0.7, reach),
      advance(cord.tip, heading - 0.7, reach),
    ];
    let nearer = null;
    for (const target of targets) {
      const next = step(field, cord, target, outcome);
      if (next && (next.tip === pointer || distance(next.tip, pointer) < gap - 1e-4 * field.pitch)) {
        nearer = next;
        break;
      }
    }
    if (!nearer) break;
    cord = nearer;
  }
  return cord;
}

/** The cord once the pointer has gone straight from one point to another, however far apart.
 * @param {Field} field @param {Cord} start @param {Point} from @param {Point} to
 * @returns {{cord: Cord, restraint: Restraint}} */
export function drag(field, start, from, to) {
  const [origin, goal] = [field.within(from), field.within(to)];
  const parts = Math.ceil(distance(origin, goal) / stride(field));
  /** @type {{restraint: Restraint}} */
  const outcome = { restraint: null };
  /** @type {Cord} */
  let cord = { ...start, planted: null };
  for (let part = 1; part < parts; part++) {
    cord = chase(field, cord, between(origin, goal, part / parts), STEPS_ON_THE_WAY, outcome);
  }
  outcome.restraint = null;
  cord = chase(field, cord, goal, STEPS_AT_THE_END, outcome);
  return { cord, restraint: distance(cord.tip, goal) > 0 ? outcome.restraint : null };
}

/** The cord planted in the nearest legal hole, or null if none is near. Only an end that is let go
 * right over a hole may lose a peg on the way there.
 * @param {Field} field @param {Cord} cord @returns {Cord | null} */
export function snap(field, cord) {
  const scoreOf = (/** @type {Cord} */ { stops, tip }) =>
    field.sum(linkedPegs(stops, lay(field, stops, tip)));
  // A string that has run out cannot be brought nearer to a hole ahead, so it falls back further.
  const isSpent = measure(field, cord.stops, cord.tip).length > field.board.string_mm - field.pitch / 10;
  const range = isSpent ? Math.SQRT2 : SNAP_PITCHES;
  const nearby = field
    .holesRound(cord.tip)
    .map((hole) => ({ hole, pitches: distance(field.centre(hole), cord.tip) / field.pitch }))
    .filter(({ hole, pitches }) => pitches <= range && !(hole in field.values))
    .sort((a, b) => a.pitches - b.pitches);
  for (const { hole, pitches } of nearby) {
    const isHome = hole === field.anchor || cord.stops.length === 0;
    if (isHome && pitches > DELIBERATE_PITCHES) continue;
    const moved = chase(field, cord, field.centre(hole), STEPS_AT_THE_END, { restraint: null });
    if (distance(moved.tip, field.centre(hole)) > 1e-6 || plantFault(field, moved.stops, hole)) continue;
    if (pitches <= DELIBERATE_PITCHES || scoreOf(moved) >= scoreOf(cord))
      return planted(field, moved.stops, hole);
  }
  return null;
}
