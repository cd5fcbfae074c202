/** The whole sheet as one drawing: Paris, the bars, and ironwork that darkens as they are built. It takes no input. */

import { svg } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { EMBLEMS } from "../../pages/ui/seats.js";
import { paris, path, placed } from "./paris.js";
import {
  archOf,
  decksOf,
  EXTENT,
  feetOf,
  GROUND_SHOWN,
  meetingAt,
  panelsOf,
  planOf,
  span,
  summitOf,
  widthAt,
} from "./plan.js";

/** @import {Deck, Drawn, Girder, Panel, Plan} from "./plan.js" */
/** @import {TourPosition} from "./scene.js" */

/** A piece of decoration, and the bars that hold it up. @typedef {{node: SVGElement, girders: Girder[]}} Piece */

/** The lantern's height, in bar thicknesses. */
const LANTERN_HEIGHT = 3.6;

/** @param {number} x @param {number} y */
const at = (x, y) => `${x.toFixed(2)} ${y.toFixed(2)}`;

/** @param {Girder[]} girders @param {...Element} children @returns {Piece} */
const piece = (girders, ...children) => ({ node: svg("g.iron-piece", ...children), girders });

/** Storeys of crossed braces. @param {Panel} panel @param {number} thickness */
function lattice({ corners, girders }, thickness) {
  const [top, bottom] = span(corners.map((corner) => corner.y));
  const [left, right] = widthAt(corners, (top + bottom) / 2);
  const bays = Math.max(1, Math.min(8, Math.round((right - left) / (thickness * 2.2))));
  const storeys = Math.max(1, Math.min(12, Math.round((bottom - top) / (thickness * 1.5))));
  /** @param {number} storey @param {number} bay */
  const node = (storey, bay) => {
    const y = top + ((bottom - top) * storey) / storeys;
    const [from, to] = widthAt(corners, y);
    return at(from + ((to - from) * bay) / bays, y);
  };
  let [braces, rivets] = ["", ""];
  for (let storey = 0; storey < storeys; storey++) {
    for (let bay = 0; bay < bays; bay++) {
      const [a, b] = [node(storey, bay), node(storey, bay + 1)];
      const [c, d] = [node(storey + 1, bay), node(storey + 1, bay + 1)];
      braces += `M${a}L${b}L${c}L${a}L${d}`;
      rivets += `M${a}h.01`;
    }
  }
  const outline = `M${corners.map(({ x, y }) => at(x, y)).join("L")}z`;
  return piece(girders, path("iron-wash", outline), path("iron-brace", braces), path("iron-rivets", rivets));
}

/** Two ribs with a zigzag between them, hung from the floor above. @param {Deck} opening @param {number} thickness */
function arch({ left, right, y, girders }, thickness) {
  const steps = 36;
  const rise = -y - thickness * 1.35;
  /** @param {number} step @param {number} inset */
  const point = (step, inset) => {
    const angle = (Math.PI * step) / steps;
    const reach = (right - left) / 2 + thickness * 0.3 - inset;
    // Narrower than an ellipse towards the top, so that it springs from the sloping legs.
    const x = (left + right) / 2 - reach * Math.cos(angle) * (1 - 0.34 * Math.sin(angle));
    return at(x, -(rise - inset) * Math.sin(angle));
  };
  const range = Array.from({ length: steps + 1 }, (_, step) => step);
  const depth = thickness * 0.62;
  const [outer, inner] = [0, depth].map((inset) => range.map((step) => point(step, inset)));
  const zigzag = range.map((step) => (step % 2 ? inner : outer)[step]);
  const hangers = range
    .filter((step) => Math.abs(step - steps / 2) <= 4)
    .map((step) => `M${outer[step]}V${y}`);
  return piece(
    girders,
    path("iron-wash", `M${outer.join("L")}L${inner.toReversed().join("L")}z`),
    path("iron-brace", `M${zigzag.join("L")}${hangers.join("")}`),
    path("iron-rib", `M${outer.join("L")}M${inner.join("L")}`),
  );
}

