// The winner's medal, in a wreath, as the Exposition gave them.

import { svg } from "../lib/dom.js";
import { EMBLEMS } from "../ui/seats.js";

const LEAF = "M0 0C3-5 10-5 15 0C10 4 3 4 0 0z";

function branch() {
  const leaves = Array.from({ length: 8 }, (_, index) =>
    [-38, 22].map((splay) =>
      svg("path", {
        d: LEAF,
        transform: `rotate(${-12 - index * 17}) translate(0 43) rotate(${splay}) scale(${1 - index * 0.04})`,
      }),
    ),
  );
  return [svg("path", { d: "M-8 46A44 44 0 0 0 32-29", fill: "none" }), leaves];
}

/** @param {number[]} winners */
export function medal(winners) {
  const scale = winners.length > 1 ? 1.9 / winners.length : 1.45;
  const emblems = winners.map((seat, index) =>
    svg("path", {
      d: EMBLEMS[seat],
      fill: `var(--seat-${seat})`,
      transform: `scale(${scale}) translate(${(index - (winners.length - 1) / 2) * 21})`,
    }),
  );
  const brass = { fill: "var(--brass)", stroke: "var(--brass-dark)", "stroke-width": 0.8 };
  return svg(
    "svg",
    { class: "medal", viewBox: "-58 -46 116 102", "aria-hidden": true },
    svg("g", brass, branch(), svg("g", { transform: "scale(-1 1)" }, branch()), svg("circle", { r: 31 })),
    svg("circle", {
      r: 27,
      fill: "none",
      stroke: "var(--brass-dark)",
      "stroke-width": 2.4,
      "stroke-linecap": "round",
      "stroke-dasharray": "0 1",
      pathLength: 24,
    }),
    svg("circle", { ...brass, r: 23, fill: "var(--paper-raised)" }),
    emblems,
  );
}
