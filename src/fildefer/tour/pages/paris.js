/** Paris in 1889, behind the tower. It is far wider than any screen, so that it fills every shape of window. */

import { svg } from "../../pages/lib/dom.js";

const REACH = 700;

/** Each monument stands on (0, 0): its outline, then the lines drawn inside it. */
const MONUMENTS = {
  trocadero: [
    "M-32 0v-6h16v-15h-.7v-1.2h1l2-4.3 2 4.3h1v1.2h-.7v10h1.4q10-10 20 0h1.4v-10h-.7v-1.2h1l2-4.3 2 4.3h1v1.2h-.7v15h16v6z",
    "M-10-11h20M-11-7h22M-6-7v-4M-3-7v-4M0-7v-4M3-7v-4M6-7v-4M-6 0v-5M-3 0v-5M0 0v-5M3 0v-5M6 0v-5M0-16v-4M-13.7-19v3M13.7-19v3M-26 0v-3M-22 0v-3M-18 0v-3M18 0v-3M22 0v-3M26 0v-3",
  ],
  invalides: [
    "M-15 0v-17h6v-11h1.2v-4h1q0-9 5.3-11v-4h.9l.6-9 .6 9h.9v4q5.3 2 5.3 11h1v4h1.2v11h6v17z",
    "M-9-17h18M-7.8-28h15.6M-6.8-32h13.6M-3.5-32q0-7 2.5-11M3.5-32q0-7-2.5-11M0-32v-11M-6-19v-7M-2-19v-7M2-19v-7M6-19v-7",
  ],
  notreDame: [
    "M-13 0v-41h9v13h3l1-21 1 21h3v-13h9v41z",
    "M-13-28h26M-13-25h26M-13-15h26M-10.3-30v-8M-6.7-30v-8M6.7-30v-8M10.3-30v-8M-3.2-20a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0M-8.5-17v-5M8.5-17v-5",
  ],
  pantheon: [
    "M-16 0v-17h7v-11h2v-3q1-7 5.7-8v-4l1.3-2 1.3 2v4q4.7 1 5.7 8v3h2v11h7v17z",
    "M-11-14l11-5 11 5zM-9-28h18M-7-31h14M-6-20v-6M-3-21v-5M0-21v-5M3-21v-5M6-20v-6",
  ],
  arc: [
    "M-13 0v-25h-1v-2h1v-4h26v4h1v2h-1v25h-8v-15a5 5 0 0 0-10 0v15z",
    "M-13-25h26M-13-27h26M-11-16h4v-5h-4zM7-16h4v-5h-4z",
  ],
};
/** @type {[keyof typeof MONUMENTS, number][]} */
const PLACES = [
  ["trocadero", 0],
  ["invalides", 103],
  ["notreDame", -96],
  ["pantheon", -162],
  ["arc", 158],
];
const CLOUD = "M-24 0a6 6 0 0 1 8-6a9 9 0 0 1 16-4a7 7 0 0 1 12 4a6 6 0 0 1 10 6z";

/** @param {string} name @param {string} d */
export const path = (name, d) => svg("path", { class: name, d });

/** @param {string} transform @param {...Element} children */
export const placed = (transform, ...children) => svg("g", { transform }, ...children);

/** A scatter between 0 and 1 that is the same on every visit. @param {number} seed */
export const scatter = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

/** Mansard roofs and chimneys on both sides of the Champ-de-Mars. */
function houses() {
  let [walls, roofs, windows] = ["", "", ""];
  for (let x = -REACH, width = 0; x < REACH; x += width) {
    width = 12 + 3 * Math.floor(scatter(x) * 3);
    if (Math.abs(x + width / 2) < 72) continue;
    const floors = 2 + Math.floor(scatter(x + 1) * 2);
    const eaves = -2 - floors * 3.4;
    walls += `M${x} 0V${eaves}h${width}V0z`;
    roofs += `M${x} ${eaves}l1.5-3.6h1v-2h2v2h${width - 6}l1.5 3.6z`;
    for (let floor = 1; floor <= floors; floor++) {
      for (let bay = 2.4; bay < width - 2; bay += 3) windows += `M${x + bay} ${-floor * 3.4}h1.1v1.9h-1.1z`;
    }
  }
  return [path("paris-wall", walls), path("paris-roof", roofs), path("paris-window", windows)];
}

function trees() {
  let crowns = "";
  for (let x = -REACH; x < REACH; x += 7 + Math.floor(scatter(x + 2) * 22)) {
    if (Math.abs(x) > 30) crowns += `M${x - 3} 0a2.6 2.6 0 0 1 0-4.5a3.2 3.2 0 0 1 6 0a2.6 2.6 0 0 1 0 4.5z`;
  }
  return path("paris-tree", crowns);
}

function balloon() {
  return placed(
    "translate(-66 -122) scale(.85)",
    path("paris-balloon", "M-2.5 12C-6 7-11 4-11-3a11 11 0 0 1 22 0c0 7-5 10-8.5 15z"),
    path("paris-stripe", "M-1.5 12C-9-2-8-11 0-14C-3-9-3.2 0-.5 12zM1.5 12C9-2 8-11 0-14C3-9 3.2 0 .5 12z"),
    path("paris-line", "M-2.5 12l.7 5M2.5 12l-.7 5M-11-2q11 4 22 0"),
    path("paris-roof", "M-2.4 17h4.8l-.6 3h-3.6z"),
  );
}

function sky() {
  let [grid, stars] = ["", ""];
  for (let x = -REACH; x <= REACH; x += 10) grid += `M${x} 0V${-REACH}`;
  for (let y = 10; y <= REACH; y += 10) grid += `M${-REACH} ${-y}H${REACH}`;
  for (let star = 1; star < 110; star++) {
    stars += `M${(scatter(star) * 640 - 320).toFixed(1)} ${(-60 - scatter(star + 0.5) * 240).toFixed(1)}h.01`;
  }
  const clouds = ["72 -84) scale(.8", "-100 -84) scale(.7", "-150 -188) scale(1.1", "185 -165) scale(1.2"];
  return [
    path("paris-grid", grid),
    path("paris-stars", stars),
    path("paris-moon", "M58-158a8.8 8.8 0 1 0 9.6 12.8a7.6 7.6 0 0 1-9.6-12.8z"),
    ...clouds.map((place) => placed(`translate(${place})`, path("paris-cloud", CLOUD))),
    balloon(),
  ];
}

function ground() {
  let hatching = "";
  for (let x = -REACH; x < REACH; x += 4) hatching += `M${x} 0l-3 3`;
  return [
    path("paris-ground", `M${-REACH} 0H${REACH}V${REACH}H${-REACH}z`),
    path("paris-line", hatching),
    path("paris-horizon", `M${-REACH} 0H${REACH}`),
  ];
}

/** @param {number} level How far below the lowest bars the ground lies. */
export function paris(level) {
  const monuments = PLACES.map(([name, x]) =>
    placed(
      `translate(${x} 0)`,
      path("paris-far", MONUMENTS[name][0]),
      path("paris-line", MONUMENTS[name][1]),
    ),
  );
  return svg(
    "g.paris",
    { transform: `translate(0 ${level})`, "aria-hidden": "true" },
    ...sky(),
    ...monuments,
    ...houses(),
    trees(),
    ...ground(),
  );
}
