// Pegs and cord. A peg is seen a little from the front: its foot is in the hole, at the origin.

import { svg } from "../../lib/dom.js";

/** For pictures that are drawn with no position at hand. @type {Record<string, string>} */
export const STANDARD_FILLS = { 1: "#f4efe2", 2: "#3f8f55", 3: "#efc23b", 4: "#7d4fa3", 5: "#c8372d" };
const SKY = "#9ed5f2";
const CORD_WIDTH = 6;
const OUTLINE = "#24140a";

/** @typedef {{shaft: number, head: number, lift: number}} Build Radii of shaft and head, and the head's height. */

/** The shaft leaves room for the drawn cord, whose middle is on the peg's true circle.
 * @param {number} radius The true radius, in drawing units. @returns {Build} */
export function buildFor(radius) {
  const shaft = Math.max(radius - CORD_WIDTH / 2, radius * 0.6);
  const head = Math.max(21, shaft + 2);
  return { shaft, head, lift: Math.max(7, 47 - head) };
}

/** @param {string} fill "#rrggbb" */
function inkOn(fill) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (Number.parseInt(fill.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.24 ? "#1d130a" : "#fffdf6";
}

/** @param {Build} build @param {string} fill @param {string | number} [label] */
export function peg({ shaft: s, head: h, lift }, fill, label = "") {
  const flat = h * 0.92;
  const post = `M${-s} ${-lift}V0a${s} ${s} 0 0 0 ${2 * s} 0V${-lift}z`;
  const rim = `M${-h} ${-lift - 2}v5a${h} ${flat} 0 0 0 ${2 * h} 0v-5a${h} ${flat} 0 0 0 ${-2 * h} 0z`;
  const edge = { stroke: OUTLINE, "stroke-opacity": 0.7, "stroke-width": 1.3 };
  const shadow = { fill: "#2a1404", "fill-opacity": 0.24 };
  const lettering = { "font-family": "var(--font-figures)", "font-weight": 700, "text-anchor": "middle" };
  return svg(
    "g",
    null,
    svg("ellipse", { cx: h * 0.55, cy: 3, rx: h * 1.05, ry: h * 0.7, ...shadow }),
    svg("path", { d: post, fill, ...edge }),
    svg("path", { d: `M${s * 0.3} ${-lift}V${s * 0.95}A${s} ${s} 0 0 0 ${s} 0V${-lift}z`, ...shadow }),
    svg("path", { d: `M${-s * 0.5} ${-lift}V${s * 0.5}`, stroke: "#fff6", "stroke-width": s * 0.25 }),
    svg("path", { d: rim, fill, ...edge }),
    svg("path", { d: rim, ...shadow, "fill-opacity": 0.34 }),
    svg("ellipse", { cy: -lift - 2, rx: h - 0.6, ry: flat - 0.6, fill }),
    svg("path", {
      d: `M${-h * 0.82} ${-lift - 3}A${h * 0.82} ${flat * 0.82} 0 0 1 ${-h * 0.1} ${-lift - 2 - flat * 0.82}`,
      fill: "none",
      stroke: "#fff9",
      "stroke-width": 1.8,
      "stroke-linecap": "round",
    }),
    label !== "" &&
      svg("text", { y: -lift - 2 + h * 0.48, "font-size": h * 1.45, fill: inkOn(fill), ...lettering }, label),
  );
}

/** One of the two light-blue pegs, with its knot. The fixed one bears an anchor, the free one an eye.
 * @param {boolean} isAnchor */
export function endPeg(isAnchor) {
  const anchor = "M0-29v18M-5-25H5M-9-17q1 7 9 7t9-7M0-29a2 2 0 1 1 .1 0";
  const eye = "M-5-21a5 5 0 1 0 10 0a5 5 0 1 0-10 0";
  return svg(
    "g",
    null,
    svg("circle", { r: 10, fill: "#fdf3da", stroke: "#3d240e", "stroke-width": 1.4 }),
    peg({ shaft: 6.5, head: 16.5, lift: 19 }, SKY),
    svg("path", {
      d: isAnchor ? anchor : eye,
      fill: "none",
      stroke: "#123c58",
      "stroke-width": 2.2,
      "stroke-linecap": "round",
    }),
  );
}

const CORDS = {
  plain: { edge: "#3d240e", body: "#fdf3da", twist: "#cfae76" },
  best: { edge: "#0b1f36", body: "#1f62ad", twist: "#bfe0fa" },
};

/** Shadow, edge, body and twist: four strokes of one path. @param {keyof typeof CORDS} look @param {string} [d] */
export function cord(look, d = "") {
  const { edge, body, twist } = CORDS[look];
  return svg(
    "g",
    { fill: "none", "stroke-linejoin": "round", "stroke-width": CORD_WIDTH },
    svg("path", { d, stroke: "#2a140433", transform: "translate(3 4.5)" }),
    svg("path", { d, stroke: edge, "stroke-width": CORD_WIDTH + 2.2 }),
    svg("path", { d, stroke: body, class: "pin-cord-body" }),
    svg("path", { d, stroke: twist, "stroke-dasharray": "2.2 5" }),
  );
}
