// Reading French aloud, with a voice that is on the device. A remote voice would send the words away.

import { load, save } from "../lib/storage.js";

/** Apple's robotic Eloquence voices. Chrome and Firefox give their names, and only Safari their family. */
const NOVELTY = /eloquence|^(?:Eddy|Flo|Grand|Jacques|Reed|Rocko|Sandy|Shelley)/i;
/** Firefox on Android gives three letters, as in "fra-FRA-default". */
const FRENCH = /^fr[ae]?(?:$|[-_])/i;
const BEGINNERS_RATE = 0.85;
const IS_FRENCH = "practice.voice_is_french";

/**
 * The best model of pronunciation: an ordinary voice before a novelty, then one from France.
 * @template {Pick<SpeechSynthesisVoice, "name" | "voiceURI" | "lang" | "localService" | "default">} Voice
 * @param {Voice[]} voices
 * @returns {Voice | undefined}
 */
export function bestFrenchVoice(voices) {
  /** @param {Voice} voice */
  const merit = ({ name, voiceURI, lang, default: isDefault }) =>
    (NOVELTY.test(name) || NOVELTY.test(voiceURI) ? 0 : 8) +
    (/[-_]FR/i.test(lang) ? 4 : 0) +
    (/premium|enhanced/i.test(voiceURI) ? 2 : 0) +
    (isDefault ? 1 : 0);
  const french = voices.filter((voice) => voice.localService && FRENCH.test(voice.lang));
  return french.sort((one, other) => merit(other) - merit(one))[0];
}

const frenchVoice = () => bestFrenchVoice(globalThis.speechSynthesis?.getVoices() ?? []);

/**
 * Chrome on Android lists French even without its voice pack, and then reads it as English. A page cannot
 * tell, so there a voice is "doubtful" until someone has listened to it. Its codes are written "fr_FR".
 * @returns {"none" | "doubtful" | "french"}
 */
export function judgeVoice() {
  const voice = frenchVoice();
  if (!voice) return "none";
  const isAndroid = voice.lang.includes("_") || /Android.*Chrome/.test(navigator.userAgent);
  return isAndroid && !load(IS_FRENCH, false) ? "doubtful" : "french";
}

/** @param {boolean} isFrench What someone heard. */
export function trustVoice(isFrench) {
  save(IS_FRENCH, isFrench);
}

export function canSpeak() {
  return judgeVoice() === "french";
}

/**
 * Browsers list their voices late.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onVoicesChange(listener, signal) {
  globalThis.speechSynthesis?.addEventListener?.("voiceschanged", listener, { signal });
}

/** @param {string} words */
export function speak(words) {
  const voice = frenchVoice();
  if (!voice) return;
  const utterance = new SpeechSynthesisUtterance(words);
  Object.assign(utterance, { voice, lang: voice.lang.replace("_", "-"), rate: BEGINNERS_RATE });
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}
