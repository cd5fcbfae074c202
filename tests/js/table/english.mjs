// Gives Node what the pages' modules expect of a browser when they load, and the table's English sentences.

import { readFileSync } from "node:fs";

const PACKAGE = new URL("../../../src/fildefer/", import.meta.url);
const catalogue = JSON.parse(readFileSync(new URL("text/en/table.json", PACKAGE), "utf8"));

globalThis.location = { href: "http://localhost/" };
globalThis.document = { documentElement: {} };
globalThis.fetch = async () => Response.json(catalogue);

/** One of the pages' modules. */
export const page = (path) => import(new URL(`${path}`, PACKAGE));

const { phrasebook, useLanguage } = await page("pages/lib/text.js");
useLanguage(await phrasebook("en"));
