// The home page's picture: a corner of the board, close up, with a string half threaded.

import { svg } from "../../lib/dom.js";
import { runBetween, turnBetween } from "../string/geometry.js";
import { buildFor, cord, endPeg, peg, STANDARD_FILLS } from "./pieces.js";
import { grain, holes } from "./timber.js";

const RADIUS = 13.3;
// Column, row from the top, value, and the side on which the string passes (0 if it does not).
const PEGS = [
  [1, 0, 1, 0],
  [4, 0, 2, 0],
  [6, 0, 3, 0],
  [0, 1, 2, 0],
  [6, 4, 4, 0],
  [3, 4, 1, 0],
  [0, 4, 3, 0],
  [1, 1, 3, 1],
  [2, 2, 5, -1],
  [3, 1, 4, 1],
  [4, 3, 2, -1],
  [5, 2, 5, -1],
  [2, 3, 1, 0],
  [6, 3, 1, 0],
];
const ENDS = [
  [0, 3],
  [5.62, 1.05],
];

/** @param {number[]} place */
function standing([column, row], /** @type {SVGElement} */ piece) {
  return svg("g", { transform: `translate(${column * 100} ${row * 100})` }, piece);
}

function path() {
  const posts = [ENDS[0], ...PEGS.filter((place) => place[3]), ENDS[1]].map(([column, row, , side = 0]) => ({
    x: column * 100,
    y: row * 100,
    offset: side * RADIUS,
  }));
  const runs = posts.slice(1).map((post, index) => runBetween(posts[index], post));
  return runs.map(({ from, to, heading }, index) => {
    const side = posts[index].offset > 0 ? 1 : -1;
    const isLoop = index > 0 && turnBetween(runs[index - 1].heading, heading, side) > Math.PI;
    const start = index ? `A${RADIUS} ${RADIUS} 0 ${Number(isLoop)} ${Number(side > 0)} ` : "M";
    return `${start}${from.x} ${from.y}L${to.x} ${to.y}`;
  });
}

export function cover() {
  const centres = Array.from({ length: 63 }, (_, at) => [
    ((at % 9) - 1) * 100,
    (Math.floor(at / 9) - 1) * 100,
  ]);
  return svg(
    "svg",
    { viewBox: "0 0 480 300" },
    svg(
      "g",
      { transform: "translate(240 156) rotate(-5) scale(0.7) translate(-290 -195)" },
      svg("rect", { x: -150, y: -250, width: 900, height: 900, fill: "var(--wood)" }),
      grain(-150, -250, 900),
      holes(centres, 9),
      cord("plain", path().join("")),
      PEGS.map((place) => standing(place, peg(buildFor(RADIUS), STANDARD_FILLS[place[2]], place[2]))),
      ENDS.map((place, index) => standing(place, endPeg(index === 0))),
    ),
  );
}
