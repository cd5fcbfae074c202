// Moves the free end along a straight line, and finds exactly which pegs the cord catches and leaves.
//
// The cord meets a peg when its end crosses the prolongation of the run to that peg, and leaves its
// last peg when the end crosses back. So each event is a ray, and the sweep takes them in order.

import { between, contact, FULL_TURN, runBetween, turnBetween } from "./geometry.js";
import { lastPost } from "./thread.js";

/** @import {Field} from "./field.js" */
/** @import {Point, Side} from "./geometry.js" */
/** @import {Stop} from "./thread.js" */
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
export function sweep(field, wound, from, to) {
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
