/** An ivory die, drawn with attributes alone so that the cover can use it without our style sheets. */

import { html, svg } from "../../pages/lib/dom.js";

/** Where each face has its pips, numbered across a three-by-three grid. */
export const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
export function pips(face) {
  /** One path for all the face's pips. @param {number} r @param {number} dx @param {number} dy */
  const discs = (r, dx, dy) =>
    PIPS[face]
      .map((place) => [11 + (place % 3) * 9 + dx, 9.5 + Math.floor(place / 3) * 9 + dy])
      .map(([x, y]) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`)
      .join("");
  const [radius, fill, brightness] = face === 1 ? [4.8, "#c23522", 0.8] : [3.3, "#241d17", 0.2];
  return svg(
    "g.tour-pips",
    svg("path", { d: discs(radius + 0.3, 0, 0.7), fill: "#fff" }),
    // A browser that forces a dark page turns dark fills light. The filter runs afterwards, and darkens them again.
    svg("path", { d: discs(radius, 0, 0), fill, filter: `brightness(${brightness})` }),
    svg("path", { d: discs(radius / 3, 0.7, 1.1), fill: "#fff", opacity: 0.18 }),
  );
}

/** A die's shapes, in a box 40 wide and 42 high. @param {number} face */
export function dieShapes(face) {
  const box = { x: 1.5, width: 37, rx: 7.5 };
  return [
    svg("rect", { ...box, x: 2.5, y: 5, height: 37, fill: "#000", opacity: 0.28 }),
    svg("rect", { ...box, y: 0.6, height: 39.4, fill: "#c9b88f", stroke: "#5c4a2c", "stroke-width": 0.8 }),
    svg("rect", { ...box, x: 2, y: 1, width: 36, height: 35.4, fill: "#f1e6ca" }),
    svg("rect", { x: 3.6, y: 2.2, width: 32.4, height: 31.6, rx: 9, fill: "#fffaec" }),
    pips(face),
  ];
}

/** @param {number} face @param {string} [variant] A class, such as "is-bought". */
export const die = (face, variant) =>
  svg("svg.tour-die", { class: variant, viewBox: "0 0 40 42", "aria-hidden": "true" }, dieShapes(face));

/** A tilted die with a second, invisible face, which the roll's animation flashes.
 * @param {number} face @param {number} tilt In degrees. */
export function tiltedDie(face, tilt) {
  const node = die(face);
  const decoy = pips(1 + ((face + 2) % 6));
  decoy.setAttribute("opacity", "0");
  node.append(decoy);
  node.style.transform = `rotate(${tilt}deg)`;
  return node;
}

/** Dice laid in rows, one row a bar; those past the group's count are bought.
 * @param {number} face @param {number} count @param {number[]} sizes */
export function diceInBars(face, count, sizes) {
  let laid = 0;
  const rows = sizes.map((size) =>
    html(
      "span.tour-dice-bar.row",
      Array.from({ length: size }, () => die(face, laid++ < count ? undefined : "is-bought")),
    ),
  );
  return html("div.tour-dice-bars.row.middle", { "aria-hidden": "true", style: { "--dice": laid } }, rows);
}
