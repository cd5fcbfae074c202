/** The tower as a control: a list box of bars, picked by pointer or keys, which can be magnified. */

import { html, setAttributes, uniqueId } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { distance, distanceToGirder } from "./plan.js";
import { Tower } from "./tower.js";

/** @import {Drawn} from "./plan.js" */

/**
 * @typedef {object} Marks
 * @property {(number | null)[]} owners
 * @property {string[]} labels Each bar in words.
 * @property {Set<number>} lit
 * @property {number[]} chosen
 * @property {number[]} advised
 * @property {number[]} played What a review says was built instead.
 * @property {number[]} latest
 * @property {number | null} seat The chosen bars are tinted with this seat's colour.
 */

const TARGET_PX = 44;
/** On a sheet that is not magnified, a tap between two bars goes to the lit one, unless the other is nearer by this much. */
const LIT_ADVANTAGE_PX = 8;
const MOST_ZOOM = 8;

/** The bar that a shape belongs to. @param {EventTarget | null} target */
function barOf(target) {
  const part = target instanceof Element ? target.closest("[data-bar]") : null;
  return part && Number(part.getAttribute("data-bar"));
}

export class Sheet {
  /** @param {Drawn} position @param {(bar: number, byKeyboard: boolean) => void} onPick */
  constructor(position, onPick) {
    this.tower = new Tower(position);
    this.onPick = onPick;
    this.girders = this.tower.plan.girders;
    /** Bars in reading order: from the ground up, left to right. */
    this.order = this.girders
      .toSorted((a, b) => Math.round(b.middle.y / 8) - Math.round(a.middle.y / 8) || a.middle.x - b.middle.x)
      .map((girder) => girder.number);
    /** The bars that the arrows visit. */
    this.stops = this.order;
    /** @type {Set<number>} */
    this.lit = new Set();
    this.cursor = this.order[0];
    this.isZoomed = false;
    /** @type {PointerEvent | null} */
    this.press = null;
    this.tower.node.setAttribute("role", "none");
    for (const bar of this.tower.bars) setAttributes(bar, { id: uniqueId("bar"), role: "option" });
    this.node = html(
      "div.tour-sheet.overlay",
      {
        role: "listbox",
        tabindex: 0,
        "aria-multiselectable": true,
        "data-pressable": true,
        onpointerdown: (/** @type {PointerEvent} */ press) => Object.assign(this, { press }),
        onpointercancel: () => Object.assign(this, { press: null }),
        onclick: (/** @type {MouseEvent} */ event) => this.clicked(event),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.pressed(event),
        onpointermove: (/** @type {PointerEvent} */ event) =>
          event.pointerType === "mouse" && this.hover(this.barAt(event)),
        onpointerleave: () => this.hover(null),
      },
      this.tower.node,
    );
  }

  /** @param {Marks} marks */
  show({ owners, labels, lit, chosen, advised, played, latest, seat }) {
    this.tower.show(owners);
    this.lit = lit;
    this.stops = this.lit.size > 0 ? this.order.filter((bar) => this.lit.has(bar)) : this.order;
    this.node.setAttribute("aria-label", t("tour.sheet.label"));
    this.node.style.setProperty("--mover", seat === null ? null : `var(--seat-${seat})`);
    this.node.classList.toggle("is-choosing", this.lit.size > 0);
    this.tower.bars.forEach((node, index) => {
      const bar = index + 1;
      setAttributes(node, { "aria-label": labels[index], "aria-selected": chosen.includes(bar) });
      node.classList.toggle("is-lit", lit.has(bar));
      node.classList.toggle("is-advised", advised.includes(bar));
      node.classList.toggle("is-played", played.includes(bar) && !advised.includes(bar));
      node.classList.toggle("is-latest", latest.includes(bar));
    });
    this.pointAt(this.stops.includes(this.cursor) ? this.cursor : this.stops[0]);
  }

  /** @param {number} bar */
  pointAt(bar) {
    this.tower.bars[this.cursor - 1].classList.remove("is-cursor");
    this.cursor = bar;
    this.tower.bars[bar - 1].classList.add("is-cursor");
    this.node.setAttribute("aria-activedescendant", this.tower.bars[bar - 1].id);
  }

