/** The geometry of a tower sheet: any board, brought to one scale, with room for each bar's squares. */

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
export const otherEnd = (girder, joint) => (girder.start === joint ? girder.end : girder.start);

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
