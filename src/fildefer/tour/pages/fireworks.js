/** Fireworks round a finished tower, in the winners' colours. */

import { svg } from "../../pages/lib/dom.js";
import { animate } from "../../pages/lib/motion.js";
import { path, placed } from "./paris.js";

/** Where each rocket bursts, and its radius. */
const BURSTS = [
  [-48, -160, 19],
  [52, -184, 15],
  [60, -108, 23],
  [-98, -104, 16],
  [118, -146, 19],
  [-128, -140, 12],
];
const RAYS = 18;

/** @param {number} radius */
function burst(radius) {
  let [rays, sparks] = ["", ""];
  for (let ray = 0; ray < RAYS; ray++) {
    const angle = (2 * Math.PI * ray) / RAYS;
    const length = radius * (ray % 2 ? 0.7 : 1);
    /** Sparks sink a little as they fly. @param {number} share */
    const point = (share) =>
      `${length * share * Math.cos(angle)} ${length * share * (Math.sin(angle) + share * 0.14)}`;
    rays += `M${point(0.22)}Q${point(0.55)} ${point(0.85)}`;
    sparks += `M${point(1)}h.01`;
  }
  return [path("tour-rocket-rays", rays), path("tour-rocket-sparks", sparks)];
}

/** @param {number[]} winners @param {boolean} isLaunched False for a finish that is only being looked at. */
export function fireworks(winners, isLaunched) {
  const rockets = BURSTS.map(([x, y, radius], index) => {
    const colour = index % 3 === 1 ? null : `seat-${winners[index % winners.length]}`;
    const rocket = svg("g", { class: ["tour-rocket", colour] }, burst(radius));
    const frames = [{ transform: "scale(0)", opacity: 0 }, { transform: "none" }];
    if (isLaunched) animate(rocket, frames, { duration: 900, delay: 600 + index * 260 });
    return placed(`translate(${x} ${y})`, rocket);
  });
  return svg("g", { class: "tour-fireworks" }, rockets);
}
