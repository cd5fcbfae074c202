// Pegs, cord, wood and brass. All of the art is drawn with holes 100 units apart, lit from the top left,
// and with neither ids nor classes of colour, so that any number of boards can share a page.

import { html, svg } from "../../../pages/lib/dom.js";

/** For pictures that are drawn without a position. @type {Record<string, string>} */
export const STANDARD_FILLS = { 1: "#f4efe2", 2: "#3f8f55", 3: "#efc23b", 4: "#7d4fa3", 5: "#c8372d" };
const SKY = "#9ed5f2";
const CORD_WIDTH = 6.4;
const HEAD = 20.5;
const OUTLINE = "#24140a";

/** @typedef {{shaft: number, head: number, lift: number, cord: number}} Sizes
 * The radii of a peg's shaft and head, the head's height, and the cord's width. */

/** The shaft leaves room for the drawn cord, whose middle is on the peg's true circle.
 * @param {number} radius The true radius, in drawing units.
 * @param {number} [boldness] Above 1 on a board with so many holes that heads and cord would be specks.
 * @returns {Sizes} */
export function sizesFor(radius, boldness = 1) {
  const width = CORD_WIDTH * boldness;
  const shaft = Math.max(radius - width / 2, radius * 0.6);
  const head = Math.max(HEAD * boldness, shaft + 2);
  // Tall enough to show the cord that passes behind the foot, where the head is small enough for that.
  return { shaft, head, lift: Math.max(8, 34 - 1.2 * (head - HEAD)), cord: width };
}

/** A peg of the standard board. */
export const STANDARD_SIZES = sizesFor(13.3);

/** How much larger than on the standard board the small pieces are drawn. @param {Sizes} sizes */
export function enlargement({ head }) {
  return (head / HEAD) ** 0.75;
}

