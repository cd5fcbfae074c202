// Adds each view of a live table to the steps and notes already known. Nothing here touches the page.

/** @import {Note, View} from "../lib/types.js" */
/** @import {GameHistory, News} from "../lib/protocol.js" */

/** @param {Note[]} notes */
const lastNumber = (notes) => notes.at(-1)?.number ?? 0;

/**
 * The history that ends in `view`, or in the known view if that is the newer.
 * @param {GameHistory} known
 * @param {View} view It carries only the steps of its last change, and its last few notes.
 * @returns {GameHistory | null} Null if something was missed or taken back, and the history must be fetched.
 */
export function mergeView(known, view) {
  if (view.revision <= known.view.revision) return known;
  const highest = lastNumber(known.notes);
  const freshNotes = view.notes.filter((note) => note.number > highest);
  const notes = [...known.notes, ...freshNotes];
  const steps = [...known.steps, ...view.latest.filter((step) => step.ply > known.view.ply)];
  const isWhole =
    freshNotes.every((note, index) => note.number === highest + 1 + index && note.type !== "takeback") &&
    notes.length === view.note_count &&
    steps.length === view.ply + 1;
  return isWhole ? { view, steps, notes } : null;
}

/**
 * Like `mergeView`, but fetches the history when the view is not enough.
 * @param {GameHistory} known
 * @param {View} view
 * @param {() => Promise<GameHistory>} fetchHistory
 * @returns {Promise<GameHistory>}
 */
export async function catchUp(known, view, fetchHistory) {
  const history = mergeView(known, view) ?? (await fetchHistory());
  return history.view.revision > known.view.revision ? history : known;
}

/**
 * The ply that the game has gone back to since `earlier`, or infinity if nothing was taken back.
 * @param {Note[]} earlier
 * @param {Note[]} notes
 */
export function takenBackTo(earlier, notes) {
  const highest = lastNumber(earlier);
  const takebacks = notes.filter((note) => note.number > highest && note.type === "takeback");
  return Math.min(...takebacks.map((note) => note.ply));
}

/**
 * What to animate and announce. After a takeback the board jumps, so no step is news.
 * @param {GameHistory} before
 * @param {GameHistory} after
 * @returns {News}
 */
export function newsBetween(before, after) {
  const highest = lastNumber(before.notes);
  const hasGoneBack = takenBackTo(before.notes, after.notes) < before.view.ply;
  return {
    steps: hasGoneBack ? [] : after.steps.slice(before.steps.length),
    notes: after.notes.filter((note) => note.number > highest),
  };
}
