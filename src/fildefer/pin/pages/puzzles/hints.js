// A puzzle's hints: asking for one, and showing it until the string has followed it or gone another way.

import { request } from "../../../pages/lib/api.js";
import { render } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
import { announce, toast } from "../../../pages/ui/announce.js";
import { button } from "../../../pages/ui/controls.js";
import { confirmDialog } from "../../../pages/ui/dialog.js";
import { sideName } from "../play/sides.js";
import { planted, read, resting } from "../string/cord.js";
import { readStop, spellStop } from "../string/thread.js";
import { attemptAt, MAX_STARS, recordHinted, starsInReach } from "./progress.js";

/** @import {PuzzleHint, PuzzleView} from "fildefer/pin" */
/** @import {Cord} from "../string/cord.js" */
/** @import {ThreadingBoard} from "../threading-board.js" */

/** Asks before the third star is given up, if it is still at stake. @param {string} id @param {string} text */
export async function acceptsPrice(id, text) {
  if (starsInReach(id) < MAX_STARS || attemptAt(id).stars === MAX_STARS) return true;
  return confirmDialog({ title: t("pin.puzzles.hint"), text, action: t("pin.puzzles.hint.action") });
}

export class Hints {
  #puzzle;
  #board;
  #page;
  /** @type {(PuzzleHint & {wound: string[]}) | null} The latest, and the string that it was asked for. */
  #hint = null;

  /** @param {PuzzleView} puzzle @param {ThreadingBoard} board
   * @param {{signal: AbortSignal, charged: () => void}} page `charged` is called when a star has been lost. */
  constructor(puzzle, board, page) {
    this.#puzzle = puzzle;
    this.#board = board;
    this.#page = page;
  }

  /** The hint as it stands for the string in hand: `cord` is the string once it is followed.
   * @returns {{cord: Cord, hole: string, sentence: string} | null} */
  #advice() {
    const { field } = this.#board.surface;
    const { stops, planted: end } = this.#board.stringTool.cord;
    if (!this.#hint) return null;
    const { keep, next, wound } = this.#hint;
    const isOnTheWay = stops.length >= keep && stops.every((stop, at) => spellStop(stop) === wound[at]);
    if (!isOnTheWay || this.#isBest()) return null;
    if (stops.length > keep) {
      const hole = stops[keep - 1]?.hole ?? String(field.anchor);
      const sentence = t("pin.puzzles.hint.unwind", { count: stops.length - keep });
      return { cord: resting(field, stops.slice(0, keep)), hole, sentence };
    }
    if (field.holes.includes(next))
      return {
        cord: planted(field, stops, next),
        hole: next,
        sentence: t("pin.puzzles.hint.plant", { hole: next }),
      };
    const { hole, side } = readStop(next);
    const key = `pin.puzzles.hint.${end ? "go_on" : sideName(side)}`;
    return {
      cord: resting(field, [...stops, { hole, side }]),
      hole,
      sentence: t(key, { hole, value: field.values[hole] }),
    };
  }

  #isBest() {
    const { cord } = this.#board.stringTool;
    return cord.planted !== null && read(this.#board.surface.field, cord).score >= this.#puzzle.best;
  }

  /** Draws the hint on the board, and gives the panel its button and its sentence. */
  aside() {
    const { stringTool, surface } = this.#board;
    const { canvas } = surface;
    const advice = this.#advice();
    render(
      canvas.layers.advice,
      advice && [canvas.strokes(advice.cord, "best"), canvas.rings([advice.hole], "advised", 38)],
    );
    const common = { look: "pin-aside", "data-key": "hint" };
    if (!advice) {
      const ask = button(t("pin.puzzles.hint"), () => this.#ask(), { icon: "hint", ...common });
      return { button: ask, note: this.#hint && this.#isBest() ? t("pin.puzzles.hint.done") : undefined };
    }
    const follow = () => stringTool.set(advice.cord);
    return {
      button: button(t("pin.string.follow.short"), follow, {
        "aria-label": t("pin.string.follow"),
        ...common,
      }),
      note: advice.sentence,
    };
  }

  async #ask() {
    const { id } = this.#puzzle;
    const { stringTool } = this.#board;
    if (this.#isBest()) return toast(t("pin.puzzles.hint.done"));
    if (!(await acceptsPrice(id, t("pin.puzzles.hint.price")))) return;
    const wound = stringTool.cord.stops.map(spellStop);
    const { signal, charged } = this.#page;
    const hint = await request("POST ui/pin/puzzles/{name}/hint", { name: id, wound }, { signal });
    this.#hint = { ...hint, wound };
    // A hint that came after the string had moved on, or was handed in, is neither shown nor paid for.
    const advice = stringTool.element.isConnected && this.#advice();
    if (!advice) {
      this.#hint = null;
      return;
    }
    recordHinted(id);
    charged();
    stringTool.drawPanel();
    announce(advice.sentence);
  }
}