/** The colour of a figure that can be read on a peg. @param {string} fill "#rrggbb" */
export function inkOn(fill) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (Number.parseInt(fill.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.24 ? "#1d130a" : "#fffdf6";
}

/** @param {Sizes} sizes @param {string} fill @param {string | number} [label] */
export function peg({ shaft: s, head: h, lift }, fill, label = "") {
  const flat = h * 0.84;
  const post = `M${-s} ${-lift}V0a${s} ${s} 0 0 0 ${2 * s} 0V${-lift}z`;
  const rim = `M${-h} ${-lift - 2}v5a${h} ${flat} 0 0 0 ${2 * h} 0v-5a${h} ${flat} 0 0 0 ${-2 * h} 0z`;
  const [far, fall] = [lift * 0.6, lift * 0.14];
  const stalk = `M0 ${s * 0.8}l${far} ${fall}v${-s * 1.6}l${-far} ${-fall}z`;
  const cast = `${stalk}M${far - h * 0.45} ${fall}a${h * 0.72} ${h * 0.66} 0 1 0 0-.1z`;
  const edge = { stroke: OUTLINE, "stroke-opacity": 0.7, "stroke-width": 1.3 };
  const shadow = { fill: "#2a1404", "fill-opacity": 0.24 };
  const lettering = { "font-family": "var(--font-figures)", "font-weight": 700, "text-anchor": "middle" };
  return svg(
    "g",
    svg("path", { d: cast, ...shadow, "fill-opacity": 0.2 }),
    svg("ellipse", { cx: 1, cy: 1.5, rx: s + 2.5, ry: s + 2, ...shadow }),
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
      svg("text", { y: -lift - 2 + h * 0.46, "font-size": h * 1.4, fill: inkOn(fill), ...lettering }, label),
  );
}

/** One of the two light-blue pegs, with its knot. The fixed one bears an anchor, the free one an eye.
 * @param {boolean} isAnchor @param {Sizes} [sizes] */
export function endPeg(isAnchor, sizes = STANDARD_SIZES) {
  const anchor = "M0-29v18M-5-25H5M-9-17q1 7 9 7t9-7M0-29a2 2 0 1 1 .1 0";
  const eye = "M-5-21a5 5 0 1 0 10 0a5 5 0 1 0-10 0";
  return svg(
    "g",
    { transform: `scale(${enlargement(sizes)})` },
    svg("circle", { r: 10, fill: "#fdf3da", stroke: "#3d240e", "stroke-width": 1.4 }),
    peg({ ...sizes, shaft: 6.5, head: 17, lift: 26 }, SKY),
    svg("path", {
      d: isAnchor ? anchor : eye,
      transform: "translate(0 -10) scale(0.88)",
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

/** Shadow, edge, body and twist: four strokes of one path. @param {keyof typeof CORDS} look @param {string} d
 * @param {Sizes} [sizes] */
export function cord(look, d, { cord: width } = STANDARD_SIZES) {
  const { edge, body, twist } = CORDS[look];
  return svg(
    "g",
    { fill: "none", "stroke-linejoin": "round", "stroke-width": width },
    svg("path", { d, stroke: "#2a140433", transform: "translate(3 4.5)" }),
    svg("path", { d, stroke: edge, "stroke-width": width * 1.35 }),
    svg("path.pin-cord-body", { d, stroke: body }),
    svg("path", { d, stroke: twist, "stroke-dasharray": `${width * 0.34} ${width * 0.78}` }),
  );
}

/**
 * A small picture that keeps its colours in a browser that darkens pages by force. Chromium takes a small SVG
 * for an icon and lightens its dark parts, which wipes a peg's value off its head. So the SVG is far wider
 * than its drawing (see `.pin-thumbnail`), and the box round it gives the size.
 * @param {string} className @param {number[]} viewBox @param {import("../../../pages/lib/dom.js").Child[]} parts
 */
export function thumbnail(className, viewBox, ...parts) {
  const [, , width, height] = viewBox;
  return html(
    "span",
    {
      class: [className, "pin-thumbnail"],
      "aria-hidden": true,
      style: { "aspect-ratio": `${width} / ${height}` },
    },
    svg("svg", { viewBox, preserveAspectRatio: "xMinYMin" }, parts),
  );
}

/** Long wavering fibres that part round two knots. @param {number} x @param {number} y @param {number} size */
export function grain(x, y, size) {
  const knots = [
    { u: 0.27, v: 0.72, pull: 0.05 },
    { u: 0.8, v: 0.24, pull: 0.035 },
  ];
  const shades = ["", "", "", "", "", ""];
  for (let fibre = 1; fibre < 84; fibre++) {
    const level = (fibre + 0.42 * Math.sin(fibre * fibre)) / 84;
    const points = Array.from({ length: 41 }, (_, step) => {
      const u = step / 40;
      let v = level + 0.011 * Math.sin(u * 5 + level * 9) + 0.003 * Math.sin(u * 17 + level * 31);
      for (const knot of knots) {
        const [across, along] = [level - knot.v, (u - knot.u) / 0.19];
        v += knot.pull * Math.tanh(across * 45) * Math.exp(-along * along - Math.abs(across) * 11);
      }
      return `${(x + u * size).toFixed(1)} ${(y + Math.min(1, Math.max(0, v)) * size).toFixed(1)}`;
    });
    const line = `M${points.join(" ")}`;
    shades[Math.floor(Math.abs(Math.sin(fibre * 12.9)) * 3.99)] += line;
    if (fibre % 9 === 5 && fibre < 80) shades[fibre % 27 < 9 ? 5 : 4] += line;
  }
  const inks = [
    ["#fff0cf", 0.09, 110],
    ["#6b3d12", 0.06, 60],
    ["#5b3210", 0.13, 620],
    ["#6b3d12", 0.08, 260],
    ["#ffeec8", 0.1, 17],
    ["#6b3d12", 0.06, 15],
  ];
  return inks.map(([stroke, opacity, fineness], index) =>
    svg("path", {
      d: shades[index],
      fill: "none",
      stroke,
      "stroke-opacity": opacity,
      "stroke-width": size / Number(fineness),
      "stroke-linejoin": "round",
    }),
  );
}

/** Drilled holes, as four paths however many there are. @param {number[][]} centres @param {number} radius */
export function holes(centres, radius) {
  /** @type {(scale: number, drop: number, fill: string) => SVGElement} */
  const discs = (scale, drop, fill) => {
    const r = radius * scale;
    const disc = `a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
    return svg("path", {
      fill,
      d: centres.map(([x, y]) => `M${x - r} ${y + drop * radius}${disc}`).join(""),
    });
  };
  return [
    discs(1.2, 0.13, "#ffe9bd80"),
    discs(1.14, 0, "#7a4c20"),
    discs(0.96, 0, "#24140a"),
    discs(0.7, 0.24, "#452812"),
  ];
}

/** @param {number} x @param {number} y @param {number} r */
export function rivet(x, y, r) {
  return [
    svg("circle", { cx: x, cy: y + r * 0.2, r: r * 1.15, fill: "#4a320c" }),
    svg("circle", { cx: x, cy: y, r, fill: "#d9b055" }),
    svg("circle", { cx: x - r * 0.3, cy: y - r * 0.3, r: r * 0.4, fill: "#fbeab5" }),
  ];
}
