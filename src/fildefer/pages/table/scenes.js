// The past positions of a game. They are large, so they are fetched in blocks, as they are looked at.

/** @import {View} from "../lib/types.js" */
/** @import {GameHistory, SceneStep} from "../lib/protocol.js" */
import { Refusal } from "../lib/api.js";
import { seatsAfter } from "./holders.js";

const BLOCK = 100;

/** @typedef {(since: number, until: number) => Promise<{steps: SceneStep[]}>} FetchScenes */

export class Scenes {
  /** @type {Map<number, SceneStep>} By ply. */
  #steps = new Map();
  /** @type {Promise<unknown>} One request at a time, since it may bring what the next was to ask for. */
  #loading = Promise.resolve();
  #game;
  #fetch;

  /**
   * @param {GameHistory} game
   * @param {FetchScenes} fetch
   */
  constructor(game, fetch) {
    this.#game = game;
    this.#fetch = fetch;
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
        const { steps } = await this.#fetch(since, since + BLOCK);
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
