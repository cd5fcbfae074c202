// A browser drops a mouse press whose button is drawn again before the release, as news from a table may do.

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button[data-key]") : null);

/** @param {Element | null} button */
const nameOf = (button) => button && `${button.getAttribute("data-key")} ${button.textContent}`;

export function keepPresses() {
  /** @type {{name: string | null, isOwedClick: boolean}} */
  let latest = { name: null, isOwedClick: false };
  /** @param {MouseEvent} event */
  const down = (event) => {
    latest = { name: nameOf(buttonOf(event)), isOwedClick: event.button === 0 && event.detail === 1 };
  };
  /** @param {MouseEvent} event */
  const up = (event) => {
    const button = buttonOf(event);
    const press = latest;
    if (!(button instanceof HTMLElement) || nameOf(button) !== press.name) return;
    // The browser's own click, if there is one, comes first.
    setTimeout(() => press.isOwedClick && button.click());
  };
  /** @param {MouseEvent} event */
  const clicked = (event) => {
    if (buttonOf(event)) latest.isOwedClick = false;
  };
  addEventListener("mousedown", down, { capture: true });
  addEventListener("mouseup", up, { capture: true });
  addEventListener("click", clicked, { capture: true });
}
