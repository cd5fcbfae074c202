// One layout to thread outside a table, and then to look back on: for puzzles and class races.

import { html } from "../lib/dom.js";
import { refuse } from "../table/frame.js";
import { Stage } from "./board/stage.js";
import { Hand } from "./play/hand.js";
import { legend } from "./play/legend.js";
import { Showcase } from "./play/showcase.js";
import { read } from "./string/cord.js";
import { Field } from "./string/field.js";

/** @import {Fills} from "./art/drawing.js" */
/** @import {Exhibit} from "./play/showcase.js" */
/** @import {Board, Pegs} from "./string/field.js" */
/** @typedef {{board: Board, fills: Fills, pegs: Pegs, anchor: string | null, plant?: string}} Layout */

/** @param {Layout} layout */
export function fieldFrom({ board, pegs, anchor, plant }) {
  return new Field(board, pegs, anchor, plant);
}

export class ThreadingBoard {
  #stage = new Stage();
  #showcase = new Showcase(this.#stage.surface);
  #hand;
  #layout;
  element = this.#stage.element;
  /** Room for a title and its controls, over the panel. */
  head = this.#stage.head;

  /** @param {Layout} layout @param {(string: string, score: number) => unknown} confirm */
  constructor(layout, confirm) {
    const { surface } = this.#stage;
    this.#layout = layout;
    surface.show(fieldFrom(layout), layout.fills);
    this.#hand = new Hand(surface, {
      refuse,
      confirm: (string, cord) => confirm(string, read(surface.field, cord).score),
    });
  }

  /** Puts the string in the hand. One of the same name is carried on, even after a reload. @param {string} name */
  thread(name) {
    this.#stage.present(() => {
      this.#showcase.stop();
      this.#hand.take(name);
      return [this.#hand.element, legend(this.#layout.fills)];
    });
  }

  /** Shows finished strings. Without `start`, the one in sight stays.
   * @param {Exhibit[]} exhibits
   * @param {{start?: {key: string, isCounted?: boolean}, headline?: string | HTMLElement, buttons?: HTMLElement[]}} [parts] */
  exhibit(exhibits, { start, headline, buttons = [] } = {}) {
    this.#stage.present(() => {
      this.#showcase.offer(exhibits, start);
      return [
        headline ? html("p", { class: "pin-headline" }, headline) : null,
        this.#showcase.element,
        buttons.length > 0 ? html("div", { class: "pin-buttons" }, buttons) : null,
      ];
    });
  }

  destroy() {
    this.#showcase.stop();
    this.element.remove();
  }
}
