/** The second half of a double press would land on whatever button came next, perhaps in a rival's turn. */

const DOUBLE_TAP_MS = 400;
/** The buttons that play at once, and are in the same place for the next turn. */
const INSTANT_KEYS = ["rivet", "pool"];

/** @param {HTMLElement} panel */
export function guardDoublePress(panel) {
  let isFinger = false;
  let last = { key: "", time: 0 };
  panel.addEventListener("pointerdown", (event) => {
    isFinger = event.pointerType === "touch";
  });
  /** @param {MouseEvent} event */
  const isEcho = ({ target, detail, timeStamp }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (!isFinger) return detail > 1 && !button?.matches(".tour-arrow");
    // Phones do not all count taps.
    const before = last;
    last = { key: button?.dataset.key ?? "", time: timeStamp };
    return (
      INSTANT_KEYS.includes(last.key) && last.key === before.key && timeStamp - before.time < DOUBLE_TAP_MS
    );
  };
  panel.addEventListener("click", (event) => isEcho(event) && event.stopPropagation(), { capture: true });
}
