// The second half of a double press must not land on whatever the first half brought up in its place.

/** A dialog is the target of a press on its backdrop. A board has its own use for quick presses. */
const PRESSABLE = ":is(button, a, label, dialog):not(.game-area *)";

export function ignoreEchoes() {
  /** @type {string | null | undefined} Controls are drawn again and again, so they are known by their words. */
  let pressed;
  /** @param {MouseEvent} event */
  const check = (event) => {
    const words = event.target instanceof Element ? event.target.closest(PRESSABLE)?.textContent : null;
    if (event.detail === 1) pressed = words;
    if (event.detail < 2 || !words || words === pressed) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", check, { capture: true });
}
