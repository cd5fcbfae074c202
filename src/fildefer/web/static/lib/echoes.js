// The second half of a double press must not land on whatever the first half brought up in its place.

/** A dialog is the target of a press on its backdrop. A board has its own use for quick presses. */
const PRESSABLE = ":is(button, a, label, dialog):not(.game-area *)";
/** In pixels. Touch screens count quick taps as a double even when they are a finger or two apart. */
const SAME_PLACE = 16;

export function ignoreEchoes() {
  /** Controls are drawn again and again, so they are known by their words. */
  let first = { words: "", x: 0, y: 0 };
  /** @param {MouseEvent} event */
  const check = (event) => {
    const { target, detail, clientX: x, clientY: y } = event;
    const words = (target instanceof Element && target.closest(PRESSABLE)?.textContent) || "";
    if (detail === 1) first = { words, x, y };
    if (detail < 2 || !words || words === first.words) return;
    if (Math.hypot(x - first.x, y - first.y) > SAME_PLACE) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", check, { capture: true });
}
