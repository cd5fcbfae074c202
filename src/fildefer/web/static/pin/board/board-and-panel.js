// The board, and the panel beside it or under it.

import { html } from "../../lib/dom.js";
import { Surface } from "./surface.js";

export class BoardAndPanel {
  surface = new Surface();
  panel = html("div", { class: "pin-panel" });
  /** Empty at a table, where the shell has the title. */
  head = html("div", { class: "pin-head" });
  element = html("div", { class: "pin-screen pin-stage" }, this.head, this.surface.element, this.panel);

  constructor() {
    /** @type {string | null | undefined} */
    let clicked;
    // The second half of a double click on Confirm must not press the button that has taken its place.
    const guard = (/** @type {MouseEvent} */ event) => {
      const key =
        event.target instanceof Element ? event.target.closest("[data-key]")?.getAttribute("data-key") : null;
      const isMouse = event instanceof PointerEvent && event.pointerType === "mouse";
      if (isMouse && event.detail > 1 && key !== clicked) {
        event.preventDefault();
        event.stopPropagation();
      } else clicked = key;
    };
    this.panel.addEventListener("click", guard, { capture: true });
  }

  /** Redraws the panel. If that takes away the focused control, the panel's main button or else the
   * board gets the focus.
   * @param {() => (HTMLElement | null)[]} draw */
  renderPanel(draw) {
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
    const next = focused?.isConnected
      ? focused
      : (twin ?? this.panel.querySelector("[data-main-action], [data-goes-on]"));
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    else this.surface.grid.focus();
  }
}
