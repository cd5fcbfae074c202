// Finished strings, shown one at a time: each is laid peg by peg while its points count up.

import { html, keep, render } from "../../../pages/lib/dom.js";
import { reducedMotion } from "../../../pages/lib/motion.js";
import { sound } from "../../../pages/lib/sound.js";
import { cordOf, read } from "../string/cord.js";
import { between } from "../string/geometry.js";
import { readString } from "../string/thread.js";

/** @import {Surface} from "../board/surface.js" */
/** @import {Cord} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */
/**
 * @typedef {object} FinishedString
 * @property {string} key
 * @property {string} label
 * @property {string | null} string Null if it was dropped.
 * @property {number | null} score Null while it is being worked out.
 * @property {boolean} [isBest] Drawn in blue, over the string that was shown before it.
 * @property {() => Promise<boolean>} [mayShow] Asked before a press shows it.
 */

const MS_A_RUN = 130;
const MAX_MS = 2200;

/** The cord as far as a share of its runs. @param {Field} field @param {Cord} cord @param {number} share
 * @returns {Cord} */
function partOf(field, cord, share) {
  if (share >= 1) return cord;
  const { runs } = read(field, cord);
  const index = Math.floor(share * runs.length);
  const { from, to } = runs[index];
  const tip = between(from, to, Math.max(0.02, share * runs.length - index));
  return { stops: cord.stops.slice(0, index), tip, planted: null };
}

export class StringViewer {
  #surface;
  /** @type {FinishedString[]} */
  #strings = [];
  #shown = "";
  #beneath = "";
  #frame = 0;
  /** @type {number | null} The shown string's points so far, while it is being laid. */
  #counted = null;
  /** One button a string, each with its score. */
  element = keep(html("div", { class: "pin-strings" }));

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /** Lists the strings. The one on the board stays, unless `start` names another.
   * @param {FinishedString[]} strings @param {{key: string, isCounted?: boolean}} [start] */
  show(strings, start) {
    this.#strings = strings;
    this.#surface.use(null);
    render(this.#surface.canvas.layers.targets);
    if (start) {
      this.#beneath = "";
      this.#show(start.key, start.isCounted ?? false);
    } else if (this.#frame) this.#render();
    else this.#show(this.#shown, false);
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#counted = null;
    render(this.#surface.canvas.layers.faint);
  }

  /** @param {string} key */
  async #press(key) {
    const pressed = this.#find(key);
    if (pressed?.score === null || (pressed?.mayShow && !(await pressed.mayShow()))) return;
    const isBack = key === this.#shown && pressed?.isBest && this.#beneath;
    this.#show(isBack ? this.#beneath : key, !isBack);
  }

  /** @param {string} key */
  #find(key) {
    return this.#strings.find((finished) => finished.key === key);
  }

  #render() {
    const buttons = this.#strings.map(({ key, label, score, isBest }) =>
      html(
        "button",
        {
          type: "button",
          class: ["pin-string", isBest && "is-best"],
          "data-key": key,
          "aria-disabled": score === null,
          "aria-pressed": key === this.#shown,
          onclick: () => this.#press(key),
        },
        html("span", { class: "pin-string-label" }, label),
        " ",
        html("strong", null, (key === this.#shown ? this.#counted : null) ?? score ?? "…"),
      ),
    );
    render(this.element, buttons);
  }

  /** @param {string} key @param {boolean} isCounted */
  #show(key, isCounted) {
    this.stop();
    const finished = this.#find(key);
    if (finished?.string) this.#surface.moveAnchor(readString(finished.string).anchor);
    const { canvas, field } = this.#surface;
    this.#shown = key;
    if (!finished?.isBest) this.#beneath = key;
    else this.#beneath ||= this.#strings.find(({ isBest }) => !isBest)?.key ?? "";
    this.#render();
    const look = finished?.isBest ? "best" : "plain";
    const beneath = this.#find(this.#beneath)?.string;
    if (beneath) render(canvas.layers.faint, canvas.strokes(cordOf(field, beneath), "plain"));
    const cord = finished?.string ? cordOf(field, finished.string) : null;
    canvas.drawCord(cord, { look });
    this.#surface.relabel();
    if (cord && isCounted && !reducedMotion() && !document.hidden) this.#count(cord, look);
  }

  /** @param {Cord} cord @param {"plain" | "best"} look */
  #count(cord, look) {
    const { canvas, field } = this.#surface;
    const began = performance.now();
    const duration = Math.min(MAX_MS, MS_A_RUN * (cord.stops.length + 1));
    let counted = 0;
    const tick = () => {
      const share = (performance.now() - began) / duration;
      const part = partOf(field, cord, share);
      const reading = read(field, part);
      canvas.drawCord(part, { look, reading });
      for (const hole of reading.linked.slice(counted)) {
        canvas.floatLabel(hole, `+${field.values[hole]}`);
        sound("count", { pitch: 1 + counted++ / 16 });
      }
      const points = share < 1 ? reading.score : null;
      if (points !== this.#counted) {
        this.#counted = points;
        this.#render();
      }
      this.#frame = share < 1 ? requestAnimationFrame(tick) : 0;
      if (share >= 1) this.#surface.relabel();
    };
    tick();
  }
}
