/** Which pile of dice a key stands for, on any keyboard layout. */

/** @import {Pile} from "./tray.js" */

/**
 * 2 to 6 are that face's group, and 1 is the pool. A key that types no digit counts by its place in the top
 * row, since AZERTY and other layouts put the digits under Shift.
 * @param {{key: string, code: string}} event
 * @returns {Pile | null}
 */
export function pileOfKey({ key, code }) {
  const digit = Number(/^\d$/.test(key) ? key : code.match(/^Digit(\d)$/)?.[1]);
  if (digit === 1) return "pool";
  return digit >= 2 && digit <= 6 ? digit : null;
}
