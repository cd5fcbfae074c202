// Reading French aloud, with a voice that is on the device. A remote voice would send the words away.

function frenchVoice() {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  const french = voices.filter((voice) => voice.localService && /^fr(?:$|[-_])/i.test(voice.lang));
  return french.find((voice) => voice.default) ?? french.find((voice) => /FR$/.test(voice.lang)) ?? french[0];
}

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
