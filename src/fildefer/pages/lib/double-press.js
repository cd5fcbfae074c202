// The second half of a double press must not land on whatever the first half brought up, nor play a second
// turn. Presses are compared by time and place, because iOS never counts taps in `event.detail`.

/** From the release of one press to the start of the next. */
const DOUBLE_PRESS_MS = 400;
/** Shorter for a key, since the focus moves on and a practised player presses Enter again on purpose. */
const DOUBLE_KEY_MS = 200;
const PRESS_KEYS = ["Enter", " "];
/** In pixels. The two taps of a finger land some way apart. */
const SAME_PLACE = 32;
const CONTROLS = "button, a, label, input, select, textarea, summary, [data-repeats], [data-pressable]";
/** Where pressing twice is deliberate. Give `data-repeats` to a stepper, or to a board that takes quick play. */
const REPEATS = "label, input, select, textarea, summary, [data-repeats]";
const CAPTURE = { capture: true };
const AROUND = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down]));

/**
 * @typedef {object} Press
 * @property {number} x
 * @property {number} y
 * @property {Element | null} control
 * @property {Map<Element | null, string>} nearby The controls within reach as it began, and what they said.
 * @property {number} releasedAt
 */

/**
 * A dialog is the target of a press on its backdrop. Its text is no control, so a double click selects a word.
 * @param {unknown} target
 */
function controlOf(target) {
  if (target instanceof HTMLDialogElement) return target;
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/**
 * A patched control that says something else is a new one. A control that repeats may change as it is used.
 * @param {Element} control
 */
const wordsOf = (control) => (control.matches(REPEATS) ? "" : (control.textContent ?? ""));

/**
 * @param {PointerEvent} event
 * @returns {Press}
 */
function pressOf({ target, clientX: x, clientY: y }) {
  const control = controlOf(target);
  const around = AROUND.map(([across, down]) =>
    controlOf(document.elementFromPoint(x + across * SAME_PLACE, y + down * SAME_PLACE)),
  );
  const nearby = new Map();
  for (const other of [control, ...around]) {
    if (other && !other.matches(":disabled")) nearby.set(other, wordsOf(other));
  }
  return { x, y, control, nearby, releasedAt: Number.NEGATIVE_INFINITY };
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
const isNear = (press, event) => Math.hypot(event.clientX - press.x, event.clientY - press.y) <= SAME_PLACE;

/**
 * @param {Press} first
 * @param {PointerEvent} event
 */
function isSecondHalf(first, event) {
  const control = controlOf(event.target);
  if (!control || event.timeStamp - first.releasedAt > DOUBLE_PRESS_MS || !isNear(first, event)) return false;
  const wasThere = first.nearby.get(control) === wordsOf(control);
  return !wasThere || (control === first.control && !control.matches(REPEATS));
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function guardKeys() {
  /** @type {{key: string, control: Element | null, releasedAt: number} | null} The last key let through. */
  let first = null;
  /** @type {string | null} */
  let droppedKey = null;

  /** @param {KeyboardEvent} event */
  const down = (event) => {
    const { key, repeat, timeStamp } = event;
    const control = controlOf(event.target);
    const isAgain = first?.key === key && (repeat || timeStamp - first.releasedAt <= DOUBLE_KEY_MS);
    const isDeliberate = control === first?.control && control?.matches(REPEATS);
    const isDropped = PRESS_KEYS.includes(key) && control && isAgain && !isDeliberate;
    if (isDropped) drop(event);
    // A held Space still presses once, on its release.
    if (repeat) return;
    droppedKey = isDropped ? key : null;
    if (!isDropped) first = { key, control, releasedAt: Number.NEGATIVE_INFINITY };
  };
  /** @param {KeyboardEvent} event */
  const up = (event) => {
    if (event.key === droppedKey) drop(event);
    else if (event.key === first?.key) first.releasedAt = event.timeStamp;
  };
  addEventListener("keydown", down, CAPTURE);
  addEventListener("keyup", up, CAPTURE);
}

function guardPointers() {
  /** @type {Press | null} The last press that was let through. */
  let first = null;
  let isDropping = false;
  /** @param {PointerEvent} event */
  const down = (event) => {
    isDropping = first !== null && isSecondHalf(first, event);
    if (isDropping) drop(event);
    else first = pressOf(event);
  };
  /** @param {PointerEvent} event */
  const up = (event) => {
    if (isDropping) drop(event);
    // A drag is not half of a double press.
    else if (first && isNear(first, event)) first.releasedAt = event.timeStamp;
  };
  /** @param {MouseEvent} event */
  const click = (event) => {
    if (isDropping) drop(event);
    isDropping = false;
  };
  /** No click follows a press that became a scroll, and the next may be a screen reader's or a key's. */
  const stopDropping = () => {
    isDropping = false;
  };
  addEventListener("pointerdown", down, CAPTURE);
  addEventListener("pointerup", up, CAPTURE);
  addEventListener("mousedown", (event) => isDropping && drop(event), CAPTURE);
  addEventListener("click", click, CAPTURE);
  addEventListener("pointercancel", stopDropping, CAPTURE);
  addEventListener("keydown", stopDropping, CAPTURE);
}

/** Drops the second half of each double press, by pointer or by key, and the repeats of a held Enter. */
export function guardDoublePresses() {
  guardPointers();
  guardKeys();
}
