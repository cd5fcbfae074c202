import assert from "node:assert/strict";
import { test } from "node:test";
import {
  bestFrenchVoice,
  canSpeak,
  judgeVoice,
  trustVoice,
} from "../../../src/fildefer/pages/practice/voice.js";

/** As on iOS, every voice says that it is the default. */
const voice = (name, lang, voiceURI = name) => ({ name, lang, voiceURI, localService: true, default: true });

const eddy = voice("Eddy", "fr-FR", "com.apple.eloquence.fr-FR.Eddy");
const grandma = voice("Grandma (French (France))", "fr-FR");
const amelie = voice("Amélie", "fr-CA", "com.apple.voice.compact.fr-CA.Amelie");
const thomas = voice("Thomas", "fr-FR", "com.apple.voice.compact.fr-FR.Thomas");

test("an ordinary voice from France comes first, and a novelty last", () => {
  assert.equal(bestFrenchVoice([eddy, grandma, amelie, thomas]), thomas);
  assert.equal(bestFrenchVoice([eddy, grandma, amelie]), amelie);
  assert.equal(bestFrenchVoice([voice("Daniel", "en-GB"), eddy]), eddy);
});

test("a remote voice and a Frisian one are never used", () => {
  assert.equal(bestFrenchVoice([{ ...thomas, localService: false }, voice("Sjoerd", "frr")]), undefined);
});

test("Firefox on Android's three letters are French, and its Frisian is not", () => {
  const android = voice("fra-FRA-default", "fra-FRA-default");
  assert.equal(bestFrenchVoice([voice("fry", "fry-NLD"), android]), android);
});

test("Chrome on Android's French is doubted until someone has heard it", () => {
  globalThis.speechSynthesis = { getVoices: () => [voice("French France", "fr_FR")] };
  assert.deepEqual([judgeVoice(), canSpeak()], ["doubtful", false]);
  trustVoice(true);
  assert.equal(canSpeak(), true);
});
