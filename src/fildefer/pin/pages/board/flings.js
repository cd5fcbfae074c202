/**
 * Even under `touch-action: none`, Chromium treats a quick drag as a fling, and then swallows the next
 * tap to stop it. Cancelling `touchmove` prevents that.
 * @param {HTMLElement} element One that is dragged on or from.
 */
export function preventFlings(element) {
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}
