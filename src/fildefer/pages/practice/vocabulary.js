// All that is needed to word a game's moves, fetched when first wanted.

/** @import {GameSpeech} from "./sentences.js" */
import { loadGlossary } from "./glossary.js";

/** @typedef {Awaited<ReturnType<typeof loadGlossary>> & {speech: GameSpeech}} Vocabulary */

/** @type {Map<string, Vocabulary>} By game. */
const vocabularies = new Map();

/** @param {string} game */
export async function loadVocabulary(game) {
  const [glossary, speech] = await Promise.all([loadGlossary(game), import(`../../${game}/pages/speech.js`)]);
  vocabularies.set(game, { ...glossary, speech });
}

/**
 * Undefined until it has been loaded.
 * @param {string} game
 */
export function vocabularyOf(game) {
  return vocabularies.get(game);
}
