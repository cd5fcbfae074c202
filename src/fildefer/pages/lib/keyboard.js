// Keys that play a game, on any layout and wherever the focus is.

/**
 * Digits go by position, since a French keyboard's need Shift, and so do the letters of alphabets other than Latin.
 * @param {{key: string, code: string}} event
 */
export function keyName({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  return /^(Digit|Key).$/.test(code) ? code.slice(-1).toLowerCase() : key;
}

/** Whether no shortcut, field or dialog has a better claim to a key. @param {KeyboardEvent} event */
export function isForBoard({ altKey, ctrlKey, metaKey, defaultPrevented, target }) {
  const isTyping = target instanceof Element && target.matches("input, select, textarea");
  return !(
    altKey ||
    ctrlKey ||
    metaKey ||
    defaultPrevented ||
    isTyping ||
    document.querySelector("dialog[open]")
  );
}
