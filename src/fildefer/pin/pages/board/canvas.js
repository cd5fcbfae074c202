// The live picture of a board. Its SVGs are stacked, so that a moving cord repaints neither wood nor pegs.

import { html, svg } from "../../../pages/lib/dom.js";
import { animate } from "../../../pages/lib/motion.js";
import {
  atHole,
  bareBoard,
  cordPath,
  holeCentre,
  outline,
  PITCH,
  pegMarks,
  sizesOf,
  viewBox,
} from "../art/drawing.js";
import { cord, cord as cordStrokes, endPeg, enlargement, peg } from "../art/pieces.js";
import { read } from "../string/cord.js";
import { holePlace } from "../string/field.js";
import { advance, contact } from "../string/geometry.js";
import { lastPost } from "../string/thread.js";

/** @import {Cord, Reading} from "../string/cord.js" */
/** @import {Route, Stop} from "../string/thread.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Point, Run} from "../string/geometry.js" */
/** @import {Fills} from "../art/drawing.js" */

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
function lastTurn(field, stops, { runs, turns }) {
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

/** The free peg, the run that leads to it and the ring that it aims at. They are drawn once and then only
 * moved, by transforms, so that following a finger costs neither layout nor paint. */
class FreeEnd {
  /** Slides through `run`, a window whose near edge stands where the run begins. */
  #strand = html("div.pin-moving");
  run = html("div.pin-moving.pin-run", { hidden: true }, this.#strand);
  peg = html("div.pin-moving.pin-tip", { hidden: true });
  aim = html("div.pin-moving.pin-aim");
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
    const grip = svg("circle.pin-grip", { r: 35 * enlargement(sizes), cy: -16 * enlargement(sizes) });
    this.peg.replaceChildren(svg("svg", { viewBox: [0, 0, size, size] }, grip, endPeg(false, sizes)));
    const scale = enlargement(sizes) / size;
    this.#reach = { up: REACH.up * scale, aside: REACH.aside * scale };
    const ring = svg("circle.pin-ring.is-aim", { r: Math.min(49, 24 * enlargement(sizes)) });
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

/** @typedef {"plain" | "best"} Look */

/** @param {string} name */
function group(name) {
  return svg("g", { class: `pin-${name}` });
}

export class Canvas {
  /** @type {Field | null} */
  #field = null;
  /** @type {Fills} */
  fills = {};
  /** The sizes and colours that the wood and the pegs were drawn for. */
  #shape = "";
  /** @type {Map<string, SVGElement>} */
  #pieces = new Map();
  /** @type {Map<string, {under: SVGElement, over: SVGElement}>} */
  #marks = new Map();
  /** @type {Look | null} */
  #look = null;
  #wood = group("wood");
  #halos = group("halos");
  #cord = group("cord");
  #pegs = group("pegs");
  #badges = group("badges");
  #end = new FreeEnd();
  /** @type {{stops: Stop[], turn: number} | null} What is drawn of a cord that is being dragged. */
  #dragged = null;
  #floatingLabels = group("floating-labels");
  /** Groups that the tools draw in, from the lowest up. */
  layers = {
    targets: group("targets"),
    faint: group("faint"),
    advice: group("advice"),
    preview: group("preview"),
    ghost: group("ghost"),
  };
  #svgs = [
    // Alone, because the grain is slow to paint.
    [this.#wood],
    [
      this.layers.targets,
      this.#halos,
      this.layers.faint,
      this.layers.advice,
      this.layers.preview,
      this.#cord,
    ],
    [this.#pegs, this.#badges],
    [this.layers.ghost, this.#floatingLabels],
  ].map((groups) => svg("svg.pin-layer", groups));
  element = html(
    "div.pin-canvas",
    { "aria-hidden": true },
    this.#svgs.slice(0, 2),
    this.#end.aim,
    this.#end.run,
    this.#svgs[2],
    this.#end.peg,
    this.#svgs[3],
  );

  get field() {
    if (!this.#field) throw new Error("The board has no layout yet.");
    return this.#field;
  }

  /** @param {Field} field @param {Fills} fills */
  show(field, fills) {
    this.#field = field;
    this.fills = fills;
    const shape = [field.side, field.radius, field.pitch, Object.entries(fills)].join();
    if (shape !== this.#shape) {
      this.#shape = shape;
      for (const each of this.#svgs) each.setAttribute("viewBox", viewBox(field));
      this.#wood.replaceChildren(bareBoard(field));
      this.#end.fit(field);
      this.#pieces.clear();
      this.drawCord(null);
    }
    const standing = field.pegs.toReversed().map(({ hole, value }) => `${hole} ${value}`);
    if (field.anchor) standing.push(`${field.anchor} 0`);
    if (standing.length > 0 && standing.join() === [...this.#pieces.keys()].join()) return;
    this.#pieces = new Map(standing.map((name) => [name, this.#pieces.get(name) ?? this.#drawPeg(name)]));
    this.#pegs.replaceChildren(...this.#pieces.values());
  }

  /** @param {string} name A hole and a value. */
  #drawPeg(name) {
    const [hole, value] = name.split(" ");
    return atHole(hole, { "data-peg": hole }, svg("g", this.piece(Number(value))));
  }

  /** A peg of this board; 0 is the anchor. @param {number} value */
  piece(value) {
    return value === 0
      ? endPeg(true, sizesOf(this.field))
      : peg(sizesOf(this.field), this.fills[value], value);
  }

  /** Animates the peg in a hole falling into place. @param {string} hole @param {number} [delay] In ms. */
  dropIn(hole, delay = 0) {
    const piece = this.#pegs.querySelector(`[data-peg="${hole}"] > g`);
    const fall = [
      { transform: "translateY(-46px) scale(1.25)", opacity: 0 },
      { transform: "translateY(3px)", opacity: 1, offset: 0.6 },
      { transform: "none" },
    ];
    if (piece) animate(piece, fall, { duration: 320, delay });
  }

  /** A word that rises from a hole and fades. @param {string} hole @param {string} text */
  floatLabel(hole, text) {
    const isTopRow = holePlace(hole).row === this.field.side - 1;
    const label = svg("text.pin-floating-label", { y: isTopRow ? 72 : -48 }, text);
    const holder = this.#floatingLabels.appendChild(atHole(hole, null, label));
    const rise = [
      { opacity: 0 },
      { opacity: 1, offset: 0.15 },
      { opacity: 1, offset: 0.7 },
      { opacity: 0, transform: "translateY(-30px)" },
    ];
    animate(label, rise, { duration: 900, easing: "linear" }).then(() => holder.remove());
  }

  /** A cord as a drawing of its own, for a layer. @param {Cord} cord @param {Look} look */
  strokes(cord, look) {
    return cordStrokes(look, cordPath(this.field, cord.stops, read(this.field, cord)), sizesOf(this.field));
  }

  /** The string in play, with its free end and the marks on the pegs that it touches.
   * @param {Cord | null} cord @param {{look?: Look, reading?: Reading, isMoving?: boolean}} [how] */
  drawCord(cord, { look = "plain", reading, isMoving = false } = {}) {
    this.#end.movePeg(cord);
    if (!cord) {
      this.#look = null;
      this.#end.moveRun(null);
      this.#cord.replaceChildren();
      this.#mark([]);
      return;
    }
    const { field } = this;
    const route = reading ?? read(field, cord);
    if (look !== this.#look) {
      const [wound, arc] = [0, 1].map(() => cordStrokes(look, "", sizesOf(field)));
      // The arc's shadow would fall on the rest of the cord.
      arc.firstElementChild?.remove();
      this.#cord.replaceChildren(wound, arc);
      this.#look = look;
      this.#dragged = null;
    }
    if (isMoving) this.#drawDragged(cord, route);
    else {
      this.#dragged = null;
      this.#setPath(0, cordPath(field, cord.stops, route));
      this.#setPath(1, "");
      this.#end.moveRun(null);
    }
    this.#mark([
      ...route.linked.map((hole) => `${hole} linked`),
      ...route.grazed.map((hole) => `${hole} grazed`),
    ]);
  }

  /** In three parts, so that most frames paint nothing: the wound part changes when a peg is caught or left,
   * the arc round the last peg changes by notches, and the free run is only moved.
   * @param {Cord} cord @param {Route} route */
  #drawDragged({ stops }, route) {
    const { field } = this;
    const { arc, run } = lastTurn(field, stops, route);
    const isNewWind = stops !== this.#dragged?.stops;
    if (isNewWind) this.#setPath(0, cordPath(field, stops, { ...route, runs: route.runs.slice(0, -1) }));
    const turn = arc.turns[0] ?? 0;
    if (isNewWind || turn !== this.#dragged?.turn) this.#setPath(1, cordPath(field, stops.slice(-1), arc));
    this.#dragged = { stops, turn };
    this.#end.moveRun(run);
  }

  /** @param {0 | 1} part The wound part, or the arc. @param {string} d */
  #setPath(part, d) {
    for (const stroke of this.#cord.children[part].children) {
      if (stroke.getAttribute("d") !== d) stroke.setAttribute("d", d);
    }
  }

  /** Rings the hole where the free end would be planted if it were let go. @param {string | null} hole */
  aimAt(hole) {
    this.#end.moveAim(hole ? this.field.centre(hole) : null);
  }

  /** @param {string[]} wanted A hole and a state each. */
  #mark(wanted) {
    for (const [name, { under, over }] of this.#marks) {
      if (wanted.includes(name)) continue;
      under.remove();
      over.remove();
      this.#marks.delete(name);
    }
    for (const name of wanted.filter((each) => !this.#marks.has(each))) {
      const [hole, state] = name.split(" ");
      const marks = pegMarks(sizesOf(this.field), hole, state === "linked" ? "linked" : "grazed");
      this.#halos.append(marks.under);
      this.#badges.append(marks.over);
      this.#marks.set(name, marks);
    }
  }

  /** Whether the string in play links or grazes a peg. @param {string} hole */
  stateOf(hole) {
    return ["linked", "grazed"].find((state) => this.#marks.has(`${hole} ${state}`)) ?? null;
  }

  /** Rings round holes. @param {string[]} holes @param {string} kind @param {number} [radius] */
  rings(holes, kind, radius = 15) {
    const r = Math.min(49, radius * enlargement(sizesOf(this.field)));
    return holes.map((hole) => svg("circle", { ...holeCentre(hole), r, class: `pin-ring is-${kind}` }));
  }
}
