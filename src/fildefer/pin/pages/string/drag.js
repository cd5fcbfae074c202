// Dragging the string: the free end follows the pointer in short steps, as far as a real one could.

import { keepOut, planted } from "./cord.js";
import { advance, between, distance, runBetween, seenFrom, turnBetween } from "./geometry.js";
import { sweep } from "./sweep.js";
import { lastPost, lay, linkedPegs, obstacle, plantFault } from "./thread.js";

/** @import {Cord} from "./cord.js" */
/** @import {Field} from "./field.js" */
/** @import {Point, Post} from "./geometry.js" */
/** @import {Stop} from "./thread.js" */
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
