/** One bar: a row of squares between two flanges, pencilled while free, riveted and painted once built. */

import { svg } from "../../pages/lib/dom.js";
import { EMBLEMS } from "../../pages/ui/seats.js";
import { path } from "./paris.js";

/** @import {Girder} from "./plan.js" */

/** The bar's shapes, lying along the x axis. @param {Girder} girder @param {number} thickness @param {number | null} owner */
export function girderShapes({ size, length, first, last, angle }, thickness, owner) {
  const half = thickness / 2;
  const pitch = (last - first) / size;
  const edges = Array.from({ length: size + 1 }, (_, index) => first + index * pitch);
  const neck = half * 0.45;
  const outline = `M0 ${-neck}L${first} ${-half}H${last}L${length} ${-neck}V${neck}L${last} ${half}H${first}L0 ${neck}z`;
  const shapes = [
    path("girder-halo", outline),
    path("girder-web", outline),
    path(
      "girder-squares",
      edges
        .slice(0, -1)
        .map((x) => `M${x} ${-half}h${pitch}v${thickness}h${-pitch}z`)
        .join(""),
    ),
    path("girder-flanges", `M${first} ${-half}H${last}M${first} ${half}H${last}`),
  ];
  if (owner === null) return shapes;
  const scale = Math.min(pitch, thickness) * 0.029;
  const emblems = edges.slice(0, -1).map((x) =>
    svg("path", {
      class: "girder-emblem",
      d: EMBLEMS[owner],
      transform: `translate(${x + pitch / 2} 0) rotate(${-angle}) scale(${scale})`,
    }),
  );
  const heads = edges.flatMap((x) => [x, x + pitch / 2]).slice(0, -1);
  return [
    ...shapes,
    ...emblems,
    path("girder-rivets", heads.map((x) => `M${x} ${-half}h.01M${x} ${half}h.01`).join("")),
  ];
}
