/**
 * Even under `touch-action: none`, Chromium takes a quick drag for a fling, and spends the next tap on
 * stopping it.
 * @param {HTMLElement} element One that is dragged on or from.
 */
export function preventFlings(element) {
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}
