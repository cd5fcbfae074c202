// The board's input: turns pointer and key events into taps, drags and hovers for the tool in use.

import { html, render, setAttributes, uniqueId } from "../../../pages/lib/dom.js";
import { isForBoard, keyName } from "../../../pages/lib/keyboard.js";
import { t } from "../../../pages/lib/text.js";
import { button } from "../../../pages/ui/controls.js";
import { holeSeenAt, outline, PITCH } from "../art/drawing.js";
import { Field, holeName, holePlace } from "../string/field.js";
import { Canvas } from "./canvas.js";

/** @import {Fills} from "../art/drawing.js" */
/** @import {Point} from "../string/geometry.js" */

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

/** An invisible ARIA grid over the picture, one cell a hole, for keyboards and screen readers. */
class Grid {
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #side = 0;
  /** The hole that Tab lands on. */
  cursor = "a1";
  element = html("div.pin-grid", { role: "grid" });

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
function holeOf({ target }) {
  return target instanceof HTMLElement ? target.dataset.hole : undefined;
}

/** @typedef {{hole: string, point: Point, by: "mouse" | "finger" | "key"}} Touch */
/** @typedef {{move: (points: Point[]) => void, end: (isCancelled: boolean) => void}} Drag */
/**
 * @typedef {object} Tool
 * @property {(touch: Touch) => void} tap
 * @property {(touch: Touch | null) => void} hover
 * @property {(key: string, hole?: string) => boolean} key True if the key meant something. There is no hole
 *   while the focus is off the board.
 * @property {(hole: string) => string[]} describe What can be done at a hole.
 * @property {() => string} help How to use the keyboard.
 * @property {(point: Point) => Drag} [grab]
 * @property {boolean} [endsTurn] A tap plays a move, so a double press must not reach even the next hole.
 */

/** As far apart as the keys of a phone's keyboard. */
const LEAST_PITCH_PX = 30;
const ZOOMED_PX = 54;
const DRAG_PX = { mouse: 4, finger: 9 };
/** A click this soon after a pointer's release comes from that pointer. */
const CLICK_MS = 500;

export class Surface {
  canvas = new Canvas();
  grid = new Grid();
  #overlay = html("div.pin-overlay");
  #help = html("p", { id: uniqueId("pin-keys"), hidden: true });
  #zoomed = html("div.pin-zoomed", this.canvas.element, this.grid.element);
  #corner = html("div.pin-unzoom");
  element = html("div.pin-board", this.#zoomed, this.#overlay, this.#corner, this.#help);
  /** @type {Tool | null} */
  #tool = null;
  /** @type {{id: number, x: number, y: number, start: Touch, drag: Drag | null, hasMoved: boolean} | null} */
  #press = null;
  #zoom = { scale: 1, x: 0, y: 0 };
  /** @type {DOMRect | null} Measured once a press, as measuring in a drag would force a layout. */
  #box = null;
  #releasedAt = Number.NEGATIVE_INFINITY;

  constructor() {
    setAttributes(this.#zoomed, {
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#down(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      onpointerup: (/** @type {PointerEvent} */ event) => this.#up(event),
      onpointercancel: (/** @type {PointerEvent} */ event) =>
        event.pointerId === this.#press?.id && this.#endPress(false),
      onfocusin: (/** @type {FocusEvent} */ { target }) => {
        if (target instanceof Element && target.matches(":focus-visible"))
          this.element.classList.add("is-keyed");
      },
      onpointerleave: () => this.#tool?.hover(null),
      oncontextmenu: (/** @type {Event} */ event) => this.#press && event.preventDefault(),
      // The click that follows a touch would land on a button that the tap has just put under the finger.
      ontouchend: (/** @type {TouchEvent} */ event) => event.cancelable && event.preventDefault(),
      // A screen reader's click comes with no pointer.
      onclick: (/** @type {MouseEvent} */ event) =>
        event.timeStamp - this.#releasedAt > CLICK_MS && this.#tapByKey(holeOf(event)),
    });
    preventFlings(this.#zoomed);
  }

  get field() {
    return this.canvas.field;
  }

  /** @param {Field} field @param {Fills} fills */
  show(field, fills) {
    this.canvas.show(field, fills);
    this.grid.resize(field.side);
    const { x, size } = outline(field);
    this.element.style.setProperty("--inset", `${(100 * (-x - PITCH / 2)) / size}%`);
  }

  /** @param {string} anchor */
  moveAnchor(anchor) {
    const { board, values, plant } = this.field;
    if (anchor !== this.field.anchor) this.show(new Field(board, values, anchor, plant), this.canvas.fills);
  }

  /** Sends input to a tool. With none, the board is read-only. @param {Tool | null} tool */
  use(tool) {
    if (tool !== this.#tool) {
      this.#endPress(true);
      this.#tool?.hover(null);
      this.#unzoom();
      this.showButtons(null);
      this.#tool = tool;
    }
    this.element.classList.toggle("is-live", tool !== null);
    this.element.classList.toggle("can-drag", Boolean(tool?.grab));
    if (tool) document.addEventListener("keydown", this.#onKey);
    else document.removeEventListener("keydown", this.#onKey);
    this.#markPressable();
    this.relabel();
  }

  /** Draws buttons over the board, or with null removes them. @param {HTMLElement | null} buttons */
  showButtons(buttons) {
    if (!buttons && !this.hasButtons) return;
    render(this.#overlay, buttons);
    this.#markPressable();
  }

  get hasButtons() {
    return this.#overlay.childElementCount > 0;
  }

  /** Tells the guard against double presses what counts as one control: usually each hole, so that quick taps
   * on neighbours pass. Under buttons it is the whole board, so that the holes are new once the buttons go. */
  #markPressable() {
    this.#zoomed.toggleAttribute("data-pressable", this.#tool !== null);
    this.grid.markPressable(this.#tool !== null && !this.#tool.endsTurn && !this.hasButtons);
  }

  relabel() {
    this.#help.textContent = this.#tool?.help() ?? "";
    setAttributes(this.grid.element, {
      "aria-label": t("pin.board.name"),
      "aria-describedby": this.#help.id,
    });
    const { values, anchor } = this.field;
    this.grid.label((hole) => {
      const state = this.canvas.stateOf(hole);
      const content = hole in values ? "peg" : hole === anchor ? "anchor" : "empty";
      const words = [
        hole,
        t(`pin.hole.${content}`, { value: values[hole] }),
        state && t(`pin.hole.${state}`),
      ];
      return [...words.filter(Boolean), ...(this.#tool?.describe(hole) ?? [])].join(", ");
    });
  }

  /** What is under a pointer, or null off the board.
   * @param {{clientX: number, clientY: number, pointerType: string}} event @returns {Touch | null} */
  touchAt(event) {
    this.#box = this.element.getBoundingClientRect();
    const { left, right, top, bottom } = this.#box;
    if (event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom)
      return null;
    const point = this.#pointAt(event);
    return {
      point,
      hole: holeSeenAt(this.field, point),
      by: event.pointerType === "touch" ? "finger" : "mouse",
    };
  }

  /** Where a point of the board is, in pixels from the top left of what is in sight. @param {Point} point */
  pixelOf(point) {
    const { x, y, size } = outline(this.field);
    const width = this.element.clientWidth;
    const { scale, x: shiftX, y: shiftY } = this.#zoom;
    const unit = PITCH / this.field.pitch;
    return {
      x: (((point.x * unit - x) / size) * scale + shiftX) * width,
      y: (((-point.y * unit - y) / size) * scale + shiftY) * width,
    };
  }

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  #pointAt({ clientX, clientY }) {
    const box = this.#box ?? this.element.getBoundingClientRect();
    const { x, y, size } = outline(this.field);
    const { scale, x: shiftX, y: shiftY } = this.#zoom;
    const mm = this.field.pitch / PITCH;
    return {
      x: (x + (((clientX - box.left) / box.width - shiftX) / scale) * size) * mm,
      y: -(y + (((clientY - box.top) / box.height - shiftY) / scale) * size) * mm,
    };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const start = this.#tool && !this.#press && event.button === 0 ? this.touchAt(event) : null;
    if (!start) return;
    this.#zoomed.setPointerCapture(event.pointerId);
    this.#press = {
      id: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      start,
      drag: null,
      hasMoved: false,
    };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press) {
      if (event.pointerType !== "touch") this.#tool?.hover(this.touchAt(event));
      return;
    }
    if (event.pointerId !== press.id) return;
    if (!press.hasMoved) {
      const moved = Math.hypot(event.clientX - press.x, event.clientY - press.y);
      if (moved < DRAG_PX[press.start.by === "finger" ? "finger" : "mouse"]) return;
      press.hasMoved = true;
      press.drag = this.#tool?.grab?.(press.start.point) ?? null;
      this.element.classList.toggle("is-dragging", press.drag !== null);
    }
    // Every point that the device saw, so that a quick curve is not cut into one straight line.
    const samples = event.getCoalescedEvents?.() ?? [];
    press.drag?.move((samples.length > 0 ? samples : [event]).map((sample) => this.#pointAt(sample)));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#releasedAt = event.timeStamp;
    if (event.pointerId !== press?.id) return;
    this.#endPress(false);
    if (press.drag || this.touchAt(event)?.hole !== press.start.hole) return;
    if (press.start.by === "finger" && this.#zoomTo(event)) return;
    this.#unzoom();
    this.#tool?.tap(press.start);
  }

  /** @param {boolean} isCancelled The tool has lost the board, and must draw nothing more. */
  #endPress(isCancelled) {
    const drag = this.#press?.drag;
    this.#press = null;
    this.element.classList.remove("is-dragging");
    drag?.end(isCancelled);
  }

  /** Where holes are too small for a finger, the first tap only magnifies. @param {PointerEvent} event */
  #zoomTo({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    const pitch = (box.width * PITCH) / outline(this.field).size;
    if (this.#zoom.scale > 1 || pitch >= LEAST_PITCH_PX) return false;
    const scale = ZOOMED_PX / pitch;
    const [x, y] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    this.#setZoom({ scale, x: x * (1 - scale), y: y * (1 - scale) });
    this.showButtons(null);
    const unzoom = button(t("pin.board.unzoom"), () => this.#unzoom(), { icon: "minus", look: "icon-only" });
    this.#corner.classList.toggle("is-left", x > 0.5);
    render(this.#corner, unzoom);
    return true;
  }

  #unzoom() {
    this.#setZoom({ scale: 1, x: 0, y: 0 });
    render(this.#corner);
  }

  /** @param {{scale: number, x: number, y: number}} zoom */
  #setZoom(zoom) {
    this.#zoom = zoom;
    // Laid out larger, not scaled, so that the SVGs are drawn sharp.
    const [left, top, width] = [zoom.x, zoom.y, zoom.scale].map((share) => `${share * 100}%`);
    setAttributes(this.#zoomed, { style: { left, top, width, height: width } });
  }

  /** @param {string | undefined} hole */
  #tapByKey(hole) {
    if (hole) this.#tool?.tap({ hole, point: this.field.centre(hole), by: "key" });
  }

  /** Listens on the document, so that keys work before the board has been tabbed into.
   * @param {KeyboardEvent} event */
  #onKey = (event) => {
    const { target } = event;
    if (!this.#tool || this.#press || !isForBoard(event)) return;
    if (!(target instanceof Element) || this.#overlay.contains(target)) return;
    const hole = holeOf(event);
    const key = keyName(event);
    if (hole) this.#unzoom();
    if (hole && (key === "Enter" || key === " ")) {
      if (!event.repeat) this.#tapByKey(hole);
    } else if (key.startsWith("Arrow") && target.contains(this.element)) this.grid.focus();
    else if (!this.#tool.key(key, hole)) return;
    event.preventDefault();
  };
}

/**
 * Even under `touch-action: none`, Chromium treats a quick drag as a fling, and then swallows the next
 * tap to stop it. Cancelling `touchmove` prevents that.
 * @param {HTMLElement} element One that is dragged on or from.
 */
export function preventFlings(element) {
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}
