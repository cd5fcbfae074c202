// Words the events read from standard input, as a browser would: test_sentences.py.

import { readFileSync } from "node:fs";

const STATIC = "../../../src/fildefer";
const { catalogue, game, cases, numbers } = JSON.parse(readFileSync(0, "utf8"));
globalThis.fetch = async () => Response.json(catalogue);

const { phrasebook } = await import(`${STATIC}/pages/lib/text.js`);
const { partsOf, languageOf, unmarked } = await import(`${STATIC}/pages/practice/sentences.js`);
const { say } = await import(`${STATIC}/${game}/pages/speech.js`);
const french = languageOf(await phrasebook("fr"));

const marked = cases.map(({ event, board }) => say(event, french, { board }, ["Ada", "Léo"]));
const parts = marked.flatMap((sentence) => partsOf(sentence ?? ""));
process.stdout.write(
  JSON.stringify({
    sentences: marked.map((sentence) => sentence && unmarked(sentence)),
    glossed: [...new Set(parts.flatMap((part) => part.word ?? []))],
    numbers: numbers.map(([value, gender]) => french.number(value, gender)),
  }),
);
