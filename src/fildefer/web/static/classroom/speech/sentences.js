// From a game's moves to the sentences that its players say. Each game words its own, in `<game>/speech.js`.

/** @import {GameEvent, Position, Step} from "../../lib/types.js" */
import { inFrenchWords } from "./numbers.js";

/**
 * One language, as a game's `speech.js` uses it. French is said; English is its translation.
 * @typedef {object} Language
 * @property {(key: string, params?: Record<string, unknown>) => string} t
 * @property {(key: string) => boolean} has
 * @property {(value: number, gender?: "m" | "f") => string} number
 */
/**
 * @typedef {object} GameSpeech
 * @property {(event: GameEvent, language: Language, position: Position, names: string[]) => string | null} say
 * @property {string[]} details The types of event that are listed, but too many to say at every turn.
 */
/** @typedef {{seat: number | null, events: GameEvent[]}} Turn A seat of null is everyone. */

/** A word that the glossary explains is written `[prends|take]`, with the last part of its key. */
const MARKED = /\[([^[\]|]+)\|(\w+)\]/g;

/**
 * @param {Pick<Language, "t" | "has"> & {code: string}} book
 * @returns {Language}
 */
export function languageOf({ t, has, code }) {
  return { t, has, number: code === "fr" ? inFrenchWords : (value) => String(value) };
}

/**
 * The events of one seat that follow each other, such as a strike and a build.
 * @param {Step[]} steps
 * @param {(event: GameEvent) => boolean} isSaid
 */
export function turnsOf(steps, isSaid) {
  /** @type {Turn[]} */
  const turns = [];
  for (const event of steps.flatMap((step) => step.events).filter(isSaid)) {
    const seat = event.seat ?? null;
    if (turns.at(-1)?.seat !== seat) turns.push({ seat, events: [] });
    turns.at(-1)?.events.push(event);
  }
  return turns;
}

/** @param {string} sentence */
export function unmarked(sentence) {
  return sentence.replace(MARKED, "$1");
}

/**
 * @param {string} sentence
 * @returns {(string | {text: string, word: string})[]}
 */
export function partsOf(sentence) {
  const pieces = sentence.split(MARKED);
  // Plain text, a marked word and its key follow each other in threes.
  const parts = pieces.map((text, index) => (index % 3 === 1 ? { text, word: pieces[index + 1] } : text));
  return parts.filter((_, index) => index % 3 !== 2);
}
