// An invisible ARIA grid over the picture, one cell a hole, for keyboards and screen readers.

import { html } from "../../../pages/lib/dom.js";
import { holeName, holePlace } from "../string/field.js";

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, Infinity],
  PageDown: [0, -Infinity],
};

export class Grid {
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #side = 0;
  /** The hole that Tab lands on. */
  cursor = "a1";
  element = html("div", { class: "pin-grid", role: "grid" });

  constructor() {
    this.element.addEventListener("focusin", (event) => this.#moveCursor(holeOf(event) ?? this.cursor));
    this.element.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      const { column, row } = holePlace(this.cursor);
      const clamp = (/** @type {number} */ index) => Math.min(this.#side - 1, Math.max(0, index));
      this.focus(holeName(clamp(column + step[0]), clamp(row + step[1])));
    });
  }

  /** @param {number} side */
  resize(side) {
    if (side === this.#side) return;
    this.#side = side;
    this.#cells.clear();
    const indices = Array.from({ length: side }, (_, index) => index);
    const rows = indices.toReversed().map((row) => {
      const cells = indices.map((column) => {
        const hole = holeName(column, row);
        const cell = html("div", { role: "gridcell", tabindex: -1, "data-hole": hole });
        this.#cells.set(hole, cell);
        return cell;
      });
      return html("div", { role: "row" }, cells);
    });
    this.element.replaceChildren(...rows);
    this.#moveCursor(holeName(side >> 1, side >> 1));
  }

  /** @param {(hole: string) => string} describe */
  label(describe) {
    for (const [hole, cell] of this.#cells) {
      const label = describe(hole);
      if (cell.getAttribute("aria-label") !== label) cell.setAttribute("aria-label", label);
    }
  }

  /** Whether the guard against double presses treats each hole as a control. @param {boolean} isOn */
  markPressable(isOn) {
    for (const cell of this.#cells.values()) cell.toggleAttribute("data-pressable", isOn);
  }

  /** @param {string} [hole] */
  focus(hole = this.cursor) {
    this.#cells.get(hole)?.focus({ preventScroll: true });
  }

  /** @param {string} hole */
  #moveCursor(hole) {
    this.#cells.get(this.cursor)?.setAttribute("tabindex", "-1");
    this.cursor = hole;
    this.#cells.get(hole)?.setAttribute("tabindex", "0");
  }
}

/** The hole whose cell an event came from. @param {Event} event */
export function holeOf({ target }) {
  return target instanceof HTMLElement ? target.dataset.hole : undefined;
}
