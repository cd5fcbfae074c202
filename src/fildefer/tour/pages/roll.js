/** A roll as the log draws it: sorted into groups and pool, in small dice. */

import { html, svg } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { PIPS } from "./die.js";

/** @import {TourEvent} from "fildefer/tour" */

const DIE_PITCH = 13;
const PILE_GAP = 4;

/** Two paths for all twelve dice, as a long log holds hundreds of them. @param {TourEvent} event */
export function figure(event) {
  if (event.type !== "roll") return null;
  const { round, groups, pool } = event;
  /** @type {number[][]} */
  const piles = groups.map(({ face, count }) => Array(count).fill(face));
  const placed = [...piles, pool.dice]
    .flatMap((pile, gaps) => pile.map((face) => ({ face, gaps })))
    .map(({ face, gaps }, index) => ({ face, x: 1 + index * DIE_PITCH + gaps * PILE_GAP }));
  const bodies = placed.map(({ x }) => `M${x} 1h12v12h-12z`);
  const dots = placed.flatMap(({ face, x }) =>
    PIPS[face].map((place) => `M${x + 3 + (place % 3) * 3} ${4 + Math.floor(place / 3) * 3}h.01`),
  );
  return html(
    "span",
    { class: "tour-roll", "aria-hidden": true },
    t("tour.stage", { round }),
    svg(
      "svg",
      { viewBox: `0 0 ${1 + placed.length * DIE_PITCH + 5 * PILE_GAP} 14` },
      svg("path", { class: "tour-roll-dice", d: bodies.join("") }),
      svg("path", { class: "tour-roll-pips", d: dots.join("") }),
    ),
  );
}
