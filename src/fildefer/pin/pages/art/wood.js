// Wood, holes and brass. All of the art is drawn with holes 100 units apart, lit from the top left,
// and with neither ids nor classes of colour, so that any number of boards can share a page.

import { svg } from "../../../pages/lib/dom.js";

/** Long wavering fibres that part round two knots. @param {number} x @param {number} y @param {number} size */
export function grain(x, y, size) {
  const knots = [
    { u: 0.27, v: 0.72, pull: 0.05 },
    { u: 0.8, v: 0.24, pull: 0.035 },
  ];
  const shades = ["", "", "", "", "", ""];
  for (let fibre = 1; fibre < 84; fibre++) {
    const level = (fibre + 0.42 * Math.sin(fibre * fibre)) / 84;
    const points = Array.from({ length: 41 }, (_, step) => {
      const u = step / 40;
      let v = level + 0.011 * Math.sin(u * 5 + level * 9) + 0.003 * Math.sin(u * 17 + level * 31);
      for (const knot of knots) {
        const [across, along] = [level - knot.v, (u - knot.u) / 0.19];
        v += knot.pull * Math.tanh(across * 45) * Math.exp(-along * along - Math.abs(across) * 11);
      }
      return `${(x + u * size).toFixed(1)} ${(y + Math.min(1, Math.max(0, v)) * size).toFixed(1)}`;
    });
    const line = `M${points.join(" ")}`;
    shades[Math.floor(Math.abs(Math.sin(fibre * 12.9)) * 3.99)] += line;
    if (fibre % 9 === 5 && fibre < 80) shades[fibre % 27 < 9 ? 5 : 4] += line;
  }
  const inks = [
    ["#fff0cf", 0.09, 110],
    ["#6b3d12", 0.06, 60],
    ["#5b3210", 0.13, 620],
    ["#6b3d12", 0.08, 260],
    ["#ffeec8", 0.1, 17],
    ["#6b3d12", 0.06, 15],
  ];
  return inks.map(([stroke, opacity, fineness], index) =>
    svg("path", {
      d: shades[index],
      fill: "none",
      stroke,
      "stroke-opacity": opacity,
      "stroke-width": size / Number(fineness),
      "stroke-linejoin": "round",
    }),
  );
}

/** Drilled holes, as four paths however many there are. @param {number[][]} centres @param {number} radius */
export function holes(centres, radius) {
  /** @type {(scale: number, drop: number, fill: string) => SVGElement} */
  const discs = (scale, drop, fill) => {
    const r = radius * scale;
    const disc = `a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
    return svg("path", {
      fill,
      d: centres.map(([x, y]) => `M${x - r} ${y + drop * radius}${disc}`).join(""),
    });
  };
  return [
    discs(1.2, 0.13, "#ffe9bd80"),
    discs(1.14, 0, "#7a4c20"),
    discs(0.96, 0, "#24140a"),
    discs(0.7, 0.24, "#452812"),
  ];
}

/** @param {number} x @param {number} y @param {number} r */
export function rivet(x, y, r) {
  return [
    svg("circle", { cx: x, cy: y + r * 0.2, r: r * 1.15, fill: "#4a320c" }),
    svg("circle", { cx: x, cy: y, r, fill: "#d9b055" }),
    svg("circle", { cx: x - r * 0.3, cy: y - r * 0.3, r: r * 0.4, fill: "#fbeab5" }),
  ];
}
