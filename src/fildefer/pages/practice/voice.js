// Reading French aloud, with a voice that is on the device. A remote voice would send the words away.

/** Apple's robotic Eloquence voices. Chrome and Firefox give their names, and only Safari their family. */
const NOVELTY = /eloquence|^(?:Eddy|Flo|Grand|Jacques|Reed|Rocko|Sandy|Shelley)/i;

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
  const french = voices.filter((voice) => voice.localService && /^fr(?:$|[-_])/i.test(voice.lang));
  return french.sort((one, other) => merit(other) - merit(one))[0];
}

const frenchVoice = () => bestFrenchVoice(globalThis.speechSynthesis?.getVoices() ?? []);

const BEGINNERS_RATE = 0.85;

export function canSpeak() {
  return frenchVoice() !== undefined;
}

/** Browsers list their voices late. @param {() => void} listener */
export function onVoicesChange(listener) {
  globalThis.speechSynthesis?.addEventListener?.("voiceschanged", listener);
}

/** @param {string} words */
export function speak(words) {
  const voice = frenchVoice();
  if (!voice) return;
  const utterance = new SpeechSynthesisUtterance(words);
  Object.assign(utterance, { voice, lang: voice.lang, rate: BEGINNERS_RATE });
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}
