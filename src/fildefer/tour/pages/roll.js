/** A roll as the log draws it: sorted into groups and pool, in small dice. */

import { html, svg } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { PIPS } from "./die.js";

/** @import {GameEvent} from "../../pages/lib/types.js" */

const DIE_PITCH = 13;
const PILE_GAP = 4;

/** @param {number[]} dice */
export function sortRoll(dice) {
  const groups = [2, 3, 4, 5, 6]
    .map((face) => dice.filter((die) => die === face))
    .filter((group) => group.length > 1);
  const grouped = groups.flat();
  return { groups, pool: dice.filter((die) => !grouped.includes(die)).sort() };
}

/** Two paths for all twelve dice, as a long log holds hundreds of them. @param {GameEvent} event */
export function figure({ type, round, dice }) {
  if (type !== "roll") return null;
  const { groups, pool } = sortRoll(dice);
  const placed = [...groups, pool]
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
      { viewBox: `0 0 ${1 + dice.length * DIE_PITCH + 5 * PILE_GAP} 14` },
      svg("path", { class: "tour-roll-dice", d: bodies.join("") }),
      svg("path", { class: "tour-roll-pips", d: dots.join("") }),
    ),
  );
}
