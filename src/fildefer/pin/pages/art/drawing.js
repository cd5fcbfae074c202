// A whole board in drawing units: a1 is at the origin, and the board rises into negative y.

import { svg } from "../../../pages/lib/dom.js";
import { read } from "../string/cord.js";
import { holeName, holePlace } from "../string/field.js";
import { cord, endPeg, enlargement, grain, holes, peg, rivet, sizesFor } from "./pieces.js";

/** @import {Sizes} from "./pieces.js" */
/** @import {Cord} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Point} from "../string/geometry.js" */
/** @import {Route, Stop} from "../string/thread.js" */

/** @typedef {Record<string, string>} Fills Each value's colour. */

export const PITCH = 100;
const MARGIN = 44;

/** The square that a board fills, and the width of its frame. @param {Field} field */
export function outline({ side }) {
  const frame = Math.max(22, side * 3.1);
  const span = (side - 1) * PITCH;
  return { x: -MARGIN - frame, y: -span - MARGIN - frame, size: span + 2 * (MARGIN + frame), frame };
}

/** @param {Field} field */
export function viewBox(field) {
  const { x, y, size } = outline(field);
  return `${x} ${y} ${size} ${size}`;
}

/** @param {Field} field */
export function sizesOf(field) {
  return sizesFor((field.radius / field.pitch) * PITCH, Math.min(2.1, Math.max(1, field.side / 10)));
}

/** @param {Field} field @param {Point} point In millimetres. */
export function spot(field, { x, y }) {
  return `${((x / field.pitch) * PITCH).toFixed(2)} ${((-y / field.pitch) * PITCH).toFixed(2)}`;
}

/** A circle's attributes for a hole. Unlike a transform, they give the browser no paint chunk of its own to
 * sort into layers at each repaint.
 * @param {string} hole */
export function holeCentre(hole) {
  const { column, row } = holePlace(hole);
  return { cx: column * PITCH, cy: -row * PITCH };
}

/** @param {string} hole @param {Record<string, unknown> | null} attributes @param {(SVGElement | false)[]} parts */
export function atHole(hole, attributes, ...parts) {
  const { cx, cy } = holeCentre(hole);
  return svg("g", { transform: `translate(${cx} ${cy})`, ...attributes }, parts);
}

/** @param {Field} field @param {Stop[]} stops @param {Route} route */
export function cordPath(field, stops, { runs, turns }) {
  const radius = (field.radius / field.pitch) * PITCH;
  const pieces = runs.map((run, index) => {
    const turn = turns[index - 1];
    const from = spot(field, run.from);
    const flags = turn && `${turn > Math.PI ? 1 : 0} ${stops[index - 1].side === 1 ? 0 : 1}`;
    const start = turn ? `A${radius} ${radius} 0 ${flags} ${from}` : `${index ? "L" : "M"}${from}`;
    return `${start}L${spot(field, run.to)}`;
  });
  return pieces.join("");
}

/** @param {Field} field */
function cornerPlates(field) {
  const { x, y, size, frame } = outline(field);
  const arm = frame + Math.max(4, MARGIN - frame * 0.72);
  const d = `M0 7q0-7 7-7H${arm}l${-frame * 0.3} ${frame}H${frame}V${arm - frame * 0.3}L0 ${arm}z`;
  return [0, 1, 2, 3].map((corner) => {
    const [right, low] = [corner % 2, corner >> 1];
    const transform = `translate(${x + right * size} ${y + low * size}) scale(${1 - 2 * right} ${1 - 2 * low})`;
    const places = [
      [0.5, 0.5],
      [1.55, 0.5],
      [0.5, 1.55],
    ];
    return svg(
      "g",
      { transform },
      svg("path", { d, fill: "#c0933a", stroke: "#5d4110", "stroke-width": 1.2 }),
      places
        .filter(([u, v]) => Math.max(u, v) * frame < arm - frame * 0.5)
        .map(([u, v]) => rivet(u * frame, v * frame, frame * 0.17)),
    );
  });
}

/** @param {Field} field */
function coordinates(field) {
  const { x, y, size, frame } = outline(field);
  const height = frame * (field.side > 9 ? 0.72 : 0.86);
  const labels = Array.from({ length: field.side }, (_, index) => [
    svg("text", { x: index * PITCH, y: y + size - frame * 0.27 }, holeName(index, 0)[0]),
    svg("text", { x: x + frame / 2, y: -index * PITCH + height * 0.33 }, index + 1),
  ]);
  const lettering = { "font-family": "var(--font-figures)", "font-size": height, "font-weight": 700 };
  return svg("g", { fill: "#f3dfae", "text-anchor": "middle", ...lettering }, labels);
}

