// A `Cord` is an unconfirmed string, as an immutable value: its stops, and where its free end is.

import { advance, contact, distance } from "./geometry.js";
import {
  firstFault,
  grazedPegs,
  lastPost,
  lay,
  linkedPegs,
  obstacle,
  readStop,
  readString,
  spellStop,
} from "./thread.js";

/** @import {Field} from "./field.js" */
/** @import {Point} from "./geometry.js" */
/** @import {Route, Stop} from "./thread.js" */
/** @typedef {{stops: Stop[], tip: Point, planted: string | null}} Cord */
/** @typedef {{wound: string[], tip: [number, number], planted: string | null}} PackedCord */
/** @typedef {Route & {linked: string[], grazed: string[], score: number, left: number}} Reading */

const RESTING_TURNS = [0.7, 1.1, 0.35, 1.5, 2];
const MAX_STOPS = 1000;

/** How near to a peg's centre the free end may come. These discs never overlap. @param {Field} field */
export function keepOut({ radius, pitch }) {
  return radius + Math.min(Math.max(0.6 * radius, 0.06 * pitch), 0.4 * (pitch - 2 * radius));
}

/** The cord with its free end just past its last stop, or beside the anchor.
 * @param {Field} field @param {Stop[]} [stops] @returns {Cord} */
export function resting(field, stops = []) {
  const post = lastPost(field, stops);
  const stop = stops.at(-1);
  if (!stop) {
    const middle = ((field.side - 1) * field.pitch) / 2;
    const inwards = Math.atan2(middle - post.y, middle - post.x);
    return { stops, tip: advance(post, inwards, 0.62 * field.pitch), planted: null };
  }
  const arriving = lay(field, stops).runs[stops.length - 1].heading;
  /** @type {(turn: number, length: number) => Point} */
  const past = (turn, length) => {
    const heading = arriving + stop.side * turn;
    return advance(contact(post, heading), heading, length);
  };
  const roomy = RESTING_TURNS.map((turn) => past(turn, 0.62 * field.pitch)).find((tip) =>
    hasRoom(field, stops, tip),
  );
  const tip = roomy ?? past(RESTING_TURNS[0], 1.001 * Math.sqrt(keepOut(field) ** 2 - field.radius ** 2));
  return { stops, tip, planted: null };
}

/** Whether the free end can rest at a point, well clear of the pegs.
 * @param {Field} field @param {Stop[]} stops @param {Point} tip */
function hasRoom(field, stops, tip) {
  const { runs, length } = lay(field, stops, tip);
  return (
    length <= field.board.string_mm &&
    distance(field.within(tip), tip) === 0 &&
    field.pegs.every((peg) => distance(peg, tip) >= 0.5 * field.pitch) &&
    !obstacle(field, runs[stops.length])
  );
}

/** @param {Field} field @param {Stop[]} stops @param {string} hole @returns {Cord} */
export function planted(field, stops, hole) {
  return { stops, tip: field.centre(hole), planted: hole };
}

/** @param {Field} field @param {string} string "a1 b2L g7" */
export function cordOf(field, string) {
  const { stops, end } = readString(string);
  return planted(field, stops, end);
}

/** One step back: out of its hole, or else off its last peg. @param {Field} field @param {Cord} cord */
export function unwound(field, cord) {
  return resting(field, cord.planted ? cord.stops : cord.stops.slice(0, -1));
}

/** All that is shown about a cord. A peg within the drawn cord's width counts as grazed.
 * @param {Field} field @param {Cord} cord @returns {Reading} */
export function read(field, cord) {
  const route = lay(field, cord.stops, cord.tip);
  const linked = linkedPegs(cord.stops, route);
  const grazed = grazedPegs(field, route, linked, 0.02 * field.pitch);
  const left = Math.max(0, field.board.string_mm - route.length);
  return { ...route, linked, grazed, score: field.sum(linked), left };
}

/** @param {Field} field @param {Cord} cord A planted one. */
export function spell(field, cord) {
  return [field.anchor, ...cord.stops.map(spellStop), cord.planted].join(" ");
}

/** @param {Cord} cord @returns {PackedCord} */
export function pack({ stops, tip, planted: hole }) {
  return { wound: stops.map(spellStop), tip: [tip.x, tip.y], planted: hole };
}

/** A cord from storage or from another browser, or null if it cannot lie on this field.
 * @param {Field} field @param {any} packed @returns {Cord | null} */
export function unpack(field, packed) {
  const { wound, tip, planted: hole = null } = packed ?? {};
  if (!Array.isArray(wound) || wound.length > MAX_STOPS) return null;
  if (!wound.every((word) => typeof word === "string" && /^[a-z]\d\d?[LR]$/.test(word))) return null;
  if (hole !== null && !field.holes.includes(hole)) return null;
  const stops = wound.map(readStop);
  if (firstFault(field, stops, hole)) return null;
  if (hole) return planted(field, stops, hole);
  if (!Array.isArray(tip) || !Number.isFinite(tip[0]) || !Number.isFinite(tip[1]))
    return resting(field, stops);
  return { stops, tip: field.within({ x: tip[0], y: tip[1] }), planted: null };
}
