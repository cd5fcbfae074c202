/** Finds in any plan what makes it a tower: panels to brace, platforms, arches, feet and a summit. */

import { between, distance, EXTENT, heading, meetingAt, otherEnd, span } from "./plan.js";

/** @import {Girder, Plan, Point} from "./plan.js" */

/** @typedef {{start: Point, end: Point, girder: Girder}} Edge */
/** @typedef {{corners: Point[], girders: Girder[]}} Panel */
/** @typedef {{left: number, right: number, y: number, girders: Girder[]}} Deck */

/** @param {Point[]} corners Positive when they run clockwise on the screen. */
const signedArea = (corners) =>
  corners.reduce((sum, a, index) => {
    const b = corners[(index + 1) % corners.length];
    return sum + (a.x * b.y - b.x * a.y) / 2;
  }, 0);

/** @param {Point[]} corners */
const isConvex = (corners) =>
  new Set(corners).size === corners.length &&
  corners.every((a, index) => {
    const [b, c] = [1, 2].map((step) => corners[(index + step) % corners.length]);
    return signedArea([a, b, c]) > -0.01;
  });

/** The bars, cut wherever another one butts against them. @param {Plan} plan @returns {Edge[]} */
function edgesOf({ girders }) {
  return girders.flatMap((girder) => {
    const cuts = girder.butts.toSorted((a, b) => distance(girder.start, a) - distance(girder.start, b));
    const ends = [...cuts, girder.end];
    return ends.map((end, index) => ({ start: ends[index - 1] ?? girder.start, end, girder }));
  });
}

/** The convex spaces that bars enclose, found by always taking the sharpest right turn.
 * @param {Plan} plan @returns {Panel[]} */
export function panelsOf(plan) {
  const edges = edgesOf(plan);
  const walked = new Set();
  /** @param {Edge} edge @param {Point} from */
  const walk = (edge, from) => `${edges.indexOf(edge)} ${from === edge.start}`;
  /** @type {Panel[]} */
  const panels = [];
  for (const origin of edges) {
    for (const corner of [origin.start, origin.end]) {
      /** @type {Panel} */
      const panel = { corners: [], girders: [] };
      let [edge, joint] = [origin, corner];
      while (!walked.has(walk(edge, joint))) {
        walked.add(walk(edge, joint));
        panel.corners.push(joint);
        panel.girders.push(edge.girder);
        joint = otherEnd(edge, joint);
        edge = nextAround(edges, joint, edge);
      }
      if (signedArea(panel.corners) > 1 && isConvex(panel.corners)) panels.push(panel);
    }
  }
  return panels.filter((panel) => !isBetweenLegs(panel));
}

/** @param {Edge[]} edges @param {Point} joint @param {Edge} arrival */
function nextAround(edges, joint, arrival) {
  /** @param {Edge} edge */
  const bearing = (edge) => heading(joint, otherEnd(edge, joint));
  const fan = meetingAt(edges, joint).sort((a, b) => bearing(b) - bearing(a));
  return fan[(fan.indexOf(arrival) + 1) % fan.length];
}

/** On the real tower the sky shows between the legs, up to the second floor. @param {Panel} panel */
function isBetweenLegs({ corners }) {
  const [left, right] = span(corners.map((corner) => corner.x));
  const isLow = corners.every((corner) => corner.y > -EXTENT / 2);
  return corners.length === 3 && isLow && Math.abs(left + right) < 1;
}

/** The left and right edges of a convex panel at a height.
 * @param {Point[]} corners @param {number} y @returns {[number, number]} */
export function widthAt(corners, y) {
  const crossings = corners.flatMap((a, index) => {
    const b = corners[(index + 1) % corners.length];
    if (Math.abs(a.y - y) < 1e-6) return [a.x];
    return (a.y - y) * (b.y - y) < 0 ? [between(a, b, (y - a.y) / (b.y - a.y)).x] : [];
  });
  return span(crossings);
}

/** Runs of horizontal bars, end to end, lowest first. @param {Plan} plan @returns {Deck[]} */
export function decksOf({ girders }) {
  /** @type {Deck[]} */
  const decks = [];
  const level = girders.filter((girder) => girder.isHorizontal);
  for (const girder of level.sort((a, b) => b.start.y - a.start.y || a.start.x - b.start.x)) {
    const deck = decks.at(-1);
    if (deck?.girders.at(-1)?.end === girder.start) {
      deck.right = girder.end.x;
      deck.girders.push(girder);
    } else {
      decks.push({ left: girder.start.x, right: girder.end.x, y: girder.start.y, girders: [girder] });
    }
  }
  return decks;
}

/** The opening under the middle of the tower, if it stands on two legs and has a floor above them.
 * @param {Plan} plan @returns {Deck | null} `y` is the floor's height. */
export function archOf(plan) {
  const feet = feetOf(plan);
  const left = feet.findLast((foot) => foot.x < 0);
  const right = feet.find((foot) => foot.x > 0);
  const floor = decksOf(plan).find((deck) => deck.left < 0 && deck.right > 0);
  if (!left || !right || !floor || -floor.y < plan.thickness * 3) return null;
  const legs = [left, right].flatMap((foot) => meetingAt(plan.girders, foot)).filter((g) => !g.isHorizontal);
  const isWide = right.x - left.x > plan.thickness * 4;
  return isWide ? { left: left.x, right: right.x, y: floor.y, girders: legs } : null;
}

/** The joints on the ground, from left to right. @param {Plan} plan */
export const feetOf = ({ joints }) => joints.filter((joint) => joint.y > -0.01).sort((a, b) => a.x - b.x);

/** Where the lantern stands: the one highest joint, or the middle of a short top bar.
 * @param {Plan} plan @returns {{at: Point, girders: Girder[]} | null} */
export function summitOf({ joints, girders, height }) {
  if (height < EXTENT / 2) return null;
  const highest = joints.filter((joint) => joint.y < 0.01 - height);
  if (highest.length === 1) return { at: highest[0], girders: meetingAt(girders, highest[0]) };
  const top = girders.filter((girder) => highest.includes(girder.start) && highest.includes(girder.end));
  return highest.length === 2 && top.length === 1 ? { at: top[0].middle, girders: top } : null;
}

/** A tower leaves the sheet's upper corners free for the tokens; other shapes may not. @param {Plan} plan */
export const fillsCorners = ({ joints }) =>
  joints.some(({ x, y }) => Math.abs(x) > EXTENT * 0.2 && y < -EXTENT * 0.35);
