// Placing: the tray of pegs, and the tool that puts the chosen one in a hole.

import { html, keep, render } from "../../../pages/lib/dom.js";
import { sound } from "../../../pages/lib/sound.js";
import { t } from "../../../pages/lib/text.js";
import { announce } from "../../../pages/ui/announce.js";
import { atHole } from "../art/drawing.js";
import { endPeg, holes, peg, STANDARD_SIZES, thumbnail } from "../art/pieces.js";
import { preventFlings } from "../board/surface.js";

/** @import {Fills} from "../art/drawing.js" */
/** @import {Surface, Touch} from "../board/surface.js" */

/** @typedef {{value: number, left: number, count: number}} Stock Value 0 is the anchor. */
/**
 * @typedef {object} TrayListener
 * @property {(value: number, hole: string) => void} place
 * @property {(value: number, hole: string) => boolean} fits
 * @property {(hole: string) => void} [remove] Only where pegs can be taken out again.
 */

const MAX_SLOTS = 4;

/** A peg standing in the tray, or the hole that it left. @param {number | null} value @param {Fills} fills */
export function slot(value, fills) {
  const piece = value === null ? null : value === 0 ? endPeg(true) : peg(STANDARD_SIZES, fills[value], value);
  return thumbnail("pin-slot", [-27, -57, 60, 76], holes([[0, 0]], 8.5), piece);
}

export class Tray {
  #surface;
  #listener;
  /** @type {Stock[]} */
  #stocks = [];
  /** @type {Fills} */
  #fills = {};
  #hovered = "";
  #isInUse = false;
  /** @type {number | null} The value that the player asked for, until none of it is left. */
  #asked = null;
  /** @type {number | null} The pointer that is carrying a peg to its hole. */
  #carrier = null;
  element = keep(html("div.pin-tray", { role: "group" }));

  /** @param {Surface} surface @param {TrayListener} listener */
  constructor(surface, listener) {
    this.#surface = surface;
    this.#listener = listener;
    preventFlings(this.element);
  }

  get endsTurn() {
    return !this.#listener.remove;
  }

  /** The value asked for, or else the highest that is left. */
  get #chosen() {
    return this.#asked ?? Math.max(-1, ...this.#stocks.map(({ value, left }) => (left > 0 ? value : -1)));
  }

  /** @param {number | null} value */
  #has(value) {
    return this.#stocks.some((stock) => stock.value === value && stock.left > 0);
  }

  /** @param {Stock[]} stocks @param {Fills} fills @param {boolean} isInUse Whether pegs may be placed now. */
  show(stocks, fills, isInUse) {
    this.#stocks = stocks;
    this.#fills = fills;
    this.#isInUse = isInUse;
    if (!this.#has(this.#asked)) this.#asked = null;
    this.element.setAttribute("aria-label", t("pin.tray.name"));
    this.element.dataset.kinds = stocks.length > 7 ? "many" : "few";
    this.element.classList.toggle("is-idle", !isInUse);
    this.#render();
    this.hover(null);
  }

  /** Chooses the peg to place next. @param {number} value @returns {boolean} False if none is left. */
  choose(value) {
    if (!this.#has(value)) return false;
    this.#asked = value;
    this.#render();
    return true;
  }

  #render() {
    render(
      this.element,
      this.#stocks.map((stock) => this.#compartment(stock)),
    );
  }

  /** @param {Stock} stock */
  #compartment({ value, left, count }) {
    const slots = Array.from({ length: Math.min(count, MAX_SLOTS) }, (_, at) =>
      slot(at < left ? value : null, this.#fills),
    );
    return html(
      "button.pin-compartment",
      {
        "data-key": `peg-${value}`,
        "data-value": value,
        "aria-label": value === 0 ? t("pin.tray.anchor") : t("pin.tray.kind", { value, count: left }),
        "aria-pressed": value === this.#chosen,
        "aria-disabled": left === 0,
        "data-repeats": true,
        onclick: () => this.choose(value) && sound("tap"),
        onpointerdown: (/** @type {PointerEvent} */ event) => this.#pickUp(event, value),
        onpointermove: (/** @type {PointerEvent} */ event) => this.#carry(event),
        onpointerup: (/** @type {PointerEvent} */ event) => this.#carry(event),
        onpointercancel: (/** @type {PointerEvent} */ event) => this.#carry(event),
      },
      html("span.pin-slots", slots),
      html("span", value > 0 ? `×${left}` : t("pin.tray.anchor")),
    );
  }

  /** A peg may also be carried from the tray to its hole. @param {PointerEvent} event @param {number} value */
  #pickUp(event, value) {
    if (event.button !== 0 || !this.choose(value) || !this.#isInUse) return;
    /** @type {HTMLElement} */ (event.currentTarget).setPointerCapture(event.pointerId);
    this.#carrier = event.pointerId;
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    if (event.pointerId !== this.#carrier) return;
    const touch = this.#isInUse ? this.#surface.touchAt(event) : null;
    if (event.type === "pointermove") return this.hover(touch);
    this.#carrier = null;
    this.hover(null);
    if (touch && event.type === "pointerup") this.tap(touch);
  }

  /** @param {Touch} touch */
  tap({ hole }) {
    this.hover(null);
    this.#listener.place(this.#chosen, hole);
  }

  /** @param {Touch | null} touch */
  hover(touch) {
    const hole = touch && this.#listener.fits(this.#chosen, touch.hole) ? touch.hole : "";
    if (hole === this.#hovered) return;
    this.#hovered = hole;
    const { canvas } = this.#surface;
    render(canvas.layers.ghost, hole && atHole(hole, { class: "pin-carried" }, canvas.piece(this.#chosen)));
  }

  /** @param {string} key @param {string} [hole] */
  key(key, hole) {
    if ((key === "Backspace" || key === "Delete") && hole && this.#listener.remove)
      this.#listener.remove(hole);
    else if (!/^\d$/.test(key)) return false;
    else if (!this.choose(Number(key))) announce(t("error.no_peg_left", { value: key }));
    else announce(key === "0" ? t("pin.tray.anchor") : t("pin.tray.chosen", { value: key }));
    return true;
  }

  /** @param {string} hole */
  describe(hole) {
    return this.#surface.field.corners.includes(hole) ? [t("pin.hole.corner")] : [];
  }

  help() {
    return t(this.#listener.remove ? "pin.keys.edit" : "pin.keys.place");
  }
}
