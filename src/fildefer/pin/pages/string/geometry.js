// A taut string round discs. Millimetres and radians; x runs right and y up.

export const FULL_TURN = 2 * Math.PI;
export const SLACK_MM = 1e-6;
const NO_TURN = 1e-7;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {1 | -1} Side 1 when the peg is on the string's left. */
/** @typedef {Point & {offset: number}} Post `offset` is the radius times the side; 0 for a point. */
/** @typedef {{from: Point, to: Point, heading: number, length: number}} Run */

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** @param {Point} point @param {number} heading @param {number} length @returns {Point} */
export function advance(point, heading, length) {
  return { x: point.x + length * Math.cos(heading), y: point.y + length * Math.sin(heading) };
}

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Where a string with this heading touches the post. @param {Post} post @param {number} heading */
export function contact(post, heading) {
  return { x: post.x + post.offset * Math.sin(heading), y: post.y - post.offset * Math.cos(heading) };
}

/** The one tangent that has each post on its named side. @param {Post} a @param {Post} b @returns {Run} */
export function runBetween(a, b) {
  const across = b.offset - a.offset;
  const length = Math.sqrt(Math.max(0, (b.x - a.x) ** 2 + (b.y - a.y) ** 2 - across ** 2));
  const heading = Math.atan2(b.y - a.y, b.x - a.x) - Math.atan2(across, length);
  return { from: contact(a, heading), to: contact(b, heading), heading, length };
}

/** The angle from one heading to the next towards a side, in [0, 2π).
 * @param {number} arriving @param {number} leaving @param {Side} side */
export function turnBetween(arriving, leaving, side) {
  const turn = (((side * (leaving - arriving)) % FULL_TURN) + FULL_TURN) % FULL_TURN;
  return turn < NO_TURN || turn > FULL_TURN - NO_TURN ? 0 : turn;
}

/** The least distance from a point to a run. @param {Run} run @param {Point} point */
export function clearance({ from, to, length }, point) {
  if (length === 0) return distance(from, point);
  const along = ((point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y)) / length ** 2;
  return distance(between(from, to, Math.min(1, Math.max(0, along))), point);
}

/** A point as seen along a ray: how far `ahead` of its origin, and how far to its `left`.
 * @param {Point} origin @param {number} heading @param {Point} point */
export function seenFrom(origin, heading, point) {
  const [dx, dy] = [point.x - origin.x, point.y - origin.y];
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  return { ahead: dx * cos + dy * sin, left: dy * cos - dx * sin };
}
