import assert from "node:assert/strict";
import { test } from "node:test";
import { bestFrenchVoice } from "../../../src/fildefer/pages/practice/voice.js";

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
