// A fixed layout to thread outside a table, for puzzles and class races.

import { html, render } from "../../pages/lib/dom.js";
import { refuse } from "../../pages/ui/refuse.js";
import { BoardAndPanel, legend } from "./play/panel.js";
import { StringTool } from "./play/string-tool.js";
import { StringViewer } from "./play/string-viewer.js";
import { read } from "./string/cord.js";
import { Field } from "./string/field.js";

/** @import {Fills} from "./art/drawing.js" */
/** @import {StringListener} from "./play/string-tool.js" */
/** @import {FinishedString} from "./play/string-viewer.js" */
/** @import {Board, Pegs} from "./string/field.js" */
/** @typedef {{board: Board, fills: Fills, pegs: Pegs, anchor: string | null, plant?: string}} Layout */

/** @param {Layout} layout */
export function fieldFrom({ board, pegs, anchor, plant }) {
  return new Field(board, pegs, anchor, plant);
}

export class ThreadingBoard {
  #screen = new BoardAndPanel();
  #viewer = new StringViewer(this.#screen.surface);
  stringTool;
  /** @type {Pick<StringListener, "aside"> | null} What gives hints. */
  guide = null;
  surface = this.#screen.surface;
  #layout;
  element = this.#screen.element;
  /** Room for a title and its controls, over the panel. */
  head = this.#screen.head;

  /** @param {Layout} layout @param {(string: string, score: number) => unknown} confirm */
  constructor(layout, confirm) {
    const { surface } = this;
    this.#layout = layout;
    surface.show(fieldFrom(layout), layout.fills);
    this.stringTool = new StringTool(surface, {
      refuse,
      confirm: (string, cord) => confirm(string, read(surface.field, cord).score),
      aside: () => this.guide?.aside?.() ?? {},
    });
  }

  /** Lets the player thread, resuming the draft of this name. @param {string} name */
  thread(name) {
    this.#screen.renderPanel(() => {
      this.#viewer.stop();
      this.stringTool.start(name);
      return [this.stringTool.element, legend(this.#layout.fills)];
    });
  }

  /** Whether a string of this name has been begun. @param {string} name */
  hasDraft(name) {
    return this.stringTool.draftOf(name, fieldFrom(this.#layout)) !== null;
  }

  /** Shows finished strings. Without `start`, the one in sight stays.
   * @param {FinishedString[]} strings
   * @param {{start?: {key: string, isCounted?: boolean}, headline?: string | HTMLElement, buttons?: (HTMLElement | false)[]}} [parts] */
  showStrings(strings, { start, headline, buttons = [] } = {}) {
    this.#screen.renderPanel(() => {
      render(this.surface.canvas.layers.advice);
      this.#viewer.show(strings, start);
      return [
        headline ? html("p", { class: "pin-headline" }, headline) : null,
        this.#viewer.element,
        buttons.length > 0 ? html("div", { class: "pin-buttons" }, buttons) : null,
      ];
    });
  }

  destroy() {
    this.#viewer.stop();
    this.surface.use(null);
    this.element.remove();
  }
}