  /** Points at a bar and, when magnified, brings it to the middle. @param {number} bar */
  reveal(bar) {
    this.pointAt(bar);
    if (!this.isZoomed) return;
    const [target, view] = [this.tower.bars[bar - 1], this.node].map((node) => node.getBoundingClientRect());
    this.node.scrollBy(
      target.x + target.width / 2 - view.x - view.width / 2,
      target.y + target.height / 2 - view.y - view.height / 2,
    );
  }

  /** Magnifies until every bar's middle is a finger's width from all other bars, or goes back. */
  toggleZoom() {
    const gaps = this.girders.flatMap((girder) =>
      this.girders.filter((other) => other !== girder).map((other) => distanceToGirder(girder.middle, other)),
    );
    // Bars that cross or overlap never come apart: the cards and the keys reach those.
    const tightest = Math.min(...gaps.filter((gap) => gap > this.tower.plan.thickness / 2));
    const zoom = Math.min(MOST_ZOOM, Math.max(1.8, (TARGET_PX + 1) / (tightest * this.pixelsPerUnit())));
    this.isZoomed = !this.isZoomed;
    this.node.classList.toggle("is-zoomed", this.isZoomed);
    this.node.style.setProperty("--zoom", this.isZoomed ? String(zoom) : "1");
    this.reveal(this.cursor);
  }

  pixelsPerUnit() {
    return this.matrix().a;
  }

  matrix() {
    return /** @type {SVGSVGElement} */ (this.tower.node).getScreenCTM() ?? new DOMMatrix();
  }

  /** The bar meant by a pointer: the one under it, or else the nearest within a finger's width.
   * @param {MouseEvent} event @returns {number | null} */
  barAt({ clientX, clientY }) {
    const hit = barOf(document.elementFromPoint(clientX, clientY));
    if (hit) return hit;
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.matrix().inverse());
    const scale = this.pixelsPerUnit();
    const advantage = this.isZoomed ? 0 : LIT_ADVANTAGE_PX;
    const gaps = this.girders.map(
      (girder) => distanceToGirder(point, girder) * scale - (this.lit.has(girder.number) ? advantage : 0),
    );
    const least = Math.min(...gaps);
    return least <= TARGET_PX / 2 + (this.tower.plan.thickness * scale) / 2 ? gaps.indexOf(least) + 1 : null;
  }

  /** @param {number | null} bar */
  hover(bar) {
    this.node.querySelector(".is-hovered")?.classList.remove("is-hovered");
    if (bar) this.tower.bars[bar - 1].classList.add("is-hovered");
    this.node.classList.toggle("is-over-bar", bar !== null);
  }

  /** @param {MouseEvent} event */
  clicked(event) {
    // Browsers move a finger's click to a shape nearby, so the press is trusted. A screen reader makes none.
    const bar = this.press ? this.barAt(this.press) : barOf(event.target);
    this.press = null;
    if (!bar) return;
    this.pointAt(bar);
    this.onPick(bar, false);
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.onPick(this.cursor, true);
    } else {
      const next = this.stopAfter(event.key);
      if (!next) return;
      this.reveal(next);
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** Left and right visit every stop in turn; up and down climb. @param {string} key */
  stopAfter(key) {
    const index = this.stops.indexOf(this.cursor);
    if (key === "ArrowRight") return this.stops[(index + 1) % this.stops.length];
    if (key === "ArrowLeft") return this.stops.at(index - 1);
    if (key === "Home") return this.stops[0];
    if (key === "End") return this.stops.at(-1);
    if (key !== "ArrowUp" && key !== "ArrowDown") return undefined;
    const middleOf = (/** @type {number} */ bar) => this.girders[bar - 1].middle;
    const from = middleOf(this.cursor);
    const beyond = this.stops.filter((bar) => (middleOf(bar).y - from.y) * (key === "ArrowUp" ? -1 : 1) > 4);
    return beyond.sort((a, b) => distance(from, middleOf(a)) - distance(from, middleOf(b)))[0] ?? this.cursor;
  }
}
