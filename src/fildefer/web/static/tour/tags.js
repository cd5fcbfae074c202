/** Price tags, pinned beside their bars so that the squares stay countable. */

import { svg } from "../lib/dom.js";
import { number } from "../lib/text.js";
import { path, placed } from "./paris.js";
import { distance, distanceToGirder, GROUND_SHOWN } from "./plan.js";

/** @import {Offer} from "./offers.js" */
/** @import {Plan, Point} from "./plan.js" */

/** A tag's centre, and the way that it points, in degrees. @typedef {Point & {bearing: number}} Spot */

/** From a tag's centre to its point, when its radius is 10. */
const TIP = 14;
/** What a tag shows in place of a price: a tick, an exclamation mark or a cross. */
const SIGNS = { chosen: "M-5 .5l3.5 3.5L5-4", advised: "M0-5.5v6M0 5.5h.01", played: "M-4-4l8 8M4-4l-8 8" };
/** @typedef {keyof typeof SIGNS} Sign */

/** @param {Plan} plan */
export const tagRadius = (plan) => Math.min(8, Math.max(3, plan.thickness * 0.8));

/** For each bar, the side where its tag covers least. @param {Plan} plan @returns {Spot[]} */
export function tagSpots(plan) {
  const radius = tagRadius(plan);
  const reach = plan.thickness / 2 + radius * 1.3;
  /** @type {Spot[]} */
  const spots = [];
  // Twice round, so that an early tag can make way for a later one.
  for (const { middle, angle, number: own } of [...plan.girders, ...plan.girders]) {
    /** @param {Spot} spot */
    const crowding = (spot) => {
      const bars = plan.girders.filter((girder) => girder.number !== own);
      const overlaps = [
        ...bars.map((girder) => radius + plan.thickness / 2 - distanceToGirder(spot, girder)),
        3 * (spot.y + radius - plan.thickness - GROUND_SHOWN),
        ...spots
          .filter((_, index) => index !== own - 1)
          .map((other) => 3 * (radius * 2.1 - distance(spot, other))),
      ];
      // All else equal, outwards and then downwards: the sky has most room, and a gallery sits on top.
      return (
        overlaps.reduce((sum, overlap) => sum + Math.max(0, overlap), 0) -
        Math.abs(spot.x) / 100 -
        spot.y / 500
      );
    };
    const sides = [angle + 90, angle - 90].map((bearing) => ({
      x: middle.x - reach * Math.cos((bearing * Math.PI) / 180),
      y: middle.y - reach * Math.sin((bearing * Math.PI) / 180),
      bearing,
    }));
    spots[own - 1] = crowding(sides[0]) <= crowding(sides[1]) ? sides[0] : sides[1];
  }
  return spots;
}

/** A round tag is a price; a square one is the least that a split with this bar can cost.
 * @param {Offer} offer */
export const tagShapes = ({ cost, needsPartner }) => [
  needsPartner ? svg("rect", { x: -9, y: -9, width: 18, height: 18, rx: 2 }) : svg("circle", { r: 10 }),
  svg("text", { y: cost > 9 ? 4.2 : 5, class: cost > 9 ? "is-long" : null }, number(cost)),
];

/** @param {Offer} offer */
export const tagClasses = ({ needsPartner, bought }) => [
  "tour-tag",
  needsPartner && "is-half",
  bought > 0 && "is-buying",
];

/** @param {number} bar @param {Offer | Sign} face @param {Spot} spot @param {number} radius */
export function tag(bar, face, { x, y, bearing }, radius) {
  const pointer = path("tour-tag-pointer", `M7-5.5L${TIP} 0L7 5.5z`);
  const isSign = typeof face === "string";
  const shapes = isSign ? [svg("circle", { r: 10 }), path("tour-sign-mark", SIGNS[face])] : tagShapes(face);
  // The origin is moved to the pointer's tip, so that a tag which the style sheet shrinks stays on its bar.
  const pinned = placed(`translate(${-TIP} 0)`, pointer, placed(`rotate(${-bearing})`, ...shapes));
  return svg(
    "g",
    {
      class: isSign ? `tour-sign tour-sign-${face}` : tagClasses(face),
      transform: `translate(${x} ${y}) scale(${radius / 10}) rotate(${bearing}) translate(${TIP} 0)`,
      "data-key": `tag-${bar}`,
      "data-tag": bar,
    },
    svg("g", { class: "tour-tag-pin" }, pinned),
  );
}
