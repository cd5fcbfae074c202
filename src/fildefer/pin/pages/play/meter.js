// What a string is worth, as a sum, and how much of it is left, on a tape.

import { html, keep, render } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
import { centimetres } from "../words.js";

/** @import {Reading} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */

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

export class Meter {
  #score = html("strong", { class: "pin-score" });
  #unit = html("span", { class: "caps" });
  #sum = html("p", { class: "pin-sum" });
  #left = html("p", { class: "pin-left" });
  #cord = html("div", { class: "pin-tape-cord" });
  element = keep(
    html(
      "div",
      { class: "pin-meter card" },
      html("p", { class: "pin-total" }, this.#score, " ", this.#unit),
      this.#sum,
      html("div", { class: "pin-tape", "aria-hidden": true }, this.#cord),
      this.#left,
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
