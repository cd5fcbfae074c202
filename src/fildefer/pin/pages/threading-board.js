// A fixed layout to thread outside a table, for puzzles and class races.

import { refuse } from "../../pages/ui/refuse.js";
import { BoardAndPanel } from "./play/panel.js";
import { StringTool } from "./play/string-tool.js";
import { read } from "./string/cord.js";
import { Field } from "./string/field.js";

/** @import {Fills} from "./art/drawing.js" */
/** @import {StringListener} from "./play/string-tool.js" */
/** @import {Board, Pegs} from "./string/field.js" */
/** @typedef {{board: Board, fills: Fills, pegs: Pegs, anchor: string | null, plant?: string}} Layout */

/** @param {Layout} layout */
export function fieldFrom({ board, pegs, anchor, plant }) {
  return new Field(board, pegs, anchor, plant);
}

export class ThreadingBoard extends BoardAndPanel {
  /** @type {Pick<StringListener, "aside"> | null} What gives hints. */
  guide = null;

  /** @param {Layout} layout @param {(string: string, score: number) => unknown} confirm */
  constructor(layout, confirm) {
    super();
    this.surface.show(fieldFrom(layout), layout.fills);
    this.stringTool = new StringTool(this.surface, {
      refuse,
      confirm: (string, cord) => confirm(string, read(this.surface.field, cord).score),
      aside: () => this.guide?.aside?.() ?? {},
    });
  }

  /** Lets the player thread, resuming the draft of this name. @param {string} name */
  thread(name) {
    this.showTool(() => this.stringTool.start(name));
  }

  /** Whether a string of this name has been begun. @param {string} name */
  hasDraft(name) {
    return this.stringTool.draftOf(name, this.surface.field) !== null;
  }
}
