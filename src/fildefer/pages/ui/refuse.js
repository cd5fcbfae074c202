// Telling a player that something cannot be done.

import { sound } from "../lib/sound.js";
import { toast } from "./announce.js";

/**
 * Shows and speaks the reason, with the error sound.
 * @param {string} sentence
 */
export function refuse(sentence) {
  sound("refuse");
  toast(sentence, { kind: "error" });
}
