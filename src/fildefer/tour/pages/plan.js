/** The geometry of a tower sheet: any board at one scale, and the panels, platforms and arch that make it a tower. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{board: {bars: {size: number}[]}, scene: {frame: import("fildefer/tour").Frame}}} Drawn */
/**
 * A bar as drawn. Its squares fill `first` to `last`, measured from `start`, its lower or left end.
 * @typedef {object} Girder
 * @property {number} number From 1, as in moves.
 * @property {number} size
 * @property {boolean} isHorizontal
 * @property {Point} start
 * @property {Point} end
 * @property {Point[]} butts The joints that lie against its side.
 * @property {Point} middle
 * @property {number} length
 * @property {number} angle In degrees.
 * @property {number} first
 * @property {number} last
 */
/**
 * The ground is at y = 0 and the tower rises to y = -height, either side of x = 0. Bars that meet share
 * one object of `joints`.
 * @typedef {{girders: Girder[], joints: Point[], width: number, height: number, thickness: number}} Plan
 */

/** The longer side of every plan, in drawing units. */
export const EXTENT = 200;
/** How much of the ground stays in sight under the masonry. */
export const GROUND_SHOWN = 5;
const THICKEST = 14;
const THINNEST = 2.4;
/** The most area that bars may cover, so that a crowded sheet gets thinner bars. */
const MOST_INK = EXTENT ** 2 / 4;

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
export const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** @param {Point} from @param {Point} to */
export const heading = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** @param {{start: Point, end: Point}} girder @param {Point} joint */
const otherEnd = (girder, joint) => (girder.start === joint ? girder.end : girder.start);

/** @template {{start: Point, end: Point}} T @param {T[]} girders @param {Point} joint */
export const meetingAt = (girders, joint) => girders.filter((g) => g.start === joint || g.end === joint);

/** @param {Point} point @param {Girder} girder */
export function distanceToGirder(point, { start, end, length }) {
  const along = (point.x - start.x) * (end.x - start.x) + (point.y - start.y) * (end.y - start.y);
  return distance(point, between(start, end, Math.min(1, Math.max(0, along / (length ** 2 || 1)))));
}

/** @param {Drawn} position @returns {Plan} */
export function planOf({ board, scene: { frame } }) {
  const [left, right] = span(frame.joints.map(([x]) => x));
  const [top, bottom] = span(frame.joints.map(([, y]) => y));
  const longer = Math.max(right - left, bottom - top) || 1;
  const joints = frame.joints.map(([x, y]) => ({
    x: ((x - (left + right) / 2) / longer) * EXTENT,
    y: ((y - bottom) / longer) * EXTENT,
  }));
  const girders = frame.ends.map((ends, index) => {
    const [start, end] = ends.map((joint) => joints[joint]).sort((a, b) => b.y - a.y || a.x - b.x);
    const length = distance(start, end);
    return {
      number: index + 1,
      size: board.bars[index].size,
      isHorizontal: frame.horizontals.includes(index),
      butts: frame.butts.filter(([, bar]) => bar === index).map(([joint]) => joints[joint]),
      start,
      end,
      middle: between(start, end, 0.5),
      length,
      angle: (heading(start, end) * 180) / Math.PI,
      first: 0,
      last: length,
    };
  });
  const thickness = thicknessFor(girders);
  for (const girder of girders) {
    girder.first = clearance(girder, girder.start, girders, thickness);
    girder.last -= clearance(girder, girder.end, girders, thickness);
    girder.middle = between(
      girder.start,
      girder.end,
      (girder.first + girder.last) / 2 / (girder.length || 1),
    );
  }
  return {
    girders,
    joints,
    width: ((right - left) / longer) * EXTENT,
    height: ((bottom - top) / longer) * EXTENT,
    thickness,
  };
}

/** @param {number[]} values @returns {[number, number]} */
export function span(values) {
  return [Math.min(...values), Math.max(...values)];
}

/** As thick as a typical square is long, yet never so thick that short bars turn into blobs.
 * @param {Girder[]} girders */
function thicknessFor(girders) {
  /** @param {number[]} values */
  const median = (values) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];
  const square = median(girders.map((girder) => girder.length / girder.size));
  const length = median(girders.map((girder) => girder.length));
  const total = girders.reduce((sum, girder) => sum + girder.length, 0);
  return Math.max(THINNEST, Math.min(THICKEST, square * 0.7, length * 0.25, MOST_INK / total));
}

/** How far from a joint a bar's squares begin, so that no neighbour covers one.
 * @param {Girder} girder @param {Point} joint @param {Girder[]} girders @param {number} thickness */
function clearance(girder, joint, girders, thickness) {
  const own = heading(joint, otherEnd(girder, joint));
  const needs = meetingAt(girders, joint)
    .filter((other) => other !== girder)
    .map((other) => {
      const opening = Math.acos(Math.cos(heading(joint, otherEnd(other, joint)) - own));
      return thickness / 2 / Math.tan(Math.max(opening, 0.1) / 2);
    });
  const plate = girders.some((other) => other.butts.includes(joint)) ? 0.75 : 0.42;
  return Math.min(Math.max(thickness * plate, ...needs), girder.length * 0.22);
}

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
