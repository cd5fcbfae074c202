// The panel that goes with the board: its frame, the string's meter, and the key to the board's marks.

import { html, keep, render, svg } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
import { pegMarks } from "../art/drawing.js";
import { cord, peg, STANDARD_SIZES, thumbnail } from "../art/pieces.js";
import { Surface } from "../board/surface.js";
import { centimetres } from "../words.js";

/** @import {Child} from "../../../pages/lib/dom.js" */
/** @import {Fills} from "../art/drawing.js" */
/** @import {Reading} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */

export class BoardAndPanel {
  surface = new Surface();
  #panel = html("div", { class: "pin-panel" });
  /** Empty at a table, where the shell has the title. */
  head = html("div", { class: "pin-head" });
  element = keep(html("div", { class: "pin-screen" }, this.head, this.surface.element, this.#panel));

  /** Renders the panel. If that removes the focused control, the panel's main button or else the
   * board gets the focus.
   * @param {() => Child} draw Updates the board, and returns the panel's content. */
  renderPanel(draw) {
    const hadFocus = this.element.contains(document.activeElement);
    render(this.#panel, draw());
    if (!hadFocus || this.element.contains(document.activeElement)) return;
    const main = this.#panel.querySelector("[data-main-action]");
    if (main instanceof HTMLElement) main.focus({ preventScroll: true });
    else this.surface.grid.focus();
  }
}

// Figures that change every frame cannot be read, and each change lays the page out again.
const READABLE_MS = 150;
const MAX_TERMS = 20;

/** Values as a sum. One too long for the meter is grouped by value, as in "9 × 5 + 12 × 4".
 * @param {number[]} values */
export function sumOf(values) {
  const grouped = () =>
    [...new Set(values)]
      .sort((a, b) => b - a)
      .map((value) => `${values.filter((each) => each === value).length}\u00a0×\u00a0${value}`);
  // A line may break after a plus sign, and not before it.
  return (values.length > MAX_TERMS ? grouped() : values).join("\u00a0+ ");
}

/** @param {number} left In millimetres. */
function isSpent(left) {
  return left < 0.5;
}

/** What a string is worth, as a sum, and how much of it is left, on a tape. */
export class Meter {
  #score = html("strong", { class: "pin-score" });
  #unit = html("span", { class: "caps" });
  #sum = html("p", { class: "pin-sum" });
  #left = html("p", { class: "pin-left" });
  #cord = html("div", { class: "pin-tape-cord" });
  #note = html("p", { class: "pin-note" });
  element = keep(
    html(
      "div",
      { class: "pin-meter card" },
      html("p", { class: "pin-total" }, this.#score, " ", this.#unit),
      this.#sum,
      html("div", { class: "pin-tape", "aria-hidden": true }, this.#cord),
      this.#left,
      this.#note,
    ),
  );

  /** @type {{sum: string, score: number, left: number}} */
  #latest = { sum: "", score: 0, left: 0 };
  #timer = 0;

  /** @param {Field} field @param {Reading} reading @param {boolean} [isMoving] */
  show(field, { score, linked, left }, isMoving = false) {
    this.#cord.style.transform = `translateX(${100 * (left / field.board.string_mm - 1)}%)`;
    const sum = sumOf(linked.map((hole) => field.values[hole]));
    const isSame = sum === this.#latest.sum && isSpent(left) === isSpent(this.#latest.left);
    this.#latest = { sum, score, left };
    if (isMoving && isSame) this.#timer ||= setTimeout(() => this.#write(), READABLE_MS);
    else this.#write();
  }

  /** Says what to do next, or why the string cannot be confirmed. @param {string} sentence */
  say(sentence) {
    if (sentence !== this.#note.textContent) this.#note.textContent = sentence;
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { sum, score, left } = this.#latest;
    render(this.#score, score);
    render(this.#unit, t("pin.meter.unit", { count: score }));
    render(this.#sum, sum || t("pin.meter.nothing"));
    render(
      this.#left,
      isSpent(left) ? t("pin.meter.spent") : t("pin.meter.left", { length: centimetres(left) }),
    );
    this.element.classList.toggle("is-spent", isSpent(left));
  }
}

const CORDS = { linked: "M-52-26L-9 10A13.3 13.3 0 0 0 9 10L52-26", grazed: "M-52 13.3H52" };

/** A key to the marks on the board, shown where there is room for it. @param {Fills} fills */
export function legend(fills) {
  const [value, fill] = Object.entries(fills).at(-1) ?? ["", ""];
  const sizes = STANDARD_SIZES;
  const entries = /** @type {const} */ (["linked", "grazed"]).map((state) => {
    const { under, over } = pegMarks(sizes, "a1", state);
    over.removeAttribute("class");
    const wood = svg("rect", { x: -52, y: -64, width: 104, height: 100, fill: "var(--wood)" });
    const sample = thumbnail(
      "pin-sample",
      [-50, -62, 100, 96],
      wood,
      under,
      cord("plain", CORDS[state]),
      peg(sizes, fill, value),
      over,
    );
    return html(
      "li",
      null,
      sample,
      html("p", null, html("b", null, t(`pin.legend.${state}`)), " ", t(`pin.legend.${state}_means`)),
    );
  });
  return html(
    "div",
    { class: "pin-legend" },
    html("ul", null, entries),
    html("p", { class: "pin-keys" }, t("pin.keys.thread")),
  );
}
