// A board with its pegs and anchor: all that a string depends on. Holes go by name ("c4").

/** @import {Point} from "./geometry.js" */
/** @typedef {{colour: string, value: number, count: number}} PegKind */
/** @typedef {{name: string, holes_per_side: number, pitch_mm: number, peg_diameter_mm: number,
 *   string_mm: number, pegs: PegKind[]}} Board */
/** @typedef {Record<string, number>} Pegs Each peg's value, by hole. */
/** @typedef {Point & {hole: string, value: number}} Peg */

const LETTER_A = 97;

/** @param {number} column @param {number} row */
export function holeName(column, row) {
  return `${String.fromCharCode(LETTER_A + column)}${row + 1}`;
}

/** @param {string} hole */
export function holePlace(hole) {
  return { column: hole.charCodeAt(0) - LETTER_A, row: Number(hole.slice(1)) - 1 };
}

export class Field {
  /** @param {Board} board @param {Pegs} [values] @param {string | null} [anchor] @param {string} [plant] */
  constructor(board, values = {}, anchor = null, plant = "anywhere") {
    this.board = board;
    this.values = values;
    this.anchor = anchor;
    this.plant = plant;
    this.side = board.holes_per_side;
    this.pitch = board.pitch_mm;
    this.radius = board.peg_diameter_mm / 2;
    const last = this.side - 1;
    this.holes = Array.from({ length: this.side ** 2 }, (_, index) =>
      holeName(index % this.side, Math.floor(index / this.side)),
    );
    this.corners = [holeName(0, 0), holeName(last, 0), holeName(0, last), holeName(last, last)];
    /** @type {Peg[]} */
    this.pegs = this.holes
      .filter((hole) => hole in values)
      .map((hole) => ({ x: this.centre(hole).x, y: this.centre(hole).y, hole, value: values[hole] }));
    /** Equal for two fields on which every string is the same. */
    this.key = [
      ...[this.side, this.pitch, this.radius, board.string_mm, anchor, plant],
      ...this.pegs.map((peg) => `${peg.hole}=${peg.value}`),
    ].join(" ");
  }

  /** @param {string} hole @returns {Point} */
  centre(hole) {
    const { column, row } = holePlace(hole);
    return { x: column * this.pitch, y: row * this.pitch };
  }

  /** @param {Point} point */
  nearestHole({ x, y }) {
    const index = (/** @type {number} */ mm) =>
      Math.min(this.side - 1, Math.max(0, Math.round(mm / this.pitch)));
    return holeName(index(x), index(y));
  }

  /** The holes at the corners of the square that holds a point. @param {Point} point */
  holesRound({ x, y }) {
    const halves = [-this.pitch / 2, this.pitch / 2];
    return [
      ...new Set(halves.flatMap((dx) => halves.map((dy) => this.nearestHole({ x: x + dx, y: y + dy })))),
    ];
  }

  /** The nearest point that is over the board. @param {Point} point @returns {Point} */
  within({ x, y }) {
    const clamp = (/** @type {number} */ mm) =>
      Math.min((this.side - 0.5) * this.pitch, Math.max(-0.5 * this.pitch, mm));
    return { x: clamp(x), y: clamp(y) };
  }

  /** @param {string[]} holes */
  sum(holes) {
    return holes.reduce((total, hole) => total + this.values[hole], 0);
  }
}
