// The name, built of what it says: FIL and FER in riveted iron, joined by "de" in brass wire.

import { svg } from "../lib/dom.js";

/** Each letter's flat bars, in the order they are laid, and the rivets through them. Letters are 60 high. */
const LETTERS = {
  F: { bars: ["M0 0V60", "M0 0H34", "M0 29H25"], rivets: [0, 0, 34, 0, 0, 29, 25, 29, 0, 60] },
  I: { bars: ["M0 0V60"], rivets: [0, 0, 0, 29, 0, 60] },
  L: { bars: ["M0 0V60", "M0 60H33"], rivets: [0, 0, 0, 29, 0, 60, 33, 60] },
  E: {
    bars: ["M0 0V60", "M0 0H33", "M0 29H25", "M0 60H34"],
    rivets: [0, 0, 33, 0, 0, 29, 25, 29, 0, 60, 34, 60],
  },
  R: {
    bars: ["M0 0V60", "M17 32L36 60", "M0 0H18a16 16 0 0 1 0 32H0"],
    rivets: [0, 0, 34, 16, 0, 32, 17, 32, 0, 60, 36, 60],
  },
};

/** @type {[keyof typeof LETTERS, number][]} */
const SETTING = [
  ["F", 0],
  ["I", 54],
  ["L", 79],
  ["F", 218],
  ["E", 272],
  ["R", 326],
];

const WIRE = [
  "M112 60C122 60 128 52 133 43",
  "C138 34 148 30 156 35C146 29 135 37 134 49C133 63 147 64 154 47",
  "C160 33 171 10 168 2C165-5 159 6 157 24C155 40 152 60 163 60",
  "C173 60 191 47 190 37C189 28 176 33 175 47C174 66 200 66 218 60",
].join("");

/** @param {[keyof typeof LETTERS, number]} placed */
function letter([name, x]) {
  const { bars, rivets } = LETTERS[name];
  const heads = rivets.flatMap((value, index) => (index % 2 ? [] : [`M${value} ${rivets[index + 1]}h0`]));
  return svg(
    "g",
    { transform: `translate(${x})` },
    bars.map((d) => [svg("path", { d, class: "edge" }), svg("path", { d, class: "bar" })]),
    svg("path", { d: heads.join(""), class: "heads" }),
  );
}

export function lettering() {
  return svg(
    "svg.lettering",
    { viewBox: "-9 -9 380 79", role: "img", "aria-label": "Fil de Fer" },
    SETTING.map(letter),
    svg("path", { d: WIRE, class: "wire", pathLength: 1 }),
  );
}
