/** The whole sheet as one drawing: Paris, the ironwork, the bars and their joints. It takes no input. */

import { svg } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { EMBLEMS } from "../../pages/ui/seats.js";
import { ironwork, LANTERN_HEIGHT } from "./ironwork.js";
import { paris, path } from "./paris.js";
import { EXTENT, GROUND_SHOWN, meetingAt, planOf } from "./plan.js";
import { summitOf } from "./structure.js";

/** @import {Drawn, Girder, Plan} from "./plan.js" */
/** @import {TourPosition} from "./scene.js" */

/** The part of the drawing that must stay in sight. @param {Plan} plan */
function frameOf(plan) {
  const width = Math.max(plan.width + plan.thickness * 3 + 12, EXTENT * 0.6);
  const headroom = summitOf(plan) ? plan.thickness * LANTERN_HEIGHT + 4 : plan.thickness + 16;
  const top = Math.max(plan.height + headroom, EXTENT * 0.5);
  return { x: -width / 2, y: -top, width, height: top + plan.thickness + GROUND_SHOWN };
}

/** The dimension line that marks the tower's 300 m. @param {Plan} plan */
function dimensions(plan) {
  if (!summitOf(plan)) return null;
  const x = plan.width / 2 + plan.thickness * 1.6;
  const [top, foot] = [-plan.height, plan.thickness];
  return svg(
    "g",
    { class: "tower-dimension", "aria-hidden": "true" },
    path(
      "",
      `M${x} ${foot}V${top}M${x - 1.3} ${top + 5}L${x} ${top}l1.3 5M${x + 4} ${top}H${plan.thickness * 2.5}`,
    ),
    svg("text", { transform: `translate(${x - 2} ${top * 0.58}) rotate(-90)` }, t("tour.height")),
  );
}

/** A bar along the x axis: squares between two flanges, pencilled while free and painted once built.
 * @param {Girder} girder @param {number} thickness @param {number | null} owner */
function girderShapes({ size, length, first, last, angle }, thickness, owner) {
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

export class Tower {
  /** @param {Drawn} position */
  constructor(position) {
    this.plan = planOf(position);
    const { girders, joints, thickness } = this.plan;
    this.frame = frameOf(this.plan);
    this.sky = paris(thickness);
    this.iron = ironwork(this.plan);
    /** @type {(number | null | undefined)[]} */
    this.owners = [];
    /** Each bar's outer group holds its place; the inner one is free to swing. */
    this.bars = girders.map(({ start, angle, number, isHorizontal }) =>
      svg(
        "g",
        {
          class: ["girder", isHorizontal && "is-horizontal"],
          transform: `translate(${start.x} ${start.y}) rotate(${angle})`,
          "data-bar": number,
        },
        svg("g"),
      ),
    );
    // A plate on a bar's side would hide one of its squares.
    this.plates = joints.filter((joint) => !girders.some((girder) => girder.butts.includes(joint)));
    this.joints = this.plates.map(({ x, y }) =>
      svg(
        "g",
        { class: "tower-joint", transform: `translate(${x} ${y})` },
        svg("circle", { r: thickness * 0.46 }),
        svg("circle", { class: "tower-joint-head", r: thickness * 0.2 }),
      ),
    );
    const { x, y, width, height } = this.frame;
    this.node = svg(
      "svg",
      { class: "tour-tower", viewBox: `${x} ${y} ${width} ${height}`, preserveAspectRatio: "xMidYMax meet" },
      this.sky,
      dimensions(this.plan),
      this.iron.node,
      this.bars,
      svg("g", { "aria-hidden": "true" }, this.joints),
    );
    this.node.style.setProperty("--line-unit", String(thickness / 12));
  }

  /** Redraws the bars whose owner has changed. @param {(number | null)[]} owners */
  show(owners) {
    const { girders, thickness } = this.plan;
    owners.forEach((owner, index) => {
      if (this.owners[index] === owner) return;
      const body = svg(
        "g",
        { class: owner === null ? null : `is-built seat-${owner}` },
        girderShapes(girders[index], thickness, owner),
      );
      this.bars[index].replaceChildren(body);
    });
    this.owners = owners;
    this.iron.show(owners);
    this.plates.forEach((joint, index) => {
      const isFixed = meetingAt(girders, joint).some((girder) => owners[girder.number - 1] !== null);
      this.joints[index].classList.toggle("is-built", isFixed);
    });
  }
}

/** @param {TourPosition} position */
export function picture(position) {
  const tower = new Tower(position);
  tower.show(position.scene.owners);
  tower.node.setAttribute("aria-hidden", "true");
  return tower.node;
}
