// The live picture of a board. Its SVGs are stacked, so that a moving cord repaints neither wood nor pegs.

import { html, svg } from "../../lib/dom.js";
import { animate } from "../../lib/motion.js";
import { atHole, bareBoard, cordPath, pegMarks, sizesOf, viewBox } from "../art/drawing.js";
import { cord as cordStrokes, endPeg, enlargement, peg } from "../art/pieces.js";
import { read } from "../string/cord.js";
import { FreeEnd, split } from "./free-end.js";

/** @import {Fills} from "../art/drawing.js" */
/** @import {Cord, Reading} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */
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
  #path = "";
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
    [this.#wood, this.layers.targets, this.#halos, this.layers.faint, this.layers.advice],
    [this.layers.preview, this.#cord],
    [this.#pegs, this.#badges],
    [this.layers.ghost, this.#floatingLabels],
  ].map((groups) => svg("svg", { class: "pin-layer" }, groups));
  element = html(
    "div",
    { class: "pin-canvas", "aria-hidden": true },
    this.#svgs.slice(0, 2),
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
    const shape = JSON.stringify([field.side, field.radius, field.pitch, fills]);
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
    return atHole(hole, { "data-peg": hole }, svg("g", null, this.piece(Number(value))));
  }

  /** A peg of this board; 0 is the anchor. @param {number} value */
  piece(value) {
    return value === 0
      ? endPeg(true, sizesOf(this.field))
      : peg(sizesOf(this.field), this.fills[value], value);
  }

  /** Animates the peg in a hole falling into place. @param {string} hole */
  dropIn(hole) {
    const piece = this.#pegs.querySelector(`[data-peg="${hole}"] > g`);
    const fall = [
      { transform: "translateY(-46px) scale(1.25)", opacity: 0 },
      { transform: "translateY(3px)", opacity: 1, offset: 0.6 },
      { transform: "none" },
    ];
    if (piece) animate(piece, fall, { duration: 320 });
  }

  /** A word that rises from a hole and fades. @param {string} hole @param {string} text */
  floatLabel(hole, text) {
    const label = svg("text", { class: "pin-floating-label", y: -48 }, text);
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
    this.#end.movePeg(cord?.tip ?? null);
    if (!cord) {
      this.#look = null;
      this.#end.moveRun(null);
      this.#cord.replaceChildren();
      this.#mark([]);
      return;
    }
    const { field } = this;
    const route = reading ?? read(field, cord);
    const isNewLook = look !== this.#look;
    if (isNewLook) this.#cord.replaceChildren(cordStrokes(look, "", sizesOf(field)));
    this.#look = look;
    const { fixed, free } = isMoving ? split(field, cord, route) : { fixed: route, free: null };
    const d = cordPath(field, cord.stops, fixed);
    if (isNewLook || d !== this.#path)
      for (const stroke of this.#cord.children[0].children) stroke.setAttribute("d", d);
    this.#path = d;
    this.#end.moveRun(free);
    this.#end.peg.classList.toggle("is-loose", !cord.planted);
    this.#mark([
      ...route.linked.map((hole) => `${hole} linked`),
      ...route.grazed.map((hole) => `${hole} grazed`),
    ]);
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
    return holes.map((hole) =>
      atHole(hole, { "data-ring": hole }, svg("circle", { r, class: `pin-ring is-${kind}` })),
    );
  }
}
