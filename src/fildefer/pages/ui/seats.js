// Each seat has a shape as well as a colour, so that colour is never the only sign of an owner.

import { svg } from "../lib/dom.js";

/** Disc, triangle, square, diamond, star and cross, centred on the origin with a radius of 10. */
export const EMBLEMS = [
  "M-8.5 0a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0z",
  "M0-9.5 10 8H-10z",
  "M-7.5-7.5h15v15h-15z",
  "M0-10 9 0 0 10-9 0z",
  "M0-10 2.9-3.3 10-2.6 4.7 2.2 6.2 9.2 0 5.6-6.2 9.2-4.7 2.2-10-2.6-2.9-3.3z",
  "M-3.2-9h6.4v5.8H9v6.4H3.2V9h-6.4V3.2H-9v-6.4h5.8z",
];

/** @param {number} seat */
export function emblem(seat) {
  return svg(
    "svg",
    { class: `emblem seat-${seat}`, viewBox: "-11 -11 22 22", "aria-hidden": true },
    svg("path", { d: EMBLEMS[seat] }),
  );
}
