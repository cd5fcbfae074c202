// The board, and the panel beside it or under it.

import { html, keep, render } from "../../../pages/lib/dom.js";
import { Surface } from "./surface.js";

/** @import {Child} from "../../../pages/lib/dom.js" */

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
