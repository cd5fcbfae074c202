// The free peg, and the run that leads to it while it is dragged. Both are drawn once and then only
// moved, by transforms, so that following a finger costs neither layout nor paint.

import { html, svg } from "../../lib/dom.js";
import { outline, PITCH, sizesOf } from "../art/drawing.js";
import { cord, endPeg, enlargement } from "../art/pieces.js";
import { advance, contact } from "../string/geometry.js";
import { lastPost } from "../string/thread.js";

/** @import {Cord} from "../string/cord.js" */
/** @import {Route} from "../string/thread.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Point, Run} from "../string/geometry.js" */

/** In widths of the board: a little more than its diagonal. */
const LONGEST_RUN = 1.5;
const NOTCH = 0.45;

/** A cord as the part that seldom changes, which goes round the last peg by whole notches, and the free
 * run, started early enough to cover the rest of that turn.
 * @param {Field} field @param {Cord} cord @param {Route} route */
export function split(field, { stops }, route) {
  const last = stops.length;
  const run = route.runs[last];
  if (last === 0) return { fixed: { ...route, runs: [] }, free: run };
  const turn = Math.floor(route.turns[last - 1] / NOTCH) * NOTCH;
  const heading = route.runs[last - 1].heading + stops[last - 1].side * turn;
  const notch = contact(lastPost(field, stops), heading);
  const early = field.radius * (route.turns[last - 1] - turn);
  return {
    fixed: {
      ...route,
      runs: route.runs.with(last, { from: notch, to: notch, heading, length: 0 }),
      turns: route.turns.with(last - 1, turn),
    },
    free: { ...run, from: advance(run.from, run.heading, -early), length: run.length + early },
  };
}

export class FreeEnd {
  /** Slides through `run`, a window whose near edge stands where the run begins. */
  #strand = html("div", { class: "pin-moving" });
  run = html("div", { class: "pin-moving pin-run", hidden: true }, this.#strand);
  peg = html("div", { class: "pin-moving pin-tip", hidden: true });
  #outline = { x: 0, y: 0, size: 1 };
  /** Drawing units to a millimetre. */
  #unit = 1;
  /** The window's height, in widths of the board. */
  #thickness = 1;

  /** @param {Field} field */
  fit(field) {
    const sizes = sizesOf(field);
    this.#outline = outline(field);
    this.#unit = PITCH / field.pitch;
    const { size } = this.#outline;
    this.#thickness = (2 * sizes.cord) / size;
    const strand = cord("plain", `M${LONGEST_RUN * size} ${sizes.cord}H0`, sizes);
    // Its shadow would turn with it.
    strand.firstElementChild?.remove();
    this.#strand.replaceChildren(svg("svg", { viewBox: [0, 0, LONGEST_RUN * size, 2 * sizes.cord] }, strand));
    this.run.style.width = `${100 * LONGEST_RUN}%`;
    this.run.style.height = `${100 * this.#thickness}%`;
    const grip = svg("circle", {
      class: "pin-grip",
      r: 35 * enlargement(sizes),
      cy: -16 * enlargement(sizes),
    });
    this.peg.replaceChildren(svg("svg", { viewBox: [0, 0, size, size] }, grip, endPeg(false, sizes)));
  }

  /** In widths of the board, from its top left. @param {Point} point */
  #place({ x, y }) {
    const { x: left, y: top, size } = this.#outline;
    return [(x * this.#unit - left) / size, (-y * this.#unit - top) / size];
  }

  /** @param {Point | null} point */
  movePeg(point) {
    this.peg.toggleAttribute("hidden", !point);
    if (!point) return;
    const [x, y] = this.#place(point);
    this.peg.style.transform = `translate(${100 * x}%, ${100 * y}%)`;
  }

  /** @param {Run | null} run */
  moveRun(run) {
    this.run.toggleAttribute("hidden", !run);
    if (!run) return;
    const [x, y] = this.#place(run.from);
    const origin = `${(100 * x) / LONGEST_RUN}%, ${(100 * y) / this.#thickness - 50}%`;
    const share = (run.length * this.#unit) / this.#outline.size / LONGEST_RUN;
    this.run.style.transform = `translate(${origin}) rotate(${-run.heading}rad)`;
    this.#strand.style.transform = `translateX(${100 * (share - 1)}%)`;
  }
}
