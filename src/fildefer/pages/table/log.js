// The scrolling list of a game's lines.

/** @import {Line} from "./lines.js" */
import { html, keep, onResize, render } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { emblem } from "../ui/seats.js";

/** Scrolled to within this many pixels of its end, the log follows new lines. */
const NEAR_END = 40;

/** @param {Line} line */
function row({ kind, seat, text, figure }) {
  const drawn = figure?.();
  const content = drawn
    ? [drawn, html("span", { class: "visually-hidden" }, text)]
    : [typeof seat === "number" && emblem(seat), html("span", null, text)];
  return html("li", { class: `is-${kind}` }, content);
}

export class Log {
  #head = html("div");
  #list = html("ol", { class: "log-lines" });
  element = keep(html("div", { class: "log", tabindex: 0, role: "group" }, this.#head, this.#list));
  /** @type {{line: Line, element: HTMLElement}[]} */
  #rows = [];
  #followsEnd = true;
  #height = 0;

  constructor() {
    const { element } = this;
    element.addEventListener("scroll", () => {
      // A change of size scrolls too, before the observer has heard of it.
      if (element.clientHeight !== this.#height) return;
      this.#followsEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END;
    });
    onResize(element, () => {
      this.#height = element.clientHeight;
      this.#follow();
    });
  }

  /**
   * @param {Line[]} lines
   * @param {import("../lib/dom.js").Child} head What stands above them.
   */
  update(lines, head) {
    render(this.#head, head);
    this.element.setAttribute("aria-label", t("table.log"));
    const before = this.#rows;
    // A long game has thousands of rows, some with drawings, so only new ones are built.
    this.#rows = lines.map((line, index) => {
      const old = before.at(index);
      const isSame =
        old?.line.text === line.text && old.line.seat === line.seat && old.line.kind === line.kind;
      return isSame ? old : { line, element: keep(row(line)) };
    });
    render(
      this.#list,
      this.#rows.map(({ element }) => element),
    );
    if (this.#rows.length !== before.length || this.#rows.at(-1) !== before.at(-1)) this.#follow();
  }

  #follow() {
    if (this.#followsEnd) this.element.scrollTop = this.element.scrollHeight;
  }
}
