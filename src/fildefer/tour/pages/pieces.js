/** The small pieces: a rivet, a loose bar, the three tokens and the strikers' placard. */

import { html, svg } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { path } from "./paris.js";

/** @import {Child} from "../../pages/lib/dom.js" */
/** @import {TokenName} from "fildefer/tour" */

/** @typedef {{size: number, is_horizontal: boolean}} Shape */

/** @param {string} name @param {string} viewBox @param {...Element} shapes */
const drawing = (name, viewBox, ...shapes) =>
  svg("svg", { class: name, viewBox, "aria-hidden": "true" }, shapes);

const RIVET = "M-5.6-4.2v-1a5.6 4.2 0 0 1 11.2 0v1zM-2.9-4.2h5.8v12.2l-1 1h-3.8l-1-1z";

export const rivet = () =>
  drawing(
    "tour-rivet",
    "-7 -10 14 20",
    path("tour-rivet-body", RIVET),
    path("tour-rivet-shine", "M-3-6.4q1-1.1 2.6-1.2M-.9-2v8.5"),
  );

/** A number of rivets, as a figure beside the piece. @param {Child} figure */
export const rivets = (figure) => html("span.tour-amount", { "aria-hidden": "true" }, figure, rivet());

/** Rivets thrown down together. */
export const rivetHeap = () =>
  drawing(
    "tour-heap",
    "-20 -11 40 22",
    ...["translate(-11 1) rotate(-32)", "translate(11 1) rotate(38)", "rotate(6)"].map((transform) =>
      svg("g", { transform }, [...rivet().children]),
    ),
  );

/** A bar off the tower. It leans unless it is horizontal, and the squares of bought dice are brass.
 * @param {Shape} kind @param {number} [bought] */
export function looseBar({ size, is_horizontal }, bought = 0) {
  const end = size * 10;
  /** @param {number} from @param {number} count */
  const squares = (from, count) =>
    Array.from({ length: count }, (_, index) => `M${(from + index) * 10} 0h10v10h-10z`).join("");
  return svg(
    "svg.tour-bar",
    {
      class: is_horizontal && "is-horizontal",
      viewBox: `-6 -1 ${end + 12} 12`,
      style: { "--length": size + 1.2 },
      "aria-hidden": "true",
    },
    path("", `M0 0l-3 3v4l3 3zM${end} 0l3 3v4l-3 3z${squares(0, size - bought)}`),
    path("tour-bar-bought", squares(size - bought, bought)),
    path("tour-bar-grid", squares(0, size)),
    path("tour-bar-flanges", `M0 0H${end}M0 10H${end}`),
    [-3, end + 3].map((cx) => svg("circle", { cx, cy: 5, r: 2.4 })),
  );
}

/** One bar or two, side by side. Bought dice fill the last squares. @param {Shape[]} shapes @param {number} bought */
export function looseBars(shapes, bought) {
  const squares = shapes.reduce((sum, { size }) => sum + size, 0);
  let laid = 0;
  const bars = shapes.map((shape) => {
    laid += shape.size;
    return looseBar(shape, Math.min(shape.size, Math.max(0, laid - (squares - bought))));
  });
  return html("span.tour-loose-bars.inline.middle", bars);
}

/** @type {Record<TokenName, string>} */
const ENGRAVINGS = {
  bars: "M0-10.5l1.5 7.5 2 5.5 4 6.5h-4.2q-3.3-6-6.6 0h-4.2l4-6.5 2-5.5zM-5 1.5h10v1.6h-10zM-3.2-3.8h6.4v1.4h-6.4z",
  horizontals: "M-4.5-7.5h9v3.4h-9zM-6.5-1.9h13v3.4h-13zM-8 3.7h16v3.4h-16z",
  rivets: RIVET,
};

/** @param {TokenName} token */
export const medal = (token) =>
  drawing(
    `tour-medal tour-medal-${token}`,
    "-16 -16 32 32",
    svg("circle.tour-medal-disc", { r: 15 }),
    svg("circle.tour-medal-beads", { r: 12.8, pathLength: 24 }),
    path("tour-medal-engraving", ENGRAVINGS[token]),
  );

/** @param {boolean} [isWorded] Small ones have no room for the word. */
export const placard = (isWorded = false) =>
  drawing(
    "tour-placard",
    "0 0 60 60",
    path("tour-placard-pole", "M27 30h6v29h-6z"),
    path("tour-placard-board", "M2 5l55-3 1 33-55 3z"),
    isWorded
      ? svg(
          "text",
          { x: 30, y: 25, textLength: 47, lengthAdjust: "spacingAndGlyphs" },
          t("tour.strike.placard"),
        )
      : path("tour-placard-mark", "M26 8h8l-1.5 16h-5zM27 27h6v6h-6z"),
  );

/** Three workers under one placard. */
export function strikers() {
  const worker = (/** @type {number} */ x) =>
    `M${x - 11} 40v-13q0-8 8-9a6.5 6.5 0 0 1-3-8h-3q2-6 9-6t7 7a6.5 6.5 0 0 1-4 7q8 1 8 9v13z`;
  const arms = "M9 26L2 9M63 26l8-17M41 25l-5-22";
  const crowd = drawing(
    "tour-crowd",
    "-2 0 76 40",
    path("", [16, 36, 56].map(worker).join("")),
    path("tour-arms", arms),
  );
  return html("div.tour-strikers", { "aria-hidden": "true" }, placard(true), crowd);
}

/** Figures and pictures for the eye, with the sentence that a screen reader says in their place.
 * @param {string} sentence @param {...Child} shown */
export function addWords(sentence, ...shown) {
  const parts = shown.map((part) => (part instanceof Element ? part : html("span", part)));
  for (const part of parts) part.setAttribute("aria-hidden", "true");
  return [...parts, html("span.visually-hidden", sentence)];
}
