// What a string is worth, as a sum, and how much of it is left, on a tape.

import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { centimetres } from "../words.js";

/** @import {Reading} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */

/** @param {HTMLElement} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class Meter {
  #score = html("strong", { class: "pin-score" });
  #unit = html("span", { class: "caps" });
  #sum = html("p", { class: "pin-sum" });
  #left = html("p", { class: "pin-left" });
  #cord = html("div", { class: "pin-tape-cord" });
  element = html(
    "div",
    { class: "pin-meter card" },
    html("p", { class: "pin-total" }, this.#score, " ", this.#unit),
    this.#sum,
    html("div", { class: "pin-tape", "aria-hidden": true }, this.#cord),
    this.#left,
  );

  /** @param {Field} field @param {Reading} reading */
  show(field, { score, linked, left }) {
    write(this.#score, String(score));
    write(this.#unit, t("pin.meter.unit", { count: score }));
    const sum = linked.map((hole) => field.values[hole]).join("\u200a+\u200a");
    write(this.#sum, sum || t("pin.meter.nothing"));
    const isSpent = left < 0.5;
    write(this.#left, isSpent ? t("pin.meter.spent") : t("pin.meter.left", { length: centimetres(left) }));
    this.element.classList.toggle("is-spent", isSpent);
    this.#cord.style.transform = `translateX(${(100 * (left / field.board.string_mm - 1)).toFixed(2)}%)`;
  }
}
