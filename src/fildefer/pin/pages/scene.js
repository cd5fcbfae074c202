// Converts the server's position to a `Field`, and cords to moves and back.

import { planted, resting } from "./string/cord.js";
import { Field } from "./string/field.js";
import { firstFault, readStop, spellStop } from "./string/thread.js";

/** @import {Cord} from "./string/cord.js" */
/** @import {RoundScene, Scene} from "fildefer/pin" */
/** @typedef {import("../../pages/lib/types.js").Position<Scene> & {verdicts_due?: number[]}} Position */

/** @param {Position} position @param {RoundScene} [round] */
export function fieldOf({ board, options, scene }, round = scene) {
  return new Field(board, round.pegs, round.anchor, options.plant);
}

/** The moves that lead to a cord, once `done` of its winds have been played. @param {Cord} cord @param {number} done */
export function movesOf(cord, done) {
  const winds = cord.stops.slice(done).map((stop) => `wind ${spellStop(stop)}`);
  return cord.planted ? [...winds, `plant ${cord.planted}`] : winds;
}

/** The cord that moves lead to, or null if they make no legal string.
 * @param {Field} field @param {string[]} wound @param {string[]} moves */
export function cordAfter(field, wound, moves) {
  const words = moves.map((move) => move.split(" "));
  if (words.some(([verb, word]) => !word || (verb !== "wind" && verb !== "plant"))) return null;
  const stops = [...wound, ...words.filter(([verb]) => verb === "wind").map(([, word]) => word)].map(
    readStop,
  );
  const end = words.find(([verb]) => verb === "plant")?.[1] ?? null;
  if ((end && !field.holes.includes(end)) || firstFault(field, stops, end)) return null;
  return end ? planted(field, stops, end) : resting(field, stops);
}
