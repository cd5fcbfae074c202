// PIN's `PuzzleUi`: a puzzle that a teacher has set, as a race or as homework.

import { html, keep, render } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
/** @import {PuzzleRemark, PuzzleUi} from "../../../pages/lib/types.js" */
import { announce } from "../../../pages/ui/announce.js";
import { still } from "../art/drawing.js";
/** @import {FinishedString} from "../play/panel.js" */
import { bestString } from "../results.js";
import { cordOf } from "../string/cord.js";
import { fieldFrom, ThreadingBoard } from "../threading-board.js";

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
