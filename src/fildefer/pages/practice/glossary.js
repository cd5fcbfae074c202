// The games' words in French and English, as a list or one at a time.

import { html } from "../lib/dom.js";
import { loadStyles } from "../lib/games.js";
import { phrasebook, t } from "../lib/text.js";
import { toast } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { partsOf, unmarked } from "./sentences.js";
import { canSpeak, speak } from "./voice.js";

/**
 * `id` is the catalogue key: `glossary.<game>.<kind>.<word>` for the lists and the kits, or `word.<kind>.<word>`
 * for the numbers and other words that only the sentences use.
 * @typedef {{id: string, word: string, kind: string, french: string, english: string}} Entry
 */
/** @typedef {Awaited<ReturnType<typeof phrasebook>>} Phrasebook */

/**
 * @param {string | undefined} game Left out, the words of every game are given.
 * @param {Phrasebook} french
 * @param {Phrasebook} english
 * @returns {Entry[]}
 */
export function entriesOf(game, french, english) {
  return french.keys.flatMap((id) => {
    const [root, topic] = id.split(".");
    const [kind, word] = id.split(".").slice(-2);
    const isListed = root === "glossary" && topic !== "kind" && [game ?? topic, "both"].includes(topic);
    return isListed || root === "word"
      ? { id, word, kind, french: french.t(id), english: english.t(id) }
      : [];
  });
}

/** @param {string | undefined} game */
export async function loadGlossary(game) {
  const [french, english] = await Promise.all([
    phrasebook("fr"),
    phrasebook("en"),
    loadStyles(["practice/strip.css"]),
  ]);
  return { french, english, entries: entriesOf(game, french, english) };
}

/** @param {string} words */
export function listenButton(words) {
  return (
    canSpeak() &&
    button(t("speech.listen"), () => speak(unmarked(words)), {
      icon: "sound",
      look: "quiet icon-only",
      "data-key": `listen ${words}`,
    })
  );
}

/**
 * A sentence whose game words give their meaning when pressed.
 * @param {string} sentence
 * @param {Entry[]} entries
 */
export function glossMarked(sentence, entries) {
  const parts = partsOf(sentence).map((part) => {
    if (typeof part === "string") return part;
    const entry = entries.find(({ word }) => word === part.word);
    if (!entry) return part.text;
    const explain = () => toast(t("speech.meaning", { ...entry, kind: t(`glossary.kind.${entry.kind}`) }));
    return html("button", { type: "button", class: "speech-word", onclick: explain }, part.text);
  });
  return html("span", { lang: "fr" }, parts);
}

/**
 * The same, from a sentence's parts. Each `word` is a key of the glossary.
 * @param {{text: string, word: string | null}[]} parts
 */
export function glossed(parts) {
  /** @param {string} key */
  const explain = async (key) => {
    const entry = (await loadGlossary(undefined)).entries.find(({ id }) => id === key);
    if (entry) toast(`${entry.french} = ${entry.english}`);
  };
  const drawn = parts.map(({ text, word }) =>
    word
      ? html("button", { type: "button", class: "speech-word", onclick: () => explain(word) }, text)
      : text,
  );
  return html("span", { lang: "fr" }, drawn);
}

/** @param {Entry[]} entries */
export function wordList(entries) {
  const listed = entries.filter(({ id }) => id.startsWith("glossary."));
  const rows = listed.map(({ kind, french, english }) =>
    html(
      "li",
      null,
      html(
        "p",
        null,
        html("b", { lang: "fr" }, french),
        " ",
        html("small", { class: "muted" }, t(`glossary.kind.${kind}.short`)),
      ),
      html("p", { lang: "en" }, english),
      listenButton(french),
    ),
  );
  return html("ul", { class: "speech-list speech-words" }, rows);
}

/** @param {string | undefined} game */
export async function openGlossary(game) {
  const { entries } = await loadGlossary(game);
  openDialog({ title: t("speech.glossary"), body: wordList(entries) });
}