/** A platform that juts out on brackets, under an arcaded railing. @param {Deck} deck @param {number} thickness */
function gallery({ left, right, y, girders }, thickness) {
  const jut = thickness * (girders.length > 1 ? 1.45 : 0.95);
  const [from, to] = [left - jut, right + jut];
  const [floor, rail] = [y - thickness * 0.45, y - thickness * 1.1];
  const bays = Math.round((to - from) / (thickness * 0.48));
  const bay = (to - from) / bays;
  let arcade = "";
  for (let index = 0; index < bays; index++) {
    arcade += `M${at(from + index * bay, floor)}V${rail + bay * 0.6}q${at(bay / 2, -bay)} ${at(bay, 0)}V${floor}`;
  }
  const foot = y + thickness * 0.75;
  const slab = `M${at(from, floor)}H${to}v${thickness * 0.4}Q${at(right + jut * 0.5, y)} ${at(right + jut * 0.4, foot)}
    L${at(right, y)}H${left}L${at(left - jut * 0.4, foot)}Q${at(left - jut * 0.5, y)} ${at(from, floor + thickness * 0.4)}z`;
  return piece(
    girders,
    path("iron-plate", slab),
    path("iron-brace", arcade),
    path("iron-rib", `M${at(from, rail)}H${to}`),
  );
}

/** @param {NonNullable<ReturnType<typeof summitOf>>} summit @param {number} thickness */
function lantern({ at: { x, y }, girders }, thickness) {
  const drawing = placed(
    `translate(${at(x, y)}) scale(${thickness / 7})`,
    path("iron-beam", "M0-7.5L-700-100v120zM0-7.5L700-100v120z"),
    path("iron-lamp", "M-2.2-4.5v-5.5h4.4v5.5z"),
    path("iron-plate", "M-4.2-3v-1.6h8.4v1.6l-2 2h-4.4zM-3.2-10q.4-3.2 3.2-4.2q2.8 1 3.2 4.2z"),
    path("iron-rib", "M0-14v-10.5"),
    path("iron-brace", "M-.7-4.5v-5.5M.7-4.5v-5.5"),
    ...["blue", "white", "red"].map((colour, band) =>
      path(`iron-flag iron-flag-${colour}`, `M${0.4 + band * 3} ${-24.2 + band * 0.4}l3 .4v5.4l-3-.4z`),
    ),
  );
  return piece(girders, drawing);
}

/** @param {Plan} plan */
function masonry(plan) {
  const size = plan.thickness;
  const blocks = feetOf(plan).map(
    ({ x }) => `M${at(x - size * 0.7, 0)}h${size * 1.4}l${at(size * 0.3, size)}h${-size * 2}z`,
  );
  return path("iron-masonry", blocks.join(""));
}

/** @param {Plan} plan */
function ironwork(plan) {
  const { thickness } = plan;
  const [opening, summit] = [archOf(plan), summitOf(plan)];
  const raised = decksOf(plan).filter((deck) => deck.y < -thickness && deck.left < 0 && deck.right > 0);
  // Like the real tower: two floors low down and one at the top.
  const platforms = raised.filter((deck, index) => index < 2 || deck === raised.at(-1));
  const pieces = [
    ...panelsOf(plan).map((panel) => lattice(panel, thickness)),
    ...(opening ? [arch(opening, thickness)] : []),
    ...platforms.map((deck) => gallery(deck, thickness)),
    ...(summit ? [lantern(summit, thickness)] : []),
  ];
  const node = svg("g.iron", { "aria-hidden": "true" }, masonry(plan), ...pieces.map((each) => each.node));
  return {
    node,
    /** @param {(number | null)[]} owners */
    show(owners) {
      for (const { node: drawn, girders } of pieces) {
        const built = girders.filter((girder) => owners[girder.number - 1] !== null).length;
        drawn.style.setProperty("--built", String(built / girders.length));
        drawn.classList.toggle("is-whole", built === girders.length);
      }
    },
  };
}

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
    "g.tower-dimension",
    { "aria-hidden": "true" },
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
    svg("path.girder-emblem", {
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
        "g.girder",
        {
          class: isHorizontal && "is-horizontal",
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
        "g.tower-joint",
        { transform: `translate(${x} ${y})` },
        svg("circle", { r: thickness * 0.46 }),
        svg("circle.tower-joint-head", { r: thickness * 0.2 }),
      ),
    );
    const { x, y, width, height } = this.frame;
    this.node = svg(
      "svg.tour-tower",
      { viewBox: `${x} ${y} ${width} ${height}`, preserveAspectRatio: "xMidYMax meet" },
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
