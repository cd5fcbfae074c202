// A game's vocabulary as the pages load it, from the catalogues on disk.

import { readFileSync } from "node:fs";

const PACKAGE = new URL("../../../src/fildefer/", import.meta.url);
const topic = (lang, name) => JSON.parse(readFileSync(new URL(`text/${lang}/${name}.json`, PACKAGE), "utf8"));

globalThis.location = { href: "http://localhost/" };
globalThis.fetch = async (url) => {
  const [, lang] = url.pathname.match(/(\w+)\.json$/);
  return Response.json(Object.assign(...["speech", "glossary", "practice"].map((name) => topic(lang, name))));
};

/** One of the pages' modules. */
export const page = (path) => import(new URL(`web/static/${path}`, PACKAGE));

const { phrasebook } = await page("lib/text.js");
const { entriesOf } = await page("practice/glossary.js");

export async function vocabularyOf(game) {
  const [french, english] = [await phrasebook("fr"), await phrasebook("en")];
  return {
    french,
    english,
    entries: entriesOf(game, french, english),
    speech: await page(`${game}/speech.js`),
  };
}
