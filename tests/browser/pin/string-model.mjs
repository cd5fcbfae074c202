// Runs the browser's string under Node. Reads a list of cases on standard input, and answers each.

import { readFileSync } from "node:fs";
import { read, resting, spell, unpack } from "../../../src/fildefer/pin/pages/string/cord.js";
import { drag, snap } from "../../../src/fildefer/pin/pages/string/drag.js";
import { Field } from "../../../src/fildefer/pin/pages/string/field.js";
import {
  firstFault,
  lay,
  linkedPegs,
  readStop,
  readString,
  spellStop,
} from "../../../src/fildefer/pin/pages/string/thread.js";

function judge(field, string) {
  const { stops, end } = readString(string);
  const fault = firstFault(field, stops, end);
  if (fault) return { illegal: fault.code };
  const lie = lay(field, stops, field.centre(end));
  const linked = linkedPegs(stops, lie);
  return { score: field.sum(linked), linked: linked.toSorted(), length_mm: lie.length };
}

/** The cord after each straight stroke of the pointer, and what letting go there would plant. */
function follow(field, wound, path) {
  let cord = resting(field, wound.map(readStop));
  let pointer = cord.tip;
  return path.map(([x, y]) => {
    const pulled = drag(field, cord, pointer, { x, y });
    [cord, pointer] = [pulled.cord, { x, y }];
    const landed = snap(field, cord);
    return {
      ...read(field, cord),
      wound: cord.stops.map(spellStop),
      tip: [cord.tip.x, cord.tip.y],
      restraint: pulled.restraint,
      landed: landed && { string: spell(field, landed), score: read(field, landed).score },
    };
  });
}

function answer({ board, pegs, anchor, plant, string, wound = [], path, packed }) {
  const field = new Field(board, pegs, anchor, plant);
  if (string) return judge(field, string);
  return path ? follow(field, wound, path) : unpack(field, packed);
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
