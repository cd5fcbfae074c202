// Makes and marks the prompts for the moves read from standard input, as a browser would: test_prompts.py.

import { readFileSync } from "node:fs";
import { page, vocabularyOf } from "./vocabulary.mjs";

const { game, names, cases } = JSON.parse(readFileSync(0, "utf8"));
const { mark } = await page("pages/practice/marking.js");
const { choicesFor, exerciseFor, modelOf, tilesFor } = await page("pages/practice/prompts.js");
const { languageOf, markable, unmarked } = await page("pages/practice/sentences.js");
const { textOf } = await page("pages/practice/words.js");
const vocabulary = await vocabularyOf(game);
const { speech, french, english } = vocabulary;

const prompts = cases.map(({ moves, position, event, typed }, seed) => {
  const exercise = exerciseFor(vocabulary, moves, position, names);
  const marked = (text) => {
    const marking = mark(exercise, text);
    const key = marking.reason && `practice.reason.${marking.reason.kind}`;
    return {
      ...marking,
      text,
      reasons: key && [french, english].map(({ t }) => t(key, marking.reason.params)),
    };
  };
  return {
    model: modelOf(exercise),
    afterwards: unmarked(speech.say(event, languageOf(french), position, names.map(markable))),
    wordings: exercise.wordings.map(unmarked),
    choices: choicesFor(exercise, String(seed), []).map(textOf).map(marked),
    tiles: tilesFor(exercise, String(seed), []),
    typed: typed.map(marked),
  };
});
process.stdout.write(JSON.stringify(prompts));
