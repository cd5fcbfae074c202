// The board with its panel: the frame, finished strings, the string's meter, and the key to the board's marks.

import { html, keep, render, svg } from "../../../pages/lib/dom.js";
import { reducedMotion } from "../../../pages/lib/motion.js";
import { sound } from "../../../pages/lib/sound.js";
import { t } from "../../../pages/lib/text.js";
import { pegMarks } from "../art/drawing.js";
import { cord, peg, STANDARD_SIZES, thumbnail } from "../art/pieces.js";
import { Surface } from "../board/surface.js";
import { cordOf, read } from "../string/cord.js";
import { between } from "../string/geometry.js";
import { readString } from "../string/thread.js";
import { centimetres } from "../words.js";

/** @import {Cord, Reading} from "../string/cord.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Child} from "../../../pages/lib/dom.js" */
/** @import {Fills} from "../art/drawing.js" */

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

/** Finished strings, shown one at a time: each is laid peg by peg while its points count up. */
class StringViewer {
  #surface;
  /** @type {FinishedString[]} */
  #strings = [];
  #shown = "";
  #beneath = "";
  #frame = 0;
  /** @type {number | null} The shown string's points so far, while it is being laid. */
  #counted = null;
  /** One button a string, each with its score. */
  element = keep(html("div.pin-strings.buttons"));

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
        "button.pin-string.button",
        {
          class: isBest && "is-best",
          "data-key": key,
          "aria-disabled": score === null,
          "aria-pressed": key === this.#shown,
          onclick: () => this.#press(key),
        },
        html("span", label),
        " ",
        html("strong", (key === this.#shown ? this.#counted : null) ?? score ?? "…"),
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

export class BoardAndPanel {
  surface = new Surface();
  #viewer = new StringViewer(this.surface);
  #panel = html("div.pin-panel.stack");
  /** Empty at a table, where the shell has the title. */
  head = html("div.pin-head.row");
  element = keep(html("div.pin-screen.overlay", this.head, this.surface.element, this.#panel));

  /** Shows a tool's controls. @param {() => Child} draw Updates the board, and returns the panel's content. */
  showTool(draw) {
    this.#renderPanel(() => {
      this.#viewer.stop();
      return draw();
    });
  }

  /** Shows finished strings. Without `start`, the one in sight stays.
   * @param {FinishedString[]} strings
   * @param {{start?: {key: string, isCounted?: boolean}, headline?: Child, buttons?: Child[] | false}} [parts] */
  showStrings(strings, { start, headline, buttons } = {}) {
    this.#renderPanel(() => {
      render(this.surface.canvas.layers.advice);
      this.#viewer.show(strings, start);
      return [
        headline ? html("p.pin-headline.centred", headline) : null,
        this.#viewer.element,
        buttons && buttons.length > 0 && html("div.pin-buttons.buttons", buttons),
      ];
    });
  }

  destroy() {
    this.#viewer.stop();
    this.surface.use(null);
    this.element.remove();
  }

  /** Renders the panel. If that removes the focused control, the panel's main button or else the
   * board gets the focus. @param {() => Child} draw */
  #renderPanel(draw) {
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
  #score = html("strong.pin-score");
  #unit = html("span.caps");
  #sum = html("p.pin-sum");
  #left = html("p.pin-left");
  #cord = html("div.pin-tape-cord");
  #note = html("p.pin-note.centred");
  element = keep(
    html(
      "div.pin-meter.card",
      html("p.pin-total", this.#score, " ", this.#unit),
      this.#sum,
      html("div.pin-tape", { "aria-hidden": true }, this.#cord),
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
    const words = [html("b", t(`pin.legend.${state}`)), " ", t(`pin.legend.${state}_means`)];
    return html("li.row", sample, html("p.grow", words));
  });
  return html("div.pin-legend.help", html("ul.stack", entries), html("p.pin-keys", t("pin.keys.thread")));
}
