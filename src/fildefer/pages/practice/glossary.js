// The games' words in French and English, as a list or one at a time.

/** @import {Part} from "fildefer/french" */
import { html } from "../lib/dom.js";
import { loadStyles } from "../lib/games.js";
import { phrasebook, t } from "../lib/text.js";
import { toast } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { canSpeak, speak } from "./voice.js";

/** A word's French and its meaning, by its key. @typedef {(key: string) => string[]} Lookup */

/**
 * The catalogues have the games' words. The key of a list's item holds its two sides.
 * @returns {Promise<Lookup>}
 */
export async function loadWords() {
  const books = await Promise.all([phrasebook("fr"), phrasebook("en")]);
  return (key) =>
    key.startsWith("item.")
      ? key.slice("item.".length).split("=").map(decodeURIComponent)
      : books.map((book) => (book.has(key) ? book.t(key) : key));
}

/** A key ends in the word's kind and its name. @param {string} key */
const getKind = (key) => `glossary.kind.${key.split(".").at(-2)}`;

/** @param {string} words */
export function listenButton(words) {
  const options = { icon: "sound", look: "quiet icon-only", "data-key": `listen ${words}` };
  return canSpeak() && button(t("speech.listen"), () => speak(words), options);
}

/** @param {string[]} sides A word and its meaning. */
export const drawPair = ([french, english]) => [
  html("b", { lang: "fr" }, french),
  " = ",
  html("span", { lang: "en" }, english),
];

/** @param {Part[]} parts */
export const joinParts = (parts) => parts.map(({ text }) => text).join("");

/**
 * A sentence whose game words give their meaning when pressed.
 * @param {Part[]} parts
 */
export function gloss(parts) {
  /** @param {string} key */
  const explain = async (key) => {
    const [french, english] = (await loadWords())(key);
    toast(t("speech.meaning", { french, english, kind: t(getKind(key)) }));
  };
  const drawn = parts.map(({ text, word }) =>
    word ? html("button.speech-word", { onclick: () => explain(word) }, text) : text,
  );
  return html("span", { lang: "fr" }, drawn);
}

/** @param {string | undefined} game Left out, the words of every game are listed. */
export async function drawGlossary(game) {
  const [{ keys }, lookUp] = await Promise.all([
    phrasebook("fr"),
    loadWords(),
    loadStyles(["practice/strip.css"]),
  ]);
  const listed = new RegExp(`^glossary\\.(?!kind)(?:both|${game ?? "\\w+"})\\.`);
  const rows = keys
    .filter((key) => listed.test(key))
    .map((key) => {
      const [french, english] = lookUp(key);
      const kind = html("small.muted", t(`${getKind(key)}.short`));
      const word = html("p", html("b", { lang: "fr" }, french), " ", kind);
      return html("li", word, html("p", { lang: "en" }, english), listenButton(french));
    });
  return html("ul.speech-list.speech-words", rows);
}

/** @param {string | undefined} game */
export async function openGlossary(game) {
  openDialog({ title: t("speech.glossary"), body: await drawGlossary(game) });
}
