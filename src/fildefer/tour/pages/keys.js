/** Which die or pile of dice a key stands for, on any keyboard layout. */

/** @import {Pile} from "./tray.js" */

/**
 * A key that types no digit counts by its place in the top row, since AZERTY and other layouts put the digits
 * under Shift.
 * @param {{key: string, code: string}} event
 */
export function faceOfKey({ key, code }) {
  const digit = Number(/^\d$/.test(key) ? key : code.match(/^Digit(\d)$/)?.[1]);
  return digit >= 1 && digit <= 6 ? digit : null;
}

/** 2 to 6 are that face's group, and 1 is the pool.
 * @param {{key: string, code: string}} event @returns {Pile | null} */
export function pileOfKey(event) {
  const face = faceOfKey(event);
  return face === 1 ? "pool" : face;
}