/** The bare board: a maple panel in a walnut frame with brass corners. @param {Field} field */
export function bareBoard(field) {
  const { x, y, size, frame } = outline(field);
  const [left, top, inner] = [x + frame, y + frame, size - 2 * frame];
  const centres = field.holes.map(holePlace).map(({ column, row }) => [column * PITCH, -row * PITCH]);
  const rules = Array.from({ length: field.side }, (_, index) => {
    const span = (field.side - 1) * PITCH;
    return `M${index * PITCH} 0v${-span}M0 ${-index * PITCH}h${span}`;
  });
  const bore = Math.min(18, Math.max(7, sizesOf(field).shaft * 0.85));
  const burnt = { fill: "none", stroke: "#4d2a0c" };
  return svg(
    "g",
    svg("rect", { x, y, width: size, height: size, rx: 7, fill: "#4b2c15" }),
    svg("path", {
      d: `M${x + 2} ${y + size - 8}V${y + 2}H${x + size - 8}`,
      fill: "none",
      stroke: "#8a5a30",
      "stroke-width": 2,
    }),
    svg("rect", { x: left, y: top, width: inner, height: inner, fill: "var(--wood)" }),
    svg("rect", { x: left, y: top, width: inner, height: inner, fill: "#ffeec81c" }),
    grain(left, top, inner),
    svg("path", { d: rules.join(""), ...burnt, "stroke-opacity": 0.17, "stroke-width": 1 }),
    svg("path", {
      d: `M${left} ${top + inner}V${top}h${inner}v6H${left + 5}V${top + inner}z`,
      fill: "#2a140440",
    }),
    svg("rect", {
      x: left,
      y: top,
      width: inner,
      height: inner,
      fill: "none",
      stroke: "#c79a3d",
      "stroke-width": 1.6,
    }),
    field.corners.map((hole) =>
      atHole(
        hole,
        { ...burnt, "stroke-opacity": 0.5 },
        svg("circle", { r: bore + 11, "stroke-width": 1.6 }),
        svg("circle", { r: bore + 16, "stroke-width": 4, "stroke-dasharray": "1.2 4" }),
      ),
    ),
    holes(centres, bore),
    cornerPlates(field),
    coordinates(field),
  );
}

/** What shows that a peg counts: a gold ring at its foot and a tick, or a broken ring and a nought.
 * @param {Sizes} sizes @param {string} hole @param {"linked" | "grazed"} state */
export function pegMarks(sizes, hole, state) {
  const { head, lift } = sizes;
  const isLinked = state === "linked";
  const ring = isLinked
    ? { fill: "#ffe9a166", stroke: "#ffe38a", "stroke-width": 3 }
    : { fill: "#2a140426", stroke: "#2a1404", "stroke-width": 2.4, "stroke-dasharray": "5 6" };
  const sign = isLinked ? "M-5 0l3.5 4 6.5-8" : "M-3.5 0a3.5 5.5 0 1 0 7 0a3.5 5.5 0 1 0-7 0";
  const badge = svg(
    "g",
    { transform: `translate(${head * 0.98} ${-lift - head * 0.5}) scale(${enlargement(sizes)})` },
    svg("circle", {
      r: 10,
      fill: isLinked ? "#ffdf7e" : "#33261b",
      stroke: isLinked ? "#4a320c" : "#fdf3da",
      "stroke-width": 1.4,
    }),
    svg("path", {
      d: sign,
      fill: "none",
      stroke: isLinked ? "#241a08" : "#fdf3da",
      "stroke-width": 2.4,
      "stroke-linecap": "round",
    }),
  );
  const named = { class: `pin-mark is-${state}`, "data-peg": hole };
  return {
    under: svg("circle", { ...holeCentre(hole), r: Math.min(49, head + 6), ...ring }),
    over: atHole(hole, named, badge),
  };
}

/** A static picture of a board, with a string on it if one is given.
 * @param {Field} field @param {Fills} fills @param {Cord | null} [laid] @param {{box?: string, look?: "plain" | "best"}} [view] */
export function still(field, fills, laid = null, { box = viewBox(field), look = "plain" } = {}) {
  const reading = laid && read(field, laid);
  const sizes = sizesOf(field);
  const marks = [
    ...(reading?.linked ?? []).map((hole) => pegMarks(sizes, hole, "linked")),
    ...(reading?.grazed ?? []).map((hole) => pegMarks(sizes, hole, "grazed")),
  ];
  return svg(
    "svg",
    { viewBox: box, "aria-hidden": true },
    bareBoard(field),
    marks.map((mark) => mark.under),
    laid && reading && cord(look, cordPath(field, laid.stops, reading), sizes),
    field.pegs.toReversed().map(({ hole, value }) => atHole(hole, null, peg(sizes, fills[value], value))),
    field.anchor && atHole(field.anchor, null, endPeg(true, sizes)),
    laid && svg("g", { transform: `translate(${spot(field, laid.tip)})` }, endPeg(false, sizes)),
    marks.map((mark) => mark.over),
  );
}

/** The hole whose drawing is nearest to a point. A peg stands up from its hole, so its head and the room just
 * over it belong to the peg, and not to the hole above.
 * @param {Field} field @param {Point} point In millimetres. */
export function holeSeenAt(field, point) {
  const { shaft, head, lift } = sizesOf(field);
  const unit = PITCH / field.pitch;
  const gapTo = (/** @type {string} */ hole) => {
    const { x, y } = field.centre(hole);
    const [across, up] = [(point.x - x) * unit, (point.y - y) * unit];
    const toFoot = Math.hypot(across, up) - shaft;
    return hole in field.values ? Math.min(toFoot, Math.hypot(across, up - lift) - head) : toFoot;
  };
  return field.holesRound(point).reduce((best, hole) => (gapTo(hole) < gapTo(best) ? hole : best));
}
