// The board, and the panel beside it or under it.

import { html } from "../../lib/dom.js";
import { Surface } from "./surface.js";

export class Stage {
  surface = new Surface();
  panel = html("div", { class: "pin-panel" });
  /** Empty at a table, where the frame has the title. */
  head = html("div", { class: "pin-head" });
  element = html("div", { class: "pin-stage" }, this.head, this.surface.element, this.panel);

  /** Redraws the panel. If that takes away the focused control, the panel's main button or else the
   * board gets the focus.
   * @param {() => (HTMLElement | null)[]} draw */
  present(draw) {
    const focused = document.activeElement;
    const hadFocus = this.element.contains(focused);
    const parts = draw().filter((part) => part !== null);
    const isSame =
      parts.length === this.panel.children.length &&
      parts.every((part, index) => part === this.panel.children[index]);
    if (!isSame) this.panel.replaceChildren(...parts);
    if (!hadFocus || this.element.contains(document.activeElement)) return;
    const twin = this.panel.querySelector(
      `[data-key="${CSS.escape(focused?.getAttribute("data-key") ?? "")}"]`,
    );
    const next = focused?.isConnected ? focused : (twin ?? this.panel.querySelector("[data-goes-on]"));
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    else this.surface.grid.focus();
  }
}
