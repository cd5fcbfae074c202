// A fixed layout to thread outside a table, and PIN's `PuzzleUi`: one that a teacher has set.

import { html, keep, render } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { announce } from "../../pages/ui/announce.js";
import { still } from "./art/drawing.js";
import { BoardAndPanel } from "./play/panel.js";
import { StringTool } from "./play/string-tool.js";
import { bestString } from "./results.js";
import { cordOf, read } from "./string/cord.js";
import { Field } from "./string/field.js";

/** @import {Fills} from "./art/drawing.js" */
/** @import {StringListener} from "./play/string-tool.js" */
/** @import {Board, Pegs} from "./string/field.js" */
/** @import {PuzzleRemark, PuzzleUi} from "../../pages/lib/types.js" */
/** @import {FinishedString} from "./play/panel.js" */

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

/** @type {PuzzleUi["picture"]} */
export function picture(puzzle, string, { isBest = false, isHidden = false } = {}) {
  const field = fieldFrom(isHidden ? { ...puzzle, pegs: {} } : puzzle);
  return still(field, puzzle.fills, string ? cordOf(field, string) : null, {
    look: isBest ? "best" : "plain",
  });
}

/** @type {PuzzleUi["mount"]} */
export function mount(host, puzzle, { draft, handIn, respond }) {
  /** @param {{string: string, score: number}} attempt */
  const yours = (attempt) => ({ key: "yours", label: t("pin.result.yours"), ...attempt });
  const thread = () => board.thread(draft);
  let redraw = thread;
  let isOver = false;

  /** @param {() => FinishedString[]} strings @param {() => PuzzleRemark} remark @param {string} key */
  function show(strings, remark, key) {
    redraw = () => board.showStrings(strings(), remark());
    board.showStrings(strings(), { ...remark(), start: { key, isCounted: true } });
    announce(remark().headline);
  }

  const board = new ThreadingBoard(puzzle, async (string, score) => {
    await handIn(string);
    const strings = () => [yours({ string, score })];
    if (!isOver) show(strings, () => respond(score), "yours");
  });
  render(host, keep(board.element));
  thread();
  return {
    showHead: (title, line, before, after) =>
      render(board.head, before, html("div.pin-title", html("h1", title), line), after),
    tryAgain() {
      redraw = thread;
      thread();
    },
    showBest(best, own, remark) {
      isOver = true;
      show(() => [...(own ? [yours(own)] : []), bestString(best)], remark, "best");
    },
    relabel: () => redraw(),
    destroy() {
      isOver = true;
      board.destroy();
    },
  };
}
