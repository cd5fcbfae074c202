// A game's vocabulary as the pages load it, from the catalogues on disk.

import { readFileSync } from "node:fs";

const PACKAGE = new URL("../../../src/fildefer/", import.meta.url);
const topic = (path) => JSON.parse(readFileSync(new URL(`${path}.json`, PACKAGE), "utf8"));

globalThis.location = { href: "http://localhost/" };
globalThis.fetch = async (url) => {
  const [, lang] = url.pathname.match(/(\w+)\.json$/);
  const french = ["", "tour/", "pin/"].map((folder) => topic(`${folder}text/${lang}/french`));
  return Response.json(Object.assign(topic(`text/${lang}/practice`), ...french));
};

/** One of the pages' modules. */
export const page = (path) => import(new URL(`${path}`, PACKAGE));

const { phrasebook } = await page("pages/lib/text.js");
const { entriesOf } = await page("pages/practice/glossary.js");

export async function vocabularyOf(game) {
  const [french, english] = [await phrasebook("fr"), await phrasebook("en")];
  return {
    french,
    english,
    entries: entriesOf(game, french, english),
    speech: await page(`${game}/pages/speech.js`),
  };
}
