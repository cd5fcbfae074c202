// The free peg, the run that leads to it and the ring that it aims at. They are drawn once and then only
// moved, by transforms, so that following a finger costs neither layout nor paint.

import { html, svg } from "../../../pages/lib/dom.js";
import { outline, PITCH, sizesOf } from "../art/drawing.js";
import { cord, endPeg, enlargement } from "../art/pieces.js";
import { advance, contact } from "../string/geometry.js";
import { lastPost } from "../string/thread.js";

/** @import {Cord} from "../string/cord.js" */
/** @import {Route, Stop} from "../string/thread.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Point, Run} from "../string/geometry.js" */

/** In widths of the board: a little more than its diagonal. */
const LONGEST_RUN = 1.5;
/** In radians. */
const NOTCH = 0.45;
/** How far the free peg and its grip reach from its foot, in drawing units on the standard board. */
const REACH = { up: 53, aside: 22 };
/** Outside the board, which clips. Hiding an element would cost a layout. */
const OUT_OF_SIGHT = "translate(-100%, -100%)";

/** A dragged cord from its last peg on: the arc round that peg, in whole notches, and the free run, started
 * early enough to cover the rest of the turn.
 * @param {Field} field @param {Stop[]} stops @param {Route} route @returns {{arc: Route, run: Run}} */
export function lastTurn(field, stops, { runs, turns }) {
  const last = stops.length;
  const run = runs[last];
  if (last === 0) return { arc: { runs: [], turns: [], length: 0 }, run };
  const turn = Math.floor(turns[last - 1] / NOTCH) * NOTCH;
  const arriving = runs[last - 1].heading;
  const ends = [arriving, arriving + stops[last - 1].side * turn].map((heading) => {
    const point = contact(lastPost(field, stops), heading);
    return { from: point, to: point, heading, length: 0 };
  });
  const early = field.radius * (turns[last - 1] - turn);
  return {
    arc: { runs: ends, turns: [turn], length: field.radius * turn },
    run: { ...run, from: advance(run.from, run.heading, -early), length: run.length + early },
  };
}

/** @param {number[]} place In widths of the board. */
function translation([x, y]) {
  return `translate(${100 * x}%, ${100 * y}%)`;
}

export class FreeEnd {
  /** Slides through `run`, a window whose near edge stands where the run begins. */
  #strand = html("div", { class: "pin-moving" });
  run = html("div", { class: "pin-moving pin-run", hidden: true }, this.#strand);
  peg = html("div", { class: "pin-moving pin-tip", hidden: true });
  aim = html("div", { class: "pin-moving pin-aim" });
  #outline = { x: 0, y: 0, size: 1 };
  /** Drawing units to a millimetre. */
  #unit = 1;
  /** The window's height, in widths of the board. */
  #thickness = 1;
  /** `REACH`, in widths of the board. */
  #reach = REACH;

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
    const scale = enlargement(sizes) / size;
    this.#reach = { up: REACH.up * scale, aside: REACH.aside * scale };
    const ring = svg("circle", { class: "pin-ring is-aim", r: Math.min(49, 24 * enlargement(sizes)) });
    this.aim.replaceChildren(svg("svg", { viewBox: [0, 0, size, size] }, ring));
    this.moveAim(null);
  }

  /** In widths of the board, from its top left. @param {Point} point */
  #place({ x, y }) {
    const { x: left, y: top, size } = this.#outline;
    return [(x * this.#unit - left) / size, (-y * this.#unit - top) / size];
  }

  /** At an edge, a loose peg is drawn a little way in, so that the frame does not cut it off.
   * @param {Cord | null} cord */
  movePeg(cord) {
    this.peg.toggleAttribute("hidden", !cord);
    if (!cord) return;
    this.peg.classList.toggle("is-loose", !cord.planted);
    const [x, y] = this.#place(cord.tip);
    const { up, aside } = this.#reach;
    const inside = [Math.min(1 - aside, Math.max(aside, x)), Math.min(1 - aside, Math.max(up, y))];
    this.peg.style.transform = translation(cord.planted ? [x, y] : inside);
  }

  /** @param {Point | null} point */
  moveAim(point) {
    this.aim.style.transform = point ? translation(this.#place(point)) : OUT_OF_SIGHT;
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
