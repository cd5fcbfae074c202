// A review's picture of a decision: the better string, or the two holes that were chosen between.

import { svg } from "../../pages/lib/dom.js";
import { holeCentre, PITCH, still } from "./art/drawing.js";
import { cordAfter, fieldOf } from "./scene.js";

/** @import {Position} from "./scene.js" */

const RINGS = { played: { stroke: "#a32b1c", "stroke-dasharray": "26 16" }, better: { stroke: "#14602b" } };

/** @param {{played: string[], better: string[]}} turns @param {Position} position */
export function sketch(turns, position) {
  const { fills, wound } = position.scene;
  const field = fieldOf(position);
  if (field.anchor) return still(field, fills, cordAfter(field, wound, turns.better), { look: "best" });
  const picture = still(field, fills);
  for (const side of /** @type {const} */ (["played", "better"])) {
    const centre = holeCentre(turns[side][0].split(" ").slice(-1)[0]);
    picture.append(
      svg("circle", { ...centre, r: PITCH * 0.55, fill: "#fff8", "stroke-width": 18, ...RINGS[side] }),
    );
  }
  return picture;
}
