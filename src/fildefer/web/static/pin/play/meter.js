// What a string is worth, as a sum, and how much of it is left, on a tape.

import { html, keep } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { centimetres } from "../words.js";

/** @import {Reading} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */

// Figures that change every frame cannot be read, and each change lays the page out again.
const READABLE_MS = 150;

/** @param {HTMLElement} element @param {string} text */
function write(element, text) {
  if (!element.firstChild) element.append(text);
  else if (element.firstChild.nodeValue !== text) element.firstChild.nodeValue = text;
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

  #pending = 0;
  #written = { sum: "", at: 0 };

  /** @param {Field} field @param {Reading} reading @param {boolean} [isMoving] */
  show(field, { score, linked, left }, isMoving = false) {
    this.#cord.style.transform = `translateX(${100 * (left / field.board.string_mm - 1)}%)`;
    // A line may break after a plus sign, and not before it.
    const sum = linked.map((hole) => field.values[hole]).join("\u202f+\u2009");
    const isSpent = left < 0.5;
    const isSame = sum === this.#written.sum && isSpent === this.element.classList.contains("is-spent");
    clearTimeout(this.#pending);
    const rewrite = () => {
      this.#written = { sum, at: performance.now() };
      write(this.#score, String(score));
      write(this.#unit, t("pin.meter.unit", { count: score }));
      write(this.#sum, sum || t("pin.meter.nothing"));
      write(this.#left, isSpent ? t("pin.meter.spent") : t("pin.meter.left", { length: centimetres(left) }));
      this.element.classList.toggle("is-spent", isSpent);
    };
    const wait = this.#written.at + READABLE_MS - performance.now();
    if (isMoving && isSame && wait > 0) this.#pending = setTimeout(rewrite, wait);
    else rewrite();
  }
}
