// The home page's picture: the edge of a board on green baize, with the string half threaded.

import { svg } from "../../../pages/lib/dom.js";
import { runBetween } from "../string/geometry.js";
import { cord, endPeg, grain, holes, peg, rivet, STANDARD_FILLS, STANDARD_SIZES } from "./pieces.js";

const RADIUS = 13.3;
// Column, row from the top, value, and the side on which the string passes (0 if it does not).
// biome-ignore format: a table
const PEGS = [
  [1, 0, 3, 1], [2, 1, 5, -1], [3, 0, 4, 1], [4, 1, 2, -1],
  [0, 0, 1, 0], [3, 2, 3, 0], [1, 2, 4, 0], [5, -1, 5, 0], [5, 2, 1, 0],
];
const ANCHOR = [0, 1];
const TAUT_END = [5, 0.62];
const SLACK = "C545 42 585 30 618 48S655 125 622 128S600 62 655 52S712 96 690 150";

/** @param {number[]} place @param {SVGElement} piece */
function standing([column, row], piece) {
  return svg("g", { transform: `translate(${column * 100} ${row * 100})` }, piece);
}

function path() {
  const places = [ANCHOR, ...PEGS.filter((place) => place[3]), TAUT_END];
  const posts = places.map(([column, row, , side = 0]) => ({
    x: column * 100,
    y: row * 100,
    offset: side * RADIUS,
  }));
  const runs = posts.slice(1).map((post, index) => {
    const { from, to } = runBetween(posts[index], post);
    const start = index ? `A${RADIUS} ${RADIUS} 0 0 ${Number(posts[index].offset > 0)} ` : "M";
    return `${start}${from.x} ${from.y}L${to.x} ${to.y}`;
  });
  return runs.join("") + SLACK;
}

export function cover() {
  const centres = Array.from({ length: 42 }, (_, at) => [
    ((at % 7) - 1) * 100,
    (Math.floor(at / 7) - 3) * 100,
  ]);
  const square = (/** @type {number} */ grown) => ({
    x: -156,
    y: -456,
    width: 700 + grown,
    height: 700 + grown,
  });
  return svg(
    "svg",
    { viewBox: "0 0 480 300" },
    svg("rect", { width: 480, height: 300, fill: "#2d5648" }),
    svg("circle", { cx: 400, cy: 170, r: 150, fill: "#356553" }),
    svg(
      "g",
      { transform: "translate(28 114) rotate(-7) scale(0.585)" },
      svg("rect", { ...square(40), rx: 16, fill: "#0c211a80" }),
      svg("rect", { ...square(26), rx: 8, fill: "#4b2c15" }),
      svg("rect", { ...square(0), fill: "var(--wood)", stroke: "#c79a3d", "stroke-width": 2 }),
      grain(-156, -456, 700),
      svg("path", { d: "M570 262q0 8-8 8H506l8-26h30V214l26-8z", fill: "#c0933a", stroke: "#5d4110" }),
      [rivet(557, 257, 4.5), rivet(527, 257, 4.5), rivet(557, 227, 4.5)],
      holes(centres, 9),
      cord("plain", path()),
      PEGS.map((place) => standing(place, peg(STANDARD_SIZES, STANDARD_FILLS[place[2]], place[2]))),
      standing(ANCHOR, endPeg(true)),
      standing([6.88, 1.62], svg("g", { transform: "rotate(28) scale(1.25)" }, endPeg(false))),
    ),
  );
}
