// The rules of a string. They mirror the Python rules, and are tested with the same vectors.

import { clearance, runBetween, SLACK_MM, turnBetween } from "./geometry.js";

/** @import {Field} from "./field.js" */
/** @import {Point, Post, Run, Side} from "./geometry.js" */
/** @typedef {{hole: string, side: Side}} Stop */
/** @typedef {{code: "blocked" | "too_long" | "same_peg" | "no_peg" | "occupied" | "not_corner",
 *   hole: string, peg?: string, missing?: number}} Fault `peg` is in the way; `missing` is in mm. */
/** @typedef {{runs: Run[], turns: number[], length: number}} Route `turns[i]` is the turn at stop i. */

/** @param {Field} field @param {Stop} stop @returns {Post} */
function postOf(field, { hole, side }) {
  const { x, y } = field.centre(hole);
  return { x, y, offset: side * field.radius };
}

/** The post that the string leaves last. @param {Field} field @param {Stop[]} stops @returns {Post} */
export function lastPost(field, stops) {
  const stop = stops.at(-1);
  return stop ? postOf(field, stop) : { ...field.centre(field.anchor ?? "a1"), offset: 0 };
}

/** How a string lies from the anchor round its stops, and on to `end` if there is one.
 * @param {Field} field @param {Stop[]} stops @param {Point | null} [end] @returns {Route} */
export function lay(field, stops, end = null) {
  const posts = [lastPost(field, []), ...stops.map((stop) => postOf(field, stop))];
  if (end) posts.push({ x: end.x, y: end.y, offset: 0 });
  const runs = posts.slice(1).map((post, index) => runBetween(posts[index], post));
  const turns = runs.slice(1).map((run, i) => turnBetween(runs[i].heading, run.heading, stops[i].side));
  const straight = runs.reduce((total, run) => total + run.length, 0);
  return { runs, turns, length: turns.reduce((total, turn) => total + field.radius * turn, straight) };
}

/** The linked pegs, in the order that the string reaches them. @param {Stop[]} stops @param {Route} route */
export function linkedPegs(stops, route) {
  return [...new Set(stops.filter((_, index) => route.turns[index] > 0).map((stop) => stop.hole))];
}

/** The pegs that the string touches, or passes within `marginMm` of, and does not link.
 * @param {Field} field @param {Route} route @param {string[]} linked @param {number} [marginMm] */
export function grazedPegs(field, route, linked, marginMm = SLACK_MM) {
  return field.pegs
    .filter((peg) => !linked.includes(peg.hole))
    .filter((peg) => route.runs.some((run) => clearance(run, peg) <= field.radius + marginMm))
    .map((peg) => peg.hole);
}

/** The first peg that a run would go through. @param {Field} field @param {Run} run */
export function obstacle(field, run) {
  const away = (/** @type {Point} */ peg) => Math.hypot(peg.x - run.from.x, peg.y - run.from.y);
  const inTheWay = field.pegs.filter((peg) => clearance(run, peg) < field.radius - SLACK_MM);
  return inTheWay.sort((a, b) => away(a) - away(b))[0]?.hole;
}

/** @param {Field} field @param {Route} route @param {string} hole @returns {Fault | null} */
function faultOfLastRun(field, route, hole) {
  const peg = obstacle(field, route.runs[route.runs.length - 1]);
  if (peg) return { code: "blocked", hole, peg };
  const missing = route.length - field.board.string_mm;
  return missing > SLACK_MM ? { code: "too_long", hole, missing } : null;
}

/** Why the string cannot go on to this stop. @param {Field} field @param {Stop[]} stops @param {Stop} stop
 * @returns {Fault | null} */
export function windFault(field, stops, stop) {
  const { hole } = stop;
  if (!(hole in field.values)) return { code: "no_peg", hole };
  if (hole === stops.at(-1)?.hole) return { code: "same_peg", hole };
  return faultOfLastRun(field, lay(field, [...stops, stop]), hole);
}

/** Why the string cannot end in this hole. @param {Field} field @param {Stop[]} stops @param {string} hole
 * @returns {Fault | null} */
export function plantFault(field, stops, hole) {
  if (hole in field.values || hole === field.anchor) return { code: "occupied", hole };
  if (field.plant === "corner" && !field.corners.includes(hole)) return { code: "not_corner", hole };
  return faultOfLastRun(field, lay(field, stops, field.centre(hole)), hole);
}

/** The first fault of a string, whole or under way.
 * @param {Field} field @param {Stop[]} stops @param {string | null} end @returns {Fault | null} */
export function firstFault(field, stops, end) {
  for (const [index, stop] of stops.entries()) {
    const fault = windFault(field, stops.slice(0, index), stop);
    if (fault) return fault;
  }
  return end === null ? null : plantFault(field, stops, end);
}

/** @param {Stop} stop */
export function spellStop({ hole, side }) {
  return hole + (side === 1 ? "L" : "R");
}

/** @param {string} word "c4L" @returns {Stop} */
export function readStop(word) {
  return { hole: word.slice(0, -1), side: word.endsWith("L") ? 1 : -1 };
}

/** @param {string} string Spelt as the server spells it: "a1 b2L c4R g7". */
export function readString(string) {
  const words = string.split(" ");
  return { anchor: words[0], stops: words.slice(1, -1).map(readStop), end: words[words.length - 1] };
}
