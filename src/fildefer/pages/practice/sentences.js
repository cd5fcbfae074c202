// From a game's moves to the sentences that its players say. Each game words its own, in `<game>/speech.js`.

/** @import {GameEvent, Holder, Position, Step} from "../lib/types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {WrongForms} from "./mistakes.js" */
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
 * @property {GamePractice} [practice] Without it, a game's sentences are shown but never asked for.
 */
/**
 * What is needed to ask for a sentence before its move is played.
 * @typedef {object} GamePractice
 * @property {(moves: string[], position: Position) => GameEvent | null} eventOf The event that the moves will
 *   cause, as far as `say` reads it. Null if they have no sentence.
 * @property {(event: GameEvent, language: Language, position: Position, names: string[]) => string[]} otherWordings
 *   The right sentences besides that of `say`.
 * @property {WrongForms} wrongForms At least two terms of each sentence must be open to a mistake.
 * @property {(event: GameEvent) => number[]} [arguable] Numbers that must not be offered as wrong ones.
 * @property {(event: GameEvent, position: Position, hasDueWord: boolean) => boolean} [isAsked] Always, if left out.
 * @property {(event: GameEvent, position: Position) => Child} picture The move, drawn with the game's pieces.
 */
/**
 * @typedef {object} Turn
 * @property {Holder | null} speaker Null is everyone.
 * @property {Holder[]} holders Of each seat, at the time.
 * @property {GameEvent[]} events
 */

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
 * Groups the events of one speaker that follow each other, such as a strike and a build.
 * @param {Step[]} steps
 * @param {(ply: number) => Holder[]} holdersAt
 * @param {(event: GameEvent) => boolean} isSaid
 */
export function turnsOf(steps, holdersAt, isSaid) {
  /** @type {Turn[]} */
  const turns = [];
  for (const { ply, events } of steps) {
    const holders = holdersAt(ply);
    for (const event of events.filter(isSaid)) {
      const speaker = holders[event.seat] ?? null;
      if (turns.at(-1)?.speaker !== speaker) turns.push({ speaker, holders, events: [] });
      turns.at(-1)?.events.push(event);
    }
  }
  return turns;
}

/**
 * A player's name, changed so that no part of it is taken for a mark.
 * @param {string} name
 */
export function markable(name) {
  return name.replaceAll("|", "/").replaceAll("[", "(").replaceAll("]", ")");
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
