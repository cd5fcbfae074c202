// A game's past: each view is added to the steps and notes already known. Nothing here touches the page.

import { Refusal, request } from "../lib/api.js";
import { askTable } from "../lib/keyring.js";
import { seatsAfter } from "./holders.js";

/** @import {GameHistory, GameRecord, SceneStep} from "fildefer/tables" */
/** @import {Note, View} from "../lib/types.js" */

/** @typedef {Omit<GameHistory, "view">} News What has been added since the page last drew. */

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

const BLOCK = 100;

/** A live table, or a record with its history. It is read afresh each time.
 * @typedef {GameHistory & {you: number | null, record?: GameRecord}} Source */

/** Past positions are large, so they are fetched in blocks, as they are looked at. */
export class Scenes {
  /** @type {Map<number, SceneStep>} By ply. */
  #steps = new Map();
  /** @type {Promise<unknown>} One request at a time, since it may bring what the next was to ask for. */
  #loading = Promise.resolve();
  #game;

  /** @param {Source} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {{since: number, until: number}} span */
  #fetch(span) {
    const { record, view } = this.#game;
    return record
      ? request("POST ui/scenes", { record, ...span })
      : askTable("GET ui/tables/{table_id}/scenes", view.id, span);
  }

  /** @param {number} ply */
  has(ply) {
    return ply === this.#game.view.ply || this.#steps.has(ply);
  }

  /** @param {number} ply */
  forgetAfter(ply) {
    for (const known of this.#steps.keys()) if (known > ply) this.#steps.delete(known);
  }

  /**
   * Makes the position at `ply` available, unless the game is taken back past it meanwhile.
   * @param {number} ply
   */
  load(ply) {
    const loaded = this.#loading.then(async () => {
      // A block starts one early, for the position before its first move. On a huge board it ends early too.
      for (const since of [Math.max(0, ply - (ply % BLOCK) - 1), Math.max(0, ply - 1)]) {
        if (this.has(ply) || ply > this.#game.view.ply) return;
        const { steps } = await this.#fetch({ since, until: since + BLOCK });
        let scene = {};
        for (const step of steps) {
          if (step.move !== this.#game.steps.at(step.ply)?.move) break;
          // Positions then share the fields that did not change, so nothing may mutate a scene.
          scene = step.scene ?? { ...scene, ...step.scene_changes };
          this.#steps.set(step.ply, { ...step, scene });
        }
      }
      if (!this.has(ply)) throw new Refusal("stale_version");
    });
    this.#loading = loaded.catch(() => {});
    return loaded;
  }

  /**
   * The table as it stood after `ply` moves, which must have been loaded.
   * @param {number} ply
   * @returns {View}
   */
  viewAt(ply) {
    const { view } = this.#game;
    const step = ply < view.ply && this.#steps.get(ply);
    if (!step) return { ...view, legal_moves: [] };
    return {
      ...view,
      ply,
      scene: step.scene,
      scores: step.scores,
      to_move: step.to_move,
      seats: seatsAfter(view, ply),
      is_over: false,
      winners: [],
      legal_moves: [],
      verdicts: view.verdicts?.filter((verdict) => verdict.ply <= ply),
    };
  }
}
