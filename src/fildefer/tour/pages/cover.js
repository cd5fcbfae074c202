/** The home page's picture: the tower going up over Paris at dusk, and a throw of the dice. */

import { svg } from "../../pages/lib/dom.js";
import { dieShapes } from "./die.js";

const [CENTRE, GROUND, HEIGHT] = [240, 246, 178];
const CLOUD = "M-26 0q2-5 9-5q3-7 12-6q7-4 13 3q9-2 11 4q6 0 8 4z";
const IRON = "#2b2320";

/** @param {string} d @param {Record<string, string | number>} attributes */
const shape = (d, attributes) => svg("path", { d, ...attributes });

/** @param {string} d @param {string} stroke @param {number} width */
const line = (d, stroke, width) =>
  shape(d, { fill: "none", stroke, "stroke-width": width, "stroke-linejoin": "round" });

/** Half the tower's width, from its foot (0) to its top (1): Eiffel's curve is nearly an exponential.
 * @param {number} level */
const outer = (level) => 49 * Math.exp(-3.5 * level) + 1.5;

/** Half the gap between the legs. @param {number} level */
const inner = (level) => Math.max(0, outer(level) * (0.66 - level * 0.95));

/** One side of the tower between two levels, as an outline and its braces.
 * @param {number} side @param {number} from @param {number} to @param {number} storeys */
function leg(side, from, to, storeys) {
  const levels = Array.from({ length: storeys + 1 }, (_, index) => from + ((to - from) * index) / storeys);
  const [outside, inside] = [outer, inner].map((edge) =>
    levels.map(
      (level) => `${(CENTRE + side * edge(level)).toFixed(1)} ${(GROUND - level * HEIGHT).toFixed(1)}`,
    ),
  );
  const braces = outside
    .slice(1)
    .map((top, index) => `M${outside[index]}L${inside[index + 1]}L${top}L${inside[index]}`);
  return { outline: `M${outside.join("L")}L${inside.reverse().join("L")}z`, braces: braces.join("") };
}

function tower() {
  /** @type {[number, number, number, string, string][]} Each stage is painted by its two architects. */
  const stages = [
    [0, 0.19, 4, "#b8442f", "#2a69a5"],
    [0.19, 0.39, 5, "#2a69a5", "#b8442f"],
    [0.39, 0.66, 8, "#b8442f", "#3a7d52"],
    [0.66, 0.96, 12, "#c79a3d", "#c79a3d"],
  ];
  const legs = stages.flatMap(([from, to, storeys, ...paints]) =>
    [-1, 1].flatMap((side, index) => {
      const { outline, braces } = leg(side, from, to, storeys);
      return [
        shape(outline, { fill: paints[index], "fill-opacity": 0.8, stroke: IRON, "stroke-width": 1.2 }),
        line(braces, IRON, 0.6),
      ];
    }),
  );
  const floors = [0.19, 0.39, 0.96].flatMap((level) => {
    const [half, y] = [outer(level) + 3.5, GROUND - level * HEIGHT];
    const railing = line(`M${CENTRE - half} ${y - 3}h${half * 2}`, IRON, 3);
    railing.setAttribute("stroke-dasharray", "0.7 1.5");
    return [
      shape(`M${CENTRE - half} ${y - 1.5}h${half * 2}l-2 4.5H${CENTRE - half + 2}z`, { fill: IRON }),
      railing,
      line(`M${CENTRE - half} ${y - 4.5}h${half * 2}`, IRON, 0.8),
    ];
  });
  return [
    ...legs,
    line("M207 246C214 209 266 209 273 246M209 239C218 206 262 206 271 239", IRON, 1.1),
    ...floors,
    shape("M237.5 72v-5q2.5-4 2-5v-9h1v9q-.5 1 2 5v5z", { fill: IRON }),
    ...["#2a69a5", "#fffaec", "#b8442f"].map((fill, band) =>
      shape(`M${240.5 + band * 3} 53h3v5.5h-3z`, { fill }),
    ),
  ];
}

function city() {
  const far = `M0 246v-20h22v-6h14v6h20v-34h9v11h3l1-16 1 16h3v-11h9v36h22v-7h18v10h30v-5h20v14h52v-16l2-4 2 4v8q12-9 24 0v-8l2-4 2 4v16h52v-12h18v-6h16v-8h5v-9q1-11 7-13v-4l1-9 1 9v4q6 2 7 13v9h5v12h24v-8h16v-10h22v14h20v-6h20v30z`;
  let roofs = "";
  for (let x = 0; x < 480; x += 20) {
    if (Math.abs(x - 230) > 55) roofs += `M${x} 247v-${9 + ((x * 7) % 9)}l3-5h2v-3h2v3h10l3 5V247z`;
  }
  return [
    shape(far, { fill: "#b9835c" }),
    shape(roofs, { fill: "#6f4a3c" }),
    shape("M0 245h480v55H0z", { fill: "#5b7c86" }),
    line("M150 262h60m14 0h90M190 271h110M120 280h50m30 0h70m20 0h60M210 289h64", "#f0d69e", 1),
    shape(`M0 244h480v13${"h-4q-18-15-36 0".repeat(12)}z`, { fill: "#4a352d" }),
  ];
}

function sky() {
  const bands = ["#9db5b4", "#b4c2b2", "#cdcdae", "#e0d2a3", "#ecd095", "#efc383"];
  /** @param {string} place */
  const cloud = (place) => shape(CLOUD, { fill: "#fbf1d8", transform: `translate(${place})` });
  return [
    ...bands.map((fill, index) => shape(`M0 ${index && 30 + index * 32}h480V300H0z`, { fill })),
    svg("circle", { cx: CENTRE, cy: 176, r: 84, fill: "#fbeec6", opacity: 0.85 }),
    ...["372 100) scale(1.7", "150 160) scale(1.1", "30 128) scale(1.3"].map(cloud),
    shape("M93 116c-5-8-14-12-14-23a18 18 0 0 1 36 0c0 11-9 15-14 23z", { fill: "#b8442f" }),
    shape("M95 116c-10-20-9-36 2-41c11 5 12 21 2 41z", { fill: "#fffaec" }),
    line("M93 116l1 8h6l1-8M94.5 125.5h5", IRON, 1.2),
  ];
}

export function cover() {
  const throws = ["328 206) rotate(-12", "372 196) rotate(9", "356 154) rotate(-24", "104 204) rotate(10"];
  const dice = [5, 5, 5, 3].map((face, index) =>
    svg("g", { transform: `translate(${throws[index]}) scale(.92)` }, dieShapes(face)),
  );
  return svg("svg", { viewBox: "0 0 480 300", "aria-hidden": true }, sky(), city(), tower(), dice);
}
